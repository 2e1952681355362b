"""What the waits are measured on. Each input is made once, and kept in rig's cache."""

import io
import os
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path

import msgspec

from benchmarks.waits.exporting import FRAMES, HELPED, HELPED_EVERY
from benchmarks.waits.programs import Program
from rig.cache import cache_folder
from rig.control.source import Hold
from rig.frames import StampedImage
from rig.progress import Progress
from rig.recordings.detect_units import detect_units
from rig.recordings.notes import Summary, Verdict
from rig.recordings.reader import Dataset
from rig.recordings.recorder import Recorder
from tests.support.stepped import Stepped

RELEASE = "cf1c37e"
CHECKOUT = Path(__file__).parents[2]
SESSION = "session --policy hold --policy scripted"
CAMERAS = ("wrist", "front")
LISTED_EPISODES = 20  # of each recording in a list


def link_copy(source: Path, target: Path) -> Path:
    """A copy that is quick to make. rig replaces files by renaming, so the source is safe."""
    return Path(shutil.copytree(source, target, copy_function=os.link))


@dataclass(frozen=True, slots=True)
class Inputs:
    footage: Dataset
    folder: Path

    @property
    def today(self) -> Program:
        return Program("rig", CHECKOUT, self.folder / "cache", self.folder / "bytecode")

    @property
    def release(self) -> Program:
        def unpack(tree: Path) -> None:
            archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
            with tarfile.open(fileobj=io.BytesIO(archive)) as files:
                files.extractall(tree, filter="data")

        tree = self._kept(RELEASE, unpack)
        return replace(self.today, name=RELEASE, tree=tree, cache=self.folder / f"{RELEASE}-cache")

    def session(self, program: Program, trials: int) -> Path:
        """A finished session of two policies in the simulation, with its report."""

        def play(root: Path) -> None:
            program.rig(root.parent, f"{SESSION} --trials 1 --out", root)

        seed = self._kept(f"{program.name}-session", play)
        return self._grown(program, seed, trials)

    def run(self, program: Program, episodes: int) -> Path:
        """The same episodes, in a recording that is no session."""

        def make(root: Path) -> None:
            link_copy(self.session(program, episodes), root)
            for name in ("session.json", "report.html"):
                (root / name).unlink(missing_ok=True)

        return self._kept(f"{program.name}-run-{episodes}", make)

    def sessions(self, count: int) -> Path:
        """A folder of that many sessions."""

        def make(folder: Path) -> None:
            for number in range(count):
                link_copy(self.session(self.today, LISTED_EPISODES), folder / f"session_{number}")

        return self._kept(f"sessions-{count}", make)

    def rollouts(self, episodes: int) -> Path:
        """A recording of real footage and motion, in which the leader helps now and then."""
        name = f"rollouts-{self.footage.store.root.name}"
        return self._grown(self.today, self._kept(name, self._record_footage), episodes)

    def packed(self, episodes: int) -> Path:
        """Those rollouts as a plain dataset, which holds many episodes in each file."""
        source = self.rollouts(episodes)

        def export(root: Path) -> None:
            self.today.rig(root.parent, "export --out", root, source)

        return self._kept(f"packed-{source.name}", export)

    def checkpoint(self) -> Path:
        """The full-size ACT."""
        name = f"act-{self.footage.store.root.name}"
        if not (built := cache_folder("benchmarks") / name).exists():
            sys.exit(f"There is no {built}. Run benchmarks.inference once, which builds it.")
        return built

    def _grown(self, program: Program, seed: Path, episodes: int) -> Path:
        def grow(root: Path) -> None:
            link_copy(seed, root)
            program.python(root.parent, Path(__file__).with_name("grow.py"), root, episodes)

        return self._kept(f"{seed.name}-{episodes}", grow)

    def _record_footage(self, root: Path) -> None:
        dataset, stepped = self.footage, Stepped()
        episode, frame = dataset.episodes[-1], stepped.ticks(Hold(), 1)[0]
        sizes = dict(zip(CAMERAS, dataset.cameras.values(), strict=True))
        motion = dataset.motion(episode)
        states, goals = map(
            detect_units(dataset).converter().to_degrees, (motion.state, motion.action)
        )
        spec = replace(stepped.bench.recording_spec(), cameras=sizes)
        with closing(Recorder(root, spec, patient=True)) as recorder:
            for helped in [True] + [False] * (HELPED_EVERY - 1):
                shots = (dataset.pictures(episode, name, range(FRAMES)) for name in dataset.cameras)
                for at, pictures in enumerate(zip(*shots, strict=True)):
                    time_s, reading = at / spec.fps, replace(frame.reading, state=states[at])
                    stamped = (StampedImage(each, time_s, time_s) for each in pictures)
                    images = dict(zip(CAMERAS, stamped, strict=True))
                    own = replace(frame, time_s=time_s, reading=reading, goal=goals[at])
                    recorder.add(replace(own, images=images), helped and at in HELPED)
                notes = stepped.bench.notes("task", "policy").with_verdict(Verdict("success"))
                recorder.finish(msgspec.structs.replace(notes, summary=Summary(assisted=helped)))

    def _kept(self, name: str, make: Callable[[Path], None]) -> Path:
        if not (path := self.folder / name).exists():
            draft = path.with_name(f"{name}-draft")
            shutil.rmtree(draft, ignore_errors=True)
            with Progress(f"Making {name}"):
                make(draft)
            draft.rename(path)
        return path
