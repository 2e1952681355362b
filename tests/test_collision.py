"""Promise 11: the table guard, the self-collision guard, and routes that keep clear of both."""

from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from rig.control.leader import LeaderSource
from rig.joints import JointLayout
from rig.kinematics.clearance import Geometry
from rig.kinematics.model import MODELS
from rig.recordings.reader import Dataset
from rig.rollouts.park import go_to_rest
from rig.safety.collision import keep_clear
from rig.safety.guard import within_calibration
from rig.safety.profile import load_profile
from rig.safety.route import route
from rig.safety.workspace import Table, Workspace
from tests.support.benches import write_bench
from tests.support.collisions import dive, free_poses, park_from, replay_demonstrations
from tests.support.data import DATASETS, IN_KNOWN_DEGREES, REST
from tests.support.stepped import (
    ELBOW,
    GRIPPER,
    LIFT,
    LIMITS,
    PAN,
    UNMEASURED,
    Rows,
    Stepped,
    found,
    geometry,
    hold_up,
    limits_of,
    with_leader,
)

pytestmark = pytest.mark.guards

UP, DOWN = np.array([[0, -10, -30, 30, 0, 20.0], [0, 75, -30, 30, 0, 20.0]])
INTO_THE_BASE = np.array([0, -60, 80, 100, 0, 20.0])
EITHER = Workspace(geometry(None), Table.at(0))


def heights_mm(bench, model=None):
    return np.array([geometry(model)(goal).height_mm for goal in bench.wire.goals])


@pytest.mark.parametrize("fps", [10, 30, 60])
@pytest.mark.parametrize(("measured_mm", "floor_mm"), [(None, -30), (0, -10), (40, 30)])
def test_a_dive_keeps_to_the_speed_law_and_the_floor_for_either_arm(fps, measured_mm, floor_mm):
    bench = Stepped(UP, fps=fps, table=Table.at(measured_mm))
    frames = bench.ticks(Rows([UP, DOWN]), 2 * fps)
    heights = heights_mm(bench)
    allowed = np.minimum(800, 150 + 10 * np.maximum(heights[:-1] - (measured_mm or 0), 0))
    assert (-np.diff(heights, axis=0) * fps <= allowed + 1e-6).all()
    assert floor_mm - 0.05 <= heights.min() < floor_mm + 2
    assert "table:shoulder_lift" in map(str, frames[-1].events) and frames[-1].guarded


@pytest.mark.parametrize("arm", MODELS)
def test_in_physics_a_dive_lands_softly_and_without_the_guard_it_would_not(arm):
    impacts = [dive(seed, arm, model=arm) for seed in range(12)]
    assert 0 < np.median(impacts) <= 0.5 and max(impacts) <= 0.8
    assert dive(0, arm, table=None) > 1.5


def test_gentle_lands_more_slowly_still(tmp_path):
    gentle = limits_of(load_profile("gentle", tmp_path))
    low = np.array([0, 45, -30, 30, 0, 20.0])
    steps = [
        keep_clear(low, low + 10 * np.eye(6)[LIFT], None, EITHER, each).goal - low
        for each in (LIMITS, gentle)
    ]
    assert 0 < steps[1][LIFT] < 0.7 * steps[0][LIFT]


@given(
    arrays(float, 6, elements=st.floats(-110, 110)),
    arrays(float, 6, elements=st.floats(-36, 36)),
    st.booleans(),
)
def test_the_guards_only_shorten_a_step_and_never_make_things_worse(last, move, has_table):
    last, goal = within_calibration(last, LIMITS), within_calibration(last + move, LIMITS)
    cleared = keep_clear(
        last, goal, goal, Workspace(geometry(None), Table.at(0) if has_table else None), LIMITS
    )
    low, high = np.minimum(last, goal), np.maximum(last, goal)
    assert ((low - 1e-9 <= cleared.goal) & (cleared.goal <= high + 1e-9)).all()
    assert bool(cleared.events) == (np.abs(cleared.goal - goal) > 0.03).any()
    before, after = geometry(None)(last), geometry(None)(cleared.goal)
    assert not has_table or (after.height_mm >= np.minimum(before.height_mm, -10) - 0.02).all()
    assert (after.folded | (after.gap_mm >= np.minimum(before.gap_mm, -5) - 0.02)).all()


def test_an_arm_that_is_found_under_the_floor_may_rise_at_full_speed():
    bench = Stepped(DOWN, rest=None)
    frames = bench.ticks(Rows([DOWN, DOWN - 11.9 * np.eye(6)[LIFT]]), 2)
    assert heights_mm(bench).max() < -30 and not any(frame.events for frame in frames)


def test_at_the_floor_the_gripper_still_slides_and_closes():
    aside = DOWN + np.array([40, 0, 0, 0, 0, -20])
    last = Stepped(UP).ticks(Rows([UP] + [DOWN] * 40 + [aside]), 55)[-1]
    assert last.goal[[PAN, GRIPPER]] == pytest.approx([40, 0], abs=0.1)


def test_a_first_goal_under_the_table_does_not_keep_its_source_waiting():
    bench, source = Stepped(UP), Rows([DOWN] * 5 + [UP])
    assert bench.ticks(source, 100)[-1].goal == pytest.approx(UP, abs=0.1)
    assert bench.wire.steps().max() <= 2
    bench = with_leader(DOWN, pose=UP)
    bench.ticks(leader := LeaderSource(bench.bench.leader), 60)
    assert bench.loop.follows(leader)


def test_without_the_table_guard_the_arm_works_below_the_edge():
    bench = Stepped(UP, table=None)
    assert bench.ticks(Rows([UP, DOWN]), 20)[-1].goal == pytest.approx(DOWN, abs=0.1)


@pytest.mark.parametrize("table", [Table.at(-100), None])
@pytest.mark.parametrize("fps", [10, 30])
def test_the_gripper_is_kept_out_of_the_base(fps, table):
    bench = Stepped(UP, fps=fps, table=table)
    frames = bench.ticks(Rows([UP, INTO_THE_BASE]), 2 * fps)
    gaps_mm = np.array([geometry(None)(goal).gap_mm for goal in bench.wire.goals])
    assert geometry(None)(INTO_THE_BASE).gap_mm.min() < -10 and -5.05 <= gaps_mm.min() < 0
    assert (-np.diff(gaps_mm, axis=0) * fps <= 150 + 10 * np.maximum(gaps_mm[:-1], 0) + 1e-6).all()
    assert any(event.reason == "self-collision" for frame in frames for event in frame.events)


def test_a_folded_arm_may_rest_on_itself():
    folded = np.array([0, -100, 97, 95, 0, 0.0])
    assert geometry(None)(folded).gap_mm.max() < -5
    bench = Stepped(folded - 60 * np.eye(6)[ELBOW], rest=None)
    assert bench.ticks(Rows([folded]), 60)[-1].goal == pytest.approx(folded, abs=0.1)


@pytest.mark.parametrize("rest", [REST, np.array([0, -40, 70, 60, 0, 0.0]), INTO_THE_BASE])
def test_no_guard_keeps_the_arm_from_its_rest_pose(rest):
    bench = Stepped(
        UP, rest=rest, before=hold_up, table=Table.at(geometry(None)(rest).height_mm.max() + 25)
    )
    assert go_to_rest(bench.supervisor).arm == "released"
    assert bench.wire.goals[-1, :5] == pytest.approx(rest[:5], abs=0.1)


def test_parking_is_guarded_too_and_a_start_pose_under_the_table_is_stopped_short_of():
    bench = Stepped(start=DOWN)
    shutdown = bench.supervisor.drive(lambda resumed: bench.supervisor.begin_scene(0))
    assert heights_mm(bench).min() >= -30.05 and "table:shoulder_lift" in bench.person.events
    assert "stopped short of the start pose" in bench.person.said[0] and shutdown.arm == "released"


@pytest.mark.parametrize(("arm", "model"), [("so100", None), ("so101", "so101")])
def test_parking_from_a_free_pose_meets_neither_the_table_nor_the_base(arm, model):
    for pose in free_poses(20, arm):
        shutdown, height_mm, gap_mm = park_from(pose, arm, model)
        assert shutdown.arm == "released" and height_mm > -1 and gap_mm > -1, pose


def test_a_route_lifts_before_it_swings():
    reaching = within_calibration(np.array([70, 40, 10, 0, 0, 50.0]), LIMITS)
    raised, swung, last = found(route(reaching, REST, EITHER, LIMITS))
    assert raised[[PAN, LIFT, ELBOW]] == pytest.approx([70, 0, -15], abs=0.1)
    assert swung[[PAN, LIFT, GRIPPER]] == pytest.approx([0, 0, 50], abs=0.1)
    assert last == pytest.approx(REST, abs=0.1)
    assert len(found(route(REST + 3, REST, EITHER, LIMITS))) == 1


def test_a_gripper_that_is_tucked_under_the_arm_is_not_swung_through_the_table():
    bench = Stepped([-11, 60, 82, 82, 110, 32], before=hold_up, model="so100")
    assert go_to_rest(bench.supervisor).arm == "released"
    assert heights_mm(bench, "so100")[bench.wire.goals[:, LIFT] > -70].min() >= 0


def test_with_no_clear_way_up_the_arm_is_left_holding_where_it_is():
    bench = Stepped([-14, 102, 70, 25, -110, 69], before=hold_up)
    assert go_to_rest(bench.supervisor).arm == "holding"
    assert not np.ptp(bench.wire.goals, axis=0).any()


def test_a_robot_that_is_no_so_arm_has_nothing_to_guard():
    workspace = Workspace(Geometry(JointLayout(("wheel",))), UNMEASURED)
    assert workspace.room_mm(np.zeros(1), np.ones(1, bool)) == np.inf


def test_the_recorded_notes_say_what_guarded_the_arm(tmp_path, rig):
    write_bench(tmp_path, "virtual")
    with (tmp_path / "bench.toml").open("a") as file:
        file.write('model = "so101"\n[table]\nheight_mm = -4\nguard = false\n')
    dataset = Dataset(rig("run", "--policy", "hold", "--seconds", 0.1, "--json").json["recording"])
    safety = dataset.notes(dataset.episodes[0]).safety
    assert (safety["model"], safety["table"]) == ("so101", {"height_mm": -4, "guard": False})


@pytest.mark.shared_data
def test_real_demonstrations_are_hardly_changed_and_raise_no_fault():
    counts = sum(
        (replay_demonstrations(Dataset(DATASETS / n)) for n in IN_KNOWN_DEGREES), Counter()
    )
    assert counts.keys() <= {"ticks", "changed", "table", "self-collision"}
    assert counts["ticks"] > 37_000 and counts["changed"] <= 0.005 * counts["ticks"]
