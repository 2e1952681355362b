"""A checkpoint is played as LeRobot plays it: its schedule, its history and its rate."""

from dataclasses import replace

import numpy as np
import pytest
import torch

from rig.control.policy_source import PolicySource
from rig.control.scheduler import Scheduler
from rig.control.source import SourceInput
from rig.frames import Observation, StampedImage
from rig.inference.torch_engine.model import LeRobotModel
from rig.policies.card import Card, Decode, NamedCard
from rig.policies.checkpoint import Checkpoint
from rig.policies.clients.base import Handshake, PolicyClient
from rig.policies.noise import normals
from rig.policies.policy import Policy
from tests.support import families
from tests.support.against_lerobot import diffusing_from
from tests.support.checkpoints import TINY_ACT, lerobot_batch, make_act
from tests.support.data import REST
from tests.support.policies import on_a_thread
from tests.support.stepped import ROBOT_SPEC, Stepped

CAMERAS = {"front": (64, 48), "wrist": (64, 48)}


class Here(PolicyClient):
    """A model in this process, which spares each test a start of torch. It keeps its queries."""

    def __init__(self, folder):
        self.model, self.asked = LeRobotModel(Checkpoint(folder), "cpu"), []

    def connect(self):
        return Handshake(self.model.description)

    def predict(self, query, timeout_s):
        self.asked.append((query, answer := self.model.predict(query)))
        return answer


def on_the_bench(stack, folder, latency_s, **card):
    """A bench with the checkpoint's source, and the queries that it has made."""
    bench, client = Stepped(), Here(folder)
    bench.camera.show(np.zeros((48, 64, 3), np.uint8))
    bench.loop.cameras["wrist"] = bench.camera
    named = NamedCard("mine", Card(checkpoint=str(folder), units="degrees", **card), ".")
    adapter = Policy.connect(named, client).adapt(replace(ROBOT_SPEC, cameras=CAMERAS))
    source = PolicySource(on_a_thread(stack, adapter, latency_s, bench), "pick")
    client.asked.clear()
    return bench, source, client.asked


def act(**settings):
    return lambda folder: make_act(folder, **TINY_ACT, chunk_size=12, **settings)


@pytest.mark.parametrize(
    ("make", "every", "noise_shape"),
    [
        pytest.param(act(n_action_steps=12), 12, None, id="ACT"),
        pytest.param(act(n_action_steps=5), 5, None, id="n_action_steps"),
        pytest.param(act(n_action_steps=1, temporal_ensemble_coeff=0.3), 1, None, id="ensembling"),
        pytest.param(act(n_action_steps=1, temporal_ensemble_coeff=-0.2), 1, None, id="newest"),
        pytest.param(families.make_diffusion, 8, (16, 6), id="Diffusion"),
        pytest.param(families.make_smolvla, None, (10, 32), id="SmolVLA"),
    ],
)
def test_with_no_latency_and_no_blend_the_goals_are_lerobots(
    tmp_path, stack, monkeypatch, make, every, noise_shape
):
    policy, pre, post = make(tmp_path)
    every = every or policy.config.n_action_steps
    monkeypatch.setattr(Scheduler, "_joined", lambda self, chunk, rows: rows)
    _, source, asked = on_the_bench(stack, tmp_path, 0.0)
    random, ours, theirs = np.random.default_rng(0), [], []
    policy.reset()
    for tick in range(27):
        images = {name: random.integers(0, 256, (48, 64, 3), np.uint8) for name in CAMERAS}
        seen = Observation(REST + 3 * random.normal(size=6), images, "pick")
        shots = {name: StampedImage(pixels, 0, 0) for name, pixels in images.items()}
        ours.append(source.want(SourceInput(tick / 30, seen.state, REST, shots, True)).pose)
        source.advance()
        key = (0, tick // every)
        start = torch.tensor(normals((*key, 0), noise_shape or (1,)))[None]
        noise = {"noise": start} if noise_shape else {}
        with torch.no_grad(), diffusing_from(start, 4):
            theirs.append(post(policy.select_action(pre(lerobot_batch(seen)), **noise))[0].numpy())
    assert np.array(ours) == pytest.approx(np.array(theirs), abs=0.01)
    assert np.ptp(theirs, axis=0).max() > 0.2 and len(asked) == 26 // every + 1


def test_a_slow_ensemble_takes_as_many_chunks_as_come_and_never_waits(tmp_path, stack):
    act(n_action_steps=1, temporal_ensemble_coeff=0.3)(tmp_path)
    bench, source, asked = on_the_bench(stack, tmp_path, 0.1)
    frames = bench.ticks(source, 60, look=True)
    assert not any(event.reason == "starved" for frame in frames for event in frame.events)
    arrivals = [at for at, frame in enumerate(frames) if frame.latency_s]
    assert set(np.diff(arrivals[2:])) == {3}
    tick = arrivals[-1]  # the chunks that were asked for 9, 6 and 3 ticks ago all reach it
    rows = [asked[len(arrivals) - n][1].actions[3 * n] for n in (3, 2, 1)]
    mean = np.average(rows, axis=0, weights=np.exp(-0.3 * np.arange(3)))
    assert frames[tick].wanted == pytest.approx(mean, abs=1e-4)


def test_policy_add_and_the_report_say_which_schedule_applies(tmp_path, rig):
    act(n_action_steps=1, temporal_ensemble_coeff=0.01)(tmp_path / "mean")
    act(n_action_steps=5, cameras=["front"])(tmp_path / "five")
    for name, said in (("mean", "ensemble"), ("five", "overlap, replan 5")):
        assert f"Its schedule: {said}\n" in rig("policy", "add", name, name, "--units=degrees").err
    for changes in ((), ("--set", "decode.replan=12"), ("--set", "schedule=ensemble")):
        rig("run", "--policy", "five", "--seconds", 0.3, "--lockstep", "--out", "out", *changes)
    figures = rig("report", "out", "--json").json["policies"].values()
    played = [(each["schedule"], each["replan"]) for each in figures]
    assert played == [("overlap", 5), ("overlap", 12), ("ensemble", None)]
    assert ": overlap, replan 5;" in rig("report", "out").out


@pytest.mark.parametrize(("fps", "lag"), [(None, 1), (15, 2)])
def test_diffusion_gets_its_history_and_its_rate_through_the_bench(tmp_path, stack, fps, lag):
    families.make_diffusion(tmp_path)
    bench, source, asked = on_the_bench(stack, tmp_path, 0.1, fps=fps, schedule="whole")
    frames = []
    for tick in range(50):
        bench.camera.show(np.full((48, 64, 3), tick, np.uint8))
        frames += bench.ticks(source, 1, look=True)
    query, answer = asked[1]
    ticks = [int(seen.images["front"][0, 0, 0]) for seen in query.observations]
    assert ticks[1] - ticks[0] == lag
    for tick, seen in zip(ticks, query.observations, strict=True):
        assert seen.state == pytest.approx(frames[tick].reading.state)
    planned = frames[ticks[1] + 3].planned
    assert planned[::lag] == pytest.approx(answer.actions, abs=1e-4)


def test_real_time_chunking_joins_chunks_through_the_bench(tmp_path, stack):
    families.make_smolvla(tmp_path)
    gaps = {}
    for rtc in (False, True):
        bench, source, asked = on_the_bench(stack, tmp_path, 0.1, decode=Decode(rtc=rtc, replan=4))
        frames = bench.ticks(source, 40, look=True)
        stack.close()  # a process has one model, and two at once would undo each other's patches
        tick = [at for at, frame in enumerate(frames) if frame.latency_s][-1] - 3
        query, answer = asked[sum(bool(frame.latency_s) for frame in frames) - 1]
        promised = frames[tick].planned
        gaps[rtc] = np.abs(answer.actions[:3] - promised[:3]).mean()
    assert query.leftover == pytest.approx(promised) and query.delay_steps == 3
    assert gaps[True] < gaps[False] / 2
