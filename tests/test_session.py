"""`rig session`: at a terminal, on the injected clock, and in the simulation."""

import csv
import json
import os
import shutil
import signal
import threading
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
import pytest

from rig.analysis.tally import make_report
from rig.console import choices
from rig.errors import Refused
from rig.pictures import write_picture
from rig.recordings.reader import Dataset
from rig.sessions.plan import Condition, Plan, lay_out, load_plan
from rig.sim.world_file import load_world
from tests.support.benches import (
    RED,
    SMALL_SIM,
    SWAY,
    pty_arm,
    wait_until,
    write_bench,
    write_policy,
)
from tests.support.data import coloured, scenery
from tests.support.datasets import wander, write_dataset
from tests.support.servers import dask_cluster
from tests.support.sessions import hold, starting, trials_in
from tests.support.stepped import LIFT, PAN
from tests.support.worlds import write_world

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


def test_a_blind_session_by_keys_killed_half_way_and_resumed(tmp_path, stack, terminal, rig):
    write_bench(tmp_path, pty_arm(stack).port, {"front": RED})
    write_policy(tmp_path, "zebra")
    write_policy(tmp_path, "quokka")
    (tmp_path / "plan.toml").write_text(PLAN)
    command = ("session", "--policy", "zebra", "--policy", "quokka", "--plan", "plan.toml")
    first = screen = terminal(*command)
    screen.expect("the [red] cube")
    (out,) = tmp_path.glob("recordings/*")
    stored = json.loads((out / "session.json").read_text())
    order = [
        stored["design"]["policies"][at] for scene in stored["scenes"] for at in scene["order"]
    ]

    def trial(number, key):
        screen.expect(f"scene {number // 2 + 1} of 3 ({number % 2 + 1} of 2)")
        screen.choose(choices.START)
        screen.playing()
        screen.press(key)

    right = ["s" if name == "zebra" else "2" for name in order]
    trial(0, "f")
    screen.choose(choices.UNDO)
    screen.offered(choices.SUCCESS)
    screen.press(right[0])
    wait_until((out / "overlay.jpg").exists)
    trial(1, "xbumped it\n")
    screen.expect("void, bumped it")
    trial(1, right[1])
    trial(2, " ")
    screen.offered(choices.NOTE)
    wait_until(lambda: len(Dataset(out).episodes) == 4)
    screen.close()

    screen = terminal(*command)
    screen.offered(choices.SUCCESS)
    screen.press(right[2])
    for number in (3, 4, 5):
        trial(number, right[number])
    screen.offered(choices.SHOW_RESULT)
    screen.press("n=1+1\n")
    screen.expect("=1+1")
    assert not any(
        tell in first.text + screen.text
        for tell in ("zebra", "quokka", " ms", "starved", "waiting")
    )
    screen.choose(choices.SHOW_RESULT)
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
def stepped(tmp_path):
    return partial(hold, tmp_path)


def test_tab_hands_over_and_back_without_a_jump_and_spoils_the_success(tmp_path, stepped):
    write_policy(tmp_path, "sway")

    def tabs(bench):
        for tick in (15, 40):
            bench.person.at[tick].append(partial(bench.person.choose, "take-over"))

    plan = Plan((Condition("", 1),), seconds=2)
    bench = stepped({"verdict": ["success"], "ready": starting(1)}, ["sway"], plan, tabs)
    dataset = Dataset(tmp_path / "out")
    flagged = dataset.numbers(dataset.episodes[0], "intervention")
    assert flagged.sum() == 25 and bench.wire.goals[:, PAN].max() == pytest.approx(30, abs=0.1)
    assert bench.wire.steps().max() <= 2.1
    figures = make_report([dataset.name]).result.policies["sway"]
    assert (figures.trials, figures.successes, figures.assisted) == (1, 0, 1)


@pytest.mark.parametrize(
    "mishap", ["raise KeyError('telling')", "os._exit(1)", "rows[0, 0] = np.nan"]
)
def test_a_policys_fault_is_its_failure_and_tells_nothing(tmp_path, stepped, mishap):
    write_policy(tmp_path, "zebra", FAILING.format(mishap))
    plan = Plan((Condition("", 2),), seconds=1, task="go")
    bench = stepped({"holding": ["resume"] * 2, "ready": starting(2)}, ["zebra"], plan)
    assert [trial.outcome for trial in trials_in(tmp_path / "out")] == ["failure"] * 2
    assert (
        bench.session.finished
        and bench.person.said[:2]
        == ["Fault: The trial was cut short. The report will say why."] * 2
    )


def test_nothing_that_tells_the_policy_reaches_a_blind_operators_console(tmp_path, stepped):
    write_policy(tmp_path, "zebra", FAILING.format("raise KeyError('zebra')"))
    write_policy(tmp_path, "quokka")
    answers = {"holding": ["resume"], "verdict": ["success"], "ready": starting(2)}
    person = stepped(answers, ["zebra", "quokka"]).person
    assert not any(screen.telemetry for screen in person.screens)
    shown = repr([*{repr(screen.prompt) for screen in person.screens}, *person.notifications])
    assert "playing" in shown and "zebra" not in shown and "quokka" not in shown
    shutil.rmtree(tmp_path / "out")
    person = stepped(answers, ["zebra", "quokka"], blind=False).person
    assert {screen.prompt.policy for screen in person.screens} == {"", "zebra", "quokka"}
    assert all(screen.telemetry for screen in person.screens) and "zebra" in person.said[0]


def test_only_what_is_on_offer_changes_a_verdict(tmp_path, stepped):
    stepped({"verdict": ["failure"], "ready": ["start", "success", "show-result"]})
    (trial,) = trials_in(tmp_path / "out")
    assert [verdict.outcome for verdict in trial.notes.verdicts] == ["failure"]


def test_under_the_stage_measure_a_later_stage_wins_a_scene_without_a_success(tmp_path, stepped):
    write_policy(tmp_path, "sway")
    plan = Plan((Condition("", 1),), measure="stage", seconds=0.2, stages=("a", "b", "c"))
    stepped({"verdict": ["stage:1", "stage:2"], "ready": starting(2)}, ["hold", "sway"], plan)
    result = make_report([str(tmp_path / "out")]).result
    (pair,) = result.pairs
    second = trials_in(tmp_path / "out")[1].policy
    assert (pair.wins, pair.losses) == ((1, 0) if second == pair.a else (0, 1))
    assert [figures.successes for figures in result.policies.values()] == [0, 0]


# It dies in a trial. When it is started again, its first answer takes as long as the test likes.
SLOW_TO_RESTART = """
    def predict(self, observation):
        died, free = __file__ + ".died", __file__ + ".free"
        if observation.task and not os.path.exists(died):
            open(died, "w").close()
            os._exit(1)
        while os.path.exists(died) and not os.path.exists(free):
            open(__file__ + ".waits", "w").close()
            time.sleep(0.01)
        return np.tile(observation.state, (30, 1))
"""


@pytest.mark.parametrize("how", ["blind", "--open"])
def test_ticks_go_on_while_a_policy_restarts_and_ctrl_c_parks(tmp_path, stack, terminal, how):
    write_bench(tmp_path, (wire := pty_arm(stack)).port)
    write_policy(tmp_path, "zebra", SLOW_TO_RESTART)
    command = ["session", "--policy", "zebra", "--trials", 2, "--task", "go"]
    screen = terminal(*command, *([how] if how == "--open" else []))
    screen.choose(choices.START)
    screen.choose(choices.RESUME)
    wait_until((tmp_path / "policies/zebra.py.waits").exists)
    sent = len(wire.ticks)
    wait_until(lambda: len(wire.ticks) > sent + 10)
    assert ("zebra" in screen.text) == (how == "--open")
    screen.press("\x03")
    assert screen.wait() == 0 and not any(wire.powered())


def test_with_yes_a_session_at_a_real_port_leaves_its_trials_for_rig_score(tmp_path, stack, rig):
    write_bench(tmp_path, pty_arm(stack).port)
    write_policy(tmp_path, "zebra")
    command = ("session", "--policy", "zebra", "--policy", "hold", "--trials", 1, "--seconds", 0.2)
    assert "--yes" in rig(*command, expect=2).err
    result = rig(*command, "--yes", "--out", "out", "--json").json
    assert result["finished"] and result["policies"]["zebra"]["unscored"] == 1
    scored = rig("score", "out", "--json", typed="s\nf\n")
    assert scored.json["verdicts"] == {"0": "success", "1": "failure"}
    assert "zebra" not in scored.err and "hold" not in scored.err.replace(str(tmp_path), "")
    write_policy(tmp_path, "zebra", card='units = "degrees"\nfps = 15')
    assert (
        "another zebra (it differs in its fps)"
        in rig(*command, "--yes", "--out", "out", expect=2).err
    )


def test_a_bench_fault_voids_and_the_trial_comes_again(tmp_path, stepped):
    def stall(bench):
        bench.person.at[8].append(lambda: setattr(bench.camera, "stalled_until_s", 1.6))

    plan = Plan((Condition("", 1),), seconds=2, reasons=("missed", "dropped"))
    stepped(
        {
            "holding": ["resume"],
            "verdict": ["failure", "reason:2"],
            "ready": ["start", "start", "reason", "show-result"],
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
    raised = [[rows - 60 * np.eye(6)[LIFT] for rows in wander(seed)] for seed in (0, 1)]
    write_dataset(tmp_path / "held", raised, pictures={"top": lambda n: coloured(RED, 40)})
    (path := tmp_path / "plan.toml").write_text(
        text := 'seconds = 0.2\n[[conditions]]\nname = "a"\ndataset = "held"\nepisodes = "1"'
    )
    with pytest.raises(Refused, match="Map them"):
        stepped({}, plan=load_plan(path, None))
    assert not (tmp_path / "out").exists()
    path.write_text(text + '\ncameras = { front = "top" }')
    bench = stepped({"verdict": ["success"], "ready": starting(1)}, plan=load_plan(path, None))
    dataset = Dataset(tmp_path / "out")
    assert bench.session.finished
    assert dataset.motion(dataset.episodes[0]).state[0] == pytest.approx(raised[1][0][0], abs=0.3)


@pytest.mark.parametrize("policies", [2, 3, 5])
def test_the_order_is_seeded_and_balanced(policies):
    plan = load_plan(EXAMPLE, 30)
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
        ("measure = 'stage'\nstages = ['done']", "the world cube scores 3"),
    ],
)
def test_a_bad_plan_is_refused(tmp_path, rig, text, words):
    (tmp_path / "plan.toml").write_text(text)
    assert (
        words
        in rig("session", "--policy", "hold", "--trials", 2, "--plan", "plan.toml", expect=2).err
    )


def test_a_plan_that_measures_stages_needs_some_at_a_table(tmp_path):
    (path := tmp_path / "plan.toml").write_text("measure = 'stage'")
    with pytest.raises(Refused, match="lists no `stages`"):
        load_plan(path, 2)


def test_a_sequential_session_stops_when_the_evidence_suffices_and_keeps_its_test(tmp_path, rig):
    (tmp_path / "bench.toml").write_text(SMALL_SIM)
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


@pytest.mark.parametrize(("verdict", "design"), [("void", ()), ("failure", ("--early",))])
def test_a_correction_that_unsettles_a_session_comes_with_the_way_on(
    tmp_path, rig, verdict, design
):
    (tmp_path / "bench.toml").write_text(SMALL_SIM)
    command = ("session", "hold", "scripted", "--trials", 12 if design else 6, "--seconds", 5)
    command += (*design, "--out", "my out", "--json")
    assert rig(*command).json["pairs"][0]["winner"] == "scripted"
    assert "no trial left to play" in rig(*command).err
    won = next(each.episode for each in trials_in(tmp_path / "my out") if each.success)
    rig("score", "my out", "--episode", won, "--verdict", verdict, "--reason", "bumped")
    (pair,) = rig("report", "my out", "--json").json["pairs"]
    assert not pair["winner"] and "command with --out 'my out'" in pair["sentence"]
    assert rig(*command).json["pairs"][0]["winner"] == "scripted"


def test_a_simulated_session_on_a_cluster_that_loses_a_worker_equals_the_local_one(
    tmp_path, stack, rig
):
    (tmp_path / "bench.toml").write_text(SMALL_SIM)
    write_policy(tmp_path, "broken", FAILING.format("os._exit(1)"))
    world = write_world(tmp_path, task="Put it in", table={"texture": "wood.png"})
    write_picture(world.with_name("wood.png"), scenery(0))
    command = ("session", "broken", "scripted", "--world", "w", "--trials", 4, "--json")
    local = rig(*command, "--out", "local").json
    address, workers = dask_cluster(stack)
    begun = (tmp_path / "spread/meta/info.json").exists
    threading.Thread(target=lambda: (wait_until(begun), workers[0].kill())).start()
    spread = rig(*command, "--out", "spread", "--scheduler", address).json
    assert workers[0].poll() is not None
    assert spread["policies"] == local["policies"]
    assert json.dumps(spread["pairs"]).replace("spread", "local") == json.dumps(local["pairs"])
    assert local["policies"]["broken"]["reasons"] == {"policy-lost": 4}
    a, b = Dataset(tmp_path / "local"), Dataset(tmp_path / "spread")
    assert all(
        (a.motion(x).state == b.motion(y).state).all()
        for x, y in zip(a.episodes, b.episodes, strict=True)
    )
    assert {b.notes(each).simulated.hash for each in b.episodes} == {
        load_world(tmp_path, "w").info.hash
    }
    workers[1].kill()  # Ctrl-C must end even a wait that no worker is left to end
    waits = (tmp_path / "alone/session.json").exists
    threading.Thread(
        target=lambda: (wait_until(waits), os.kill(os.getpid(), signal.SIGINT))
    ).start()
    assert not rig(*command, "--out", "alone", "--scheduler", address).json["finished"]


def test_after_a_takeover_a_policy_gets_only_the_stage_that_it_had_reached(tmp_path, stepped, rig):
    write_policy(tmp_path, "sway")
    plan = Plan((Condition("", 1),), measure="stage", seconds=1, stages=("a", "b", "c", "d"))

    def tab(bench):
        bench.person.at[15].append(partial(bench.person.choose, "take-over"))

    answers = {"verdict": ["success", "stage:1", "stage:2"], "ready": starting(2)}
    stepped(answers, ["hold", "sway"], plan, tab)
    helped, alone = trials_in(tmp_path / "out")
    assert (helped.stage, helped.outcome, alone.stage) == (1, "failure", 2)
    (pair,) = rig("report", "out", "--csv", "rows.csv", "--json").json["pairs"]
    assert (pair["wins"] == 1) == (pair["a"] == alone.policy)
    dataset = Dataset(tmp_path / "out")
    assert not dataset.numbers(dataset.episodes[0], "next.success").any()
    rows = csv.DictReader((tmp_path / "rows.csv").read_text("utf-8-sig").splitlines())
    assert "success" not in next(rows).values()


SLOW_AT_FIRST = SWAY.replace(
    "        rows = np",
    "        self.calls += 1\n        time.sleep(1.5 * (self.calls == 1))\n        rows = np",
)


def test_a_slow_first_call_costs_nobody_time_and_a_name_is_never_a_task(tmp_path, stepped, rig):
    write_policy(tmp_path, "zebra", SLOW_AT_FIRST)
    write_policy(tmp_path, "quokka")
    plan = Plan((Condition("", 1),), seconds=1)
    answers = {"verdict": ["success"] * 2, "ready": starting(2)}
    stepped(answers, ["zebra", "quokka"], plan)
    trials = trials_in(tmp_path / "out")
    assert [trial.seconds for trial in trials] == pytest.approx([1, 1], abs=0.04)
    assert np.ptp([trial.notes.summary.unclocked_frames for trial in trials]) <= 2
    said = rig("score", "out", "--episode", "0-1", typed="s\ns\n").err
    assert not any(name in said + t.notes.task for name in ("zebra", "quokka") for t in trials)
