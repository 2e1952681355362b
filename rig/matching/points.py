"""The file of points that were clicked in a recording's pictures, or typed."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal

import tomlkit
from msgspec import Meta, to_builtins

from rig.errors import Refused
from rig.files import Config, parse, read_toml, read_typed, refuse_unknown, write_atomically
from rig.joints import Side
from rig.recordings.reader import Dataset
from rig.units import Radians

MAX_POINTS = 500  # of each kind
ARM = "arm"  # what a colour's point is `of`, when it is on no object
HEADER = "Points for `rig world match`. x and y are pixels from the picture's top left corner."

type Kind = Literal["fingertips", "spots", "colours"]
KINDS: tuple[Kind, ...] = Kind.__value__.__args__
type Jaw = Literal["fixed", "moving"]
type _Index = Annotated[int, Meta(ge=0)]
type _Label = Annotated[str, Meta(min_length=1, max_length=64)]


class Click(Config, frozen=True, omit_defaults=True):
    """A point in one picture. The middle of the top left pixel is at 0.5, 0.5."""

    camera: str
    episode: _Index
    frame: _Index
    x: float
    y: float

    @property
    def subject(self) -> str:
        """What was clicked. A picture holds one point for each subject."""
        raise NotImplementedError

    @property
    def label(self) -> str:
        """The subject, as a sentence names it."""
        return self.subject

    @property
    def place(self) -> tuple[str, int, int, str]:
        return self.camera, self.episode, self.frame, self.subject

    @property
    def when(self) -> str:
        return f"episode {self.episode}, frame {self.frame}"

    def __str__(self) -> str:
        return f"camera {self.camera}, {self.when}"


class Fingertip(Click, frozen=True):
    """The very end of a jaw, on its gripping side."""

    jaw: Jaw = "fixed"
    arm: Side | None = None  # of two

    @property
    def subject(self) -> str:
        return f"{self.arm or ''} {self.jaw} jaw".strip()


class Spot(Click, frozen=True):
    """Any point that stays still. In one episode, all points of one `name` are the same spot."""

    name: _Label = "1"

    @property
    def subject(self) -> str:
        return self.name

    @property
    def label(self) -> str:
        return f"spot {self.name}"


class Swatch(Click, frozen=True):
    """A point on the top of an object, or on a printed part of the arm, for its colour."""

    of: _Label

    @property
    def subject(self) -> str:
        return self.of


class Points(Config, frozen=True):
    fingertips: Annotated[tuple[Fingertip, ...], Meta(max_length=MAX_POINTS)] = ()
    spots: Annotated[tuple[Spot, ...], Meta(max_length=MAX_POINTS)] = ()
    colours: Annotated[tuple[Swatch, ...], Meta(max_length=MAX_POINTS)] = ()
    radians: Radians | None = None  # as in a policy's card, for a dataset in radians

    def of_kind(self, kind: Kind) -> tuple[Click, ...]:
        clicks: tuple[Click, ...] = getattr(self, kind)
        return clicks

    def __iter__(self) -> Iterator[Click]:
        return iter((*self.fingertips, *self.spots, *self.colours))


def points_path(recording: Path) -> Path:
    """Where a recording's points are kept: beside its folder, which stays as it is."""
    folder = recording.resolve()
    return folder.with_name(f"{folder.name}.points.toml")


def read_points(path: Path, dataset: Dataset) -> Points:
    """The points of a file. Refuses any that lies in no picture of the dataset."""
    points = parse(read_toml(path), Points, path)
    check_points(points, dataset, str(path))
    return points


def check_points(points: Points, dataset: Dataset, origin: str) -> None:
    lengths = {episode.index: episode.length for episode in dataset.episodes}
    for kind in KINDS:
        for at, click in enumerate(points.of_kind(kind)):
            where = f"{origin}: `{kind}[{at}]`"
            refuse_unknown([click.camera], dataset.cameras, where, "camera of the recording")
            if click.frame >= lengths.get(click.episode, 0):
                raise Refused(
                    f"{where} is in frame {click.frame} of episode {click.episode}, which "
                    f"{dataset.name} does not have.",
                    "Both count from 0. Are these the points of another recording?",
                )
            width, height = dataset.cameras[click.camera]
            if not (0 <= click.x <= width and 0 <= click.y <= height):
                raise Refused(
                    f"{where} is at {click.x:g}, {click.y:g}, outside the picture.",
                    f"Give pixels of the recorded size, which is {width}x{height}.",
                )


def save_point(path: Path, kind: Kind, click: Click, keep: bool = True) -> None:
    """Put a point in the file, in place of any that it repeats. Without `keep`, only remove that.

    Everything else in the file stays as it was typed.
    """
    before = parse(read_toml(path), Points, path) if path.exists() else Points()
    text = read_typed(path) if path.exists() else f"# {HEADER}"
    document = tomlkit.parse(text.removesuffix("\n") + "\n")  # or a new table joins the last line
    if kind not in document:
        document[kind] = tomlkit.array().multiline(True)
    listed = document[kind]
    assert isinstance(listed, list)
    for at, old in reversed(list(enumerate(before.of_kind(kind)))):
        if old.place == click.place:
            del listed[at]
    if keep:
        row = tomlkit.table() if isinstance(listed, tomlkit.items.AoT) else tomlkit.inline_table()
        row.update(to_builtins(click))
        listed.append(row)
    parse(document.unwrap(), Points, path)
    write_atomically(path, tomlkit.dumps(document).encode())
