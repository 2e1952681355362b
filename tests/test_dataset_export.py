"""`rig export`, with stock LeRobot as the judge."""

import errno
import json
import shutil
import subprocess
from pathlib import Path

import av
import filelock
import numpy as np
import pyarrow.parquet as pq
import pytest
from lerobot.datasets.dataset_tools import delete_episodes, merge_datasets

from rig.export import writing
from rig.files import file_hash
from rig.joints import DEG_PER_TICK, SIDES, SO_JOINTS, TWO_ARMS
from rig.recordings import layout
from rig.recordings.detect_units import detect_units
from rig.recordings.reader import Dataset
from tests.support.benches import RIG, wait_until
from tests.support.data import CALIBRATION, DATASETS, IN_KNOWN_DEGREES, RANGES
from tests.support.datasets import VIDEO_PATH, write_dataset
from tests.support.numbered import (
    SIZE,
    in_lerobot,
    motion,
    numbers_in_lerobot,
    picture,
    record,
    record_in_lerobot,
    runs,
)

FRONT = "observation.images.front"
RELEASED = Path(__file__).parent / "released"
PERCENT_PER_DEG = np.array([*(200 / DEG_PER_TICK / np.diff(RANGES[:5]).ravel()), 1])


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sources")
    record(
        folder / "runs",
        (0, 12, "success", (), {"task_changes": ((5, "drop"),)}),
        (20, 40, "success", (range(13, 18), range(27, 40))),
        (60, 6, "failure"),
        (70, 6),
        (80, 6, "void", (range(6),)),
        (90, 8, "failure", (range(3),)),
    )
    record_in_lerobot(folder / "av1", (100, 11), (120, 14), (140, 9))
    record_in_lerobot(folder / "h264", (160, 11), (180, 9), codec="h264")
    return folder


@pytest.fixture
def export(tmp_path, made, rig):
    """Exports in a folder that has the sources, and holds that none of them changes."""
    shutil.copytree(made, tmp_path, dirs_exist_ok=True)

    def run(command, out="out", expect=0):
        before = contents(tmp_path, but=None if expect else out)
        result = rig("export", *command.split(), "--out", out, "--json", expect=expect).json
        assert contents(tmp_path, but=None if expect else out) == before
        return result["error"] if expect else result

    return run


def contents(folder, but=None):
    paths = [path for path in folder.rglob("*") if path.relative_to(folder).parts[0] != but]
    return {path: path.is_file() and (path.stat().st_mtime_ns, file_hash(path)) for path in paths}


def old_dataset(root, *episodes, change=lambda rows: rows, size=SIZE, **options):
    """A v2.1 dataset whose episodes are each a first number and a length."""

    def draw(number):
        first, length = episodes[number]
        return [picture(first + at, size) for at in range(length)]

    motions = [tuple(map(change, motion(*episode))) for episode in episodes]
    return write_dataset(root, motions, pictures={"front": draw}, **options)


def all_rows(root):
    dataset = Dataset(root)
    return np.concatenate([dataset.motion(each).full_state for each in dataset.episodes])


def test_an_export_is_plain_packed_and_has_the_statistics_of_its_frames(export):
    result = export("runs --drop 2-3")
    assert (result["episodes"], result["frames"], result["units"]) == (4, 66, "degrees")
    assert numbers_in_lerobot("out") == runs((0, 12), (20, 60), (80, 86), (90, 98))
    assert len([*Path("out").rglob("*.mp4"), *Path("out/data").rglob("*.parquet")]) == 2
    dataset = in_lerobot("out")
    assert dataset.features.keys() == in_lerobot("av1").features.keys()
    items = [dataset[at] for at in range(len(dataset))]
    assert [item["task"] for item in items[3:14]] == ["lift"] * 2 + ["drop"] * 7 + ["lift"] * 2
    listed = pq.read_table("out/meta/episodes/chunk-000/file-000.parquet").to_pylist()
    for key, stats in dataset.meta.stats.items():
        values, slack = np.array([item[key] for item in items], float), 1e-4
        first = values[:12].reshape(12, -1)
        if key == FRONT:
            first = np.moveaxis(values[:12], 1, -1).reshape(-1, 3)
            values, slack = np.moveaxis(values, 1, -1).reshape(-1, 3), 0.02
        for name, expected in {
            "mean": values.mean(axis=0),
            "std": values.std(axis=0),
            "q90": np.quantile(values, 0.9, axis=0),
            "min": values.min(axis=0),
        }.items():
            assert stats[name].ravel() == pytest.approx(expected, abs=slack), (key, name)
        assert stats["count"] == [66]
        assert np.ravel(listed[0][f"stats/{key}/mean"]) == pytest.approx(first.mean(0), abs=slack)


def test_successes_are_the_unassisted_ones_and_demonstrations_go_along(tmp_path, export):
    shown = {"demonstration": True}
    record(tmp_path / "demos", (200, 3, None, (), shown), (210, 3, "failure", (), shown))
    result = export("runs demos --only success")
    assert numbers_in_lerobot("out") == runs((0, 12), (200, 203))
    assert "runs: 2 assisted, 1 failure, 1 unscored, 1 void" in result["notes"][0]


def test_corrections_are_copied_even_from_between_key_frames(export):
    result = export("runs --only corrections")
    assert numbers_in_lerobot("out") == runs((33, 38), (47, 60), (90, 93))
    assert result["cameras"]["front"]["encoded_frames"] == 0
    assert "In 6 frames" in result["notes"][1]
    ours, source = Dataset("out"), Dataset("runs")
    assert np.array_equal(
        list(ours.pictures(ours.episodes[1], "front", range(13))),
        list(source.pictures(source.episodes[1], "front", range(27, 40))),
    )
    origin = json.loads(Path("out", layout.EXPORT_PATH).read_text())["episodes"][1]
    assert origin.pop("unfiltered") is False
    assert origin == {"source": "runs", "episode": 1, "first_frame": 27, "frames": 13}
    delete_episodes(in_lerobot("out"), [0], output_dir="less")
    assert numbers_in_lerobot("less") == runs((47, 60), (90, 93))
    export("runs --only corrections --skip-approach", "short")
    assert numbers_in_lerobot("short") == runs((35, 38), (49, 60), (92, 93))


def test_a_tick_with_no_reading_does_not_end_the_approach(tmp_path, export):
    events = ("approach", "no-reading", "approach", "no-reading")
    record(tmp_path / "gaps", (0, 10, "success", [range(2, 9)]), first_events=events)
    export("gaps --only corrections --skip-approach")
    assert numbers_in_lerobot("out") == runs((5, 9))


@pytest.mark.parametrize(("stock", "encoded"), [("av1", 21), ("h264", 0)])
def test_corrections_and_stock_demonstrations_become_one_dataset(export, stock, encoded):
    result = export(f"runs {stock} --only corrections --drop {stock}:0")
    assert result["cameras"]["front"] == {
        "size": [*SIZE],
        "codec": stock,
        "encoded_frames": encoded,
    }
    theirs = runs((120, 134), (140, 149)) if stock == "av1" else runs((180, 189))
    assert numbers_in_lerobot("out") == runs((33, 38), (47, 60), (90, 93)) + theirs


@pytest.mark.parametrize("stock", ["av1", "h264"])
def test_lerobot_merges_an_export_with_the_dataset_that_it_is_like(export, stock):
    export(f"runs --only corrections --like {stock}")
    ours, theirs = runs((33, 38), (47, 60), (90, 93)), numbers_in_lerobot(stock)
    merge_datasets([in_lerobot("out"), in_lerobot(stock)], "local/a", "ours_first")
    merge_datasets([in_lerobot(stock), in_lerobot("out")], "local/b", "theirs_first")
    assert numbers_in_lerobot("ours_first") == ours + theirs
    assert numbers_in_lerobot("theirs_first") == theirs + ours
    # One file now holds two encoders' video.
    export("theirs_first runs --episodes runs:2", "again")
    assert numbers_in_lerobot("again") == theirs + ours + runs((60, 66))


@pytest.mark.parametrize(("options", "encoded"), [("keyint=12", 0), ("keyint=8:open-gop=1", 17)])
def test_stretches_of_video_whose_frames_are_stored_out_of_order(
    tmp_path, export, options, encoded
):
    root = old_dataset(tmp_path / "old", (0, 40))
    path = root / VIDEO_PATH.format(video_key=FRONT, episode_chunk=0, episode_index=0)
    with av.open(path, "w") as container:
        stream = container.add_stream(
            "libx264", rate=30, options={"x264-params": f"{options}:b-adapt=0:scenecut=0"}
        )
        stream.width, stream.height = SIZE
        for number in range(40):
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture(number))))
        container.mux(stream.encode())
    expected = runs((2, 6), (14, 19), (25, 26), (33, 40))
    flags = np.isin(range(40), np.concatenate(expected))
    rows = next(root.glob("data/*/*"))
    pq.write_table(pq.read_table(rows).append_column("intervention", [flags]), rows)
    info = json.loads((root / layout.INFO_PATH).read_text())
    info["features"]["intervention"] = {"dtype": "bool", "shape": [1]}
    (root / layout.INFO_PATH).write_text(json.dumps(info))
    assert export("old --only corrections")["cameras"]["front"]["encoded_frames"] == encoded
    assert numbers_in_lerobot("out") == expected


def test_pictures_in_rows_and_larger_videos_are_encoded_and_cameras_renamed(tmp_path, export):
    won = {"next.success": lambda number: number == 214}
    record_in_lerobot(
        tmp_path / "stills", (200, 5), (210, 5), codec="image", camera="top", more=won
    )
    record(tmp_path / "large", (230, 4, "success"), cameras=("a", "b"), size=(256, 128))
    result = export(
        "stills large --only success --camera front=top --camera large:front=b --drop-camera a"
    )
    assert result["cameras"] == {"front": {"size": [*SIZE], "codec": "h264", "encoded_frames": 9}}
    assert numbers_in_lerobot("out") == runs((210, 215), (230, 234))
    assert "scaled to 128x64" in result["notes"][-2] and "next.success" in result["notes"][-1]


def test_full_files_are_followed_by_new_ones(export, monkeypatch):
    monkeypatch.setattr(layout, "VIDEO_FILE_MB", 0.002)
    monkeypatch.setattr(layout, "DATA_FILE_MB", 0.002)
    export("runs --drop 1")
    assert len([*Path("out").rglob("*.mp4")]) > 1 and 1 < len([*Path("out").glob("data/*/*")]) < 5
    assert numbers_in_lerobot("out") == runs((0, 12), (60, 66), (70, 76), (80, 86), (90, 98))


def test_units_and_the_order_of_columns_are_converted(tmp_path, export):
    def in_percent(rows):  # whole ticks lie half a tick off zero where a span is odd
        return (
            rows + DEG_PER_TICK / 2 * (np.diff(RANGES).ravel() % 2) * (np.arange(6) < 5)
        ) * PERCENT_PER_DEG

    def in_legacy(rows):
        return (rows * 4095 / 4096 * [1, -1, 1, 1, 1, 1] + [0, 90, 90, 0, 0, 0])[:, ::-1]

    old_dataset(tmp_path / "percent", (0, 40), change=in_percent)
    names = [f"main_{joint}" for joint in SO_JOINTS[::-1]]
    old_dataset(tmp_path / "legacy", (0, 40), change=in_legacy, names=(names, names))
    record(tmp_path / "ours", (0, 40))
    degrees = motion(0, 40)[0]
    result = export("legacy percent ours")
    assert [each["units"] for each in result["sources"]] == ["legacy-degrees", "percent", "degrees"]
    assert all_rows("out") == pytest.approx(np.tile(degrees, (3, 1)), abs=0.05)
    assert Dataset("out").raw_joints == tuple(f"{joint}.pos" for joint in SO_JOINTS)
    assert export("percent", "kept")["units"] == "percent"
    assert np.array_equal(all_rows("kept"), all_rows("percent"))
    export("ours --units percent", "turned")
    assert detect_units(Dataset("turned")).units == "percent"
    assert all_rows("turned") == pytest.approx(degrees * PERCENT_PER_DEG, abs=1e-3)
    export("ours legacy --units legacy-degrees", "back")
    assert all_rows("back") == pytest.approx(np.tile(all_rows("legacy"), (2, 1)), abs=0.05)

    old_dataset(tmp_path / "smooth", (0, 40), change=lambda rows: rows + np.sin(rows) / 3)
    assert "--dataset-units" in export("smooth ours", "no", expect=2)
    assert "--calibration smooth:" in export("smooth ours --dataset-units percent", "no", expect=2)
    (tmp_path / "arm.json").write_bytes(CALIBRATION.to_json())
    export("smooth ours --dataset-units percent --calibration arm.json", "stated")
    assert all_rows("stated")[:40] == pytest.approx(all_rows("smooth") / PERCENT_PER_DEG, abs=1e-3)

    motions = [tuple(map(in_percent, motion(first, 40))) for first in range(5)]
    write_dataset(tmp_path / "two", [*motions[:4], tuple(rows * 0.93 for rows in motions[4])])
    assert "Episode 4 of two was recorded with another" in export("two --units degrees", "no", 2)


def test_two_arms(tmp_path, export):
    record(tmp_path / "pair", (0, 15, None, (range(11, 15),)), sides=SIDES, cameras=("a", "b"))
    export("pair --only corrections --units percent")
    assert numbers_in_lerobot("out") == runs((11, 15))
    meta = in_lerobot("out").meta
    assert meta.robot_type == "bi_so_follower"
    assert meta.features["action"]["names"] == [f"{joint}.pos" for joint in TWO_ARMS.names]
    assert all_rows("out") == pytest.approx(all_rows("pair")[11:] * np.tile(PERCENT_PER_DEG, 2))
    assert "columns of `action` differ" in export("pair runs", "no", expect=2)


def test_a_recording_of_format_1(tmp_path, export):
    shutil.copytree(RELEASED / "sim/recordings/finished", tmp_path / "old")
    assert export("old")["episodes"] == 4
    ours, theirs = in_lerobot("out"), in_lerobot("old")
    for at in range(0, len(theirs), 7):
        item, expected = ours[at], theirs[at]
        assert all(np.array_equal(item[key], expected[key]) for key in item)


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("runs ./runs", "twice"),
        ("runs av1 --drop 1", "like --drop runs:1"),
        ("runs av1 --drop rnus:1", "names none of the sources"),
        ("runs --drop 9", "has no episode 9"),
        ("runs --drop 0-5", "No episode is left"),
        ("runs --episodes 2-4 --only success", "rig score"),
        ("runs av1 --episodes runs:0 --only corrections", "No episode is marked as a takeover"),
        ("av1 --only success", "No episode is marked"),
        ("runs --skip-approach", "--only corrections"),
        ("runs --camera top=frnot", "Did you mean `front`"),
        ("runs --camera front", "NAME=CAMERA"),
        ("runs --camera ../up=front", "NAME=CAMERA"),
        ("runs --camera a=front --camera b=front", "two names"),
        ("runs --drop-camera top", "no camera"),
        ("runs av1 --camera av1:top=front", "--camera av1:front=front"),
        ("runs --units radians", "zero pose"),
        ("runs --dataset-units percent", "give --units"),
        ("runs --calibration arm.json", "holds its own"),
        ("runs --like av1 --units percent", "av1 is in degrees"),
        ("av1 --like runs", "rig.load"),
        ("runs --like av1 --drop-camera front", "needs all of its cameras"),
    ],
)
def test_a_mistake_in_the_command_is_refused(export, command, reason):
    assert reason in export(command, expect=2)


def test_sources_that_do_not_fit_or_are_damaged_are_refused(tmp_path, export):
    record(tmp_path / "slow", (0, 3), fps=15)
    assert "slow has 15" in export("runs slow", expect=2)
    record(tmp_path / "square", (0, 3), size=(64, 64))
    assert "distort" in export("runs square", expect=2)
    record(tmp_path / "both", (0, 3), cameras=("front", "top"))
    assert "--drop-camera top" in export("runs both", expect=2)
    assert "two cameras named front" in export("both --camera front=top", expect=2)
    old_dataset(tmp_path / "holes", (0, 9), change=lambda rows: np.where(rows > 45, np.nan, rows))
    assert "no numbers" in export("holes", expect=2)

    videos = sorted(tmp_path.glob("runs/videos/*/*/*"))
    shutil.copy(videos[2], videos[1])
    assert "camera front in episode 1" in export("runs", expect=2)
    videos[0].write_bytes(videos[0].read_bytes()[:900])
    assert "camera front in episode 0" in export("runs", expect=2)
    videos[5].unlink()
    assert "--drop runs:5" in export("runs", expect=2)
    assert export("runs --episodes 2-4")["episodes"] == 3


def test_an_export_replaces_nothing_and_appears_whole_or_not_at_all(tmp_path, export, monkeypatch):
    assert "exists already" in export("runs", "av1", expect=2)
    assert "inside the dataset" in export("runs", "runs/plain", expect=2)
    (tmp_path / "out").mkdir()

    def fill_the_disk(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patched:
        patched.setattr(writing, "tasks_table", fill_the_disk)
        assert "Free some space" in export("runs", expect=2)
    assert export("runs")["episodes"] == 6


def test_a_killed_export_leaves_no_dataset_and_the_next_one_clears_up(tmp_path, export, rig):
    record(tmp_path / "long", *[(0, 30)] * 12)
    work = tmp_path / ".out.rig-export"
    with subprocess.Popen([*RIG, "export", "long", "--like=av1", "--out=out"]) as process:
        wait_until(lambda: any(work.glob("dataset/data/*/*")))
        process.kill()
    assert not (tmp_path / "out").exists()
    with filelock.FileLock(work / "lock"):
        assert "Another rig" in rig("export", "runs", "--out", "out", expect=2).err
    rig("export", "runs", "--episodes", 2, "--out", "out")
    assert numbers_in_lerobot("out") == runs((60, 66)) and not work.exists()


@pytest.mark.shared_data
@pytest.mark.parametrize("name", ["v2.0-radians-video", "v2.1-legacy-degrees-video"])
def test_other_peoples_old_datasets_are_copied_into_one_that_lerobot_opens(export, name):
    result = export(f"{DATASETS / name} --episodes 1-2")
    assert {camera["encoded_frames"] for camera in result["cameras"].values()} == {0}
    source, ours = Dataset(DATASETS / name), in_lerobot("out")
    first, episode = source.episodes[1].length, source.episodes[2]
    frames = [0, 1, 77, episode.length - 1]
    for camera, key in source.camera_keys.items():
        for frame, expected in zip(frames, source.pictures(episode, camera, frames), strict=True):
            item = ours[first + frame]
            assert np.array_equal(np.round(item[key].permute(1, 2, 0) * 255), expected)
            assert item["action"].numpy() == pytest.approx(source.motion(episode).action[frame])


@pytest.mark.shared_data
def test_other_peoples_datasets_in_all_units_become_one_in_degrees(export):
    sources = [Dataset(DATASETS / name) for name in IN_KNOWN_DEGREES]
    cameras = {f"--drop-camera={camera}" for source in sources for camera in source.cameras}
    result = export(" ".join([*(source.name for source in sources), *cameras]))
    assert len(in_lerobot("out")) == result["frames"] == sum(s.info.total_frames for s in sources)
    ours, number = Dataset("out"), sum(len(source.episodes) for source in sources[:3])
    ticks = np.diff(ours.motion(ours.episodes[number]).state[:, :5], axis=0) / DEG_PER_TICK
    assert ticks == pytest.approx(np.round(ticks), abs=0.01)


def test_only_never_takes_the_rollouts_of_an_unfiltered_export_for_demonstrations(export):
    export("runs h264", "all")
    assert export("runs all --only success")["sources"][1]["episodes"] == 2
