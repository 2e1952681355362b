import io
import time
from contextlib import closing
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from rig import image_match
from rig.bench import camera_check, devices
from rig.bench.config import load_bench_config
from rig.bench.connect import open_bench
from rig.bench.settings import CameraEntry
from rig.bench.view_watch import Sight, ViewWatch
from rig.clock import RealClock
from rig.console.choices import RESUME, START, SUCCESS
from rig.errors import Fault, Refused
from rig.frames import StampedImage
from rig.hardware import feeds
from rig.prompts import Questions
from rig.recordings.reader import Dataset
from rig.setup.camera_names import choose_cameras
from tests.support.benches import BLUE, RED, Terminal, wait_until, write_bench
from tests.support.data import DATASETS, coloured, scenery, write_video
from tests.support.streams import camera_on_loopback


class Webcam:
    """Stands in for OpenCV's device: it takes any setting, and delivers what it likes."""

    size, period_s, slow_frames = (640, 480), 0.001, 0
    plugged, raises, colour = True, False, RED

    def __init__(self):
        self.asked, self._dead = {}, False

    def open(self, source, back_end):
        self._dead = source == 9 or not self.plugged
        type(self).opened = self, back_end
        return not self._dead

    def get(self, key):
        return {cv2.CAP_PROP_FRAME_WIDTH: 640, cv2.CAP_PROP_FRAME_HEIGHT: 480}.get(key, 0)

    def set(self, key, value):
        self.asked[key] = value

    def read(self):
        self._dead |= not self.plugged  # a handle stays dead after its camera has come back
        self.slow_frames -= 1
        time.sleep(0.07 if self.slow_frames >= 0 else self.period_s)
        if self.raises:
            type(self).raises = False
            raise cv2.error("an empty buffer")
        return not self._dead, np.full((*self.size[::-1], 3), self.colour[::-1], np.uint8)

    def release(self):
        pass


@pytest.fixture
def webcam(monkeypatch, stack, tmp_path):
    def connect(index=0, **traits):
        monkeypatch.setattr(cv2, "VideoCapture", type("Webcam", (Webcam,), traits))
        camera = devices.start_camera("top", CameraEntry(index), tmp_path, 30, RealClock(), stack)
        return camera, devices.check_delivery(camera, 30)

    return connect


def test_a_device_is_asked_for_mjpg_and_gives_rgb(webcam):
    camera, remark = webcam()
    assert tuple(camera.latest().pixels[0, 0]) == RED and remark is None
    device, back_end = cv2.VideoCapture.opened
    assert device.asked[cv2.CAP_PROP_FOURCC] == cv2.VideoWriter.fourcc(*"MJPG")
    assert back_end == cv2.CAP_V4L2


def test_on_windows_only_what_differs_is_set(webcam, monkeypatch):
    monkeypatch.setattr(feeds, "sys", SimpleNamespace(platform="win32"))
    webcam()
    assert cv2.VideoCapture.opened[0].asked == {cv2.CAP_PROP_FPS: 30}


def test_on_macos_a_camera_that_does_not_open_may_lack_permission(webcam, monkeypatch):
    monkeypatch.setattr(feeds, "sys", SimpleNamespace(platform="darwin"))
    with pytest.raises(Refused, match="permission"):
        webcam(index=9)


@pytest.mark.parametrize(
    ("traits", "words"),
    [
        ({"size": (1920, 1080)}, "asked for 640x480 and got 1920x1080"),
        ({"period_s": 0.09}, "asked for 30 frames a second and gives 1"),
        ({"index": 9}, "no camera opens at index 9"),
    ],
)
def test_what_a_device_really_delivers_is_checked(webcam, traits, words):
    with pytest.raises(Refused, match=f"Camera top.*{words}"):
        webcam(**traits)


def test_a_camera_may_warm_up_and_one_at_25_fps_runs_with_a_warning(webcam):
    assert webcam(slow_frames=15)[1] is None
    assert "asked for 30 frames a second and gives 2" in webcam(period_s=0.04)[1].finding


def test_a_device_outlives_an_exception_and_is_opened_again_after_a_replug(webcam):
    camera, _ = webcam()
    cv2.VideoCapture.raises = True
    wait_until(lambda: not cv2.VideoCapture.raises)
    since_s = RealClock().now_s()
    wait_until(lambda: camera.latest().taken_s > since_s)
    assert camera.latest().reopenings == 0
    cv2.VideoCapture.plugged = False
    time.sleep(0.2)
    cv2.VideoCapture.plugged, cv2.VideoCapture.colour = True, BLUE
    wait_until(lambda: tuple(camera.latest().pixels[0, 0]) == BLUE)
    assert camera.latest().reopenings and camera.latest().taken_s > since_s + 1


def test_init_takes_a_camera_with_no_640x480_and_lists_one_that_does_not_open(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setattr(cv2, "VideoCapture", type("Webcam", (Webcam,), {"size": (1280, 720)}))
    monkeypatch.setattr("sys.stdin", io.StringIO("top\n"))
    assert choose_cameras([0, 9], tmp_path, Questions(False)) == {"top": CameraEntry(0, 1280, 720)}
    said = capsys.readouterr().err
    assert "gives 1280x720" in said and "no camera opens at index 9" in said


def test_a_stream_that_slips_and_drops_is_recorded_reported_and_opened_again(
    tmp_path, stack, terminal
):
    stream = stack.enter_context(camera_on_loopback(scenery(0, (640, 480))))
    write_bench(tmp_path, "virtual", {"front": stream.url})
    screen = terminal("run", "--policy", "hold", "--episodes", 3, "--seconds", 0.3, "--out", "out")
    screen.choose(SUCCESS)
    stream.picture = shifted(stream.picture, 36, 0)
    screen.offered(START)
    time.sleep(0.3)
    screen.press("\n")
    screen.expect("Camera front has moved by 36 pixels")
    screen.choose(SUCCESS)
    stream.online = False
    screen.offered(START)
    time.sleep(1.1)
    screen.press("\n")
    screen.offered(RESUME)
    sent, stream.online = stream.sent, True
    wait_until(lambda: stream.sent > sent + 20)
    screen.press("r")
    screen.choose(SUCCESS)
    assert screen.wait() == 0
    dataset = Dataset(tmp_path / "out")
    moved = [dataset.notes(episode).cameras_moved_px for episode in dataset.episodes]
    assert moved == [{}, {"front": 36}, {"front": 36}]


def test_a_stream_that_is_not_there_is_refused_without_its_password(tmp_path, rig):
    with camera_on_loopback(scenery(0)) as stream:
        gone = stream.url.replace("://", "://me:hunter2@")
    for source in (gone, gone.replace("http", "rtsp")):
        write_bench(tmp_path, "virtual", {"front": source})
        said = rig("run", "--policy", "hold", expect=2).err
        assert "Camera front: its stream cannot be played" in said and "hunter2" not in said
    write_bench(tmp_path, "virtual", {"front": "rstp://camera"})
    assert "Did you mean `rtsp`" in rig("run", "--policy", "hold", expect=2).err


def shots(reopenings=0, **pictures):
    return {name: StampedImage(pixels, 0, 0, reopenings) for name, pixels in pictures.items()}


@pytest.fixture
def views(tmp_path):
    opening = Sight(np.zeros(5), {"front": scenery(0, (640, 480)), "wrist": scenery(1, (640, 480))})
    return ViewWatch(opening, {"front": 0, "wrist": 0}, {}, tmp_path), *opening.pictures.values()


def test_a_fixed_camera_is_watched_in_any_pose_and_one_on_the_arm_is_not_blamed_for_it(views):
    watch, front, wrist = views
    assert not watch.check(np.full(5, 0.6), shots(front=front, wrist=shifted(wrist, 18, 0)))
    assert not watch.check(np.full(5, 30), shots(front=front, wrist=scenery(2, (640, 480))))
    slipped = shots(front=shifted(front, 36, 0), wrist=scenery(3, (640, 480)))
    (remark,) = watch.check(np.full(5, -20), slipped)
    assert "front has moved by 36 pixels" in remark.finding and watch.moved_px == {"front": 36}
    assert not watch.check(np.full(5, -20), slipped) and watch.moved_px == {"front": 36}
    assert not watch.check(np.zeros(5), shots(front=front, wrist=wrist)) and not watch.moved_px


def test_after_a_replug_swapped_cameras_stay_a_fault_and_a_strange_view_is_asked_about(views):
    watch, front, wrist = views
    for _ in range(2):
        with pytest.raises(Fault, match="wrist shows the view of front"):
            watch.check(np.zeros(5), shots(1, front=wrist, wrist=front))
    assert not watch.check(np.zeros(5), shots(2, front=relit(front), wrist=wrist))
    strange = shots(3, front=scenery(4, (640, 480)), wrist=wrist)
    with pytest.raises(Fault, match="Camera front shows another view"):
        watch.check(np.zeros(5), strange)
    assert not watch.check(np.zeros(5), strange)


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
    shifted = {"position_mm": [550, -250, 400], "looks_at_mm": [210.8, 4.4, 135]}
    bench.environment.use(bench.config.world.changed({"cameras.front": shifted}))
    bench.environment.reset(3, bench.rest)
    comparison = camera_check.compare(bench)
    assert (
        list(comparison.moved_px) == ["front"] and "has moved by" in comparison.remarks[0].finding
    )
    assert (tmp_path / "views/front.overlay.png").is_file()


def test_swapped_cameras_are_refused_and_can_be_rebound(tmp_path, rig, stack):
    videos = []
    for seed in range(2):
        pictures = [scenery(seed) | dot for dot in coloured((0, 0, 0))]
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
