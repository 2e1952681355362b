"""What the benchmarks run on: real footage, and an untrained checkpoint of act_bc's shape."""

import argparse
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from rig.cache import cache_folder
from rig.calibration.file import Calibration
from rig.calibration.health import load_calibration
from rig.frames import Observation
from rig.joints import Chunk, Pose
from rig.recordings.detect_units import detect_units
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset
from tests.support.benches import pty_arm, write_bench, write_card
from tests.support.checkpoints import joint_stats, make_act

CAMERAS = ("wrist", "front")


@dataclass(frozen=True, slots=True)
class Materials:
    dataset: Dataset
    calibration: Calibration
    checkpoint: Path
    footage: dict[str, Path]
    pose: Pose  # the dataset's mean
    to_degrees: Callable[[Chunk], Chunk]  # from the dataset's units
    stats: dict[str, Any]  # of its states and actions, as a checkpoint keeps them

    def bench(self, folder: Path, stack: ExitStack) -> Any:
        """A bench folder with the card act_bc. Returns the tap on its pseudo-terminal bus."""
        wire = pty_arm(stack, self.pose, self.calibration)
        write_bench(folder, wire.port, self.footage, rest=self.pose, calibration=self.calibration)
        write_card(folder, "act_bc", f'checkpoint = "{self.checkpoint}"\nunits = "degrees"')
        return wire

    def observation(self, frame: int = 0, episode: EpisodeEntry | None = None) -> Observation:
        """A real frame, by default of the last episode."""
        episode, names = episode or self.dataset.episodes[-1], self.dataset.cameras
        pictures = (next(self.dataset.pictures(episode, name, [frame])) for name in names)
        state = self.to_degrees(self.dataset.motion(episode).state)[frame]
        return Observation(state, dict(zip(CAMERAS, pictures, strict=True)), episode.task)


def parse_arguments(
    description: str | None, **options: float | str
) -> tuple[Materials, argparse.Namespace]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("dataset", help="a LeRobot dataset of an SO arm with two 640x480 cameras")
    parser.add_argument("calibration", type=Path, help="a follower's calibration file")
    for name, default in options.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    arguments = parser.parse_args()
    dataset = Dataset(arguments.dataset)
    videos = [dataset.video_file(dataset.episodes[-1], name) or Path() for name in dataset.cameras]
    to_degrees = detect_units(dataset).converter().to_degrees
    states = np.concatenate([to_degrees(dataset.motion(each).state) for each in dataset.episodes])
    calibration = load_calibration(arguments.calibration)
    joints = joint_stats(states.mean(axis=0), states.std(axis=0))
    stats = {"observation.state": joints, "action": joints}
    checkpoint = cache_folder("benchmarks") / f"untrained-{dataset.store.root.name}"
    if not (checkpoint / "policy_postprocessor.json").exists():
        make_act(checkpoint, size=(640, 480), stats=stats)
    pose = np.clip(states.mean(axis=0), calibration.low, calibration.high).round(1)
    footage = dict(zip(CAMERAS, videos, strict=True))
    return Materials(dataset, calibration, checkpoint, footage, pose, to_degrees, stats), arguments
