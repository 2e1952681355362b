"""What `rig policy add` takes and gives, for a checkpoint and for a server alike."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar

from rig.calibration.health import load_calibration
from rig.errors import Refused
from rig.files import refuse_odd_name
from rig.options import check_choice, check_number
from rig.policies.built_in import BUILT_IN
from rig.policies.card import MAX_FPS, Card
from rig.policies.layout import Layout
from rig.prompts import Questions, tell
from rig.unit_names import UNIT_NAMES, UnitName


@dataclass(frozen=True, kw_only=True)
class NewCardOptions:
    other_evidence: ClassVar[str] = ""  # more options that could answer a question of its layout

    name: str
    units: UnitName | None = None
    task: str | None = None
    fps: float | None = None
    cameras: Mapping[str, str] = field(default_factory=dict)
    calibration: Path | None = None
    gripper: str | None = None  # CLOSED,OPEN
    layout: Layout | None = None  # as far as the user states it
    compare_only: bool = False
    replace: bool = False
    bench: Path = Path()
    yes: bool = False

    def __post_init__(self) -> None:
        refuse_odd_name(self.name)
        if self.name in BUILT_IN:
            raise Refused(f"`{self.name}` is built in.", "Give another name.")
        check_choice("--units", self.units, UNIT_NAMES)
        check_number("--fps", self.fps, 1, MAX_FPS)
        if self.layout and self.compare_only:
            raise Refused("--compare-only takes no --state, --action or --relative.")
        if self.layout:
            Layout(self.layout.state, self.layout.action).refuse_mistakes("The new card")
        if self.calibration:
            load_calibration(self.calibration)
        if self.path.exists() and not self.replace:
            raise Refused(f"{self.path} exists.", "Give another name, or --replace.")

    @property
    def path(self) -> Path:
        """Where the card is to be written."""
        return self.bench / "policies" / f"{self.name}.toml"


class AddResult(Card, frozen=True, kw_only=True, omit_defaults=True):
    """The keys of the new card, with its path and the evidence for its units."""

    card: str
    steps: int | None
    evidence: list[str]


def tell_written(options: NewCardOptions, card: Card) -> None:
    trial = (
        "compare --policy {} --dataset DATASET"
        if card.compare_only
        else "run --policy {} --dry-run"
    )
    tell(f"Wrote {options.path}. Try it with `rig {trial.format(options.name)}`.")


def ask_radians(ends: str | None, questions: Questions) -> dict[str, list[float]]:
    """A card's [radians], from the gripper's `ends` or else from the user."""
    question = "The gripper's values when closed and open, as 0,1.5?"
    ends = ends or questions.ask(question, "--gripper")
    try:
        return {"gripper": [float(end) for end in ends.split(",")]}
    except ValueError:
        raise Refused(f"`{ends}` is not two numbers, such as 0,1.5.") from None
