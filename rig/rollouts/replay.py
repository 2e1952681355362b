"""`rig replay`: a recorded episode's actions, played through the guards."""

import math
from dataclasses import dataclass

import numpy as np

from rig.analysis.joint_checks import turned_aside
from rig.bench.connect import Bench
from rig.console.operator import STOP, Prompt
from rig.control.source import Source, SourceInput
from rig.errors import Refused, RigError
from rig.frames import Command
from rig.joints import ELBOW, LIFT, Pose
from rig.options import check_choice, check_count
from rig.prompts import Questions
from rig.recordings.detect_units import detect_units
from rig.recordings.reader import Dataset
from rig.resample import resample
from rig.rollouts.episode import Episode, EpisodeOptions
from rig.rollouts.launch import ArmResult, BenchOptions, launch
from rig.rollouts.recorded_motion import columns_for, fit_to_arm
from rig.rollouts.series import Series, play_series
from rig.rollouts.supervisor import Supervisor
from rig.safety.guard import nearest_turn
from rig.safety.limits import Limits
from rig.unit_names import UNIT_NAMES, UnitName

START_STEPS = 50


@dataclass(frozen=True, kw_only=True)
class ReplayOptions(BenchOptions):
    recording: str
    episode: int = 0
    dataset_units: UnitName | None = None
    lockstep: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        check_count("--episode", self.episode, 0)
        check_choice("--dataset-units", self.dataset_units, UNIT_NAMES)


@dataclass(frozen=True, slots=True)
class JointError:
    """How far one joint was from its recorded state."""

    mean: float
    max: float


@dataclass(frozen=True, kw_only=True)
class ReplayResult(ArmResult):
    frames: int
    guarded_ticks: int
    error: dict[str, JointError]


def replay(options: ReplayOptions) -> ReplayResult:
    """Play a recorded episode, and measure how far the arm was from its states."""
    dataset = Dataset(options.recording)
    with launch(options) as opened:
        bench = opened.open_bench(options.lockstep, cameras=options.shows_cameras)
        source = ReplaySource(dataset, options.episode, options.dataset_units, bench.loop.limits)
        _enter_world(source, bench)
        for remark in (*source.doubts, *source.remarks):
            opened.say(remark)
        questions = Questions(options.yes)
        if source.doubts and questions.attended and not questions.confirm("Replay it?", "--yes"):
            raise Refused("Nothing was replayed.")
        supervisor = opened.supervise(bench)
        series = _Replay(supervisor, source, f"Replaying episode {options.episode}")
        result = opened.finish(play_series(supervisor, series, None))
    return ReplayResult(
        **vars(result), frames=source.row, guarded_ticks=series.guarded_ticks, error=source.errors()
    )


def _enter_world(source: "ReplaySource", bench: Bench) -> None:
    """Give a simulated bench the keys that the episode's condition had set, or remark on it."""
    if not ((recorded := source.world) and (file := bench.config.world)):
        return
    if recorded.file_hash == file.info.hash:
        bench.environment.use(file.changed(recorded.changes))
    elif recorded.name == file.name:
        source.remarks.append(f"The world {file.name} has changed since this was recorded.")
    else:
        source.remarks.append(f"This was recorded with --world {recorded.name}, not {file.name}.")


class ReplaySource(Source):
    """Asks for an episode's actions, one a tick, at the bench's rate."""

    def __init__(
        self, dataset: Dataset, number: int, units: UnitName | None, limits: Limits
    ) -> None:
        (entry,) = dataset.select([number])
        detected, motion = detect_units(dataset, units), dataset.motion(entry)
        try:
            in_degrees = fit_to_arm([motion.action, motion.state], detected, limits)
        except RigError as error:
            context = f"Episode {number} of {dataset.name} cannot be replayed."
            raise error.as_refusal(context) from None
        self._goals, self.states = (resample(rows, dataset.fps, limits.fps) for rows in in_degrees)
        aside = [] if dataset.is_ours else turned_aside(motion, detected)
        # What could send the arm to another place than the recorded one.
        self.doubts = [*detected.assumptions, *(f"In this episode, {flaw}." for flaw in aside)]
        played = columns_for(detected, limits.layout)
        unplayed = [name for at, name in enumerate(detected.action.names) if at not in played]
        self.remarks = [f"Only the arm is played, without {', '.join(unplayed)}."] * bool(unplayed)
        self.seed = (dataset.notes(entry).seed or 0) if dataset.is_ours else 0
        self.world = dataset.notes(entry).simulated_world if dataset.is_ours else None
        self.is_ours, self.row = dataset.is_ours, 0
        self._limits = limits
        self._errors = np.zeros_like(self.states)

    def want(self, now: SourceInput) -> Command:
        recorded = nearest_turn(self.states[self.row], now.state, self._limits)
        self._errors[self.row] = np.abs(now.state - recorded)
        planned = self._goals[self.row : self.row + 2 * self._limits.fps]
        return Command(self._goals[self.row], planned=planned)

    def advance(self) -> None:
        self.row += 1
        self.finished = self.row == len(self._goals)

    def errors(self) -> dict[str, JointError]:
        """Each joint's error over the rows that were played."""
        columns = self._errors[: max(self.row, 1)].T
        return {
            joint: JointError(float(column.mean()), float(column.max()))
            for joint, column in zip(self._limits.layout.names, columns, strict=True)
        }


class _Replay(Series):
    """Plays the source to its end. After a stop or a fault, it goes on from the same row."""

    def __init__(self, supervisor: Supervisor, source: ReplaySource, title: str) -> None:
        self.guarded_ticks = 0
        self._supervisor, self._source, self._title = supervisor, source, title

    def next_episode(self, resumed: bool) -> EpisodeOptions | None:
        source = self._source
        if source.finished:
            return None
        if not source.row:
            self._supervisor.begin_scene(source.seed, self._start(), travel=not resumed)
        notes = self._supervisor.bench.notes("", "replay")
        return EpisodeOptions(source, notes, Prompt("playing", self._title), math.inf, scored=False)

    def _start(self) -> Pose:
        """The first state. The simulated arm is put there at once, so it must not be in the table.

        Under another arm's calibration it can be, and the arm is then raised until it is clear.
        """
        bench, first = self._supervisor.bench, np.array(self._source.states[0], float)
        if not bench.environment.automatic or self._source.is_ours:
            return first
        raising = bench.loop.limits.layout.mask(LIFT, ELBOW)
        way = np.linspace(first, np.where(raising, bench.start_pose(first), first), START_STEPS)
        room_mm, every = bench.loop.workspace.room_mm, np.ones(len(first), bool)
        return next((pose for pose in way if room_mm(pose, every) >= 0), first)

    def take(self, episode: Episode) -> None:
        self.guarded_ticks += episode.notes.summary.guarded_ticks
        if episode.choice_id == STOP.id:
            self._supervisor.halt()
