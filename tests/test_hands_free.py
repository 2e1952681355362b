"""Sounds, the countdown and the pedal, and an operator who is out of reach."""

from contextlib import closing
from functools import partial
from itertools import groupby

import numpy as np
import pytest

from rig.console import choices
from rig.console.operator import STOP, Consoles, Cue, Prompt, Reply, Screen
from rig.console.pedal import DEAF_S, GAP_S, PEDAL_ID, Pedal
from rig.recordings.recorder import Recorder
from rig.rollouts.agents import HoldAgent
from rig.rollouts.run import Rollouts, RunOptions
from rig.rollouts.supervisor import Supervisor
from rig.sessions.plan import Condition, Plan
from tests.support.benches import pty_arm, write_bench
from tests.support.driving import drive, parked
from tests.support.sessions import hold, trials_in
from tests.support.stepped import Person, Stepped, during

THREE = Plan((Condition("", 3),), seconds=1, task="go")


def cues(bench):
    return [each.kind for each in bench.person.notifications if isinstance(each, Cue)]


def lengths(bench, phase):
    """How many ticks each stretch of that phase lasted."""
    return [len(list(ticks)) for each, ticks in groupby(bench.person.phases) if each == phase]


def on_each_screen(bench, act):
    show = bench.person.show
    bench.person.show = lambda screen: (show(screen), act(screen))


def with_countdown(tmp_path, act=lambda bench, screen: None):
    """A session in which the person starts the first trial, and only gives verdicts after that."""

    def before(bench):
        def answer(screen):
            if screen.prompt.title == "The session is over":
                bench.person.choose("show-result")
            act(bench, screen)

        on_each_screen(bench, answer)

    answers = {"ready": ["start"], "verdict": ["success"] * 3}
    return hold(tmp_path, answers, plan=THREE, before=before, countdown_s=5)


def test_the_countdown_starts_each_trial_after_the_first_and_warns_of_it(tmp_path):
    bench = with_countdown(tmp_path)
    assert bench.session.finished and lengths(bench, "ready") == [1, 150, 150, 1]
    assert cues(bench) == ["start", "end"] + ["soon", "soon", "soon", "start", "end"] * 2


@pytest.mark.parametrize("why", ["stop", "lost"])
def test_a_countdown_that_is_stopped_or_out_of_sight_waits_for_the_operator(tmp_path, why):
    def act(bench, screen):
        if screen.prompt.phase == "ready" and len(bench.state.trials) == 1:
            ticks = lengths(bench, "ready")[-1]
            bench.person.is_lost = lambda: why == "lost" and 100 <= ticks < 200
            if choice := {100: STOP.id if why == "stop" else None, 400: "start"}.get(ticks):
                bench.person.choose(choice)

    bench = with_countdown(tmp_path, act)
    assert lengths(bench, "ready") == [1, 400, 150, 1]
    assert "The countdown is stopped." in bench.person.said


def test_run_counts_down_and_numbers_episodes_as_its_recording_does(tmp_path):
    options = RunOptions(policy="hold", episodes=2, seconds=0.2, countdown=3)
    for _ in range(2):
        bench = Stepped(answers={"verdict": ["success"] * 2})
        with closing(Recorder(tmp_path / "out", bench.bench.recording_spec(), True)) as recorder:
            Rollouts(bench.supervisor, HoldAgent(), recorder, options).play()
    assert lengths(bench, "ready") == [90]
    titles = dict.fromkeys(screen.prompt.title for screen in bench.person.screens)
    assert [title for title in titles if "pisode" in title] == [
        "Episode 2 (1 of 2)",
        "How did episode 2 go?",
        "Episode 3 (2 of 2)",
        "How did episode 3 go?",
    ]


def test_stop_holds_a_run_that_asks_for_no_verdict():
    bench = Stepped(answers={"stopped": ["park"]})
    during(bench, (5, STOP.id))
    options = RunOptions(policy="hold", episodes=2, seconds=1)
    shutdown = Rollouts(bench.supervisor, HoldAgent(), None, options).play()
    assert lengths(bench, "playing") == [5] and parked(bench, shutdown)


def test_a_whole_session_with_one_key(tmp_path):
    # It stops the first trial, and takes the second one's verdict back.
    script = [("ready", 1), ("playing", 1), ("verdict", 2), ("ready", 1), ("verdict", 1)]
    script += [("ready", 2), ("verdict", 2), ("ready", 1), ("verdict", 1), ("ready", 1)]
    seen = set()

    def before(bench):
        def tread(screen):
            if screen.prompt.id not in seen and script and screen.prompt.phase == script[0][0]:
                phase, presses = script.pop(0)
                for press in range(presses):
                    wait_s = 0.2 if phase == "playing" else 1.5 + 0.3 * press
                    bench.clock.after(wait_s, partial(bench.person.choose, PEDAL_ID))
            seen.add(screen.prompt.id)

        on_each_screen(bench, tread)
        bench.supervisor.operator = Pedal(bench.supervisor.operator, "b")

    bench = hold(tmp_path, {}, plan=THREE, before=before)
    assert bench.session.finished and lengths(bench, "playing")[0] < 10
    outcomes = [trial.outcome for trial in trials_in(tmp_path / "out")]
    assert outcomes == ["failure", "failure", "success"]


def trodden(presses_s, *prompts_from_s):
    """The choices that presses at these times make, with each prompt shown from its time on."""
    pedal, chosen = Pedal(person := Person({}), "b"), []
    for tick in range(150):
        prompt = [prompt for from_s, prompt in prompts_from_s if from_s <= tick / 30][-1]
        pedal.show(Screen(prompt, tick / 30, None, {}, None))
        if tick in {round(30 * each) for each in presses_s}:
            person.replies.append(Reply(prompt.id, PEDAL_ID))
        chosen += [(reply.choice_id, tick / 30) for reply in iter(pedal.poll, None)]
    return chosen


PLAYING = Prompt("playing", "", (choices.SUCCESS, choices.FAILURE))
VERDICT = Prompt("verdict", "", (choices.SUCCESS, choices.FAILURE))
HELD_S = [0, *np.arange(0.5, 1.5, 1 / 30)]


@pytest.mark.parametrize(
    ("presses_s", "chosen"),
    [
        ([0.5], [("stop", 0.5)]),
        ([0.9, 1.3], [("stop", 0.9)]),
        ([0.9 + each for each in HELD_S], [("stop", 0.9)]),
        ([0.9 + DEAF_S], []),  # it was meant to stop a trial whose time had just run out
        ([2.5 + each for each in HELD_S], []),
        ([2.5], [("success", pytest.approx(2.5 + GAP_S, abs=0.05))]),
    ],
)
def test_no_stray_press_gives_a_verdict(presses_s, chosen):
    assert trodden(presses_s, (0, PLAYING), (1, VERDICT)) == chosen


def test_the_pedal_ends_or_retakes_a_demonstration():
    prompt = Prompt("playing", "", (choices.NEXT, choices.REDO, choices.FINISH))
    assert [choice for choice, _ in trodden([1.5, 3, 3.3], (0, prompt))] == ["next", "redo"]


def test_the_terminal_takes_a_pedal_and_esc_quits_after_a_stop(tmp_path, stack, terminal):
    write_bench(tmp_path, (wire := pty_arm(stack)).port)
    screen = terminal("run", "--policy", "hold", "--dry-run", "--pedal", "pagedown")
    screen.press("\x1b[6~", after="pagedown: pedal, once for stop")
    screen.press("\x1b", after="Stopped")
    assert screen.wait() == 0 and "\a" in screen.text and not any(wire.powered())


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ("--pedal s", "pagedown, or one of the letters a b c"),
        ("--pedal space", "--pedal cannot be"),
        ("--countdown 0", "--countdown cannot be"),
        ("--countdown 5 --yes", "Give one of them"),
        ("--web nowhere:port", "is no address"),
    ],
)
@pytest.mark.parametrize("command", ["run", "session"])
def test_bad_options_are_refused(rig, command, options, error):
    assert error in rig(command, "--policy", "hold", *options.split(), expect=2).err


def test_the_arm_holds_while_its_only_operator_is_out_of_reach():
    bench = Stepped(answers={"holding": ["resume"]})
    bench.person.thinking_s = 3
    bench.person.is_lost = lambda: (
        60 <= len(bench.person.screens) < 120 or bench.person.phases[-1:] == ["parking"]
    )
    shutdown = drive(bench, seconds=3)
    assert bench.person.frames[60].fault.kind == "operator"
    goals = np.array([frame.goal for frame in bench.person.frames])
    assert np.ptp(goals[50:60], axis=0).any() and not np.ptp(goals[59:150], axis=0).any()
    assert shutdown.fault is None and parked(bench, shutdown)


def test_a_lost_page_stops_nothing_while_there_is_a_terminal_or_nobody_is_needed():
    page, terminal, unattended = Person({}), Person({}), Person()
    page.is_lost = lambda: True
    assert Consoles([page, unattended]).is_lost() and not Consoles([page, terminal]).is_lost()
    page.attended = False
    assert not Consoles([page, unattended]).is_lost()


def test_quitting_at_the_first_question_never_powers_the_arm():
    bench = Stepped(answers={"ready": ["quit"]})
    bench.person.thinking_s = 2
    bench.supervisor = Supervisor(bench.bench, bench.person, bench.interrupts, waits_for_start=True)
    assert drive(bench).arm == "untouched" and not bench.wire.writes


def test_a_stop_at_the_verdict_keeps_the_next_trial_from_starting_by_itself(tmp_path):
    def act(bench, screen):
        if screen.prompt.phase == "verdict" and not bench.supervisor.stops_while_holding:
            bench.person.replies.insert(0, Reply(screen.prompt.id, STOP.id))
        if screen.prompt.phase == "ready" and lengths(bench, "ready")[-1] == 400:
            bench.person.choose("start")

    assert lengths(with_countdown(tmp_path, act), "ready") == [1, 400, 150, 1]
