"""The page of `rig web` on which the points for `rig world match` are clicked."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec

from rig.errors import Refused
from rig.files import refuse_unknown
from rig.joints import Side
from rig.matching.footage import Moment
from rig.matching.offers import SPOTS, Offers
from rig.matching.points import (
    ARM,
    KINDS,
    Click,
    Fingertip,
    Jaw,
    Kind,
    Points,
    Spot,
    Swatch,
    check_points,
    points_path,
    read_points,
    save_point,
)
from rig.pictures import encode_picture
from rig.recordings.reader import Dataset


class Place(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where on the page a person is. It is the page's query."""

    camera: str = ""
    step: Kind = "fingertips"
    at: Annotated[int, msgspec.Meta(ge=0)] = 0  # among the offered frames
    arm: Side = "left"
    jaw: Jaw = "fixed"
    spot: Annotated[int, msgspec.Meta(ge=1, le=SPOTS)] = 1
    of: Annotated[str, msgspec.Meta(max_length=64)] = ""

    def query(self, **changes: object) -> dict[str, Any]:
        return dict(msgspec.to_builtins(msgspec.structs.replace(self, **changes)))


class _Posted(Place, frozen=True, kw_only=True):
    episode: Annotated[int, msgspec.Meta(ge=0)]
    frame: Annotated[int, msgspec.Meta(ge=0)]
    x: float = 0.0
    y: float = 0.0
    action: Literal["save", "remove"] = "save"


@dataclass(frozen=True, slots=True)
class PointsView:
    place: Place
    path: Path  # of the points' file
    command: str  # that uses them
    sizes: dict[str, tuple[int, int]]  # by camera
    has_two_arms: bool
    moments: list[Moment]  # that are offered
    clicks: list[Click]  # of this camera and step; on the step of spots, of this spot
    counts: dict[Kind, int]  # of this camera
    example: Click | None  # an earlier click on the same spot
    labels: list[str]  # what colours have been clicked for
    spots: range = range(1, SPOTS + 1)

    @property
    def moment(self) -> Moment | None:
        """The frame that is shown, or None after the last."""
        return next(iter(self.moments[self.place.at :]), None)

    def clicks_in(self, moment: Moment) -> list[Click]:
        return [each for each in self.clicks if (each.episode, each.frame) == moment]

    @staticmethod
    def choices_of(click: Click) -> dict[str, str]:
        """What the page must be set to for a click to replace this one."""
        return {key: value for key in ("jaw", "arm", "of") if (value := getattr(click, key, None))}


def points_view(root: Path, query: Mapping[str, str]) -> PointsView:
    dataset, path = Dataset(root), points_path(root)
    place = _read(query, Place, dataset)
    points = read_points(path, dataset) if path.exists() else Points()
    offers = _offers(root, len(dataset.episodes), place.camera, place.arm)
    own = {
        kind: [each for each in points.of_kind(kind) if each.camera == place.camera]
        for kind in KINDS
    }
    clicks, example = own[place.step], None
    if place.step == "spots":
        moments = offers.for_spot(place.spot)
        same = [c for c in points.spots if (c.episode, c.name) == (moments[0][0], str(place.spot))]
        clicks, example = [each for each in clicks if each in same], next(iter(same), None)
    else:
        moments = offers.for_fingertips if place.step == "fingertips" else offers.for_colours()
    # A point that was typed, or clicked before the recording grew, can be corrected here too.
    moments = list(dict.fromkeys([*moments, *((each.episode, each.frame) for each in clicks)]))
    return PointsView(
        place,
        path,
        shlex.join(["rig", "world", "match", str(root), "--world", "NAME"]),
        {name: dataset.cameras[name] for name in _cameras(dataset)},
        len(offers.arms) > 1,
        moments,
        clicks,
        {kind: len(each) for kind, each in own.items()},
        example,
        sorted({ARM} | {each.of for each in points.colours}),
    )


def take_click(root: Path, posted: Mapping[str, str]) -> Place:
    """Save or remove a point, and return where the page goes on."""
    dataset = Dataset(root)
    form = _read(posted, _Posted, dataset)
    where = form.camera, form.episode, form.frame, round(form.x, 1), round(form.y, 1)
    has_two_arms = len(_offers(root, len(dataset.episodes), form.camera, form.arm).arms) > 1
    clicks: dict[Kind, Any] = {
        "fingertips": Fingertip(*where, form.jaw, form.arm if has_two_arms else None),
        "spots": Spot(*where, str(form.spot)),
        "colours": Swatch(*where, form.of.strip()),
    }
    if form.step == "colours" and not form.of.strip():
        raise Refused("The point has no name.", "Say whose colour it is, and click again.")
    click, keep = clicks[form.step], form.action == "save"
    check_points(Points(**{form.step: (click,)}), dataset, "The page")  # type: ignore[arg-type]
    save_point(points_path(root), form.step, click, keep)
    moves_on = keep and form.step != "colours"  # one frame may show several colours
    return msgspec.convert(form.query(at=form.at + moves_on), Place)


def frame_picture(root: Path, query: Mapping[str, str]) -> bytes:
    """One frame as a PNG."""
    dataset = Dataset(root)
    form = _read(query, _Posted, dataset)
    (picture,) = dataset.pictures(dataset.select([form.episode])[0], form.camera, [form.frame])
    return encode_picture(picture, ".png")


def _cameras(dataset: Dataset) -> list[str]:
    return [name for name in dataset.cameras if name not in dataset.depth_cameras]


def _read[T: Place](fields: Mapping[str, str], kind: type[T], dataset: Dataset) -> T:
    if not (cameras := _cameras(dataset)):
        raise Refused(f"{dataset.name} has no camera, so there is nothing to click.")
    first = min(cameras, key=lambda name: "wrist" in name)
    try:
        place = msgspec.convert({"camera": first, **fields}, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refused(f"The page's address is wrong: {error}.") from None
    refuse_unknown([place.camera], cameras, "The page's address", "camera of the recording")
    return place


@lru_cache(maxsize=16)
def _offers(root: Path, episodes: int, camera: str, arm: str) -> Offers:
    return Offers(Dataset(root), camera, arm)
