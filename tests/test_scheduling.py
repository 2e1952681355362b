"""A real policy process plays on the virtual bus, with its latency set on the injected clock."""

from contextlib import ExitStack

import msgspec
import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from rig.control.policy_source import PolicySource
from rig.control.scheduler import Scheduler
from rig.inference.server import Service
from rig.policies import protocol
from rig.policies.card import Card, Decode
from rig.policies.model import Answer, Description, Model
from rig.policies.protocol import Served
from tests.support.benches import write_policy
from tests.support.data import REST
from tests.support.policies import adapted, on_a_thread
from tests.support.servers import scripted_server
from tests.support.stepped import LIFT, LIMITS, PAN, ROLL, WRIST, Stepped

# The virtual shaft is about 0.72 of a step behind its goal when it is read.
RAMP = """
    def predict(self, observation):
        rows = np.tile(observation.state, (50, 1))
        rows[:, 0] += 0.3 * (np.arange(50) + 1)
        return rows
"""


@pytest.fixture
def playing(tmp_path, stack):
    def play(latency_s, ticks, card="", body=RAMP):
        write_policy(tmp_path, "ramp", body, f'units = "degrees"\n{card}')
        bench = Stepped(REST - 60 * np.eye(6)[PAN])
        async_policy = on_a_thread(stack, adapted(stack, "ramp", tmp_path), latency_s, bench)
        frames = bench.ticks(PolicySource(async_policy, ""), ticks, look=True)
        return frames, np.diff([frame.goal[PAN] for frame in frames])

    return play


def count(frames, reason):
    return sum(event.reason == reason for frame in frames for event in frame.events)


def test_chunks_overlap_with_no_pause_and_no_row_dropped_from_a_standstill(playing):
    frames, steps = playing(0.6, 300)
    assert (count(frames, "waiting"), count(frames, "starved")) == (18, 0)
    assert frames[18].goal[PAN] == pytest.approx(-59.7, abs=0.1)
    assert steps[18:].min() > 0.15 and steps.max() < 0.4


def test_whole_plays_each_chunk_to_its_end_and_then_holds(playing):
    frames, steps = playing(0.3, 9 + 50 + 9 + 50, 'schedule = "whole"')
    assert count(frames, "starved") == 9
    assert not steps[58:67].any()


def test_a_policy_too_slow_to_overlap_gets_pauses_and_no_jumps(playing):
    frames, steps = playing(2.5, 400)
    assert count(frames, "starved") > 100
    assert np.abs(steps).max() < 1 and frames[-1].goal[PAN] > -30


def test_replan_asks_after_so_many_steps(playing):
    counting = """
    def predict(self, observation):
        self.calls += 1
        return np.tile([-60, -100, 95, 70, 0, self.calls], (50, 1))
"""
    frames, _ = playing(0.1, 104, 'schedule = "whole"\n[decode]\nreplan = 7', counting)
    assert frames[-1].goal[-1] == pytest.approx(2 + 11, abs=0.1)


def seam(old, new, played=5):
    scheduler = Scheduler(LIMITS)
    scheduler.asked()
    scheduler.ticked()
    scheduler.receive(old)
    scheduler.asked()
    for _ in range(played):
        scheduler.played()
        scheduler.ticked()
    scheduler.receive(new)
    return scheduler.rows


def test_one_row_is_dropped_for_each_played_since_the_observation():
    ramp = np.arange(50.0)[:, None] * np.ones(6)
    assert (seam(ramp, ramp) == ramp[5:]).all()


def test_a_seam_is_blended():
    rows = seam(np.zeros((50, 6)), np.full((50, 6), 22.0))
    assert np.diff([0, *rows[:, PAN]]).max() <= 2.001 and rows[-1, PAN] == 22


def test_no_step_at_a_seam_is_larger_than_the_largest_inside_the_chunks():
    wave = 30 * np.sin(np.arange(70) / 8)[:, None] * np.ones(6)
    rows = seam(wave[:50], wave[6:56])
    assert (
        np.abs(np.diff([wave[4, PAN], *rows[:, PAN]])).max() <= np.diff(wave[:, PAN]).max() + 1e-9
    )
    assert (rows[20:] == wave[31:56]).all()


def test_a_plan_that_is_always_at_its_top_speed_is_still_caught_up_with():
    ramp = np.arange(70.0)[:, None] * np.ones(6)
    rows = seam(ramp[:50], ramp[18:68], played=18)
    assert np.abs(rows[20:] - ramp[56:68]).max() <= 2 and np.diff(rows, axis=0).max() <= 2


@given(st.floats(-40, 40), st.floats(-1, 1), st.sampled_from([-1, 1]))
def test_a_plan_that_disagrees_is_joined_no_faster_than_it_moves(offset, old_slope, slope):
    steps = np.arange(50.0)[:, None] * np.ones(6)
    old = old_slope * steps
    new = old[5] + offset + slope * (steps - 5)
    assume(not 0 < offset * slope < 8)  # which is the same path, begun late
    assert np.abs(np.diff([old[4], *seam(old, new)], axis=0)).max() <= 1 + 1e-9


def test_a_blend_does_not_lead_the_wrist_the_long_way_round():
    rows = seam(np.full((50, 6), 179.0), np.full((50, 6), -179.0))
    assert np.abs(rows[:, ROLL]).min() > 178


# Two joints are the hand of a clock, and the camera's picture tells the policy the tick.
TIMED = """
    def predict(self, observation):
        tick = int(observation.images["front"][0, 0, 0]) + int(observation.task or 0)
        angles = (tick + np.arange(50)) * 2 * np.pi / 240
        rows = np.zeros((50, 6))
        rows[:, 0], rows[:, 4] = 30 * np.cos(angles), 30 * np.sin(angles)
        return rows
"""


@pytest.fixture(scope="module")
def timed(tmp_path_factory):
    write_policy(folder := tmp_path_factory.mktemp("timed"), "timed", TIMED)
    with ExitStack() as stack:
        yield on_a_thread(stack, adapted(stack, "timed", folder), latency_s=19 / 30)


@pytest.mark.parametrize("approach_deg", [0, 13, 30, 58])
@pytest.mark.parametrize("phase_ticks", range(0, 60, 10))
def test_a_slow_policy_that_keeps_time_is_on_time_from_its_second_seam(
    timed, phase_ticks, approach_deg
):
    angles = (phase_ticks + np.arange(200)) * 2 * np.pi / 240
    planned = np.zeros((200, 6))
    planned[:, PAN], planned[:, ROLL] = 30 * np.cos(angles), 30 * np.sin(angles)
    bench = Stepped(planned[0] - approach_deg * np.eye(6)[WRIST])
    source, wanted = PolicySource(timed, str(phase_ticks)), []
    for tick in range(200):
        bench.camera.show((tick, 0, 0))
        wanted.append(bench.ticks(source, 1, look=True)[0].wanted)
    begun = 19 + approach_deg // 2
    assert np.abs(wanted - planned)[begun + 65 :].max() < 30 * 2 * np.pi / 240 * 3  # three ticks
    assert np.abs(np.diff(wanted[19:], axis=0)).max() < 3


class Spy(Model):
    """A model with a history and real-time chunking, which keeps the queries that it gets."""

    description = Description("test", "", joints=6, history=2, honours=("rtc",))

    def __init__(self):
        self.queries = []

    def predict(self, query):
        self.queries.append(query)
        rows = np.tile(query.observations[-1].state, (20, 1))
        rows[:, PAN] += np.arange(20) + 1
        return Answer(rows)


def test_history_and_real_time_chunking_reach_the_policy_in_its_own_units_and_rate(stack, tmp_path):
    service = Service(spy := Spy(), Served())

    def answer(request):
        reply = service.answer(msgspec.msgpack.encode(request))
        return reply and protocol.encode(reply)

    address, _ = stack.enter_context(scripted_server(answer))
    card = Card(server=address, units="legacy-degrees", fps=15, decode=Decode(rtc=True))
    bench = Stepped(REST - 60 * np.eye(6)[PAN])
    policy = on_a_thread(stack, adapted(stack, card, tmp_path), 0.2, bench)
    frames = bench.ticks(PolicySource(policy, ""), 45, look=True)
    _, _, first, second = spy.queries
    assert first.leftover is None and second.delay_steps == 3  # six ticks, at half the rate
    asked = max(at for at, frame in enumerate(frames) if frame.latency_s) - 6
    # The history is one of its steps apart, which is two ticks.
    seen = [frames[at].reading.state[PAN] for at in (asked - 2, asked)]
    assert [each.state[PAN] for each in second.observations] == pytest.approx(seen, abs=1e-4)
    left = frames[asked].planned[::2]
    assert second.leftover[:, PAN] == pytest.approx(left[:, PAN], abs=1e-4)
    assert second.leftover[:, LIFT] == pytest.approx(90 - left[:, LIFT], abs=1e-4)


@pytest.mark.parametrize("replan", [1, 4, 8, 30])
def test_a_blend_ends_before_the_next_chunk_is_due(replan):
    scheduler = Scheduler(LIMITS, replan=replan)
    for level in (0, 22):
        scheduler.asked()
        scheduler.ticked()
        scheduler.receive(np.full((50, 6), float(level)))
        plan = scheduler.rows[:, PAN]
        scheduler.played()
    assert plan[replan - 1 :] == pytest.approx(22)
    assert np.diff([0, *plan]).max() <= 22 / min(replan, 11) + 1e-9
