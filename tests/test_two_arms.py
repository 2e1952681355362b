"""Two arms as one robot: their buses, their faults, and the guard between them."""

from dataclasses import replace

import numpy as np
import pytest

from rig.bench.config import load_bench_config
from rig.bench.connect import open_bench
from rig.bench.guards import load_workspace
from rig.calibration.file import Calibration
from rig.control.leader import LeaderSource
from rig.hardware import registers as reg
from rig.hardware.arm import Arm
from rig.hardware.bus import Bus
from rig.hardware.pair import Pair
from rig.joints import SIDES, TWO_ARMS
from rig.kinematics.base import Base
from rig.rollouts.park import go_to_rest
from rig.safety.collision import keep_clear
from rig.safety.profile import JointProfile, Profile
from rig.safety.route import route
from rig.sim.bus import VirtualBus, calibrated_servos
from rig.sim.poses import BASES
from tests.support.campaign import run_one, wild_agents
from tests.support.data import CALIBRATION, REST
from tests.support.driving import drive, setter
from tests.support.stepped import (
    ELBOW,
    GRIPPER,
    PAN,
    SIM_REST,
    Rows,
    Stepped,
    found,
    limits_of,
)
from tests.support.two_arms import (
    RAISED,
    clash,
    goals_on_the_wire,
    held_pair,
    mirrored,
    park_after_meeting,
)

pytestmark = pytest.mark.guards

RIGHT = len(REST)  # the place of the right arm's first joint
SWING = [mirrored(RAISED - 20 * np.sin(row / 10) ** 2 * np.eye(6)[PAN]) for row in range(200)]
LEVEL = np.array([0, 0, 0, 0, 0, 0.0])


def panned(left_deg, right_deg, pose=LEVEL):
    return np.concatenate([pose + left_deg * np.eye(6)[PAN], pose + right_deg * np.eye(6)[PAN]])


def with_leaders(bench, delay_s):
    leaders = []
    for side in SIDES:
        wire = VirtualBus(calibrated_servos(CALIBRATION, REST), bench.clock)
        wire.delay_s, named = delay_s, Calibration.of_arms({side: CALIBRATION})
        leaders.append(Arm(Bus(wire.open, bench.clock), named, f"{side} leader"))
    return LeaderSource(Pair(leaders, "leader")), [leader.bus.wire for leader in leaders]


def test_four_buses_take_as_long_as_one_and_silent_ones_share_a_deadline():
    bench = Stepped(sides=SIDES, delay_s=0.008)
    source, leaders = with_leaders(bench, 0.008)

    def tick():
        (frame,) = bench.ticks(source, 1)
        return bench.clock.now_s() - frame.time_s, set(map(str, frame.events))

    assert tick() == (pytest.approx(0.008, abs=0.0021), set())
    for wire in leaders:
        wire.silent_until_s = np.inf
    assert tick() == (pytest.approx(2 * 0.026, abs=0.009), {"no-reading:leader"})
    bench.arms[0].bus.silent_until_s = np.inf  # and the other's reply has waited meanwhile
    assert tick()[1] == {f"no-reading:{joint}" for joint in TWO_ARMS.names[:RIGHT]}


def test_a_leaders_reply_from_before_a_pause_is_not_followed():
    bench = Stepped(sides=SIDES)
    source, leaders = with_leaders(bench, 0)
    source.prepare()
    bench.freeze(0.2)
    leaders[1].servos[PAN].shaft_ticks += 114
    assert source._leader.read().state[RIGHT + PAN] == pytest.approx(10, abs=0.1)


@pytest.mark.parametrize(
    ("mishap", "kind"),
    [
        (lambda bench: bench.arms[1].bus.unplug(), "silent"),
        (lambda bench: bench.block(RIGHT + PAN), "obstructed"),
    ],
)
def test_a_fault_on_one_arm_holds_both(mishap, kind):
    bench = held_pair()
    rows = SWING[:10] + [panned(-min(row, 80), 60, RAISED) for row in range(200)]
    shutdown = drive(bench, {10: lambda: mishap(bench)}, rows)
    assert (shutdown.fault.kind, shutdown.arm) == (kind, "holding")
    assert "right_shoulder_pan" in shutdown.fault.cause and "left_" not in shutdown.fault.cause
    at_fault = next(frame for frame in bench.person.frames if frame.fault)
    assert bench.wire.goals[-1] == pytest.approx(at_fault.goal[:RIGHT]) and at_fault.goal[PAN] > -70
    assert all(all(arm.wire.powered()) for arm in bench.arms)


def test_heat_in_one_arm_parks_both():
    bench = held_pair()
    shutdown = drive(bench, {10: setter(bench.servos[RIGHT + ELBOW], temperature_c=66)}, SWING)
    assert (shutdown.fault.kind, shutdown.arm) == ("heat", "released")
    for arm in bench.arms:
        assert np.abs(np.array(arm.wire.releases) - SIM_REST)[:, :GRIPPER].max() < 1


def test_each_gripper_has_its_own_caps_and_its_own_grip():
    bench = held_pair()
    left, right = bench.servos[GRIPPER], bench.servos[RIGHT + GRIPPER]
    right.stops_ticks = (right.shaft_ticks - 100, np.inf)
    frames = bench.ticks(Rows([np.tile([*RAISED[:GRIPPER], 0], 2)]), 75)
    assert list(map(str, frames[-1].events)) == ["squeeze:right_gripper"]
    assert (left[reg.TORQUE_LIMIT], right[reg.TORQUE_LIMIT]) == (500, 199)
    assert left[reg.PROTECTION_CURRENT] == right[reg.PROTECTION_CURRENT] == 250


def test_a_profiles_plain_joint_limits_both_arms_and_a_sided_one_tightens_one():
    joints = {"shoulder_pan": JointProfile(-60, 60, 90), "left_shoulder_pan": JointProfile(-80, 30)}
    both = Calibration.of_arms(dict.fromkeys(SIDES, CALIBRATION))
    limits, pans = limits_of(Profile(joints=joints), calibration=both), [PAN, RIGHT + PAN]
    assert [*limits.low[pans], *limits.high[pans]] == pytest.approx([-60, -60, 30, 60], abs=0.1)
    assert limits.step[pans] == pytest.approx([3, 3], abs=0.1)


def test_the_grippers_may_meet_slowly_and_part_at_once():
    bench = held_pair(panned(0, 0))
    frames = bench.ticks(Rows([panned(0, 0), panned(60, -60)]), 40)
    rooms_mm = np.array([bench.loop.workspace.between_mm(g) for g in goals_on_the_wire(bench)])
    assert -5.1 < rooms_mm.min() < 0 and not any(frame.fault for frame in frames)
    assert (-np.diff(rooms_mm) * 30 <= np.clip(75 + 5 * rooms_mm[:-1], 75, 800) + 1).all()
    assert {"other-arm:left_shoulder_pan", "other-arm:right_shoulder_pan"} <= {
        str(event) for event in frames[-1].events
    }
    met = bench.loop.goal
    (frame,) = bench.ticks(Rows([met + panned(-11, 11)]), 1)
    assert not frame.guarded and frame.goal == pytest.approx(met + panned(-11, 11), abs=0.1)


def test_no_step_carries_a_finger_through_the_other_arms():
    facing = {"left": Base(), "right": Base(x_mm=770, yaw_deg=180)}
    bench = held_pair(panned(-3, 0), facing)
    workspace, last = bench.loop.workspace, bench.loop.goal
    beyond = last + panned(9, 0)
    assert workspace.between_mm(beyond) > workspace.between_mm(last) > 0
    assert workspace.between_mm(last + panned(3, 0)) < -5
    assert keep_clear(last, beyond, beyond, workspace, bench.loop.limits).goal[PAN] < 0


def test_a_forearm_is_kept_further_off_than_a_gripper():
    reaching = np.concatenate([[0, 30, -30, 0, 0, 0], LEVEL])
    bench = held_pair(reaching, {"left": Base(y_mm=110), "right": Base(y_mm=-110)}, physics="so101")
    bench.ticks(Rows([reaching, reaching + panned(0, -80)]), 40)
    assert (
        bench.loop.workspace.between_mm(bench.loop.goal) < 0
        and not bench.world.data.contact.geom[
            bench.world.model.geom_contype[bench.world.data.contact.geom].min(axis=1) > 1
        ].size
    )


def test_in_physics_arms_that_swing_at_each_other_meet_softly_and_without_bases_they_slam():
    assert clash(0, "so101", bases=None) > 1.5
    assert 0 < max(clash(seed, "so101") for seed in range(3)) < 0.35


def test_an_arm_at_the_table_does_not_slow_the_other_or_hide_its_hammering():
    def left_arm(right_rows):
        swing = [RAISED + np.array([-4, 0, -2, -4, 4, 0]) * row for row in range(20)]
        bench = held_pair()
        bench.ticks(Rows(np.hstack([swing, right_rows])), 20)
        return bench.wire.goals

    down = np.array([0, 75, -30, 30, 0, 20])
    assert (left_arm([RAISED] * 2 + [down] * 18) == left_arm([RAISED] * 20)).all()
    blows = ([RAISED] * 15 + [down] * 25) * 8
    bench = held_pair(np.append(SIM_REST, RAISED))
    shutdown = drive(bench, rows=[np.append(SIM_REST, row) for row in blows], seconds=12)
    assert shutdown.fault.kind == "hammering" and shutdown.fault.cause.startswith("right_")


@pytest.mark.parametrize("seed", [0, 3, 6])
def test_arms_that_have_met_park_without_touching(seed):
    bench, shutdown = park_after_meeting(seed)
    rooms_mm = [bench.loop.workspace.between_mm(goal) for goal in goals_on_the_wire(bench)]
    assert shutdown.arm == "released" and -5.1 < min(rooms_mm) < 5


def test_crossed_arms_park_in_an_order_that_keeps_them_apart():
    crossed = np.array([50, 10, -45, 10, 0, 10, -50, 40, -15, -25, 0, 10.0])
    bench = held_pair(crossed)
    workspace = bench.loop.workspace
    assert workspace.between_mm(crossed) > 0
    assert go_to_rest(bench.supervisor).arm == "released"
    assert min(map(workspace.between_mm, goals_on_the_wire(bench))) > -5.1
    unguarded = held_pair(crossed, bases=None)
    go_to_rest(unguarded.supervisor)
    assert min(map(workspace.between_mm, goals_on_the_wire(unguarded))) < -15


def test_with_no_way_past_the_other_arm_there_is_no_route():
    loop = held_pair().loop
    walled = replace(loop.workspace, rest=None, apart=lambda pose: -np.abs(pose - loop.goal) - 10)
    assert found(route(loop.goal, np.tile(SIM_REST, 2), walled, loop.limits)) == []


def test_each_arm_is_guarded_by_its_own_model_and_its_own_table(tmp_path):
    (tmp_path / "bench.toml").write_text(
        '[follower.left]\nport = "virtual"\nmodel = "so100"\nbase = { y_mm = 150 }\n'
        '[follower.right]\nport = "virtual"\nbase = { y_mm = -150 }\n'
        "[table]\nheight_mm = { left = 12 }\n"
    )
    workspace = load_workspace(load_bench_config(tmp_path), TWO_ARMS)
    assert workspace.table.floor_mm.tolist() == [2, -30, -30]
    heights_mm = workspace.measure(np.tile(RAISED, 2)).height_mm
    assert heights_mm[0] == heights_mm[1] != heights_mm[2]
    # A positive pan turns to the right, so it takes the left arm towards the other.
    assert workspace.between_mm(panned(45, 0)) < 20 < workspace.between_mm(panned(-45, 45))


def test_the_simulations_two_arms_take_turns_at_the_task(tmp_path, stack):
    (tmp_path / "bench.toml").write_text(
        '[follower.left]\nport = "sim"\nbase = { y_mm = 200, yaw_deg = -20 }\n'
        '[follower.right]\nport = "sim"\nmodel = "so101"\n'
    )
    config = load_bench_config(tmp_path)
    assert list(config.settings.cameras) == ["left_wrist", "right_wrist", "front"]
    assert config.settings.bases["right"] == BASES["right"]
    bench = open_bench(config, stack, lockstep=True, cameras=False)
    for seed, side in enumerate(SIDES):
        source = bench.environment.expert(30, None)
        bench.environment.reset(seed, bench.start)
        bench.loop.enable()
        goals = []
        while not bench.environment.step() and len(goals) < 360:
            goals.append(bench.loop.tick(source).goal)
        assert bench.environment.score().success
        assert ((np.ptp(goals, axis=0) > 1) == TWO_ARMS.arms[side]).all()


def test_a_slice_of_the_fault_campaign_with_twelve_joints(tmp_path):
    with wild_agents(tmp_path, SIDES) as agents:
        endings = {run_one(seed, agents, tmp_path / str(seed), SIDES) for seed in range(5)}
    assert len(endings) >= 3
