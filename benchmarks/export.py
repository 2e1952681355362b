"""`rig export` against LeRobot's own tools for the same jobs, each in a process of its own."""

import argparse
import importlib
import json
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from rig.export.export import export
from rig.export.options import ExportOptions

EPISODES, FRAMES = 20, 300  # of each recording, and of each episode
FAILED = range(0, EPISODES, 4)  # and helped, during these frames:
HELPED = range(104, 164)
PLAIN = ("action", "observation.state", "observation.images.wrist", "observation.images.front")
JOBS: dict[str, dict[str, Any]] = {
    "successes": {"sources": ["monday", "tuesday"], "only": "success"},
    "corrections": {"sources": ["monday"], "only": "corrections"},
    "drop": {"sources": ["packed"], "drop": [",".join(map(str, FAILED))]},
}


def write_sources(footage: str) -> None:
    """Two recordings of real footage, and a dataset that holds all their episodes in few files."""
    import msgspec

    from rig.control.source import Hold
    from rig.frames import StampedImage
    from rig.recordings.notes import Summary, Verdict
    from rig.recordings.reader import Dataset
    from rig.recordings.recorder import Recorder
    from tests.support.stepped import Stepped

    dataset, stepped = Dataset(footage), Stepped()
    frame, cameras = stepped.ticks(Hold(), 1)[0], ("wrist", "front")
    sizes = dict(zip(cameras, dataset.cameras.values(), strict=True))
    spec, files = replace(stepped.bench.recording_spec(), cameras=sizes), {}
    for helped in (False, True):
        root = Path(f"helped-{helped}")
        shots = (dataset.pictures(dataset.episodes[-1], k, range(FRAMES)) for k in dataset.cameras)
        with closing(Recorder(root, spec, patient=True)) as recorder:
            for at, pictures in enumerate(islice(zip(*shots, strict=True), FRAMES)):
                images = {k: StampedImage(v, 0, 0) for k, v in zip(cameras, pictures, strict=True)}
                recorder.add(replace(frame, images=images), helped and at in HELPED)
            notes = stepped.bench.notes("task", "policy").with_verdict(Verdict("success"))
            recorder.finish(msgspec.structs.replace(notes, summary=Summary(assisted=helped)))
        own = filter(Path.is_file, root.rglob("*"))
        files[helped] = {str(path.relative_to(root)): path.read_bytes() for path in own}
    with closing(Recorder(Path("monday"), spec)) as recorder:
        for number in range(EPISODES):
            recorder.adopt(files[number in FAILED])
    shutil.copytree("monday", "tuesday")
    export(ExportOptions(sources=["monday", "tuesday"], out=Path("packed")))


def in_lerobot(job: str) -> Callable[[], object]:
    """Import LeRobot, and return the job. It has no tool that cuts episodes, so that is a loop."""
    from lerobot.configs.video import RGBEncoderConfig
    from lerobot.datasets import LeRobotDataset
    from lerobot.datasets.dataset_tools import delete_episodes, merge_datasets, remove_feature

    def opened(name: str) -> Any:
        return LeRobotDataset(f"local/{name}", root=name, video_backend="pyav", return_uint8=True)

    def successes() -> None:
        kept = [
            delete_episodes(opened(name), [*FAILED], f"work/{name}", f"local/{name}")
            for name in JOBS[job]["sources"]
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
        for episode in FAILED:
            for item in (source[episode * FRAMES + frame] for frame in HELPED):
                row = {k: item[k].permute(1, 2, 0) if "images" in k else item[k] for k in PLAIN}
                new.add_frame({k: v.numpy() for k, v in row.items()} | {"task": item["task"]})
            new.save_episode()
        new.finalize()

    def drop() -> None:
        delete_episodes(opened("packed"), [*FAILED], "out", "local/out")

    return {"successes": successes, "corrections": corrections, "drop": drop}[job]


def do_job(tool: str, job: str) -> None:
    importlib.import_module("pandas")  # which pyarrow would import at its first call
    options = ExportOptions(out=Path("out"), **JOBS[job])
    work = in_lerobot(job) if tool == "lerobot" else lambda: export(options)
    started_s = time.perf_counter()
    work()
    print(time.perf_counter() - started_s)


def measure(folder: str, tool: str, job: str) -> tuple[float, float, int]:
    """The seconds of the whole process and of the work after its imports, and the frames."""
    started_s = time.perf_counter()
    printed = in_folder(folder, f"do_job({tool!r}, {job!r})")
    whole_s = time.perf_counter() - started_s
    frames = json.loads(Path(folder, "out/meta/info.json").read_text())["total_frames"]
    for name in ("out", "work"):
        shutil.rmtree(Path(folder, name), ignore_errors=True)
    return whole_s, float(printed.split()[-1]), frames


def in_folder(folder: str, call: str) -> str:
    code = f"import os, benchmarks.export as b; os.chdir({folder!r}); b.{call}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return done.stdout


def main() -> None:
    from rig.cli.common import print_table

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset", type=Path, help="a LeRobot dataset with two 640x480 cameras")
    parser.add_argument("--job", action="append", choices=JOBS, help="by default all")
    arguments, rows = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder:
        in_folder(folder, f"write_sources({str(arguments.dataset.absolute())!r})")
        for job in arguments.job or JOBS:
            ours, theirs = (measure(folder, tool, job) for tool in ("rig", "lerobot"))
            assert ours[2] == theirs[2], "the two did not export the same frames"
            times = zip(ours[:2], theirs[:2], strict=True)
            rows.append(
                (job, ours[2], *(f"{a:.2f} against {b:.2f}: {b / a:.1f}" for a, b in times))
            )
    print_table(("job", "frames", "seconds, rig against LeRobot", "without imports"), rows, False)


if __name__ == "__main__":
    main()
