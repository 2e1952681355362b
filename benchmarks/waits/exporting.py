"""The jobs of `rig export` in LeRobot's own tools. As a program, it does one and times the work.

The sources are in the working directory, and the result is its folder `out`.
"""

import importlib
import json
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

FRAMES = 300  # of each episode
HELPED_EVERY, HELPED = 4, range(104, 164)  # the leader took over in these episodes and frames
DROPPED_EVERY = 8
PLAIN = ("action", "observation.state", "observation.images.wrist", "observation.images.front")


def every(step: int, dataset: str | Path) -> list[int]:
    """Some of a dataset's episodes, from the first on."""
    info = json.loads(Path(dataset, "meta/info.json").read_text())
    return list(range(0, info["total_episodes"], step))


def drop_in_rig() -> Callable[[], object]:
    """Import rig, and return the job."""
    importlib.import_module("pandas")  # which pyarrow would import at its first call
    from rig.export.export import export
    from rig.export.options import ExportOptions

    dropped = ",".join(map(str, every(DROPPED_EVERY, "packed")))
    return lambda: export(ExportOptions(sources=["packed"], out=Path("out"), drop=[dropped]))


def in_lerobot(job: str) -> Callable[[], object]:
    """Import LeRobot, and return the job. It has no tool that cuts episodes, so that is a loop."""
    from lerobot.configs.video import RGBEncoderConfig
    from lerobot.datasets import LeRobotDataset
    from lerobot.datasets.dataset_tools import delete_episodes, merge_datasets, remove_feature

    def opened(name: str) -> Any:
        return LeRobotDataset(f"local/{name}", root=name, video_backend="pyav", return_uint8=True)

    def successes() -> None:
        kept = [
            delete_episodes(
                opened(name), every(HELPED_EVERY, name), f"work/{name}", f"local/{name}"
            )
            for name in ("monday", "tuesday")
        ]
        merged = merge_datasets(kept, "local/merged", "work/merged")
        others = [key for key in merged.features if key.startswith(("rig.", "next.", "interv"))]
        remove_feature(merged, others, "out", "local/out")

    def corrections() -> None:
        source = opened("monday")
        new = LeRobotDataset.create(
            "local/out",
            source.fps,
            {key: source.features[key] for key in PLAIN},
            root="out",
            rgb_encoder=RGBEncoderConfig(vcodec="h264", preset="ultrafast"),
            streaming_encoding=True,
            encoder_drop_on_full=False,
        )
        for episode in every(HELPED_EVERY, "monday"):
            for item in (source[episode * FRAMES + frame] for frame in HELPED):
                row = {k: item[k].permute(1, 2, 0) if "images" in k else item[k] for k in PLAIN}
                new.add_frame({k: v.numpy() for k, v in row.items()} | {"task": item["task"]})
            new.save_episode()
        new.finalize()

    def drop() -> None:
        delete_episodes(opened("packed"), every(DROPPED_EVERY, "packed"), "out", "local/out")

    return {"successes": successes, "corrections": corrections, "drop": drop}[job]


if __name__ == "__main__":
    work = drop_in_rig() if sys.argv[1] == "drop-in-rig" else in_lerobot(sys.argv[1])
    began_s = time.perf_counter()
    work()
    print(f"\n{time.perf_counter() - began_s}")
