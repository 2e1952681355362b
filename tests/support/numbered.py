"""Datasets in which each frame shows its own number, and holds it as its last action."""

from contextlib import closing
from dataclasses import replace
from functools import cache

import msgspec
import numpy as np
from lerobot.configs.video import RGBEncoderConfig
from lerobot.datasets import LeRobotDataset

from rig.control.source import Hold
from rig.frames import Event, StampedImage
from rig.joints import SO_JOINTS
from rig.recordings.notes import Summary, Verdict
from rig.recordings.recorder import Recorder
from tests.support.datasets import wander
from tests.support.stepped import Stepped

SIZE, BITS = (128, 64), 8
MEETING = ("approach", "approach")
NAMES = [f"{joint}.pos" for joint in SO_JOINTS]


def picture(number, size=SIZE):
    """Its number in stripes and in their negative, over a colour that changes with it."""
    width, height = size
    pixels = np.full((height, width, 3), (number % 256, 90, 200), np.uint8)
    stripes = 20 + 210 * (number >> np.arange(BITS) & 1)
    pixels[: height // 4] = np.repeat(stripes, width // BITS)[:, None]
    pixels[height // 4 : height // 2] = 250 - pixels[0]
    return pixels


def number_in(image):
    """Read a picture as LeRobot returns it: channels first, from 0 to 1."""
    _, height, width = image.shape
    stripes = image[1, height // 8, width // BITS // 2 :: width // BITS]
    return sum(int(level > 0.5) << bit for bit, level in enumerate(stripes))


def motion(first, length, joints=6):
    state, action = wander(first, length, joints)
    action[:, -1] = first + np.arange(length)
    return state, action


@cache
def _bench(sides):
    bench = Stepped(sides=sides)
    return bench.bench, bench.ticks(Hold(), 1, look=True)[0]


def record(
    root, *episodes, sides=("",), cameras=("front",), size=SIZE, fps=30, first_events=MEETING
):
    """Each episode is `first`, `length`, and maybe `outcome`, `takeovers` and fields of its notes.

    The first frames of a takeover have the `first_events`, one each.
    """
    bench, frame = _bench(sides)
    spec = replace(bench.recording_spec(), cameras=dict.fromkeys(cameras, size), fps=fps)

    def add(first, length, outcome=None, takeovers=(), **notes):
        for at, (state, action) in enumerate(
            zip(*motion(first, length, len(spec.joints)), strict=True)
        ):
            taken = [span for span in takeovers if at in span]
            shown = replace(
                frame,
                time_s=at / fps,
                goal=action,
                reading=replace(frame.reading, state=state),
                images=dict.fromkeys(cameras, StampedImage(picture(first + at, size), 0, 0)),
                events=tuple(
                    Event(kind) for span in taken for kind in first_events[at - span[0] :][:1]
                ),
            )
            recorder.add(shown, intervention=bool(taken))
        notes |= {"summary": Summary(length, assisted=bool(takeovers))}
        notes |= {"verdicts": (Verdict(outcome),) if outcome else ()}
        recorder.finish(msgspec.structs.replace(bench.notes("lift", "test"), **notes))

    with closing(Recorder(root, spec, patient=True)) as recorder:
        for episode in episodes:
            add(*episode[:4], **(episode[4] if episode[4:] else {}))
    return root


def record_in_lerobot(root, *episodes, codec=None, camera="front", more=None, convert=None):
    """Each episode is its first number and its length. `codec` may also be "image".

    `more` maps other columns to a function of the frame's number.
    """
    key, vector = (
        f"observation.images.{camera}",
        {"dtype": "float32", "shape": (6,), "names": NAMES},
    )
    features = {"action": vector, "observation.state": vector}
    features[key] = {
        "dtype": "image" if codec == "image" else "video",
        "shape": (*SIZE[::-1], 3),
        "names": ["height", "width", "channels"],
    }
    features |= {name: {"dtype": "bool", "shape": (1,), "names": None} for name in more or {}}
    dataset = LeRobotDataset.create(
        "local/stock",
        30,
        features,
        root=root,
        robot_type="so101_follower",
        video_backend="pyav",
        rgb_encoder=RGBEncoderConfig(vcodec=codec) if codec == "h264" else None,
    )
    for first, length in episodes:
        for at, vectors in enumerate(zip(*motion(first, length), strict=True)):
            state, action = (np.float32(convert(each) if convert else each) for each in vectors)
            row = {"action": action, "observation.state": state, key: picture(first + at)}
            row |= {name: np.array([flag(first + at)]) for name, flag in (more or {}).items()}
            dataset.add_frame(row | {"task": "place"})
        dataset.save_episode()
    dataset.finalize()
    return root


def in_lerobot(root):
    return LeRobotDataset("local/test", root=root, video_backend="pyav")


def numbers_in_lerobot(root):
    """Each episode's numbers, once LeRobot has shown every row with the picture that it had."""
    dataset = in_lerobot(root)
    episodes = [[] for _ in range(dataset.num_episodes)]
    for at in range(len(dataset)):
        item = dataset[at]
        own, number = episodes[item["episode_index"]], round(float(item["action"][-1]))
        assert (item["index"], item["frame_index"]) == (at, len(own))
        assert {number_in(item[key]) for key in dataset.meta.camera_keys} == {number}
        own.append(number)
    return episodes


def runs(*bounds):
    return [list(range(start, stop)) for start, stop in bounds]
