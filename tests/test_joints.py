"""Joints go by arm and role, so that the rules for one arm hold for each of two."""

import numpy as np
import pytest
from msgspec.structs import replace

from rig.calibration.file import Calibration
from rig.clock import SteppedClock
from rig.control.loop import Loop
from rig.hardware import registers as reg
from rig.hardware.bus import Bus
from rig.hardware.follower import Follower, Gains
from rig.joints import ELBOW, GRIPPER, LIFT, SO_ARM, JointLayout
from rig.kinematics.clearance import Geometry
from rig.safety.collision import Workspace
from rig.safety.limits import make_limits
from rig.safety.route import route
from rig.sim.bus import VirtualBus, calibrated_servos
from rig.units import make_units
from tests.support.data import CALIBRATION, REST
from tests.support.stepped import DEFAULT, UNMEASURED, Rows, found

BOTH = Calibration(
    {
        f"{arm}_{joint}": replace(entry, id=entry.id + first)
        for arm, first in (("left", 0), ("right", 6))
        for joint, entry in CALIBRATION.entries.items()
    }
)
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


def test_each_gripper_has_its_own_caps_and_its_own_grip():
    clock, start = SteppedClock(), np.tile([0, 0, 0, 0, 0, 40.0], 2)
    servos = calibrated_servos(BOTH, start)
    left, right = servos[5], servos[11]
    right.stops_ticks = (right.shaft_ticks - 150, np.inf)
    robot = Follower(Bus(VirtualBus(servos, clock).open, clock), BOTH, "robot", Gains())
    loop = Loop(robot, {}, LIMITS, WORKSPACE, clock)
    loop.enable()
    closing = Rows([np.zeros(12)])
    frames = [loop.tick(closing) for _ in range(150)]
    assert list(map(str, frames[-1].events)) == ["squeeze:right_gripper"]
    assert (left[reg.TORQUE_LIMIT], right[reg.TORQUE_LIMIT]) == (500, 199)
    assert left[reg.PROTECTION_CURRENT] == right[reg.PROTECTION_CURRENT] == 250
