"""What the released main wrote and printed still opens, resumes and reads the same."""

import json
import re
import shutil
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
import zmq

from rig.console.choices import SHOW_RESULT, START
from rig.frames import Observation
from rig.policies.card import Card
from rig.recordings.reader import Dataset
from tests.support.benches import RED, Terminal
from tests.support.data import REST, coloured
from tests.support.every_command import keys_of_every_command
from tests.support.policies import adapted, ask
from tests.support.recording import assert_lerobot_opens
from tests.support.servers import free_address, scripted_server, serving

RELEASED = Path(__file__).parent / "released"
REPORTS = json.loads((RELEASED / "reports.json").read_text())
ADVICE = ("sentence", "more_trials")


@pytest.fixture(autouse=True)
def _copied(tmp_path):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)


def assert_holds(now, then, path=""):
    """`now` has all of `then`, and may have more keys."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert key in now, f"{path}.{key}"
            assert_holds(now[key], value, f"{path}.{key}")
    elif isinstance(then, list):
        for ours, theirs in zip(now, then, strict=True):
            assert_holds(ours, theirs, f"{path}[]")
    else:
        assert now == (pytest.approx(then) if isinstance(then, float) else then), path


def outcomes(folder):
    dataset = Dataset(folder)
    return [dataset.notes(episode).outcome for episode in dataset.episodes]


@pytest.mark.parametrize("recording", REPORTS)
def test_a_recording_opens_and_reports_the_same_figures(tmp_path, rig, recording):
    # Advice is no figure of the session: it now allows for the look that has been taken.
    then = REPORTS[recording]
    pairs = [{k: v for k, v in pair.items() if k not in ADVICE} for pair in then["pairs"]]
    now = rig("report", recording, "--json").json
    now["notes"] = [re.sub(r", replan \d+", "", note) for note in now["notes"]]  # a new detail
    assert_holds(now, then | {"pairs": pairs})
    dataset = Dataset(tmp_path / recording)
    for episode in dataset.episodes:
        stored = json.loads(dataset.columns(episode, "rig.episode")["rig.episode"][0].as_py())
        assert_holds(json.loads(msgspec.json.encode(dataset.notes(episode))), stored)
        assert dataset.motion(episode).action.shape == (episode.length, 6)
        assert next(dataset.pictures(episode, "front", [episode.length - 1])).shape == (24, 32, 3)


def test_a_recording_is_appended_to_and_scored(tmp_path, rig):
    out = tmp_path / "bench/recordings/rollouts"
    rig("run", "--bench", "bench", "--policy", "small", "--seconds", 0.3, "--yes", "--out", out)
    rig("score", out, "--episode", "1-2", "--verdict", "failure")
    assert outcomes(out) == ["success", "failure", "failure"]
    assert_lerobot_opens(out, 3)
    policies = rig("report", out, "--json").json["policies"]
    assert list(policies) == ["small"] and policies["small"]["trials"] == 3


def test_a_blind_session_is_resumed_by_the_same_command(tmp_path, stack, rig):
    (out,) = tmp_path.glob("bench/recordings/session_*")
    command = ("session", "--policy", "small", "--policy", "large", "--plan", "plan.toml")
    changed = ("--set", "decode.steps=3", "--out", out, "--yes")
    elsewhere = (*command[:-1], "bench/plan.toml", "--bench", "bench")
    assert "was begun with" in rig(*elsewhere, *changed, expect=2).err
    screen = stack.enter_context(closing(Terminal(tmp_path / "bench", *command)))
    for _ in range(2):
        screen.choose(START)
        screen.playing()
        screen.press("s")
    screen.choose(SHOW_RESULT)
    assert screen.wait() == 0
    assert outcomes(out) == ["failure", "success", "success", "success"]
    assert json.loads((out / "session.json").read_text())["finished"]
    assert set(rig("report", out, "--json").json["policies"]) == {"small", "large"}


def test_a_session_of_the_shipped_policy_is_resumed_by_the_same_command(tmp_path, rig):
    (out,) = tmp_path.glob("sim/recordings/session_*")
    command = ("session", "--bench", "sim", "--policy", "act_bc", "--trials", 3, "--seconds", 1)
    result = rig(*command, "--json").json
    assert (result["recording"], result["finished"]) == (str(out), True)
    assert list(result["policies"]) == ["act_bc"] and result["policies"]["act_bc"]["trials"] == 3


def test_a_finished_session_is_scored_again_and_plays_nothing_more(tmp_path, rig):
    out = tmp_path / "sim/recordings/finished"
    before = outcomes(out)
    rig("score", out, "--episode", before.index("failure"), "--verdict", "success")
    policies = ("--policy", "hold", "--policy", "scripted")
    command = ("session", "--bench", "sim", *policies, "--trials", 2, "--seconds", 5)
    assert rig(*command, "--out", out, "--json").json["policies"]["hold"]["successes"] == 1
    assert len(outcomes(out)) == len(before)


def test_every_command_prints_the_released_keys(tmp_path, rig, stack):
    released = json.loads((RELEASED / "json_keys.json").read_text())
    printed = keys_of_every_command(rig, stack, tmp_path)
    lost = {label: set(keys) - printed[label] for label, keys in released.items()}
    assert not any(lost.values()), lost


def message(name):
    return (RELEASED / f"serve/{name}.msgpack").read_bytes()


def test_the_server_answers_a_released_bench_as_it_did(tmp_path, stack):
    stack.enter_context(serving(tmp_path / "bench", "large", address := free_address()))
    socket = stack.enter_context(stack.enter_context(zmq.Context()).socket(zmq.DEALER))
    socket.linger, socket.rcvtimeo = 0, 10_000
    socket.connect(address)
    for requests, reply in (
        (["begin"], "ready"),
        (["predict"], "actions"),
        (["leave", "predict"], "failed"),
    ):
        for request in requests:
            socket.send(message(request))
        assert_holds(*map(msgspec.msgpack.decode, (socket.recv(), message(reply))))


def test_a_bench_speaks_to_a_released_server_as_it_did(tmp_path, stack):
    replies = {"Begin": message("ready"), "Predict": message("actions")}
    address, requests = stack.enter_context(
        scripted_server(lambda request: replies.get(request["type"]))
    )
    seen = Observation(REST, {"front": coloured(RED, size=(32, 24))[0]}, "Nod")
    actions = ask(adapted(stack, Card(server=address), tmp_path), seen, (3, 0))
    assert actions[0] == pytest.approx(REST, abs=1e-4) and actions[5, 3] < REST[3] - 3
    for sent, name in zip(requests, ("begin", "predict"), strict=False):
        released = msgspec.msgpack.decode(message(name)) | {"bench": sent["bench"]}
        for seen in released.get("history", ()):
            del seen["images"]["eye"]["data"]  # a JPEG's bytes depend on its library
        assert_holds(sent, released)
