"""The models of the two arms, against their makers' URDFs and against real poses."""

import xml.etree.ElementTree as ET

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

from rig.joints import SO_ARM, SO_JOINTS, JointLayout
from rig.kinematics.clearance import Geometry
from rig.kinematics.engine import mujoco
from rig.kinematics.model import MODELS
from rig.recordings.detect_units import detect_units
from rig.recordings.reader import Dataset
from tests.support.data import DATASETS, REST, SHARED

LINKS = ("shoulder", "upper_arm", "lower_arm", "wrist", "gripper", "jaw")


def posed(model, angles_rad):
    data = mujoco.MjData(model)
    data.qpos[:] = angles_rad
    mujoco.mj_kinematics(model, data)
    return data


def numbers(element, key):
    return np.array(element.get(key).split(), float)


@pytest.mark.shared_data
@pytest.mark.parametrize(
    ("name", "file"), [("so100", "so100.urdf"), ("so101", "so101_new_calib.urdf")]
)
def test_frames_masses_and_limits_are_the_urdfs(name, file):
    urdf, model = ET.parse(SHARED / file).getroot(), MODELS[name].spec().compile()
    for angles in np.random.default_rng(0).uniform(-1.5, 1.5, (10, 6)):
        data = posed(model, angles)
        base = data.body("base")
        position, turn = base.xpos, Rotation.from_matrix(base.xmat.reshape(3, 3))
        for joint_name, link, angle in zip(SO_JOINTS, LINKS, angles, strict=True):
            joint = urdf.find(f"joint[@name='{joint_name}']")
            position = position + turn.apply(numbers(joint.find("origin"), "xyz"))
            turn *= Rotation.from_euler("xyz", numbers(joint.find("origin"), "rpy"))
            turn *= Rotation.from_rotvec(angle * numbers(joint.find("axis"), "xyz"))
            assert data.body(link).xpos == pytest.approx(position, abs=1e-6)
            assert data.body(link).xmat == pytest.approx(turn.as_matrix().ravel(), abs=1e-5)
            mass = urdf.find(f"link[@name='{joint.find('child').get('link')}']/inertial/mass")
            assert model.body(link).mass == pytest.approx(numbers(mass, "value"))
            limits = [float(joint.find("limit").get(end)) for end in ("lower", "upper")]
            assert model.joint(joint_name).range == pytest.approx(limits)


@pytest.mark.shared_data
@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(
    "name", ["v2.1-legacy-degrees-a", "v3.0-percent-a", "v3.0-percent-chess-a"]
)
def test_real_rest_poses_come_out_folded_on_the_table(model, name):
    dataset = Dataset(DATASETS / name)
    firsts = [dataset.motion(episode).state[0] for episode in dataset.episodes]
    rest = detect_units(dataset).converter().to_degrees(np.median(firsts, axis=0))
    clearance = Geometry(SO_ARM, model)(rest)
    assert -30 < clearance.height_mm[0] < 80  # owners leave the wrist at 55 to 75 degrees
    assert clearance.folded[0]


@pytest.mark.parametrize("name", MODELS)
def test_both_arms_read_zero_reaching_forward_and_pan_clockwise(name):
    model = MODELS[name].spec().compile()

    def tip_m(pan_deg):
        return posed(model, MODELS[name].to_radians(np.eye(6)[0] * pan_deg)).site("tip").xpos

    assert tip_m(0) == pytest.approx([0.39, 0, 0.24], abs=0.025)
    assert tip_m(30)[1] < -0.15


def test_a_gripper_is_measured_against_the_table_and_the_base():
    geometry = Geometry(SO_ARM)
    level, diving, tucked = (
        geometry(np.array(pose, float))
        for pose in ([0] * 6, [0, 75, -30, 30, 0, 0], [0, -20, 95, 90, 0, 0])
    )
    assert len(level.height_mm) == len(MODELS)
    assert (level.height_mm > 180).all() and (level.gap_mm > 50).all()
    assert (diving.height_mm < -50).all()
    assert (tucked.gap_mm < -10).all() and not tucked.folded.any()
    assert geometry(REST).folded.all()


def test_joints_go_by_name_and_each_arm_is_measured():
    pose = np.array([10, 20, -30, 40, 50, 60.0])
    alone = Geometry(SO_ARM, "so101")(pose).height_mm
    assert Geometry(JointLayout(SO_JOINTS[::-1]), "so101")(pose[::-1]).height_mm == alone
    both = Geometry(JointLayout.of_arms(["left", "right"]), "so101")(np.append(REST, pose))
    assert both.height_mm[1] == alone and both.folded.tolist() == [True, False]
