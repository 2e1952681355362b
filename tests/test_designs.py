"""Sessions that end early, choose, sweep, go on, or judge by another measure."""

import json
import re
import shlex
from collections import Counter
from pathlib import Path

import psutil
import pytest

from rig.analysis.tally import make_report
from rig.errors import Refused
from rig.sessions.plan import Condition, Plan, load_plan
from tests.support.benches import SMALL_SIM, write_policy
from tests.support.browser import opened
from tests.support.sessions import hold, judging, trials_in

EXAMPLE = Path(__file__).parents[1] / "examples" / "plan.toml"
TWO = ("--policy", "hold", "--policy", "scripted")
STEPS = """
    def predict(self, observation, decode, noise_key):
        return np.tile(observation.state + (decode["steps"] or 0) / 10, (10, 1))
"""


@pytest.fixture
def simulate(tmp_path, rig):
    (tmp_path / "bench.toml").write_text(SMALL_SIM)
    return lambda *arguments, expect=0: rig("session", *arguments, "--json", expect=expect)


def judged(folder, names, plan, verdict_of, **how):
    for name in {*names} - {"hold"}:
        write_policy(folder, name)
    bench = hold(folder, {}, names, plan, judging(verdict_of), **how)
    return bench, make_report([str(folder / "out")]).result


def only(winner):
    return lambda policy, scene: "success" if policy == winner else "failure"


def test_an_early_session_stays_blind_and_has_met_its_conditions_evenly(tmp_path):
    conditions = tuple(Condition(name, 10) for name in "abc")
    plan = Plan(conditions, test="early", seconds=0.1, task="go")
    bench, result = judged(tmp_path, ["hold", "zebra"], plan, only("zebra"))
    assert Counter(t.condition for t in trials_in(tmp_path / "out")) == dict.fromkeys("abc", 6)
    assert (result.pairs[0].winner, result.pairs[0].test) == ("zebra", "early")
    assert result.pairs[0].p == pytest.approx(0.0078125)  # as it was at the eighth scene
    last = next(s.prompt for s in reversed(bench.person.screens) if s.prompt.phase == "ready")
    assert last.title == "The session is over" and "zebra" not in repr(last)


def test_an_early_session_gives_up_on_equals_and_can_be_made_to_go_on(tmp_path):
    plan = Plan((Condition("", 30),), test="early", seconds=0.1, task="go")

    def in_turns(policy, scene):
        return "success" if (policy == "zebra") == (scene % 2 == 0) else "failure"

    _, result = judged(tmp_path, ["hold", "zebra"], plan, in_turns)
    assert (result.scenes, result.pairs[0].winner) == (12, None)
    assert re.search(r"lies between -\d+ and \+\d+ points", result.pairs[0].sentence)
    _, result = judged(tmp_path, ["hold", "zebra"], plan, in_turns, more=3)
    assert (result.scenes, result.trials) == (15, 30)


def test_a_race_chooses_among_many_with_few_in_memory(tmp_path):
    names, alive = list("abcdef"), []

    def verdict_of(policy, scene):
        children = psutil.Process().children()
        alive.append(sum("rig.inference" in " ".join(child.cmdline()) for child in children))
        return "success" if policy == "c" or (policy == "d" and scene < 2) else "failure"

    plan = Plan((Condition("", 40),), test="choose", seconds=0.1, task="go")
    _, result = judged(tmp_path, names, plan, verdict_of)
    played = {name: figures.trials for name, figures in result.policies.items()}
    assert played == dict.fromkeys(names, 6) | {"c": 8, "d": 8} and 0 < max(alive) <= 3
    assert result.chosen == "c" and not result.pairs
    assert "c is chosen from 6 by success" in result.choice and "better" not in result.choice


def test_the_fixed_test_says_what_ending_early_would_save(simulate):
    said = simulate(*TWO, "--trials", 30, "--seconds", 5, "--early")
    assert said.json["scenes"] == 8 and "hold by success" in said.json["pairs"][0]["sentence"]
    fixed = simulate(*TWO, "--trials", 12, "--seconds", 0.1).err
    assert re.search(r"With --early it would probably save [\d to]+ of its 24 trials", fixed)


def test_the_advice_is_a_command_that_adds_new_scenes_and_a_repeat_adds_nothing(simulate, rig):
    first, again = (simulate(*TWO, "--trials", 3, "--seconds", 5).json for _ in range(2))
    pooled = rig("report", first["recording"], again["recording"], "--json").json
    assert (pooled["pairs"][0]["p"], pooled["trials"]) == (0.25, 6)
    assert any("Left out as repeats: 6 trials" in note for note in pooled["notes"])
    command = shlex.split(first["pairs"][0]["sentence"].partition(": rig session ")[2])
    result = simulate(*command).json
    assert (result["pairs"][0]["test"], result["pairs"][0]["winner"]) == ("extended", "scripted")
    seeds = Counter(trial.notes.seed for trial in trials_in(first["recording"]))
    assert seeds == dict.fromkeys(range(3 + first["pairs"][0]["more_trials"]), 2)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((*TWO, "--trials", 3, "--early", "--choose"), "different designs"),
        (("--policy", "hold", "--trials", 3, "--choose"), "at least two"),
        (("--more", 3), "--out"),
        (("--more", 3, "--out", "absent"), "no session"),
        ((*TWO, "--trials", 3, "--sweep", "steps=1,2"), "needs a policy with a card"),
        ((*TWO, "--trials", 7, "--plan", EXAMPLE), "a multiple of 6, such as 12"),
    ],
)
def test_a_design_that_cannot_be_is_refused_and_leaves_nothing(
    tmp_path, simulate, arguments, words
):
    assert words in simulate(*arguments, expect=2).err
    assert not [*tmp_path.glob("recordings/*")] and not (tmp_path / "absent").exists()


def test_a_sweep_makes_each_setting_a_contender(tmp_path, simulate):
    write_policy(tmp_path, "flow", STEPS)
    result = simulate("--policy", "flow", "--sweep", "steps=2,8", "--trials", 1, "--seconds", 0.2)
    assert list(result.json["policies"]) == ["flow[steps=2]", "flow[steps=8]"]
    assert simulate("--more", 1, "--out", result.json["recording"]).json["trials"] == 4


def test_progress_decides_a_study_with_no_success(tmp_path, simulate):
    (tmp_path / "plan.toml").write_text('measure = "progress"')
    result = simulate(*TWO, "--trials", 7, "--seconds", 3.2, "--plan", "plan.toml").json
    assert [figures["successes"] for figures in result["policies"].values()] == [0, 0]
    assert result["pairs"][0]["sentence"].startswith("scripted is better than hold by progress")


def test_by_time_the_faster_success_wins_unless_it_is_within_a_tenth(tmp_path):
    ticks = {("hold", 0): 30, ("hold", 1): 19, ("hold", 2): 30}

    def before(bench):
        judging(only(None))(bench)
        answer, counts = bench.person.show, Counter()

        def show(screen):
            answer(screen)
            if screen.prompt.phase == "playing":
                scene, policy = trial = bench.state.pending()[0]
                counts[trial] += 1
                if counts[trial] == ticks.get((policy, scene), 20):
                    bench.person.choose("failure" if trial == (2, "quick") else "success")

        bench.person.show = show

    write_policy(tmp_path, "quick", STEPS)
    plan = Plan((Condition("", 3),), measure="time", seconds=2, task="go")
    hold(tmp_path, {}, ["quick", "hold"], plan, before)
    (pair,) = make_report([str(tmp_path / "out")]).result.pairs
    assert (pair.wins, pair.losses, pair.scenes) == (
        1,
        1,
        3,
    ) and "stage, then time" in pair.sentence


def test_factors_become_conditions_and_the_page_fits_a_phone(tmp_path, simulate):
    said = simulate(*TWO, "--trials", 6, "--seconds", 5, "--plan", EXAMPLE)
    result = said.json
    factors = result["policies"]["scripted"]["factors"]
    totals = {f: {k: v["trials"] for k, v in levels.items()} for f, levels in factors.items()}
    assert totals == {
        "object": {"cube": 2, "pen": 2, "sponge": 2},
        "container": {"bin": 3, "bowl": 3},
    }
    assert "Put the pen in the bowl" in {t.notes.task for t in trials_in(result["recording"])}
    with opened(Path(result["report"])) as page:
        page.set_viewport_size({"width": 390, "height": 800})
        text = page.inner_text("body")
        assert result["policies"]["hold"]["dates"][0] in text and "container" in text
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        lines = "cells => cells.map(c => { const r = new Range(); r.selectNodeContents(c); "
        lines += "return /^[\\d.]+$/.test(c.innerText) ? r.getClientRects().length : 1 })"
        assert set(page.eval_on_selector_all("td", lines)) == {1}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('task = "Lift the {objct}"\n[factors]\nobject = ["a", "b"]', "Did you mean `object`?"),
        ('[factors]\nobject = ["a", "a"]', "2 conditions named `a`"),
        ("[factors]\nobject = []", "length >= 1"),
        ('[factors]\na = ["x"]\n[[conditions]]\nname = "c"\nscenes = 2', "both"),
        ("[factors]\n" + "".join(f'f{n} = ["x", "y"]\n' for n in range(60)), "the limit"),
    ],
)
def test_bad_factors_are_refused(tmp_path, text, words):
    (path := tmp_path / "plan.toml").write_text(text)
    with pytest.raises(Refused, match=re.escape(words)):
        load_plan(path, 2)


def test_wording_may_be_mended_in_an_unfinished_session_and_nothing_else(tmp_path, simulate):
    plan = "seconds = 0.2\n[[conditions]]\nname = 'cbue'\nscenes = 2\nsetup = 'Teh cube'"
    (path := tmp_path / "plan.toml").write_text(plan)
    command = (*TWO, "--plan", "plan.toml")
    stored = Path(simulate(*command).json["recording"]) / "session.json"

    def unfinish():
        stored.write_text(json.dumps(json.loads(stored.read_text()) | {"finished": False}))

    unfinish()
    path.write_text(plan.replace("0.2", "0.3"))
    assert "another limit of time" in simulate(*command, expect=2).err
    path.write_text(plan.replace("cbue", "cube").replace("Teh", "The"))
    (tmp_path / "bench.toml").write_text(f'safety = "gentle"\n{SMALL_SIM}')
    assert "another safety profile" in simulate(*command, expect=2).err
    (tmp_path / "bench.toml").write_text(SMALL_SIM)
    assert simulate(*command).json["recording"] == str(stored.parent)
    result = simulate("--more", 1, "--out", stored.parent).json
    assert {k: v["trials"] for k, v in result["policies"]["hold"]["conditions"].items()} == {
        "cube": 3
    }
    assert len([*tmp_path.glob("recordings/*")]) == 1


def test_a_short_smoke_test_is_no_rival_and_no_repeat_of_a_real_session(simulate, rig):
    simulate("--policy", "scripted", "--trials", 2, "--seconds", 0.2, "--out", "quick")
    simulate(*TWO, "--trials", 2, "--seconds", 5, "--out", "long")
    result = rig("report", "quick", "long", "--json").json
    assert sorted(figures["successes"] for figures in result["policies"].values()) == [0, 0, 2]
    assert sum("cannot be compared" in pair["sentence"] for pair in result["pairs"]) == 1


def test_with_no_success_nothing_is_chosen_and_a_later_verdict_reaches_the_page(simulate, rig):
    result = simulate(*TWO, "--choose", "--trials", 1, "--seconds", 0.2, "--out", "out").json
    assert result["chosen"] is None and "Nothing succeeded" in Path(result["report"]).read_text()
    rig("score", "out", "--episode", 0, "--verdict", "success")
    assert f"{trials_in('out')[0].policy} is chosen" in Path(result["report"]).read_text()


def test_an_extension_can_be_corrected_until_it_begins_and_offers_no_undo(tmp_path):
    plan = Plan((Condition("", 1),), seconds=0.1)
    judged(tmp_path, ["hold"], plan, only("hold"))
    bench = hold(tmp_path, {"ready": ["undo", "quit"]}, plan=plan, more=50)
    assert bench.state.design.scenes == 51 and trials_in(tmp_path / "out")[0].success
    assert judged(tmp_path, ["hold"], plan, only("hold"), more=2)[1].trials == 3
