import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rig.clock import Rate, SteppedClock
from rig.control.source import Hold
from rig.errors import Refused
from rig.hardware import registers as reg
from rig.hardware.bus import Bus
from rig.hardware.wire import open_serial
from rig.sim.bus import VirtualBus
from tests.support.benches import pty_arm, wait_until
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
    replies = Bus(wire, clock).sync_read(range(1, 7), 56, 2, 0.01)
    assert wire.heard == bytes.fromhex("fffffe0a82380201020304050626")
    assert replies[2].error_bits == 32
    assert reg.POSITION.decode(replies[2].data, 56) == -100


@given(
    st.lists(st.binary(max_size=9) | st.sampled_from([b"\xff\xff", b"\xff\xff\x01"]), max_size=30)
)
def test_any_bytes_from_the_wire_give_no_crash_and_no_hang(pieces):
    clock = SteppedClock()
    replies = Bus(Canned(clock, b"".join(pieces)), clock).sync_read([1, 2], 56, 8, 0.018)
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


def test_settings_are_lerobots_and_are_written_only_once():
    bench = Stepped(before=lambda servos: servos[LIFT].write(18, bytes([0x9C])))
    bench.loop.enable()
    for servo in bench.servos:
        servo.power_cycle()
        assert [servo[key] for key in (reg.P_GAIN, reg.I_GAIN, reg.D_GAIN, reg.MODE)] == [
            16,
            0,
            32,
            0,
        ]
    assert bench.servos[LIFT][reg.PHASE] == 0x8C
    gripper = bench.servos[GRIPPER]
    assert [gripper[k] for k in (reg.MAX_TORQUE, reg.PROTECTION_CURRENT, reg.OVERLOAD_TORQUE)] == [
        500,
        250,
        25,
    ]
    writes = [servo.eeprom_writes for servo in bench.servos]
    bench.loop.enable()
    assert [servo.eeprom_writes for servo in bench.servos] == writes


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

    bench, seen = Stepped(before=sagged), []
    tap = bench.bus.tap
    bench.bus.tap = lambda *packet: (
        tap(*packet),
        seen.append(
            bench.servos[LIFT].speed_ticks_s
            if any(bench.wire.powered()) and bench.servos[LIFT].position_ticks < 880
            else 0
        ),
    )
    assert list(map(str, bench.loop.enable())) == ["range:shoulder_lift"]
    assert 0 < max(seen) * 360 / 4095 <= 60
    assert bench.servos[LIFT].position_ticks == pytest.approx(890, abs=2)
    assert bench.servos[LIFT][reg.GOAL_VELOCITY] == 0


def test_a_servo_for_which_zero_speed_means_stop_still_moves():
    bench = Stepped(before=lambda servos: servos[PAN].write(18, b"\x00"))
    assert bench.ticks(Rows([REST + 9]), 15)[-1].reading.state[PAN] == pytest.approx(9, abs=0.2)


def test_counted_turns_are_switched_off_and_never_commanded_from():
    def counted(servos):
        servos[ROLL].write(18, bytes([0x1C]))
        servos[ROLL].shaft_ticks += 4368 - servos[ROLL].position_ticks

    bench = Stepped(before=counted)
    with pytest.raises(Refused, match=r"wrist_roll reads 4368.*off and on"):
        bench.loop.enable()
    assert not any(bench.wire.powered())
    bench.servos[ROLL].power_cycle()
    assert bench.ticks(Hold(), 30)[-1].reading.state[ROLL] == pytest.approx(-156.1, abs=0.1)


@pytest.mark.parametrize(
    ("ailment", "words"),
    [
        (lambda servos: servos[ELBOW].write(31, b"\x01\x00"), "does not match.*elbow_flex"),
        (lambda servos: setattr(servos[3], "silent", True), r"wrist_flex \(id 4\) does not answer"),
        (lambda servos: servos[PAN].write(3, b"\x09\x0b"), "model 2825"),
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
    # LeRobot's settings are rig's, so rig finds nothing to write.
    writes = sum(servo.eeprom_writes for servo in wire.bus.servos)
    bench = Stepped()
    bench.bus.servos = wire.bus.servos
    bench.loop.enable()
    assert sum(servo.eeprom_writes for servo in wire.bus.servos) == writes
