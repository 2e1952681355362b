"""Joints go by arm and role, so that the rules for one arm hold for each of two."""

import numpy as np
import pytest

from rig.calibration.file import Calibration
from rig.joints import ELBOW, GRIPPER, LIFT, SO_ARM, JointLayout
from rig.kinematics.clearance import Geometry
from rig.safety.limits import make_limits
from rig.safety.route import route
from rig.safety.workspace import Workspace
from rig.units import make_units
from tests.support.data import CALIBRATION, REST
from tests.support.stepped import DEFAULT, UNMEASURED, found

BOTH = Calibration.of_arms({"left": CALIBRATION, "right": CALIBRATION})
LIMITS = make_limits(BOTH, DEFAULT, 30, p_gain=16)
WORKSPACE = Workspace(Geometry(BOTH.layout, None), UNMEASURED)


def test_a_layout_finds_joints_by_arm_and_role():
    layout = JointLayout.of_arms(["left", "right"])
    assert layout == BOTH.layout and list(layout.arms) == ["left", "right"]
    assert layout.named(layout.is_gripper) == ("left_gripper", "right_gripper")
    assert (layout.index("right", LIFT), SO_ARM.index("", GRIPPER)) == (7, 5)
    with pytest.raises(LookupError, match="no elbow_flex"):
        layout.index("", ELBOW)
    wheeled = JointLayout(("arm_gripper", "left_wheel"))
    assert wheeled.roles == (GRIPPER, None) and list(wheeled.arms) == ["arm"]


def test_each_arm_gets_its_units_and_is_lifted_before_it_swings():
    assert (BOTH.low[[5, 11]].tolist(), BOTH.high[[5, 11]].tolist()) == ([0, 0], [100, 100])
    legacy = make_units("legacy-degrees", BOTH.layout, None).from_degrees(np.zeros(12))
    assert legacy.tolist() == [0, 90, 90, 0, 0, 0] * 2
    way = found(route(np.tile([70.0, 20, 10, 0, 0, 50], 2), np.tile(REST, 2), WORKSPACE, LIMITS))
    assert way[0] == pytest.approx([70, 0, -15, 0, 0, 50] * 2, abs=0.1)
