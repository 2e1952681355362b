from contextlib import closing

import cv2
import numpy as np
import pytest

from rig import image_match
from rig.bench import camera_check, devices
from rig.bench.config import load_bench_config
from rig.bench.connect import open_bench
from rig.clock import RealClock
from rig.console.choices import SUCCESS
from rig.errors import Refused
from rig.hardware.camera import CaptureThread
from rig.hardware.feeds import DeviceFeed
from rig.recordings.reader import Dataset
from tests.support.benches import RED, Terminal, write_bench
from tests.support.data import DATASETS, coloured, write_video


class Webcam:
    """Stands in for OpenCV's device: it takes any setting, and delivers what it likes."""

    size, period_s, asked = (640, 480), 0.0, {}

    def open(self, source):
        return source != 9

    def set(self, key, value):
        self.asked[key] = value

    def read(self):
        RealClock().sleep_until(RealClock().now_s() + self.period_s)
        return True, np.full((*self.size[::-1], 3), RED[::-1], np.uint8)

    def release(self):
        pass


@pytest.fixture
def webcam(monkeypatch, stack):
    def connect(index=0, **traits):
        monkeypatch.setattr(cv2, "VideoCapture", type("Webcam", (Webcam,), traits))
        feed = DeviceFeed(index, (640, 480), 30)
        camera = stack.enter_context(closing(CaptureThread("top", feed, RealClock())))
        devices.check_delivery(camera, 30)
        return camera

    return connect


def test_a_device_is_asked_for_mjpg_and_gives_rgb(webcam):
    assert tuple(webcam(period_s=0.001).latest().pixels[0, 0]) == RED
    assert Webcam.asked[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")


@pytest.mark.parametrize(
    ("traits", "words"),
    [
        ({"size": (1920, 1080)}, "asked for 640x480 and got 1920x1080"),
        ({"period_s": 0.04}, "asked for 30 frames a second and gives"),
        ({"index": 9}, "no camera opens at index 9"),
    ],
)
def test_what_a_device_really_delivers_is_checked(webcam, traits, words):
    with pytest.raises(Refused, match=f"Camera top.*{words}"):
        webcam(**traits)


def shifted(picture, right, down):
    move = np.float32([[1, 0, right], [0, 1, down]])
    return cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def relit(picture):
    gradient = np.linspace(0.45, 0.8, picture.shape[1])[None, :, None]
    return (picture * gradient * [1.0, 0.9, 0.75]).astype(np.uint8)


def assert_tells_views_apart(references, later):
    """`later` shows the same views, with other things in them."""
    dim = {name: relit(picture) for name, picture in later.items()}
    assert image_match.swaps(references, dim) == {}
    first, second = references
    swapped = {first: dim[second], second: dim[first]}
    assert image_match.swaps(references, swapped) == {first: second, second: first}
    for name, reference in references.items():
        found = image_match.compare(reference, dim[name])
        assert found.moved_px == 0 and found.score > image_match.SAME_VIEW
        assert image_match.compare(
            reference, shifted(dim[name], 35, -12)
        ).moved_px == pytest.approx(37, abs=3)


def real_views(name, episode, frame=0):
    dataset = Dataset(DATASETS / name)
    entry = dataset.episodes[episode]
    return {camera: next(dataset.pictures(entry, camera, [frame])) for camera in dataset.cameras}


@pytest.mark.shared_data
def test_views_on_real_footage():
    assert_tells_views_apart(*(real_views("v2.0-radians-video", episode) for episode in (1, 2)))
    name = "v2.1-legacy-degrees-video"
    dataset = Dataset(DATASETS / name)
    state = dataset.motion(dataset.episodes[2]).state
    still = int(np.abs(state[15:] - state[:-15]).max(axis=1).argmin())  # a camera rides on the arm
    assert_tells_views_apart(real_views(name, 2, still), real_views(name, 2, still + 15))
    # These episodes start in different poses, so the camera on the arm sees something else.
    references, later = real_views(name, 1), real_views(name, 2)
    assert image_match.swaps(references, later) == {}
    assert image_match.compare(references["phone"], later["phone"]).moved_px == 0
    swapped = {"phone": later["laptop"], "laptop": later["phone"]}
    assert image_match.swaps(references, swapped) == {"phone": "laptop", "laptop": "phone"}


def test_views_on_the_simulated_bench(tmp_path, stack):
    bench = open_bench(load_bench_config(tmp_path), stack, lockstep=True)
    camera_check.retake(bench)
    references = bench.observe("").images
    bench.environment.reset(3, bench.rest)
    assert_tells_views_apart(references, bench.observe("").images)
    assert camera_check.compare(bench).remarks == []
    bench.environment.cube_task.world.model.camera("front").pos[1] += 0.02
    bench.environment.reset(3, bench.rest)
    comparison = camera_check.compare(bench)
    assert (
        list(comparison.moved_px) == ["front"] and "has moved by" in comparison.remarks[0].finding
    )
    assert (tmp_path / "views/front.overlay.png").is_file()


def test_swapped_cameras_are_refused_and_can_be_rebound(tmp_path, rig, stack):
    videos = []
    for seed in range(2):
        scene = np.random.default_rng(seed).integers(0, 255, (12, 16, 3), np.uint8)
        pictures = [cv2.resize(scene, (64, 48)) | dot for dot in coloured((0, 0, 0))]
        videos.append(write_video(tmp_path / f"{seed}.mp4", pictures))
    write_bench(tmp_path, "virtual", {"wrist": videos[0], "front": videos[1]})
    rig("views")
    write_bench(tmp_path, "virtual", {"wrist": videos[1], "front": videos[0]})
    run = ("run", "--policy", "hold", "--seconds", 0.2)
    assert "front shows the view of wrist" in rig(*run, "--yes", expect=2).err
    screen = stack.enter_context(closing(Terminal(tmp_path, *run)))
    screen.press("y\n", after="Rebind them")
    screen.choose(SUCCESS)
    assert screen.wait() == 0
    assert load_bench_config(tmp_path).settings.cameras["wrist"].source == str(videos[0])
    assert "# mine" in (tmp_path / "bench.toml").read_text()
