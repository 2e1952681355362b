"""`rig session`: at a terminal, on the injected clock, and in the simulation."""

import json
import threading
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from rig.analysis.tally import make_report
from rig.analysis.trials import read_trials
from rig.console.operator import ENTER, TAB
from rig.errors import Refused
from rig.recordings.reader import Dataset
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import find_agents, start_agent
from rig.sessions.plan import Condition, Plan, lay_out, load_plan
from rig.sessions.session import Session
from rig.sessions.state import SessionState
from tests.support.benches import RED, SWAY, pty_arm, wait_until, write_bench, write_policy
from tests.support.data import REST, coloured
from tests.support.datasets import wander, write_dataset
from tests.support.servers import dask_cluster
from tests.support.stepped import PAN, with_leader

EXAMPLE = Path(__file__).parents[1] / "examples" / "plan.toml"
PLAN = """
stages = ["reached", "grasped", "placed"]
reasons = ["missed", "dropped"]
[[conditions]]
name = "cube"
setup = "the [red] cube"
task = "Lift it"
scenes = 3
"""
FAILING = SWAY.replace("return rows", "if observation.task: {}\n        return rows")


def trials_in(folder):
    return read_trials(Dataset(folder))


def test_a_blind_session_by_keys_killed_half_way_and_resumed(tmp_path, stack, terminal, rig):
    write_bench(tmp_path, pty_arm(stack).port, {"front": RED})
    write_policy(tmp_path, "zebra")
    write_policy(tmp_path, "quokka")
    (tmp_path / "plan.toml").write_text(PLAN)
    command = ("session", "--policy", "zebra", "--policy", "quokka", "--plan", "plan.toml")
    first = screen = terminal(*command)
    screen.expect("Set up: the [red] cube")
    (out,) = tmp_path.glob("recordings/*")
    stored = json.loads((out / "session.json").read_text())
    order = [
        stored["design"]["policies"][at] for scene in stored["scenes"] for at in scene["order"]
    ]

    def trial(number, key):
        screen.expect(f"Scene {number // 2 + 1} of 3, trial {number % 2 + 1}")
        screen.press("\n", after="Enter: start")
        screen.press(key, after="s left")

    right = ["s" if name == "zebra" else "2" for name in order]
    trial(0, "f")
    screen.press("u", after="Last trial: failure")
    screen.press(right[0], after="How did it go?")
    wait_until((out / "overlay.jpg").exists)
    trial(1, "xbumped it\n")
    screen.expect("Last trial: void, bumped it")
    trial(1, right[1])
    trial(2, " ")
    screen.expect("How did it go?")
    wait_until(lambda: len(Dataset(out).episodes) == 4)
    screen.close()

    screen = terminal(*command)
    screen.press(right[2], after="How did it go?")
    for number in (3, 4, 5):
        trial(number, right[number])
    screen.press("n=1+1\n", after="All trials are done")
    screen.expect("=1+1")
    assert not any(
        tell in first.text + screen.text
        for tell in ("zebra", "quokka", " ms", "starved", "waiting")
    )
    screen.press("\n", after="Enter: show the result")
    assert screen.wait() == 0 and "zebra" in screen.text and "Undecided" in screen.text

    tally = rig("report", out, "--json").json
    zebra, quokka = tally["policies"]["zebra"], tally["policies"]["quokka"]
    assert (zebra["successes"], zebra["trials"], quokka["successes"], quokka["trials"]) == (
        3,
        3,
        0,
        3,
    )
    assert quokka["stages"] == {"reached": 3, "grasped": 3, "placed": 0}
    assert tally["policies"][order[1]]["voids"] == {"bumped it": 1}
    assert (tally["pairs"][0]["wins"], tally["pairs"][0]["p"]) == (3, 0.25)
    trials = trials_in(out)
    assert [verdict.outcome for verdict in trials[0].notes.verdicts][:2] == ["failure", "unscored"]
    assert trials[-1].notes.verdicts[-1].note == "=1+1" and trials[0].notes.task == "Lift it"


@pytest.fixture
def stepped(tmp_path, stack):
    def hold(answers, names=("hold",), plan=None, before=lambda bench: None):
        bench = with_leader(REST + 30 * np.eye(6)[PAN], answers=answers)
        bench.bench = bench.supervisor.bench = replace(bench.bench, lockstep=True)
        bench.person.blind = True
        agents = {
            name: start_agent(*find_agents([name], tmp_path), bench.bench.file, stack)
            for name in names
        }
        for agent in agents.values():
            agent.prepare(bench.bench, bench.person)
        plan = plan or Plan((Condition("", 1),), seconds=1, task="go")
        with closing(
            Recorder(tmp_path / "out", bench.bench.recording_spec(), patient=True)
        ) as recorder:
            state = SessionState(
                tmp_path / "out", plan, {k: v.settings(0) for k, v in agents.items()}, 0, True
            )
            before(bench)
            bench.session = Session(bench.supervisor, agents, recorder, state)
            bench.shutdown = bench.supervisor.drive(bench.session.job)
        return bench

    return hold


def test_tab_hands_over_and_back_without_a_jump_and_spoils_the_success(tmp_path, stepped):
    write_policy(tmp_path, "sway")

    def tabs(bench):
        for tick in (15, 40):
            bench.person.at[tick].append(lambda: bench.person.keys.append(TAB))

    plan = Plan((Condition("", 1),), seconds=2)
    bench = stepped({"How did": "s", "Enter: ": [ENTER] * 2}, ["sway"], plan, tabs)
    dataset = Dataset(tmp_path / "out")
    flagged = dataset.numbers(dataset.episodes[0], "intervention")
    assert flagged.sum() == 25 and bench.wire.goals[:, PAN].max() == pytest.approx(30, abs=0.1)
    assert bench.wire.steps().max() <= 2.1
    figures = make_report([dataset.name]).policies["sway"]
    assert (figures.trials, figures.successes, figures.assisted) == (1, 0, 1)


@pytest.mark.parametrize(
    "mishap", ["raise KeyError('telling')", "os._exit(1)", "rows[0, 0] = np.nan"]
)
def test_a_policys_fault_is_its_failure_and_tells_nothing(tmp_path, stepped, mishap):
    write_policy(tmp_path, "zebra", FAILING.format(mishap))
    plan = Plan((Condition("", 2),), seconds=1, task="go")
    bench = stepped({"Holding": "rr", "Enter: ": [ENTER] * 3}, ["zebra"], plan)
    assert [trial.outcome for trial in trials_in(tmp_path / "out")] == ["failure"] * 2
    assert (
        bench.session.finished
        and bench.person.said[:2]
        == ["Fault: The trial was cut short. The report will say why."] * 2
    )


def test_a_bench_fault_voids_and_the_trial_comes_again(tmp_path, stepped):
    def stall(bench):
        bench.person.at[8].append(lambda: setattr(bench.camera, "stalled_until_s", 1.6))

    plan = Plan((Condition("", 1),), seconds=2, reasons=("missed", "dropped"))
    stepped(
        {
            "Holding": "r",
            "How did": "f",
            "Why did": "2",
            "Last trial: failure\n": "r",
            "Enter: ": [ENTER] * 3,
        },
        plan=plan,
        before=lambda b: (
            stall(b),
            b.person.at[42].append(lambda: setattr(b.camera, "stalled_until_s", 0)),
        ),
    )
    verdicts = [trial.notes.verdicts[-1] for trial in trials_in(tmp_path / "out")]
    assert [(v.outcome, v.reason) for v in verdicts] == [("void", "camera"), ("failure", "dropped")]


def test_a_datasets_first_frames_and_states_are_the_scenes(tmp_path, stepped):
    write_dataset(
        tmp_path / "held", [wander(0), wander(1)], pictures={"top": lambda n: coloured(RED, 40)}
    )
    (path := tmp_path / "plan.toml").write_text(
        text := 'seconds = 0.2\n[[conditions]]\nname = "a"\ndataset = "held"\nepisodes = "1"'
    )
    with pytest.raises(Refused, match="Map them"):
        stepped({}, plan=load_plan(path, None))
    (tmp_path / "out/session.json").unlink()
    path.write_text(text + '\ncameras = { front = "top" }')
    bench = stepped(
        {"How did": "s", "merge": [ENTER], "result": [ENTER]}, plan=load_plan(path, None)
    )
    dataset = Dataset(tmp_path / "out")
    assert bench.session.finished
    assert dataset.motion(dataset.episodes[0]).state[0] == pytest.approx(wander(1)[0][0], abs=0.3)


@pytest.mark.parametrize("policies", [2, 3, 5])
def test_the_order_is_seeded_and_balanced(policies):
    plan = load_plan(EXAMPLE, None)
    scenes = lay_out(plan, policies, 1)
    assert len(scenes) == 30 and scenes == lay_out(plan, policies, 1) != lay_out(plan, policies, 2)
    for place in range(policies):
        assert set(Counter(scene.order[place] for scene in scenes).values()) == {30 // policies}
        own = Counter(scene.order[place] for scene in scenes if scene.condition == 0)
        assert max(own.values()) - min(own.values()) <= 1
    in_blocks = [scene.condition for scene in lay_out(Plan(plan.conditions, "blocks"), policies, 1)]
    assert in_blocks == sorted(in_blocks) != [scene.condition for scene in scenes]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[[conditions]]\nname = 'a'\nscene = 3", "Did you mean `scenes`?"),
        ("[[conditions]]\nname = 'a'", "needs `scenes`"),
        ("[[conditions]]\nname = 'a'\nscenes = 3", "--trials says 2"),
        ("measure = 'stage'", "lists no `stages`"),
    ],
)
def test_a_bad_plan_is_refused(tmp_path, rig, text, words):
    (tmp_path / "plan.toml").write_text(text)
    assert (
        words
        in rig("session", "--policy", "hold", "--trials", 2, "--plan", "plan.toml", expect=2).err
    )


BLIND_SIM = '[follower]\nport = "sim"\n[cameras.front]\nsource = "sim"\nwidth = 32\n'


def test_a_sequential_session_stops_when_the_evidence_suffices_and_keeps_its_test(tmp_path, rig):
    (tmp_path / "bench.toml").write_text(BLIND_SIM)
    command = (
        "session",
        "--policy",
        "hold",
        "--policy",
        "scripted",
        "--trials",
        50,
        "--seconds",
        5,
        "--out",
        "out",
        "--json",
    )
    result = rig(*command, "--sequential").json
    assert result["policies"]["hold"]["trials"] == 8
    assert (result["pairs"][0]["winner"], result["pairs"][0]["p"]) == (
        "scripted",
        pytest.approx(1 / 28.444, rel=1e-3),
    )
    assert result["validity"] == {"no strike at reset": True, "floor at zero": True}
    assert "another test" in rig(*command, expect=2).err


def test_a_simulated_session_on_a_cluster_that_loses_a_worker_equals_the_local_one(
    tmp_path, stack, rig
):
    (tmp_path / "bench.toml").write_text(BLIND_SIM)
    write_policy(tmp_path, "broken", FAILING.format("os._exit(1)"))
    command = ("session", "--policy", "broken", "--policy", "scripted", "--trials", 4, "--json")
    local = rig(*command, "--out", "local").json
    address, workers = dask_cluster(stack)
    begun = (tmp_path / "spread/meta/info.json").exists
    threading.Thread(target=lambda: (wait_until(begun), workers[0].kill())).start()
    spread = rig(*command, "--out", "spread", "--scheduler", address).json
    assert workers[0].poll() is not None
    assert (spread["policies"], spread["pairs"]) == (local["policies"], local["pairs"])
    assert local["policies"]["broken"]["reasons"] == {"policy-lost": 4}
    a, b = Dataset(tmp_path / "local"), Dataset(tmp_path / "spread")
    assert all(
        (a.motion(x).state == b.motion(y).state).all()
        for x, y in zip(a.episodes, b.episodes, strict=True)
    )
