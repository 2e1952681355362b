"""Promise 10: nothing lunges after a power cut, a reset, a replugged cable or a stopped process."""

import gc
import os
import signal
import termios
import time
from contextlib import ExitStack

import numpy as np
import pytest

from rig.console.choices import PARK, RESUME, SUCCESS
from rig.control.source import Hold
from rig.hardware import registers as reg
from rig.rollouts.launch import BenchOptions, launch
from rig.rollouts.teleop import TeleopOptions, follow_leader
from rig.sim.bus import calibrated_servos
from rig.sim.pty import serve_on_pty
from rig.sim.servo import Firmware
from tests.support.benches import pty_arm, wait_until, write_bench
from tests.support.collisions import ROOMY
from tests.support.data import REST
from tests.support.driving import RAISED, drive, holding, parked
from tests.support.stepped import (
    ELBOW,
    GRIPPER,
    LIFT,
    PAN,
    SIM_REST,
    Rows,
    Stepped,
    hold_up,
    with_leader,
)

pytestmark = pytest.mark.guards

REACHING = np.array([0.0, 10, -30, 20, 0, 40])
FIRMWARES = [Firmware(), Firmware(starts_powered=True), Firmware(chases_stale_goal=True)]


def reaching(firmware=FIRMWARES[0], **options):
    bench = Stepped(REACHING, physics="so101", before=hold_up, **options)
    for servo in bench.servos:
        servo.firmware = firmware
    return bench


def speeds_deg_s(bench, since_s):
    """How fast the shafts really turned, over each tenth of a second since then."""
    times_s, poses = zip(*((w.time_s, w.pose[:5]) for w in bench.wire.writes), strict=True)
    grid = np.arange(since_s, times_s[-1], 0.1)
    return np.abs(np.diff([np.interp(grid, times_s, each) for each in np.transpose(poses)])) / 0.1


@pytest.mark.parametrize("firmware", FIRMWARES)
def test_after_a_power_cut_a_fallen_arm_stays_down_until_the_operator_resumes(firmware):
    bench = reaching(firmware, answers={"holding": ["resume"]})
    bench.person.thinking_s = 5
    shutdown = drive(bench, {10: lambda: bench.cut_power(3)}, [REACHING], seconds=3)
    goals, times_s = bench.wire.goals, np.array(bench.wire.times_s)
    waiting = goals[(times_s > 3) & (times_s <= bench.person.chose_s[0])]
    assert np.abs(waiting[0] - REACHING).max() > 25 and not np.ptp(waiting, axis=0).any()
    assert speeds_deg_s(bench, 3.4).max() < 90  # of the 270 that they could
    assert shutdown.fault is None
    last_played = bench.person.frames[bench.person.phases.index("parking") - 1]
    assert last_played.reading.state == pytest.approx(REACHING, abs=4)
    assert "reset:shoulder_lift" in bench.person.events


def test_with_nobody_there_a_power_cut_ends_the_run_and_nothing_is_sent():
    bench = reaching()
    shutdown = drive(bench, {10: lambda: bench.cut_power(3)}, [REACHING])
    bench.freeze(5)
    assert shutdown.fault.kind == "silent" and not any(bench.wire.powered())


@pytest.mark.parametrize("fps", [10, 30, 60])
@pytest.mark.parametrize("joints", [range(6), [ELBOW]])
def test_a_short_cut_is_said_and_recorded_and_the_settings_come_back(fps, joints):
    bench = reaching(fps=fps)
    seen = []
    bench.clock.after(1.5, lambda: seen.extend(servo[reg.P_GAIN] for servo in bench.servos))
    bench.clock.after(1.5, lambda: seen.append(bench.servos[GRIPPER][reg.TORQUE_LIMIT]))
    shutdown = drive(bench, {3: lambda: bench.cut_power(0.3, joints)}, [REACHING], seconds=2)
    assert shutdown.fault is None and seen == [16] * 6 + [500]
    assert "reset:elbow_flex" in bench.person.events and "restarted" in bench.person.said[0]
    (caught,) = np.flatnonzero(np.diff(bench.wire.times_s) > 0.25)
    assert bench.wire.steps()[caught].max() > 4  # down to where it fell
    assert bench.wire.steps()[caught + 1 :].max() <= 60 / fps


def test_servos_that_keep_restarting_are_a_fault():
    bench = Stepped()
    shutdown = drive(bench, dict.fromkeys((10, 30, 50), lambda: bench.cut_power(0.1, [LIFT])))
    assert shutdown.fault.kind == "reset" and "shoulder_lift" in str(shutdown.fault)
    assert holding(bench, shutdown)


def test_a_cut_during_the_parking_is_followed_by_a_new_route():
    bench = reaching()
    bench.clock.after(0.6, lambda: bench.cut_power(0.4))
    shutdown = drive(bench, rows=[REACHING], seconds=0.2)
    assert shutdown.arm == "released"
    assert np.abs(bench.wire.releases[0] - SIM_REST)[:5].max() < 3


def test_a_break_while_the_operator_thinks_forbids_parking_unasked():
    bench = Stepped(answers={})
    bench.clock.after(3, lambda: bench.cut_power(1))
    bench.clock.after(6, bench.interrupts.abandon)
    shutdown = drive(bench, {10: lambda: setattr(bench.camera, "frozen", True)})
    assert shutdown.fault.kind == "camera" and holding(bench, shutdown)


@pytest.mark.parametrize("answer", ["resume", "park"])
def test_a_replugged_port_is_opened_again(answer):
    bench = Stepped(answers={"holding": [answer]})
    bench.person.thinking_s = 3
    assert parked(bench, drive(bench, {20: lambda: bench.unplug(2)}))
    assert "break" in bench.person.events and bench.wire.steps().max() < 3.1


def test_another_arm_on_the_replugged_port_is_never_written_to():
    bench = Stepped(answers={"holding": ["resume", "park"]})
    bench.person.thinking_s = 2

    def exchange():
        bench.unplug(1)
        bench.bus.servos = calibrated_servos(ROOMY, REST)
        bench.wire.writes.clear()

    shutdown = drive(bench, {20: exchange})
    assert not bench.wire.writes and shutdown.arm == "holding"
    assert "Another arm answers" in bench.person.said[1]


def test_a_real_port_that_goes_away_and_comes_back_resumes(tmp_path, terminal):
    link = tmp_path / "port"
    with ExitStack() as plugged:
        wire = pty_arm(plugged)
        link.symlink_to(wire.port)
        write_bench(tmp_path, link)
        screen = terminal("run", "--policy", "hold", "--seconds", 1)
        screen.playing()
    screen.expect("stopped answering")
    with ExitStack() as plugged:
        link.unlink()
        link.symlink_to(plugged.enter_context(serve_on_pty(wire.bus)))
        goals = len(wire.ticks)
        wait_until(lambda: len(wire.ticks) > goals)
        screen.choose(RESUME)
        screen.choose(SUCCESS)
        screen.playing()
        screen.choose(SUCCESS)
        assert screen.wait() == 0
    assert not any(wire.powered())


def test_a_leader_that_was_moved_during_a_pause_is_approached_once_the_operator_resumes():
    bench = with_leader(RAISED, answers={"holding": ["resume"]}, pose=RAISED)
    bench.person.thinking_s = 1

    def pause():
        bench.hand[PAN].shaft_ticks -= 900
        bench.freeze(30)

    bench.person.at[10].append(pause)
    assert follow_leader(bench.supervisor, TeleopOptions(seconds=3)).fault is None
    assert "stood still for 30.0 s" in bench.person.said[0]
    waiting = np.array(bench.wire.times_s) <= bench.person.chose_s[0]
    assert not np.ptp(bench.wire.goals[waiting], axis=0).any()
    assert bench.wire.steps().max() <= 2 and bench.wire.goals[:, PAN].min() < -38


def test_a_shorter_pause_is_no_fault_and_even_a_near_goal_is_approached():
    bench = Stepped(RAISED)
    bench.ticks(source := Rows([RAISED] * 3 + [RAISED + 10]), 3)
    bench.freeze(0.5)
    frames = bench.ticks(source, 8)
    assert not any(frame.fault for frame in frames) and "break" in map(str, frames[0].events)
    assert bench.wire.steps().max() <= 2


def test_a_goal_that_was_worked_out_before_a_pause_is_never_sent():
    class Interrupted(Hold):
        def want(self, now):
            bench.cut_power(1)
            bench.freeze(2)
            return super().want(now)

    bench = reaching()
    bench.ticks(Hold(), 2)
    sent = len(bench.wire.writes)
    bench.ticks(Interrupted(), 1)
    assert len(bench.wire.writes) == sent
    assert bench.ticks(Hold(), 1)[0].fault.kind == "paused"


def test_after_ctrl_z_the_gap_is_a_fault_and_keys_work_again(tmp_path, stack, terminal):
    write_bench(tmp_path, pty_arm(stack).port)
    screen = terminal("run", "--policy", "hold", "--seconds", 60)
    screen.playing()
    os.kill(screen.process.pid, signal.SIGSTOP)
    time.sleep(0.1)
    screen.press("r")  # typed at a program that seems to hang
    screen.set_line_mode()  # as a shell does
    time.sleep(1.2)
    os.kill(screen.process.pid, signal.SIGCONT)
    screen.expect("rig stood still")
    screen.offered(PARK)
    wait_until(lambda: not screen.modes() & termios.ICANON)
    assert screen.text.rindex("s left") < screen.text.index("Holding after")
    screen.press("r")
    screen.choose(SUCCESS)
    screen.playing()
    screen.press(" ")
    screen.offered(SUCCESS)


def test_no_collection_goes_through_old_objects_while_a_real_arm_is_powered(tmp_path, stack):
    def is_scanned():
        return any(each is old for each in gc.get_objects())

    write_bench(tmp_path, pty_arm(stack).port)
    old, seen = [], []
    with launch(BenchOptions(bench=tmp_path, yes=True)) as opened:
        supervisor = opened.supervise(opened.open_bench())
        assert is_scanned()
        shutdown = supervisor.drive(lambda resumed: seen.append(is_scanned()))
    assert shutdown.arm == "released" and seen == [False] and is_scanned()
