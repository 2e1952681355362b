"""Promise 12, and what is not a fault: runaways, effort, shaking, hammering, and the grip."""

import numpy as np
import pytest

from rig.control.leader import LeaderSource
from rig.control.source import Hold
from rig.hardware import registers as reg
from rig.hardware.follower import Gains
from rig.joints import SO_JOINTS
from rig.rollouts.teleop import TeleopOptions, follow_leader
from rig.sim.servo import Firmware
from tests.support.driving import RAISED, drive, holding, parked, setter
from tests.support.stepped import (
    ELBOW,
    GRIPPER,
    LIFT,
    PAN,
    ROLL,
    WRIST,
    Rows,
    Stepped,
    hold_up,
    with_leader,
)

pytestmark = pytest.mark.guards

SECRETIVE = Firmware(mode_clears_turns=False, shows_turns=False)
TICKS_PER_DEG = 4095 / 360


def only(joint, value):
    return value * np.eye(6)[joint]


def a_turn_out(joint, **options):
    bench = Stepped(RAISED, **options)
    servo = bench.servos[joint]
    servo.firmware, servo.zero_ticks = SECRETIVE, servo.zero_ticks - 4096
    return bench, servo, servo.shaft_ticks


@pytest.mark.parametrize("fps", [10, 30, 60])
@pytest.mark.parametrize("joint", range(6))
def test_any_joint_that_is_a_hidden_turn_out_is_cut(joint, fps):
    bench, servo, found = a_turn_out(joint, fps=fps)
    shutdown = drive(bench, rows=[RAISED])
    assert shutdown.fault.kind == "runaway" and shutdown.fault.cause.startswith(SO_JOINTS[joint])
    assert not servo[reg.TORQUE_ENABLE]
    assert abs(servo.shaft_ticks - found) / TICKS_PER_DEG < 15 + 3 * 270 / fps
    assert shutdown.arm == "holding" or joint not in (LIFT, ELBOW)
    assert shutdown.arm == "released" or (joint, fps) != (ROLL, 30)


@pytest.mark.parametrize("answers", [None, {"holding": ["?"] * 60 + ["park"] * 2}])
@pytest.mark.parametrize("room_deg", [0, 10])
def test_a_runaway_that_meets_its_stop_is_not_left_pushing(room_deg, answers):
    bench, servo, _ = a_turn_out(ELBOW, answers=answers)
    bench.block(ELBOW, room_deg * TICKS_PER_DEG)
    shutdown = drive(bench, rows=[RAISED])
    assert shutdown.fault.kind == "runaway" and not servo[reg.TORQUE_ENABLE]
    assert holding(bench, shutdown)
    assert not answers or "cannot carry itself" in bench.person.said[-1]


@pytest.mark.parametrize("gains", [Gains(), Gains(p=48)])
def test_a_joint_that_is_pushed_away_is_a_fault_and_keeps_its_torque(gains):
    bench = Stepped(RAISED, gains=gains)
    lift = bench.servos[LIFT]
    shaft = lift.shaft_ticks
    pushes = {10 + n: setter(lift, stops_ticks=(shaft + 45 * n, np.inf)) for n in range(6)}
    shutdown = drive(bench, pushes, [RAISED])
    assert shutdown.fault.kind == "obstructed" and "moved away" in str(shutdown.fault)
    assert all(bench.wire.powered())


def test_a_motor_that_turns_the_wrong_way_is_cut():
    bench = Stepped(RAISED)
    bench.servos[PAN].reversed = True
    assert drive(bench).fault.kind == "runaway" and not bench.servos[PAN][reg.TORQUE_ENABLE]


def test_a_drawer_that_holds_the_arm_back_for_seconds_is_no_fault():
    bench = Stepped(RAISED)
    free = setter(bench.servos[ELBOW], stops_ticks=(-np.inf, np.inf))
    rows = [RAISED - only(ELBOW, min(row, 15)) for row in range(20)]
    assert parked(bench, shutdown := drive(bench, {1: lambda: bench.block(ELBOW), 110: free}, rows))
    assert shutdown.fault is None
    assert max(abs(frame.reading.load_percent[ELBOW]) for frame in bench.person.frames) > 60


@pytest.mark.parametrize(("burden", "kind"), [(0.42, None), (0.7, "effort")])
def test_a_payload_is_no_fault_unless_it_would_overheat_the_servo(burden, kind):
    bench = Stepped(RAISED)
    loading = {10 + n: setter(bench.servos[LIFT], burden=burden * n / 30) for n in range(31)}
    shutdown = drive(bench, loading, [RAISED], seconds=40)
    assert (shutdown.fault and shutdown.fault.kind) == kind
    if kind:
        assert "shoulder_lift" in str(shutdown.fault) and holding(bench, shutdown)
        sag_deg = bench.person.frames[-1].reading.state[LIFT] - bench.wire.pose()[LIFT]
        assert 0 < sag_deg < 8
    else:
        assert shutdown.arm == "released"


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_sudden_heavy_load_is_not_let_down_in_steps(by_hand):
    bench = with_leader(RAISED, pose=RAISED)
    source = LeaderSource(bench.bench.leader) if by_hand else Hold()
    bench.ticks(source, 5)
    bench.servos[ELBOW].burden = 0.72
    frames = bench.ticks(source, 300)
    assert RAISED[ELBOW] - min(frame.reading.state[ELBOW] for frame in frames) < 25
    assert all(bench.wire.powered()) and any(frame.fault for frame in frames) != by_hand


def test_with_a_person_on_the_leader_a_hard_push_is_eased_and_the_episode_goes_on():
    bench = with_leader(RAISED, pose=RAISED)
    source, wrist = LeaderSource(bench.bench.leader), bench.servos[WRIST]
    bench.ticks(source, 2)
    bench.block(WRIST)
    bench.hand[WRIST].shaft_ticks -= 50 * TICKS_PER_DEG
    frames = bench.ticks(source, 900)
    assert not any(frame.fault for frame in frames) and not wrist.error_bits
    assert all(40 < -frame.reading.load_percent[WRIST] < 50 for frame in frames[40:])
    assert list(map(str, frames[-1].events)) == ["eased:wrist_flex"]
    wrist.stops_ticks = (-np.inf, np.inf)
    sent = len(bench.wire.ticks)
    frames = bench.ticks(source, 40)
    assert bench.wire.steps()[sent:].max() <= 2.05 and not frames[-1].events
    assert frames[-1].reading.state[WRIST] == pytest.approx(RAISED[WRIST] - 50, abs=0.3)


def test_the_person_is_told_once_that_a_joint_is_eased():
    bench = with_leader(RAISED - only(WRIST, 50), pose=RAISED, rest=RAISED)
    bench.block(WRIST)
    assert follow_leader(bench.supervisor, TeleopOptions(seconds=5)).fault is None
    assert sum("wrist_flex is pushing hard" in said for said in bench.person.said) == 1


@pytest.mark.parametrize("fps", [10, 30, 60])
def test_shaking_is_a_fault_that_names_the_joint(fps):
    bench = Stepped(RAISED, fps=fps)
    shutdown = drive(bench, rows=[RAISED + only(ROLL, 6 * (-1) ** row) for row in range(600)])
    assert shutdown.fault.kind == "shaking" and shutdown.fault.cause.startswith("wrist_roll is")
    assert bench.person.phases.count("playing") / fps < (3.5 if fps == 10 else 1)
    assert parked(bench, shutdown)


def test_a_servo_that_shakes_by_itself_is_a_fault_too():
    bench = Stepped(RAISED)
    shaft = bench.servos[PAN].shaft_ticks
    swings = {
        n: setter(bench.servos[PAN], stops_ticks=(shaft + 90 * (-1) ** n,) * 2)
        for n in range(5, 24)
    }
    free = setter(bench.servos[PAN], stops_ticks=(-np.inf, np.inf))
    assert drive(bench, swings | {24: free}, [RAISED]).fault.kind == "shaking"


def test_brisk_waving_and_a_small_tremble_are_no_fault():
    waving = [only(PAN, 20 * np.sin(row * 2 * np.pi * 2 / 30)) for row in range(600)]
    trembling = [only(ELBOW, 1.5 * (-1) ** row) for row in range(600)]
    assert not drive(Stepped(RAISED), rows=RAISED + waving + trembling, seconds=20).fault


@pytest.mark.parametrize("fps", [10, 30, 60])
def test_hammering_the_table_is_a_fault_that_names_the_joint(fps):
    up, down = np.array([[0, -10, -30, 30, 0, 20.0], [0, 75, -30, 30, 0, 20.0]])
    bench = Stepped(up, physics="so100", before=hold_up, fps=fps)
    rows = ([up] * (fps // 2) + [down] * (fps * 2 // 3)) * 12
    shutdown = drive(bench, rows=rows, seconds=12)
    assert shutdown.fault.kind == "hammering" and shutdown.fault.cause.startswith("shoulder_lift")
    assert bench.person.phases.count("playing") / fps < 6 and shutdown.arm == "released"


def test_hammering_an_object_is_a_fault_too():
    bench = Stepped(RAISED)
    pan = bench.servos[PAN]
    pan.stops_ticks = (-np.inf, pan.shaft_ticks + 20 * TICKS_PER_DEG)
    rows = ([RAISED - only(PAN, 20)] * 12 + [RAISED + only(PAN, 60)] * 12) * 9
    shutdown = drive(bench, rows=rows, seconds=7)
    assert shutdown.fault.kind == "hammering" and shutdown.fault.cause.startswith("shoulder_pan")


def test_one_dive_and_then_pressing_on_the_table_is_no_hammering():
    up, down = np.array([[0, -10, -30, 30, 0, 20.0], [0, 75, -30, 30, 0, 20.0]])
    bench = Stepped(up, physics="so100", before=hold_up)
    assert drive(bench, rows=[up, up, down], seconds=8).fault is None


@pytest.mark.parametrize("fps", [10, 30, 60])
def test_a_grip_is_firm_for_nearly_two_seconds_and_then_eased_with_no_alarm(fps):
    bench = Stepped(RAISED, fps=fps)
    gripper = bench.servos[GRIPPER]
    gripper.stops_ticks = (gripper.shaft_ticks - 150, np.inf)
    bench.ticks(Hold(), 1)
    frames = bench.ticks(Rows([RAISED * [1, 1, 1, 1, 1, 0]]), 6 * fps)
    loads = np.array([frame.reading.load_percent[GRIPPER] for frame in frames])
    assert 1.75 <= (loads == -50).sum() / fps <= 2.05 and loads[-1] == -19.9
    assert not any(frame.fault or frame.reading.error_bits.any() for frame in frames)
    assert "squeeze:gripper" in map(str, frames[-1].events) and frames[-1].goal[GRIPPER] == 0
    bench.ticks(Rows([RAISED]), fps // 2)
    assert gripper[reg.TORQUE_LIMIT] == 500
    assert bench.wire.pose()[GRIPPER] == pytest.approx(RAISED[GRIPPER], abs=0.2)
    limits = [write for write in bench.wire.writes if write.address == reg.TORQUE_LIMIT.address]
    assert [write.values(reg.TORQUE_LIMIT) for write in limits] == [{6: 500}, {6: 199}, {6: 500}]


def test_a_light_grip_is_never_eased():
    bench = Stepped(RAISED)
    bench.block(GRIPPER)
    frames = bench.ticks(Rows([RAISED - only(GRIPPER, 3.6)]), 120)
    assert -25 < frames[-1].reading.load_percent[GRIPPER] < -21 and not frames[-1].events


def test_a_jaw_that_runs_into_its_stop_is_cut_even_after_its_overload_alarm_has_tripped():
    bench, servo, _ = a_turn_out(GRIPPER)
    bench.block(GRIPPER)
    bench.ticks(Rows([RAISED + only(GRIPPER, 20)]), 55)  # until just before rig would ease it
    (cut,) = [frame for frame in bench.ticks(Rows([RAISED]), 30) if frame.fault]
    assert cut.fault.kind == "runaway" and cut.reading.error_bits[GRIPPER]
    assert not servo[reg.TORQUE_ENABLE]
