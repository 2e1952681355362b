"""What the benchmarks run on: real footage, and an untrained checkpoint of act_bc's shape."""

import argparse
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from rig.cache import cache_folder
from rig.calibration.file import Calibration
from rig.calibration.health import load_calibration
from rig.frames import Observation
from rig.joints import Pose
from rig.recordings.detect_units import detect_units
from rig.recordings.reader import Dataset
from tests.support.benches import pty_arm, write_bench, write_card

CAMERAS = ("wrist", "front")


@dataclass(frozen=True, slots=True)
class Materials:
    dataset: Dataset
    calibration: Calibration
    checkpoint: Path
    footage: dict[str, Path]
    pose: Pose  # the dataset's mean

    def bench(self, folder: Path, stack: ExitStack) -> Any:
        """A bench folder with the card act_bc. Returns the tap on its pseudo-terminal bus."""
        wire = pty_arm(stack, self.pose, self.calibration)
        write_bench(folder, wire.port, self.footage, rest=self.pose, calibration=self.calibration)
        write_card(folder, "act_bc", f'checkpoint = "{self.checkpoint}"\nunits = "degrees"')
        return wire

    def observation(self, frame: int = 0) -> Observation:
        episode, names = self.dataset.episodes[-1], self.dataset.cameras
        pictures = (next(self.dataset.pictures(episode, name, [frame])) for name in names)
        return Observation(self.pose, dict(zip(CAMERAS, pictures, strict=True)), "")


def parse_arguments(
    description: str | None, **numbers: float
) -> tuple[Materials, argparse.Namespace]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("dataset", help="a LeRobot dataset of an SO arm with two 640x480 cameras")
    parser.add_argument("calibration", type=Path, help="a follower's calibration file")
    for name, default in numbers.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    arguments = parser.parse_args()
    dataset = Dataset(arguments.dataset)
    videos = [dataset.video_file(dataset.episodes[-1], name) or Path() for name in dataset.cameras]
    to_degrees = detect_units(dataset).converter().to_degrees
    states = np.concatenate([to_degrees(dataset.motion(each).state) for each in dataset.episodes])
    calibration = load_calibration(arguments.calibration)
    checkpoint = cache_folder("benchmarks") / f"untrained-{dataset.store.root.name}"
    if not (checkpoint / "policy_postprocessor.json").exists():
        from tests.support.checkpoints import joint_stats, make_act

        stats = joint_stats(states.mean(axis=0), states.std(axis=0))
        make_act(checkpoint, size=(640, 480), stats={"observation.state": stats, "action": stats})
    pose = np.clip(states.mean(axis=0), calibration.low, calibration.high).round(1)
    footage = dict(zip(CAMERAS, videos, strict=True))
    return Materials(dataset, calibration, checkpoint, footage, pose), arguments
