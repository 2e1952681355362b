import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from serial import SerialTimeoutException

from rig.clock import Rate, SteppedClock
from rig.control.source import Hold
from rig.errors import Refused
from rig.hardware import registers as reg
from rig.hardware.bus import Bus
from rig.hardware.follower import Gains
from rig.hardware.wire import open_serial
from rig.sim.bus import VirtualBus
from rig.sim.servo import Firmware
from tests.support.benches import pty_arm, wait_until, write_bench
from tests.support.data import CALIBRATION, RANGES, REST
from tests.support.stepped import ELBOW, GRIPPER, LIFT, PAN, ROLL, Rows, Stepped, hold_up

RAISED = np.array([10.0, -20, 10, 30, 0, 40])


class Canned(VirtualBus):
    """Answers every request with the same bytes."""

    def __init__(self, clock, answer):
        super().__init__([], clock)
        self.answer, self.heard = answer, b""

    def write(self, data):
        self.heard += data
        self._outbox += self.answer
        return len(data)


def test_a_sync_read_is_the_documented_packet_and_keeps_the_error_byte():
    clock = SteppedClock()
    wire = Canned(clock, bytes.fromhex("ffff0204206480f5"))
    replies = Bus(wire.open, clock).sync_read(range(1, 7), 56, 2, 0.01)
    assert wire.heard == bytes.fromhex("fffffe0a82380201020304050626")
    assert replies[2].error_bits == 32
    assert reg.POSITION.decode(replies[2].data, 56) == -100


class HeldUp(Canned):
    """Like pyserial in a busy process, it times each write out after that has gone."""

    held_s = 0.015

    def write(self, data):
        super().write(data)
        self._clock.sleep_until(self._clock.now_s() + self.held_s)
        raise SerialTimeoutException("Write timeout")


def test_a_write_that_is_held_up_gets_its_reply_unless_that_is_too_old():
    clock = SteppedClock()
    wire = HeldUp(clock, bytes.fromhex("ffff0204206480f5"))
    bus = Bus(wire.open, clock)
    assert bus.read(2, reg.POSITION) == -100
    assert list(bus.sync_read([2], 56, 2, 0.01)) == [2]
    wire.held_s = 0.04
    assert not bus.sync_read([2], 56, 2, 0.01)


@given(
    st.lists(st.binary(max_size=9) | st.sampled_from([b"\xff\xff", b"\xff\xff\x01"]), max_size=30)
)
def test_any_bytes_from_the_wire_give_no_crash_and_no_hang(pieces):
    clock = SteppedClock()
    replies = Bus(Canned(clock, b"".join(pieces)).open, clock).sync_read([1, 2], 56, 8, 0.018)
    assert all(len(reply.data) == 8 for reply in replies.values())
    assert clock.now_s() < 0.025


def test_ticks_survive_a_trip_through_float32_degrees():
    for ticks in np.linspace(*np.array(RANGES).T, 700).astype(int).tolist():
        assert CALIBRATION.to_ticks(CALIBRATION.to_pose(ticks).astype(np.float32)) == ticks


def test_one_request_a_tick_brings_all_telemetry():
    bench = Stepped()
    bench.ticks(Hold(), 1)
    bench.servos[ELBOW].temperature_c, bench.servos[PAN].supply_v = 41, 11.7
    reads = len(bench.wire.reads_s)
    reading = bench.ticks(Hold(), 10)[-1].reading
    assert len(bench.wire.reads_s) == reads + 10
    assert (reading.temperature_c[ELBOW], reading.supply_v[PAN]) == (41, 11.7)
    assert reading.state == pytest.approx(REST, abs=0.1)


def test_a_silent_servo_does_not_spoil_the_readings_after_it():
    bench = Stepped()
    bench.servos[ELBOW].silent = True
    bench.servos[ROLL].shaft_ticks += 100
    started_s = bench.clock.now_s()
    reading = bench.loop.robot.read()
    assert reading.missing == ("elbow_flex",)
    assert reading.state[[ELBOW, ROLL]] == pytest.approx([95, 8.8], abs=0.1)
    assert bench.clock.now_s() - started_s < 1 / 30


def test_a_late_reply_does_not_leave_readings_a_cycle_behind():
    bench = Stepped()
    bench.bus.late_share = 1
    assert bench.loop.robot.read().missing
    bench.bus.late_share = 0
    bench.clock.sleep_until(1)
    bench.servos[PAN].shaft_ticks += 100
    assert bench.loop.robot.read().state[PAN] == pytest.approx(8.8, abs=0.1)


def gains_of(servo):
    return [servo[key] for key in (reg.P_GAIN, reg.I_GAIN, reg.D_GAIN)]


def tuned(servos):
    """Save an owner's gains, and leave the EEPROM unlocked as LeRobot does."""
    for servo in servos:
        servo.write(reg.LOCK.address, b"\0")
        servo.write(reg.P_GAIN.address, bytes([48, 32, 4]))
        servo.eeprom_writes = 0


def test_settings_are_lerobots_and_none_is_saved_over_the_owners():
    bench = Stepped(before=lambda servos: (tuned(servos), servos[LIFT].write(18, bytes([0x9C]))))
    writes = [servo.eeprom_writes for servo in bench.servos]
    assert "p = 16 in place of 48, and i = 0 in place of 4" in bench.loop.robot.changed_gains()
    bench.ticks(Hold(), 2)
    assert all(gains_of(servo) == [16, 0, 32] for servo in bench.servos)
    assert bench.servos[LIFT][reg.PHASE] == 0x8C
    caps = (reg.TORQUE_LIMIT, reg.PROTECTION_CURRENT, reg.OVERLOAD_TORQUE)
    assert [bench.servos[GRIPPER][key] for key in caps] == [500, 250, 25]
    bench.loop.disable()
    assert all(gains_of(servo) == [48, 4, 32] for servo in bench.servos)
    assert [servo.eeprom_writes for servo in bench.servos] == writes


def test_gains_keeps_the_owners():
    bench = Stepped(before=tuned, gains=Gains(p=48, i=4))
    bench.ticks(Hold(), 2)
    assert not bench.loop.robot.changed_gains()
    assert all(gains_of(servo) == [48, 4, 32] for servo in bench.servos)


def test_a_run_says_which_gains_it_changes(tmp_path, stack, rig):
    wire = pty_arm(stack)
    tuned(wire.bus.servos)
    write_bench(tmp_path, wire.port)
    run = ("run", "--policy", "hold", "--seconds", 0.1)
    assert "p = 16 in place of 48" in rig(*run).err
    with (tmp_path / "bench.toml").open("a") as file:
        file.write("gains = { p = 48, i = 4 }\n")
    assert "in place of" not in rig(*run).err


def test_an_owners_lower_torque_limit_is_never_raised():
    def weakened(servos):
        servos[LIFT][reg.MAX_TORQUE] = servos[LIFT][reg.TORQUE_LIMIT] = 600

    bench = Stepped(before=weakened)
    bench.ticks(Hold(), 2)
    assert bench.servos[LIFT][reg.TORQUE_LIMIT] == 600


def test_an_sts3250_runs():
    bench = Stepped(before=lambda servos: servos[PAN].write(3, reg.MODEL.encode(2825)))
    assert bench.ticks(Rows([REST + 9]), 15)[-1].reading.state[PAN] == pytest.approx(9, abs=0.2)


def test_mixed_firmware_is_named_as_the_likely_cause_of_garbled_replies():
    bench = Stepped(before=lambda servos: servos[ELBOW].write(0, bytes([3, 9])))
    bench.ticks(Hold(), 1)
    bench.bus.corrupt_share = 1
    assert "firmware 3.9 and 3.10" in bench.ticks(Hold(), 20)[-1].fault.remedy


def test_time_outs_follow_the_measured_round_trip():
    slow = Stepped(delay_s=0.028)
    assert slow.loop.robot.round_trip_s == pytest.approx(0.028, abs=0.003)
    assert not any(frame.events for frame in slow.ticks(Hold(), 10))
    quick = Stepped()
    quick.bus.delay_s = 0.028
    assert quick.loop.robot.read().missing


def test_the_virtual_servo_loses_a_goal_that_another_write_follows_at_once():
    def moved_ticks(gap_s, **behaviour):
        bench = Stepped(before=hold_up)
        servo, bus = bench.servos[PAN], bench.loop.robot.bus
        servo.firmware, found = Firmware(**behaviour), round(servo.position_ticks)
        bus.write(1, reg.GOAL_POSITION, found + 100)
        bench.freeze(gap_s)
        bus.write(1, reg.TORQUE_LIMIT, 900)
        bench.freeze(1)
        return round(servo.position_ticks) - found

    assert [moved_ticks(0.0001), moved_ticks(0.002)] == [0, 100]
    assert moved_ticks(0.0001, cancels_goals=False) == 100


@pytest.mark.parametrize(("eased_permille", "trips"), [(200, True), (199, False)])
def test_the_virtual_servo_has_the_real_gain_and_overload_timer(eased_permille, trips):
    bench = Stepped(RAISED)
    bench.loop.enable()
    bench.block(GRIPPER)
    servo, bus = bench.servos[GRIPPER], bench.loop.robot.bus
    bus.write(6, reg.GOAL_POSITION, round(servo.position_ticks) - 100)
    bench.freeze(1)
    assert bus.read(6, reg.LOAD) == -416
    bus.write(6, reg.TORQUE_LIMIT, eased_permille)
    bench.freeze(1.2)
    assert bool(servo.error_bits) == trips


def test_a_raised_powered_arm_is_never_let_go_and_keeps_its_grip():
    def left_holding(servos):
        hold_up(servos)
        servos[GRIPPER].stops_ticks = (servos[GRIPPER].shaft_ticks, np.inf)
        servos[GRIPPER].write(42, reg.GOAL_POSITION.encode(RANGES[GRIPPER][0]))

    bench = Stepped(RAISED, before=left_holding)
    frame = bench.ticks(Hold(), 5)[-1]
    assert not bench.wire.releases
    assert frame.goal == pytest.approx([*RAISED[:5], 0], abs=0.1)


def test_a_joint_found_outside_its_range_is_eased_in():
    def sagged(servos):
        servos[LIFT].shaft_ticks += 700 - servos[LIFT].position_ticks

    bench = Stepped(before=sagged)
    assert list(map(str, bench.loop.enable())) == ["range:shoulder_lift"]
    lifts = [frame.reading.state[LIFT] for frame in bench.ticks(Hold(), 30)]
    assert 1.5 < np.diff(lifts).max() <= 2.1
    assert bench.servos[LIFT].position_ticks == pytest.approx(890, abs=2)
    assert bench.servos[LIFT][reg.GOAL_VELOCITY] == 0


def test_a_servo_for_which_zero_speed_means_stop_still_moves():
    bench = Stepped(before=lambda servos: servos[PAN].write(18, b"\x00"))
    assert bench.ticks(Rows([REST + 9]), 15)[-1].reading.state[PAN] == pytest.approx(9, abs=0.2)


@pytest.mark.parametrize("phase", [0x0C, 0x1C])
def test_a_count_of_turns_is_cleared_before_the_first_goal(phase):
    def counted(servos):
        servos[ROLL].write(18, bytes([phase]))
        servos[ROLL].shaft_ticks += 4368 - servos[ROLL].position_ticks

    frames = Stepped(before=counted).ticks(Hold(), 30)
    assert frames[-1].reading.state[ROLL] == pytest.approx(-156.1, abs=0.1)
    assert not any(frame.fault for frame in frames)


def test_a_count_of_turns_that_cannot_be_cleared_is_refused_until_the_power_is_cycled():
    bench = Stepped()
    bench.servos[ELBOW].firmware = Firmware(mode_clears_turns=False)
    bench.servos[ELBOW].zero_ticks -= 4096
    with pytest.raises(Refused, match=r"elbow_flex counts a whole turn.*off and on"):
        bench.loop.enable()
    assert not any(bench.wire.powered())
    bench.servos[ELBOW].power_cycle()
    assert bench.ticks(Hold(), 30)[-1].reading.state == pytest.approx(REST, abs=0.1)


@pytest.mark.parametrize(
    ("ailment", "words"),
    [
        (lambda servos: servos[ELBOW].write(31, b"\x01\x00"), "does not match.*elbow_flex"),
        (lambda servos: setattr(servos[3], "silent", True), r"wrist_flex \(id 4\) does not answer"),
        (lambda servos: servos[PAN].write(3, b"\x04\x05"), "model 1284"),
        (lambda servos: setattr(servos[LIFT], "shaft_ticks", 400), "far outside"),
        (lambda servos: setattr(servos[PAN], "supply_v", 16), "power at shoulder_pan is 16.0 V"),
        (lambda servos: servos[PAN].write(14, bytes([80])), "power at shoulder_pan is 12.0 V"),
        (lambda servos: setattr(servos[LIFT], "temperature_c", 66), "shoulder_lift is at 66"),
    ],
)
def test_an_unfit_arm_is_refused(ailment, words):
    with pytest.raises(Refused, match=words):
        Stepped(before=ailment).loop.refuse_unfit()


def test_missed_ticks_are_skipped_not_run_back_to_back():
    clock = SteppedClock()
    rate = Rate(clock, 10)
    rate.wait()
    clock.sleep_until(0.57)
    rate.wait()
    assert clock.now_s() == pytest.approx(0.6)


def test_a_port_is_opened_exclusively(stack):
    port = pty_arm(stack).port
    stack.callback(open_serial(port).close)
    with pytest.raises(Refused, match="in use"):
        open_serial(port)
    with pytest.raises(Refused, match="does not exist"):
        open_serial(f"{port}-gone")


def test_stock_lerobot_connects_to_the_virtual_bus_and_moves_it(stack, tmp_path):
    from lerobot.robots.so_follower import SO101Follower, SO101FollowerConfig

    wire = pty_arm(stack)
    (tmp_path / "arm.json").write_bytes(CALIBRATION.to_json())
    robot = SO101Follower(SO101FollowerConfig(port=wire.port, id="arm", calibration_dir=tmp_path))
    robot.connect()
    goal = {
        f"{joint}.pos": value for joint, value in zip(CALIBRATION.layout.names, RAISED, strict=True)
    }
    robot.send_action(goal)
    wait_until(lambda: np.abs(wire.pose() - RAISED).max() < 0.15)
    assert robot.get_observation() == pytest.approx(goal, abs=0.25)
    robot.disconnect()
    assert not any(wire.powered())
    # LeRobot's settings are rig's, so rig finds none to change.
    settings = [servo.read(0, 40) for servo in wire.bus.servos]
    bench = Stepped()
    bench.bus.servos = wire.bus.servos
    bench.loop.enable()
    assert [servo.read(0, 40) for servo in wire.bus.servos] == settings
