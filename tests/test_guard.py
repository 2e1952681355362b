import tomllib
from contextlib import ExitStack
from itertools import count, pairwise

import msgspec
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from rig.control.policy_source import PolicySource
from rig.control.source import Hold
from rig.errors import Fault, Refused
from rig.files import SHIPPED
from rig.frames import Command
from rig.safety.easing import Easing
from rig.safety.guard import GuardState, check_chunk, guard, within_calibration
from rig.safety.profile import JointProfile, Profile, load_profile
from tests.support.benches import write_policy
from tests.support.data import CALIBRATION, RANGES, REST
from tests.support.policies import adapted, on_a_thread
from tests.support.stepped import (
    DEFAULT,
    ELBOW,
    GRIPPER,
    LIFT,
    LIMITS,
    PAN,
    ROLL,
    Rows,
    Stepped,
    limits_of,
)

pytestmark = pytest.mark.guards


def follow(wanted, state, limits):
    return guard(Command(wanted), state, limits, Easing.none(limits))


MIDDLE = within_calibration(np.array([0, 0, 0, 0, 0, 50.0]), LIMITS)


def pose(**values):
    moved = MIDDLE.copy()
    for joint, value in values.items():
        moved[CALIBRATION.layout.names.index(joint)] = value
    return moved


def narrowed(**joints):
    return limits_of(msgspec.structs.replace(DEFAULT, joints=joints))


# It answers with the arrays in the file that its task names, and then with its state.
REPLAYING = """
    def reset(self):
        self.calls = 0

    def predict(self, observation):
        self.calls += 1
        chunks = np.load(observation.task) if observation.task else {}
        return chunks.get(f"arr_{self.calls - 1}", [observation.state])
"""


@pytest.fixture(scope="module")
def answering(tmp_path_factory):
    """Makes the real source of a real policy process, which answers with the given chunks."""
    write_policy(folder := tmp_path_factory.mktemp("replaying"), "replaying", REPLAYING)
    with ExitStack() as stack:
        policy = on_a_thread(stack, adapted(stack, "replaying", folder), latency_s=1 / 30)

        def source(chunks):
            np.savez(path := folder / f"{next(numbers)}.npz", *chunks)
            return PolicySource(policy, str(path))

        numbers = count()
        yield source


any_chunk = st.one_of(
    arrays(float, array_shapes(min_dims=0, max_dims=3, min_side=0, max_side=7)),
    arrays(float, (4, 6), elements=st.floats(width=32)),
    arrays(float, (6, 6), elements=st.floats(-120, 120)),
    st.lists(st.floats(-200, 200), min_size=1).map(
        lambda rolls: np.array([pose(wrist_roll=r) for r in rolls])
    ),
)


@given(st.lists(any_chunk, min_size=1, max_size=3))
@example([np.array([MIDDLE, pose(elbow_flex=np.nan)])])
@example([np.array([MIDDLE, pose(shoulder_pan=110), pose(shoulder_pan=-110)])])
def test_no_chunk_breaks_a_promise_on_the_wire(answering, chunks):
    bench = Stepped(MIDDLE)
    source = answering(chunks)
    frames = bench.ticks(Hold(), 1) + bench.ticks(source, 30, look=True)
    low, high = np.array(RANGES).T
    assert ((low <= bench.wire.ticks) & (bench.wire.ticks <= high)).all()
    assert bench.wire.steps().max() <= 12
    if not np.isfinite(chunks[0]).all():
        assert any(frame.fault and frame.fault.kind == "chunk" for frame in frames)
    for before, frame in pairwise(frames):
        if frame.fault:
            assert (frame.goal == before.goal).all()
        elif np.abs(frame.goal - frame.wanted).max() > 0.1:
            assert frame.guarded


@given(arrays(float, 6), arrays(float, 6, elements=st.floats(-200, 200)))
def test_the_guard_alone_withstands_any_value(wanted, last):
    last = within_calibration(last, LIMITS)
    with np.errstate(all="ignore"):
        goal = follow(wanted, GuardState(last, last, "following"), LIMITS).state.goal
    assert np.allclose(goal, within_calibration(goal, LIMITS))
    assert np.abs(goal - last)[:GRIPPER].max() <= 12


@pytest.mark.parametrize(
    ("chunk", "words"),
    [
        (np.zeros((0, 6)), "shape"),
        (np.zeros((5, 7)), r"\(5, 7\)"),
        (np.array([pose(gripper=np.nan)]), "gripper are not finite"),
        (np.array([pose(elbow_flex=CALIBRATION.high[ELBOW] + 25.1)]), "elbow_flex.*other units"),
    ],
)
def test_a_bad_chunk_is_a_fault(chunk, words):
    with pytest.raises(Fault, match=words):
        check_chunk(chunk, LIMITS)


def test_a_chunk_a_little_outside_is_clamped_and_counted():
    wanted = pose(elbow_flex=CALIBRATION.low[ELBOW] - 24.9, gripper=400)
    check_chunk(wanted[None], LIMITS)
    last = Stepped(MIDDLE).ticks(Rows([wanted]), 60)[-1]
    assert last.goal[ELBOW] == pytest.approx(CALIBRATION.low[ELBOW])
    assert list(map(str, last.events)) == ["range:elbow_flex", "range:gripper"]


def test_a_far_first_goal_is_approached_while_the_rows_wait():
    bench, source = Stepped(MIDDLE), Rows([pose(shoulder_pan=80 - row) for row in range(9)])
    frames = bench.ticks(source, 39)
    assert bench.wire.steps().max() <= 2
    assert source.row == 0
    assert {str(event) for frame in frames for event in frame.events} == {"approach:shoulder_pan"}
    assert bench.ticks(source, 12)[-1].goal[PAN] == pytest.approx(72, abs=0.1)


def test_brisk_motion_is_not_slowed_and_a_leap_is_trimmed():
    rows = [pose(shoulder_pan=pan) for pan in (0, 11.9, 23.8, 100)]
    frames = Stepped(MIDDLE).ticks(Rows(rows), 4)
    assert [frame.guarded for frame in frames] == [False, False, False, True]
    assert frames[3].goal[PAN] - frames[2].goal[PAN] == pytest.approx(12, abs=0.1)


@pytest.mark.parametrize("sign", [1, -1])
def test_a_goal_that_crosses_the_seam_waits_at_the_limit(sign):
    rolls = sign * np.array([170, 178, -174, -120, -60, -5, 40, -5, -90, -174, 178, 170])
    bench = Stepped(pose(wrist_roll=sign * 170))
    frames = bench.ticks(Rows([pose(wrist_roll=roll) for roll in rolls]), 14)
    assert (sign * bench.wire.goals[:, ROLL]).min() > 169
    assert "seam:wrist_roll" in map(str, frames[2].events)
    assert frames[-1].goal[ROLL] == pytest.approx(sign * 170, abs=0.1)


def test_a_first_goal_across_the_seam_is_not_taken_the_long_way():
    assert (
        follow(pose(wrist_roll=-175), GuardState(pose(wrist_roll=175)), LIMITS).state.goal[ROLL]
        > 175
    )
    assert (
        follow(pose(wrist_roll=100), GuardState(pose(wrist_roll=-100)), LIMITS).state.goal[ROLL]
        > -100
    )


def test_a_reading_that_crosses_the_seam_stays_beside_its_goal():
    bench = Stepped(pose(wrist_roll=179.9))
    bench.ticks(Hold(), 2)
    servo = bench.servos[ROLL]
    servo.stops_ticks = (servo.shaft_ticks + 12, np.inf)
    frame = bench.ticks(Hold(), 30)[-1]
    assert 180 < frame.reading.state[ROLL] < 182
    assert frame.fault is None


def test_outside_a_narrowed_range_a_joint_only_moves_inward():
    limits = narrowed(shoulder_lift=JointProfile(min=-50, max=20, max_speed_deg_s=30))

    def moved(last, wanted):
        state = GuardState(pose(shoulder_lift=last), pose(shoulder_lift=last), "following")
        return follow(pose(shoulder_lift=wanted), state, limits).state.goal[LIFT]

    assert moved(-80, -90) == -80
    assert moved(-80, 0) == pytest.approx(-79, abs=0.1)
    assert 19.8 < moved(19.5, 60) <= 20.05
    assert (
        guard(
            Command(REST, is_waypoint=True),
            GuardState(pose(shoulder_lift=-80)),
            limits,
            Easing.none(limits),
        ).state.goal[LIFT]
        < -80
    )


@pytest.mark.parametrize(
    ("joints", "words"),
    [
        ({"elbow": JointProfile()}, "elbow_flex"),
        ({"gripper": JointProfile(min=60, max=40)}, "no room"),
    ],
)
def test_a_profile_that_does_not_fit_the_arm_is_refused(joints, words):
    with pytest.raises(Refused, match=words):
        narrowed(**joints)


@pytest.mark.parametrize(
    "line", ["park_temperature_c = 80", "min_supply_v = 3", "max_speed_deg_s = nan"]
)
def test_a_profile_cannot_loosen(tmp_path, line):
    (tmp_path / "safety").mkdir()
    (tmp_path / "safety/mine.toml").write_text(line)
    with pytest.raises(Refused, match=line.split()[0]):
        load_profile("mine", tmp_path)
    (tmp_path / "safety/mine.toml").write_text("")
    with pytest.raises(Refused, match="empty"):
        load_profile("mine", tmp_path)


def test_gentle_is_slow(tmp_path):
    bench = Stepped(MIDDLE, profile=load_profile("gentle", tmp_path))
    bench.ticks(Rows([MIDDLE, pose(shoulder_pan=90)]), 20)
    assert 1.8 < bench.wire.steps().max() <= 2


def test_the_shipped_default_states_the_loosest_limits_and_cannot_be_edited_past_them(tmp_path):
    text = (SHIPPED / "safety/default.toml").read_text()
    assert tomllib.loads(text) | {"joints": {}} == msgspec.to_builtins(Profile())
    (tmp_path / "safety").mkdir()
    (tmp_path / "safety/default.toml").write_text(text.replace("= 65", "= 80"))
    with pytest.raises(Refused, match="looser"):
        load_profile("default", tmp_path)
