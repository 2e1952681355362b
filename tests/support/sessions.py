"""Sessions that are written straight to the disk, and sessions held on the injected clock."""

from contextlib import closing

import numpy as np

from rig.analysis.sameness import bench_traits
from rig.analysis.trials import read_trials
from rig.console.operator import Prompt
from rig.recordings.notes import Design, Summary, TrialInfo, Verdict
from rig.recordings.reader import Dataset
from rig.recordings.recorder import Recorder
from rig.sessions.contenders import Contenders, find_contenders
from rig.sessions.plan import Condition, Plan
from rig.sessions.session import Session
from rig.sessions.start_scenes import load_scene_starts
from rig.sessions.state import SessionState
from rig.sessions.stored import Lineup, Request
from tests.support.data import REST
from tests.support.recording import SETUP, add_episode
from tests.support.stepped import PAN, with_leader

OUTCOMES = {"s": "success", "f": "failure", "x": "void"}


def trials_in(folder):
    return read_trials(Dataset(folder))


def write_session(root, outcomes, scenes=None, paired=True, text="cube", notes=None, **settings):
    """`outcomes` gives each policy a letter for each scene."""
    scenes = scenes or len(next(iter(outcomes.values())))
    design = Design(root.name, (*outcomes,), scenes, "success", "sign", ("grasped", "placed"), True)
    with closing(Recorder(root, SETUP)) as recorder:
        for policy, letters in outcomes.items():
            for scene, letter in enumerate(letters):
                add_episode(
                    recorder, 6, text, policy=policy, summary=Summary(6, hz=30),
                    session=TrialInfo(design, scene, text) if paired else None,
                    verdicts=(Verdict(OUTCOMES[letter], reason=text, note=text),),
                    settings=settings.get(policy, {}), run=root.name, **notes or {},
                )  # fmt: skip


def starting(trials):
    """The choices between so many trials, and after them."""
    return ["start"] * trials + ["show-result"]


def judging(verdict_of):
    """Has the person start every trial, and judge it by `verdict_of(policy, scene)`."""

    def before(bench):
        def answer(prompt: Prompt):
            if prompt.phase == "verdict":
                last = bench.state.trials[-1]
                return verdict_of(last.policy, last.scene)
            return prompt.choices[0].id if prompt.phase == "ready" else None

        show = bench.person.show

        def show_and_answer(screen):
            show(screen)
            if not bench.person.replies and (choice := answer(screen.prompt)):
                bench.person.choose(choice)

        bench.person.show = show_and_answer

    return before


def hold(
    folder, answers, names=("hold",), plan=None, before=None, more=None, countdown_s=None, **how
):
    """Hold a session in `folder`/out, or go on with the one that is there."""
    how = {"blind": True, "lockstep": True} | how
    bench = with_leader(REST + 30 * np.eye(6)[PAN], answers=answers)
    bench.supervise(**how)
    plan, lineup = plan or Plan((Condition("", 1),), seconds=1, task="go"), Lineup(tuple(names))
    specs = find_contenders(lineup, folder, plan.test == "choose")
    with (
        closing(Contenders(specs, bench.bench.config)) as contenders,
        closing(Recorder(folder / "out", bench.bench.recording_spec(), patient=True)) as recorder,
    ):
        settings = {name: contenders.check(name, bench.bench).settings(0) for name in specs}
        traits = bench_traits(bench.bench.notes("", ""), 30)
        bench.state = SessionState(recorder, Request(plan, 0, how["blind"]), settings, traits, more)
        starts = load_scene_starts(bench.state, bench.bench)
        worlds = [None] * len(plan.conditions)
        if before:
            before(bench)
        bench.session = Session(
            bench.supervisor, contenders, recorder, bench.state, starts, worlds, countdown_s
        )
        bench.shutdown = bench.session.play()
        bench.state.save(bench.session.finished)
    return bench
