"""Gives a new bench's cameras their names, from flags or by showing each one's picture."""

import re
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

import cv2
from rich.console import Console
from rich.text import Text

from rig.bench import camera_check, devices
from rig.bench.settings import CameraEntry
from rig.clock import RealClock
from rig.errors import Refused
from rig.frames import Image
from rig.hardware.feeds import DEFAULT_SIZE, DeviceFeed
from rig.pictures import write_picture
from rig.prompts import Questions, tell
from rig.setup import discovery

THUMBNAIL_CELLS = 64


def name_cameras(
    given: Sequence[str] | None, folder: Path, questions: Questions
) -> dict[str, CameraEntry]:
    """The cameras that are `given` as NAME=SOURCE, or else those that the user picks."""
    cameras: dict[str, CameraEntry] = {}
    for pair in given or ():
        name, equals, typed = pair.partition("=")
        if not equals or name in cameras:
            raise Refused(
                f"--camera {pair} is not understood.", "Write NAME=SOURCE, and each name once."
            )
        source: str | int = (
            int(typed)
            if typed.isdecimal()
            else discovery.stable_path(discovery.absolute(typed), ["v4l/by-path"])
        )
        cameras[name], _ = _try_camera(name, source, folder)
    if given is None and not questions.yes:
        cameras = choose_cameras(discovery.camera_sources(), folder, questions)
    return cameras


def choose_cameras(
    sources: Sequence[str | int], folder: Path, questions: Questions
) -> dict[str, CameraEntry]:
    """Show each source's picture and ask for its name. Those that give none are listed."""
    cameras: dict[str, CameraEntry] = {}
    skipped = []
    for source in sources:
        try:
            entry, picture = _try_camera(str(source), source, folder)
        except Refused as error:
            skipped.append(f"\n  {error}")
            continue
        write_picture(preview := folder / camera_check.FOLDER / "preview.jpg", picture)
        Console(stderr=True).print(_thumbnail(picture))
        size = (
            f" It has no 640x480 mode, and gives {entry.width}x{entry.height}."
            if entry.width
            else ""
        )
        tell(f"This is {source}, in full at {preview}.{size}")
        question = "Its name, as the policy knows it (wrist, front, …), or Enter to skip it:"
        while name := questions.ask(question, "--camera NAME=SOURCE"):
            if re.fullmatch(r"\w[\w-]*", name) and name not in cameras:
                cameras[name] = entry
                break
            tell("A name has only letters, digits, _ and -, and is used once.")
        preview.unlink()
    if skipped:
        tell(f"These gave no picture, as a webcam's second device never does:{''.join(skipped)}")
    return cameras


def _try_camera(name: str, source: str | int, folder: Path) -> tuple[CameraEntry, Image]:
    """A picture from a camera, and its entry, which has a size if the usual one is not on offer."""
    entry = CameraEntry(source)
    with ExitStack() as stack:
        camera = devices.start_camera(name, entry, folder, 30, RealClock(), stack, any_size=True)
        camera.wait_ready()
        picture = camera.latest().pixels
    if isinstance(camera.feed, DeviceFeed) and (size := picture.shape[1::-1]) != DEFAULT_SIZE:
        entry = CameraEntry(source, size[0], size[1])
    return entry, picture


def _thumbnail(picture: Image) -> Text:
    """A picture in coloured characters, two pixels to a cell, so that it shows over SSH too."""
    rows = THUMBNAIL_CELLS * picture.shape[0] // picture.shape[1] // 2
    small = cv2.resize(picture, (THUMBNAIL_CELLS, 2 * rows), interpolation=cv2.INTER_AREA)
    text = Text()
    for upper, lower in zip(small[::2], small[1::2], strict=True):
        for top, bottom in zip(upper, lower, strict=True):
            text.append("▀", f"#{top.tobytes().hex()} on #{bottom.tobytes().hex()}")
        text.append("\n")
    return text
