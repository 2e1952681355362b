"""A recording opened for looking back, and what it may tell while a session in it is blind."""

import os
import struct
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from rig.analysis.sameness import told_apart
from rig.analysis.trials import Trial, counted, read_trials, under
from rig.errors import Refused
from rig.history.entry import Entry, Tally
from rig.policies.built_in import LEADER
from rig.recordings.folder import WORK_FOLDER
from rig.recordings.layout import INFO_PATH, SESSION_PATH
from rig.recordings.notes import Design, EpisodeInfo
from rig.recordings.reader import Dataset
from rig.sessions.blindness import blinded, is_blind
from rig.sessions.stored import read_stored


class Recording:
    """Reads a folder without locking it, so a command may be recording into it meanwhile."""

    def __init__(self, spec: str | Path) -> None:
        self.name, self.root = str(spec), Path(spec).expanduser()
        self._is_local = self.root.exists()  # or else it is on the Hub
        unplayed = (self.root / SESSION_PATH).exists() and not _has_episodes(self.root)
        self.dataset = None if unplayed else Dataset(spec)
        self.root = self.dataset.store.root if self.dataset else self.root
        self.stored = read_stored(self.root)
        trials = read_trials(self.dataset) if self.dataset and self.dataset.is_ours else []
        self._designs = {trial.design.id: trial.design for trial in trials if trial.design}
        if self.stored:
            self._designs[self.stored.design.id] = self.stored.design
        self.trials = {
            trial.episode: under(trial, self._designs[trial.design.id]) if trial.design else trial
            for trial in trials
        }
        unfinished = [design for design in self._designs.values() if not self._is_over(design)]
        is_open = (self.root / WORK_FOLDER / "staging").exists()  # being written, or was killed
        self.finished = not unfinished if self._designs else not is_open
        # A session that was played with --yes is finished, and has yet to be judged.
        self.blind = any(design.blind for design in unfinished) or any(
            is_blind(trial.notes) and trial.outcome == "unscored" for trial in trials
        )

    def notes(self, episode: int, for_judge: bool = False) -> EpisodeInfo | None:
        """What may be told of an episode. None if rig did not record it.

        A judge is kept blind after a session's end too, since a verdict can still be corrected.
        """
        if (trial := self.trials.get(episode)) is None:
            return None
        hidden = is_blind(trial.notes) and (self.blind or for_judge)
        return blinded(trial.notes, self.stored) if hidden else trial.notes

    def entry(self) -> Entry:
        trials = list(self.trials.values())
        started = trials[0].notes.started if trials else changed_at(self.root)
        planned = [name for design in self._designs.values() for name in design.policies]
        played = [] if self.blind else told_apart([t for t in trials if not _is_shown(t)])[0]
        scored, names = counted(played), {trial.policy for trial in played}
        unplayed = {*planned} - {trial.policy for trial in trials if not self.blind}
        return Entry(
            path=self.name,
            started=started,
            date=str(datetime.fromisoformat(started).date()),
            kind="session" if self._designs else _kind(trials),
            # Sorted, since the order in which they first played would tell who played what.
            policies=sorted(names | unplayed | {t.policy for t in trials if _is_shown(t)}),
            episodes=len(self.dataset.episodes) if self.dataset else 0,
            unscored=sum(t.outcome == "unscored" and not _is_shown(t) for t in trials),
            tallies={
                name: Tally(sum(trial.success for trial in own), len(own))
                for name in sorted(names)
                if (own := [trial for trial in scored if trial.policy == name])
            },
            finished=self.finished,
            blind=self.blind,
            problem=_damage(self.dataset) if self.dataset and self._is_local else None,
        )

    def _is_over(self, design: Design) -> bool:
        if self.stored and self.stored.design.id == design.id:
            return self.stored.finished
        # LeRobot's tools drop session.json, which leaves only the trials to tell.
        from rig.analysis.tally import is_unfinished  # scipy is slow to import

        return not is_unfinished(design, [t for t in self.trials.values() if t.design == design])


def changed_at(folder: Path) -> str:
    """When a folder last changed, in the form of an episode's `started`."""
    return datetime.fromtimestamp(folder.stat().st_mtime).astimezone().isoformat()


def _has_episodes(root: Path) -> bool:
    return (root / INFO_PATH).exists() or any(root.glob("data/*/*.parquet"))


def _is_shown(trial: Trial) -> bool:
    """Whether it is a demonstration, which no tally counts."""
    return trial.notes.demonstration or trial.policy == LEADER


def _kind(trials: Sequence[Trial]) -> str:
    return ("demonstrations" if all(map(_is_shown, trials)) else "run") if trials else "dataset"


def _damage(dataset: Dataset) -> str | None:
    """The first file that is missing or cut off. `rig check` looks inside them too."""
    listed, total = len(dataset.episodes), dataset.info.total_episodes
    if listed < total:
        return f"It lists {listed} of its {total} episodes."
    files = {
        name: (episode.index, name == episode.data_file)
        for episode in reversed(dataset.episodes)
        for name in (episode.data_file, *(clip.file for clip in episode.clips.values()))
    }
    for name, (episode, is_data) in reversed(files.items()):
        try:
            if not os.path.isfile(path := dataset.store.location(name)):
                return f"Episode {episode} lacks {name}."
            if not (is_data or _is_whole_video(path)):
                return f"The video of episode {episode} is cut off: {name}."
        except (OSError, Refused) as error:
            return f"Episode {episode} cannot be read: {error}"
    return None


def _is_whole_video(path: str) -> bool:
    """Whether an MP4 file has its index, and all that its boxes declare. Opening it is slower."""
    kinds, at = set(), 0
    with open(path, "rb", buffering=0) as file:
        end = file.seek(0, os.SEEK_END)
        while at + 8 <= end:
            file.seek(at)
            size, kind, long_size = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
            kinds.add(kind)
            at += max(8, {0: end - at, 1: long_size}.get(size, size))
    return at == end and b"moov" in kinds
