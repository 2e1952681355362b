"""What the watch sees, and what follows: promise 8."""

import numpy as np
import pytest

from rig.console.operator import Reply
from rig.control.source import Hold
from rig.errors import FaultKind, Refused
from rig.rollouts import park
from rig.safety import faults, watch
from tests.support.data import REST
from tests.support.driving import RAISED, drive, holding, parked, setter
from tests.support.stepped import ELBOW, GRIPPER, LIFT, PAN, Stepped, hold_up

pytestmark = pytest.mark.guards


def test_a_run_ends_by_parking_slowly_with_the_grippers_goal_kept():
    bench = Stepped()
    assert parked(bench, drive(bench))
    parking_from = bench.person.phases.index("parking")
    assert bench.wire.steps()[parking_from:].max() <= 2
    assert np.ptp(bench.wire.goals[parking_from:, GRIPPER]) == 0


def test_without_a_rest_pose_torque_goes_off_only_where_the_arm_was_found_limp():
    found = REST + np.array([20, 5, -5, 0, 0, 0])
    bench = Stepped(found, rest=None)
    assert parked(bench, drive(bench), found)
    bench = Stepped(RAISED, rest=None, before=hold_up)
    assert holding(bench, drive(bench))


def test_bad_and_late_replies_are_ridden_out_and_counted():
    bench = Stepped()
    bench.bus.corrupt_share = bench.bus.late_share = 0.025
    shutdown = drive(bench, seconds=8)
    assert shutdown.fault is None and parked(bench, shutdown)
    assert "retry" in bench.person.events
    assert bench.wire.steps().max() < 3.1


def test_200_ms_of_silence_is_ridden_out_with_no_jump():
    bench = Stepped()
    shutdown = drive(
        bench, {20: lambda: setattr(bench.bus, "silent_until_s", bench.clock.now_s() + 0.2)}
    )
    blind = [frame for frame in bench.person.frames if frame.reading.missing]
    assert shutdown.fault is None and 5 <= len(blind) <= 7
    assert all((frame.goal == blind[0].goal).all() for frame in blind)
    assert "no-reading:shoulder_pan" in bench.person.events
    assert bench.wire.steps().max() < 3.1


def test_a_silent_servo_is_named_and_the_arm_is_left_holding():
    bench = Stepped()
    shutdown = drive(
        bench, {20: lambda: [setter(servo, silent=True)() for servo in bench.servos[3:]]}
    )
    assert shutdown.fault.kind == "silent" and "leads into wrist_flex" in str(shutdown.fault)
    assert holding(bench, shutdown)
    assert bench.clock.now_s() - bench.wire.times_s[-1] > 0.5


def test_heat_warns_and_then_parks_at_once_even_with_someone_there():
    bench = Stepped(answers={})
    servo = bench.servos[LIFT]
    shutdown = drive(
        bench, {5: setter(servo, temperature_c=61), 30: setter(servo, temperature_c=66)}
    )
    assert "shoulder_lift is getting hot" in bench.person.said[0]
    assert shutdown.fault.kind == "heat" and parked(bench, shutdown)


def test_one_wild_temperature_is_no_fault():
    bench = Stepped()
    servo = bench.servos[LIFT]
    assert not drive(
        bench, {5: setter(servo, temperature_c=150), 7: setter(servo, temperature_c=30)}
    ).fault


@pytest.mark.parametrize("volts", [16, 4.1])
def test_a_bad_supply_is_called_power_and_a_brief_sag_is_not(volts):
    bench = Stepped()
    shutdown = drive(bench, {20: setter(bench.servos[ELBOW], supply_v=volts)})
    assert f"power at elbow_flex is {volts:.1f} V" in str(shutdown.fault) and parked(
        bench, shutdown
    )
    bench = Stepped()
    servo = bench.servos[ELBOW]
    assert not drive(
        bench, {20: setter(servo, supply_v=volts), 26: setter(servo, supply_v=12)}
    ).fault


def test_an_obstructed_joint_stops_pushing_within_a_second_of_straining():
    bench = Stepped()
    rows = [RAISED - row * np.eye(6)[ELBOW] for row in range(70)]
    shutdown = drive(bench, {10: lambda: bench.block(ELBOW)}, rows)
    assert shutdown.fault.kind == "obstructed" and "elbow_flex" in str(shutdown.fault)
    loads = np.abs([frame.reading.load_percent[ELBOW] for frame in bench.person.frames])
    assert 0.5 < (loads >= 80).sum() / 30 < 0.8
    assert bench.wire.goals[-1, ELBOW] == pytest.approx(bench.wire.pose()[ELBOW], abs=0.1)
    assert holding(bench, shutdown)


def test_the_operator_may_resume_and_the_far_goal_is_then_approached():
    bench = Stepped(answers={"holding": ["resume"]})
    rows = [RAISED + min(row, 60) * 1.5 * np.eye(6)[ELBOW] for row in range(100)]
    bench.person.thinking_s = 0.5
    bench.person.on_cue = setter(bench.servos[ELBOW], stops_ticks=(-np.inf, np.inf))
    shutdown = drive(bench, {10: lambda: bench.block(ELBOW)}, rows)
    resumed = bench.person.phases.index("holding") + 10  # by when the joint has yielded
    assert shutdown.fault is None and parked(bench, shutdown)
    assert bench.wire.steps()[resumed:].max() <= 2


def test_the_operator_may_park_after_an_obstruction_and_a_stall_stops_that():
    bench = Stepped(answers={"holding": ["park"]})
    shutdown = drive(bench, {10: lambda: bench.block(PAN)})
    assert "Fault while parking: shoulder_pan" in bench.person.said[-2]
    assert holding(bench, shutdown)


def test_a_grippers_overload_bit_is_no_fault_and_does_not_stop_the_shutdown():
    bench = Stepped()
    gripper = bench.servos[GRIPPER]
    gripper.__class__ = type("Tripped", (type(gripper),), {"error_bits": watch.OVERLOAD_BIT})
    shutdown = drive(bench)
    assert bench.person.frames[-1].reading.error_bits[GRIPPER] == watch.OVERLOAD_BIT
    assert shutdown.fault is None and parked(bench, shutdown)


def test_a_servo_that_does_not_confirm_torque_off_is_reported_after_the_rest_are_off():
    bench = Stepped()
    tap = bench.bus.tap
    bench.bus.tap = lambda *packet: (
        tap(*packet),
        setter(bench.servos[ELBOW], silent=bool(bench.wire.releases))(),
    )
    shutdown = drive(bench)
    assert bench.wire.powered() == [False, False, True, False, False, False]
    assert "elbow_flex did not confirm" in str(shutdown.fault)


@pytest.mark.parametrize(
    ("mishap", "words"), [({"frozen": True}, "same frame"), ({"stalled_until_s": 99}, "no frame")]
)
def test_a_frozen_or_stalled_camera_is_a_fault(mishap, words):
    bench = Stepped()
    shutdown = drive(bench, {10: setter(bench.camera, **mishap)})
    assert f"Camera front has given {'the ' * ('same' in words)}{words}" in str(shutdown.fault)
    assert parked(bench, shutdown)


def test_a_short_gap_in_a_camera_is_counted():
    bench = Stepped()
    shutdown = drive(
        bench, {10: lambda: setattr(bench.camera, "stalled_until_s", bench.clock.now_s() + 0.4)}
    )
    assert shutdown.fault is None and "stale:front" in bench.person.events


def test_ctrl_c_parks_and_a_second_leaves_the_arm_holding():
    bench = Stepped(answers={})
    assert parked(bench, drive(bench, {20: bench.interrupts.interrupt}))
    bench = Stepped(answers={})

    def twice():
        bench.interrupts.interrupt()
        bench.person.at[len(bench.person.frames) + 10].append(bench.interrupts.interrupt)

    assert holding(bench, drive(bench, {20: twice}))
    assert bench.person.phases.count("parking") == 10


def test_space_with_nobody_to_ask_leaves_the_arm_where_it_is():
    bench = Stepped()
    assert holding(bench, drive(bench, {20: bench.person.stop}))


def test_space_halts_the_way_to_the_start_pose():
    bench = Stepped(start=RAISED, answers={"stopped": ["?"] * 9 + ["go-on"]})
    bench.person.at[10].append(bench.person.stop)
    bench.supervisor.drive(lambda resumed: bench.supervisor.begin_scene(0))
    assert np.ptp(bench.wire.goals[10:21], axis=0).max() == 0
    assert bench.wire.goals[bench.person.phases.index("parking")] == pytest.approx(RAISED, abs=0.1)


def test_every_kind_of_fault_has_its_row_in_the_table():
    assert faults.RESPONSES.keys() == set(FaultKind.__value__.__args__)


@pytest.mark.parametrize(
    ("kind", "offered", "parks_unasked"),
    [
        ("silent", ("resume", "park"), False),
        ("paused", ("resume", "park"), False),
        ("reset", ("resume", "park"), False),
        ("obstructed", ("resume", "park"), False),
        ("effort", ("resume", "park"), False),
        ("shaking", ("resume", "park"), True),
        ("hammering", ("resume", "park"), True),
        ("camera", ("resume", "park"), True),
        ("runaway", ("park",), True),
        ("policy-lost", ("park",), True),
        ("recorder", ("park",), True),
        ("internal", ("park",), True),
        ("heat", (), True),
    ],
)
def test_what_may_follow_a_fault(kind, offered, parks_unasked):
    assert faults.recoveries([kind], restarts_policies=False) == offered
    in_a_session = ("resume", "park") if kind == "policy-lost" else offered
    assert faults.recoveries([kind], restarts_policies=True) == in_a_session
    assert faults.should_park([kind], None) == parks_unasked
    assert faults.should_park([kind], "park") and not faults.should_park([kind], "stay")


def test_heat_parks_an_obstructed_arm_but_never_one_that_has_had_a_break():
    assert faults.should_park(["obstructed", "heat"], None)
    assert not faults.should_park(["silent", "heat"], None)
    assert faults.recoveries(["silent", "heat"], restarts_policies=False) == ("park",)


def test_a_late_answer_cannot_resume_after_a_later_fault_but_a_late_stop_counts():
    bench = Stepped(answers={"holding": ["resume"] + ["?"] * 9 + ["park"]})

    def click_again():
        first = next(each.prompt for each in bench.person.screens if each.prompt.phase == "holding")
        bench.person.replies.append(Reply(first.id, "resume"))

    def stall_for_good():
        bench.camera.stalled_until_s = np.inf
        bench.person.on_cue = lambda: "holding" in bench.person.phases and click_again()

    assert parked(bench, drive(bench, {10: stall_for_good}))
    assert (
        len({each.prompt.id for each in bench.person.screens if each.prompt.phase == "holding"})
        == 2
    )
    bench = Stepped()
    assert holding(
        bench, drive(bench, {20: lambda: bench.person.replies.append(Reply(-1, "stop"))})
    )


def test_a_bug_in_the_console_parks_the_arm():
    bench = Stepped()
    shutdown = drive(bench, {20: lambda: 1 / 0})
    assert shutdown.fault.kind == "internal" and parked(bench, shutdown)


def test_park_takes_a_hot_arm_to_rest_and_needs_a_rest_pose():
    bench = Stepped(RAISED, before=hold_up)
    bench.servos[LIFT].temperature_c = 68
    assert parked(bench, park.go_to_rest(bench.supervisor))
    with pytest.raises(Refused, match="--release"):
        park.go_to_rest(Stepped(RAISED, rest=None, before=hold_up).supervisor)


def test_holding_keeps_the_goal_and_not_the_sagging_position():
    bench = Stepped(RAISED)
    first = bench.ticks(Hold(), 1)[0]
    lift = bench.servos[LIFT]
    lift.stops_ticks = (lift.shaft_ticks + 30, np.inf)
    last = bench.ticks(Hold(), 60)[-1]
    assert (last.goal == first.goal).all() and last.fault is None
