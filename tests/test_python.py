"""The Python API: its agreement with the commands, and policies that live in the caller."""

import inspect
import sys
import threading
import time
from datetime import date

import numpy as np
import pytest
import typer.main

import rig as api
from rig.cli.main import app
from rig.errors import Fault
from rig.frames import Observation
from rig.policies.clients import in_process
from rig.policies.clients.registry import start_client
from rig.policies.model import Query
from rig.rollouts.launch import BenchOptions
from rig.sessions import start
from tests.support.benches import RED, SMALL_SIM, write_policy
from tests.support.data import REST, coloured
from tests.support.datasets import wander, write_dataset
from tests.support.sessions import trials_in, write_session

# JSON is what a function returns, and the others are only a shell's way to give a longer list.
ONLY_TYPED = {"run": set(), "session": {"further"}, "compare": {"more"}}


@pytest.fixture(autouse=True)
def _bench(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bench.toml").write_text(SMALL_SIM)


class Offset:
    """Answers with the state plus a constant. It cannot be pickled or copied."""

    def __init__(self, by=0.0):
        self.by, self.calls, self.resets = by, 0, 0

    def __reduce_ex__(self, protocol):
        raise AssertionError("pickled")

    def reset(self):
        self.resets += 1

    def predict(self, observation):
        self.calls += 1
        return np.tile(observation.state + self.by, (10, 1))


def cubes(folder):
    pictures = {"top": lambda number: coloured(RED, 40)}
    return write_dataset(folder / "cubes", [wander(0), wander(1)], pictures=pictures)


@pytest.mark.parametrize("name", ["run", "session", "compare", "report", "check"])
def test_a_function_has_every_option_of_its_command_with_the_same_default(name):
    command = typer.main.get_command(app).commands[name]
    left_out = {"as_json", *ONLY_TYPED.get(name, ())}
    options = {each.name.rstrip("_"): each for each in command.params if each.name not in left_out}
    keywords = inspect.signature(getattr(api, name)).parameters
    assert set(keywords) == set(options)
    for key, option in options.items():
        default = keywords[key].default
        if option.required:
            assert default is inspect.Parameter.empty, key
        else:
            assert str(default or None) == str(option.default or None), key


def test_a_session_passes_each_option_on_as_its_command_does(rig, monkeypatch):
    given = []

    def note(options: BenchOptions):
        given.append(options)
        raise api.Refused("noted")

    monkeypatch.setattr(start, "hold_session", note)
    values = {"trials": 3, "plan": "p", "more": 2, "seconds": 4, "task": "t", "out": "o", "seed": 5}
    values |= {"units": "percent", "scheduler": "s", "bench": "b", "web": "8080"}
    for design, more in (("early", {}), ("choose", {}), ("sequential", {"countdown": 3})):
        flags = dict.fromkeys((design, "open", "view", *["yes"] * (not more)), True)
        typed = [text for key, value in (values | more).items() for text in (f"--{key}", value)]
        lists = ("--policy", "a", "--sweep", "steps=1,2", "--set", "fps=9")
        rig("session", *typed, *lists, *(f"--{flag}" for flag in flags), expect=2)
        with pytest.raises(api.Refused, match="noted"):
            api.session("a", sweeps="steps=1,2", overrides="fps=9", **values, **more, **flags)
        assert given.pop() == given.pop()


def test_report_and_check_return_what_their_commands_print(tmp_path, rig):
    write_session(tmp_path / "session_1", {"a": "ss", "b": "fs"})
    printed = rig("report", "session_1", "--json").json
    for given in ("session_1", "session_*", ["session_1"], api.Dataset("session_1")):
        assert api.report(given) == printed
    assert api.report(tmp_path / "session_1", csv="t.csv")["trials"] == 4
    assert len((tmp_path / "t.csv").read_text().splitlines()) == 5
    printed = rig("check", cubes(tmp_path), "--episodes", 1, "--json").json
    for episodes in ("1", 1, [1], range(1, 2), np.array([1])):
        assert api.check(tmp_path / "cubes", episodes=episodes) == printed
    assert api.check("cubes", episodes=0, sheet="s.png")["episodes"] == 1
    assert (tmp_path / "s.png").exists()
    for call in (
        lambda: api.report([]),
        lambda: api.check("cubes", episodes=[]),
        lambda: api.report(3),
    ):
        with pytest.raises(api.Refused):
            call()


def test_an_object_is_run_where_it_lives_and_cannot_harm_the_recording(tmp_path):
    class Scribbler(Offset):
        def predict(self, observation):
            observation.images["front"][:] = 0
            return super().predict(observation)

    policy = Scribbler(1.0)
    result = api.run(policy, units="degrees", seconds=0.5, episodes=2, lockstep=True)
    assert result["fault"] is None and policy.calls > 4 and policy.resets == 3
    dataset = api.Dataset(result["recording"])
    assert [trial.policy for trial in trials_in(result["recording"])] == ["Scribbler"] * 2
    assert np.ptp(dataset.motion(dataset.episodes[0]).action[:, 0]) > 0.5
    assert all(each.any() for each in dataset.pictures(dataset.episodes[0], "front", range(15)))
    assert not [each for each in threading.enumerate() if each.name.startswith("object")]


def test_an_object_is_compared_like_its_file_and_afresh_once_it_has_changed(tmp_path):
    body = "    def predict(self, seen):\n        return np.tile(seen.state + 2.0, (10, 1))"
    write_policy(tmp_path, "filed", body)
    policy, how = Offset(2.0), {"episodes": 1, "frames": 5, "dataset_units": "degrees"}
    mine = api.PolicyObject(policy, name="mine", units="degrees", version=1, trained_on="cubes")

    def errors(*policies, **more):
        result = api.compare(cubes_at, policies, **how, **more)
        return {name: each["chunk_mae"] for name, each in result["policies"].items()}

    cubes_at = cubes(tmp_path)
    before = errors(mine, "filed")
    assert before["mine"] == before["filed"]
    policy.by = 50.0
    assert errors(mine)["mine"] > before["mine"] + 30

    def shifted(observation, decode):
        assert list(observation.images) == ["eye"]
        return np.tile(observation.state + 100 * decode["steps"], (10, 1))

    swept = errors(shifted, units="degrees", sweeps="steps=1,2", cameras="eye=top")
    assert swept["shifted[steps=2]"] - swept["shifted[steps=1]"] == pytest.approx(100, abs=0.01)
    api.compare("cubes", write_panel="panel.toml")
    assert api.compare(panel="panel.toml", policies=mine, frames=3)["frames"] == 3


def test_a_session_of_objects_goes_on_only_with_the_same_version(tmp_path):
    def lineup(version=None):
        return [api.PolicyObject(Offset(), name="mine", units="degrees", version=version), "hold"]

    first = api.session(lineup(), trials=1, seconds=0.2)
    assert first["finished"] and list(first["policies"]) == ["mine", "hold"]
    assert f"session_{date.today()}_" in first["recording"]
    with pytest.raises(api.Refused, match="may have changed") as refused:
        api.session(lineup(), more=1, out=first["recording"])
    version = refused.value.remedy.split("'")[1]
    assert api.session(lineup(version), more=1, out=first["recording"])["trials"] == 4


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: api.run(Offset()), "does not say its units"),
        (lambda: api.run(Offset, units="degrees"), "an instance"),
        (lambda: api.run(3), "cannot be 3"),
        (lambda: api.PolicyObject(Offset(), units="degrees", name="../up"), "cannot be a name"),
        (lambda: api.PolicyObject(Offset(), units="degrees", name="hold"), "built in"),
        (lambda: api.PolicyObject(Offset(), units="degrees", camras={}), "cameras"),
        (lambda: api.session([Offset(), Offset()], units="degrees", trials=1), "Two objects"),
        (lambda: api.session({"a": Offset()}, trials=1), "cannot be a dict"),
        (lambda: api.session(Offset(), units="degrees", scheduler="x"), "no worker can run it"),
        (lambda: api.compare("d", Offset(), units="degrees", scheduler="x"), "no worker"),
        (lambda: api.run(lambda seen: 1 / 0, units="degrees"), "ZeroDivisionError.*test_python.py"),
    ],
)
def test_a_mistake_is_refused_before_anything_is_recorded(tmp_path, call, words):
    with pytest.raises(api.Refused, match=words):
        call()
    assert not list(tmp_path.glob("recordings/*"))


def test_an_object_that_raises_ends_the_run_with_the_arm_parked():
    class Tiring(Offset):
        def predict(self, observation):
            return super().predict(observation) if self.calls < 3 else sys.exit(3)

    result = api.run(Tiring(), units="degrees", seconds=2, lockstep=True)
    assert result["fault"].startswith("policy:") and result["arm"] == "released"


def test_an_object_that_hangs_is_given_up_and_never_entered_twice(monkeypatch):
    monkeypatch.setattr(in_process, "BUSY_S", 0.3)
    monkeypatch.setattr(in_process, "FAREWELL_S", 0.0)
    released = threading.Event()

    def stuck(observation):
        released.wait(30)

    def client():
        return start_client(api.PolicyObject(stuck, units="degrees").card())

    first, second, started_s = client(), client(), time.monotonic()
    first.connect()
    with pytest.raises(Fault, match="has not answered") as lost:
        first.predict(Query((Observation(REST, {}, ""),)), 0.2)
    first.close()
    with pytest.raises(Fault, match="an earlier call"):
        second.connect()
    assert lost.value.kind == "policy-lost" and time.monotonic() - started_s < 10
    released.set()
    assert second.connect().description.engine == "object"
    second.close()
