"""`rig replay`: a recorded episode's actions, through the guards."""

import math
from typing import Any

import numpy as np

from rig.console.operator import Status
from rig.control.source import Source, SourceInput
from rig.errors import Fault, Refused
from rig.frames import Command
from rig.recordings.detect_units import detect_units
from rig.recordings.reader import Dataset
from rig.resample import resample
from rig.rollouts.episode import play
from rig.rollouts.supervisor import Supervisor
from rig.safety.guard import check_chunk, nearest_turn
from rig.safety.limits import Limits
from rig.unit_names import UnitName


class Replay(Source):
    def __init__(
        self, dataset: Dataset, number: int, units: UnitName | None, limits: Limits
    ) -> None:
        (entry,) = dataset.select([number])
        detected, motion = detect_units(dataset, units), dataset.motion(entry)
        try:
            if detected.layout != limits.layout:
                raise Refused(
                    f"Its joints, {', '.join(detected.layout.names)}, are not this arm's."
                )
            to_degrees = detected.converter().to_degrees
            for values in (motion.action, motion.state):
                check_chunk(to_degrees(values), limits)
        except (Fault, Refused) as error:
            raise error.as_refusal(
                f"Episode {number} of {dataset.name} cannot be replayed."
            ) from None
        self._goals, self._recorded = (
            resample(to_degrees(values), dataset.fps, limits.fps)
            for values in (motion.action, motion.state)
        )
        self._seed = dataset.notes(entry).seed if dataset.is_ours else None
        self._title, self._limits = f"Replaying episode {number}", limits
        self._errors = np.zeros_like(self._recorded)
        self._row = self._guarded = 0

    def want(self, now: SourceInput) -> Command:
        recorded = nearest_turn(self._recorded[self._row], now.state, self._limits)
        self._errors[self._row] = np.abs(now.state - recorded)
        planned = self._goals[self._row : self._row + 2 * self._limits.fps]
        return Command(self._goals[self._row], planned=planned)

    def advance(self) -> None:
        self._row += 1
        self.finished = self._row == len(self._goals)

    def job(self, supervisor: Supervisor) -> None:
        """Called again after a fault or a stop, it goes on from the same row."""
        if not self._row:
            supervisor.set_scene(self._seed or 0, self._recorded[0])
        while not self.finished:
            status = Status(self._title, "Space: stop   Ctrl-C: park and quit")
            episode = play(
                supervisor, self, None, supervisor.bench.notes("", "replay"), status, math.inf
            )
            self._guarded += episode.notes.summary.guarded_ticks
            if episode.stop:
                raise episode.stop
            if episode.key:
                supervisor.halt()

    def result(self) -> dict[str, Any]:
        """How far the arm was from the recorded state."""
        errors = self._errors[: max(self._row, 1)]
        return {
            "frames": self._row,
            "guarded_ticks": self._guarded,
            "error": {
                joint: {"mean": float(column.mean()), "max": float(column.max())}
                for joint, column in zip(self._limits.layout.names, errors.T, strict=True)
            },
        }
