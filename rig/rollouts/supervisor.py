"""Runs a job on a powered arm: lays out its scenes, recovers from faults, and parks."""

from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, replace

import numpy as np

from rig.bench.connect import Bench
from rig.clock import short_collections
from rig.console.choices import PARK, QUIT, RESUME, START
from rig.console.operator import Operator, Prompt
from rig.console.signals import Interrupts
from rig.control.source import Hold, Source
from rig.errors import Fault, Refused, as_fault
from rig.joints import Pose
from rig.rollouts.put_away import ArmState, put_away
from rig.rollouts.ticker import Halted, Interrupted, Ticker
from rig.rollouts.travel import away_from, travel_to
from rig.safety.faults import RESPONSES, Recovery, Request, ignored_holding, recoveries
from rig.safety.guard import within_calibration

type Job = Callable[[bool], None]  # it is told whether it resumes after a fault


@dataclass(frozen=True, slots=True)
class Shutdown:
    """How a job ended, and how it left the arm."""

    fault: Fault | None
    arm: ArmState


class Supervisor(Ticker):
    """Owns the loop while a job runs, from powering the arm to putting it away.

    In a `dry_run` the arm is never powered, and with `waits_for_start` only once the operator says
    so. `background` does what would hold a tick up.
    """

    def __init__(
        self,
        bench: Bench,
        operator: Operator,
        interrupts: Interrupts,
        *,
        blind: bool = False,
        dry_run: bool = False,
        waits_for_start: bool = False,
        background: Executor | None = None,
    ) -> None:
        super().__init__(bench, operator, interrupts, blind)
        self.dry_run, self._waits_for_start = dry_run, waits_for_start
        self._background = background or ThreadPoolExecutor(1, "views")
        self._note_found()

    def drive(self, job: Job, restarts_policies: bool = False) -> Shutdown:
        """Power the arm, run `job`, and put the arm away whatever happens.

        When the operator resumes after a fault, `job` is called again.
        """
        with short_collections(self.loop.clock):
            return self._drive(job, restarts_policies)

    def _drive(self, job: Job, restarts_policies: bool) -> Shutdown:
        faults: list[Fault] = []  # since the job last resumed
        request: Request | None = None
        try:
            self._power_on()
            self._attempt(job, False, faults)
            while faults and (choice := self._ask_after(faults, restarts_policies)):
                if choice == "park":
                    request = "park"
                    break
                faults.clear()  # dealt with, even if the next attempt is interrupted
                self._attempt(job, True, faults)
        except Interrupted:
            request = "park" if self.attended else None
        except Halted:
            request = "stay"
        except Exception as error:
            if isinstance(error, Refused) and not self.loop.powered:
                raise
            self.report(as_fault(error), faults)
        arm = put_away(self, faults, request) if self.loop.powered else "untouched"
        self.heeded_interrupts = (
            self.interrupts.count
        )  # so that the next one ends any last question
        gravest = min(faults, key=lambda fault: RESPONSES[fault.kind].resumable, default=None)
        return Shutdown(gravest and self.shown(gravest), arm)

    def check_views(self, source: Source) -> dict[str, float]:
        """Compare the cameras' views before an episode of `source`. Returns how far each has moved.

        A person on the leader keeps the arm meanwhile. Rendered cameras cannot slip.
        """
        loop, views = self.loop, self.bench.views
        if views is None:
            return {}
        if loop.cameras and self.bench.config.kind != "sim":
            source = source if source.by_hand else Hold()
            prompt = Prompt("waiting", "Checking the cameras")
            frame = self.tick_or_raise(source, prompt, look=True)
            angles_deg = frame.reading.state[loop.limits.layout.is_angle]
            work = self._background.submit(views.check, angles_deg, frame.images)
            while not work.done():
                self.tick_or_raise(source, prompt, look=True)
            for remark in work.result():
                self.say(str(remark))
        return dict(views.moved_px)

    def begin_scene(self, seed: int, pose: Pose | None = None, travel: bool = True) -> None:
        """Have the scene of `seed` laid out, with the arm at `pose` or else at its start pose.

        Without `travel`, an arm that would have to drive there stays where it is.
        """
        if self.dry_run:
            return
        limits = self.loop.limits
        if pose is None:
            pose = self.bench.start_pose(self._found)
        else:
            pose = np.clip(pose, limits.low, limits.high)
        pose = within_calibration(pose, limits)
        if self.bench.environment.reset(seed, pose):
            self.loop.enable()
            self._await_new_pictures()
        elif travel:
            while not travel_to(self, pose, Prompt("starting", "To the start pose")):
                self.halt()
            if short := limits.layout.named(away_from(self.loop, pose)):
                self.say(f"{', '.join(short)} stopped short of the start pose.")

    def _power_on(self) -> None:
        if self._waits_for_start and self.attended:
            lines = () if self.dry_run else ("The arm moves once you start.",)
            if self.ask(Prompt("ready", "Ready", (START, QUIT), lines)).choice_id != START.id:
                raise Interrupted
        try:
            if not self.dry_run:
                self._events.update(map(str, self.loop.enable()))
        finally:
            self._note_found()

    def _note_found(self) -> None:
        """Remember how the arm was found, and tell the guards where that lets it rest."""
        loop = self.loop
        self._found, may_rest = loop.goal, loop.found_limp or self.bench.knows_rest
        rest = self.bench.rest_pose(self._found) if may_rest else None
        loop.workspace = replace(loop.workspace, rest=rest)

    def _attempt(self, job: Job, resumed: bool, faults: list[Fault]) -> None:
        try:
            job(resumed)
        except Fault as fault:
            self.report(fault, faults)

    def _ask_after(self, faults: list[Fault], restarts_policies: bool) -> Recovery | None:
        """What the operator wants after these faults, or None if they cannot be asked.

        Any graver fault that comes while they think is added, and they are asked afresh.
        """
        while True:
            kinds = [fault.kind for fault in faults]
            offered = recoveries(kinds, restarts_policies)
            if not (offered and self.attended and self.loop.powered):
                return None
            self.cue("fault")
            choices = tuple(choice for choice in (RESUME, PARK) if choice.id in offered)
            prompt = Prompt("holding", "Holding after a fault", choices)
            try:
                reply = self.ask(prompt, ignored_holding(kinds))
                return "resume" if reply.choice_id == RESUME.id else "park"
            except Fault as fault:
                self.report(fault, faults)

    def _await_new_pictures(self) -> None:
        """Wait for two pictures from each camera. The first may still show the old scene."""
        hold, prompt = Hold(), Prompt("waiting", "Setting the scene")
        cameras = () if self.bench.lockstep else self.loop.cameras.values()
        for _ in range(2):
            since_s = self.loop.clock.now_s()
            while any(camera.latest().taken_s <= since_s for camera in cameras):
                self.tick_or_raise(hold, prompt, look=True)
