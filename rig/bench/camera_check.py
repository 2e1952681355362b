"""The bench's reference views: what each camera shows while the arm is at rest."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from rig import image_match
from rig.bench.connect import Bench
from rig.bench.view_watch import Sight, ViewWatch, find_swaps
from rig.errors import Refused, Remark
from rig.frames import Image
from rig.pictures import write_picture

FOLDER = "views"
AT_REST_DEG = 8


@dataclass(frozen=True, slots=True)
class CameraCheck:
    swaps: dict[str, str]  # a view, and the camera that shows it now
    moved_px: dict[str, float]
    remarks: list[Remark]


def retake(bench: Bench) -> list[Path]:
    if not _at_rest(bench):
        raise Refused("Views are taken at rest.", "Run `rig park`, or fold the arm by hand.")
    pictures = {_path(bench, name): picture for name, picture in bench.observe("").images.items()}
    for path, picture in pictures.items():
        write_picture(path, picture)
    return list(pictures)


def compare(bench: Bench) -> CameraCheck:
    pictures = bench.observe("").images
    references = {name: _read(path) for name in pictures if (path := _path(bench, name)).is_file()}
    swaps = find_swaps(references, pictures, _turns(bench))
    if swaps or not references:
        return CameraCheck(swaps, {}, [])
    if not _at_rest(bench):
        finding = "The arm is not at rest, so a moved camera would go unnoticed."
        return CameraCheck({}, {}, [Remark(finding, "Run `rig park`, or fold the arm by hand.")])
    moved_px, remarks = {}, []
    for name, reference in references.items():
        found = image_match.compare(reference, pictures[name])
        if found.score < image_match.SAME_VIEW:
            change = "no longer shows its reference view"
        elif found.moved_px:
            moved_px[name] = round(found.moved_px)
            change = f"has moved by {found.moved_px:.0f} pixels"
        else:
            continue
        path = _path(bench, f"{name}.overlay")
        write_picture(path, image_match.overlay(reference, pictures[name]))
        remedy = (
            f"Put it back until the colours in {path} merge (`rig doctor` draws that again), or "
            "accept it with `rig views`."
        )
        remarks.append(Remark(f"Camera {name} {change}.", remedy))
    return CameraCheck({}, {name: float(px) for name, px in moved_px.items()}, remarks)


def watch_views(bench: Bench, check: CameraCheck) -> ViewWatch:
    """A watch that starts from what the cameras show now, and from what `compare` found."""
    loop = bench.loop
    opening = Sight(loop.state[loop.limits.layout.is_angle], bench.observe("").images)
    return ViewWatch(opening, _turns(bench), check.moved_px, bench.config.folder / FOLDER)


def _turns(bench: Bench) -> dict[str, int]:
    return {name: entry.rotation // 90 for name, entry in bench.config.settings.cameras.items()}


def _path(bench: Bench, name: str) -> Path:
    return bench.config.folder / FOLDER / f"{name}.png"


def _read(path: Path) -> Image:
    data = np.fromfile(path, np.uint8)
    if not data.size or (picture := cv2.imdecode(data, cv2.IMREAD_COLOR_RGB)) is None:
        raise Refused(f"{path} is not a picture.", "`rig views` takes the reference views again.")
    return np.asarray(picture, np.uint8)


def _at_rest(bench: Bench) -> bool:
    if bench.rest is None:
        return True
    return not (np.abs(bench.loop.state - bench.rest) > AT_REST_DEG)[
        bench.loop.limits.layout.is_angle
    ].any()
