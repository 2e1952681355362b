"""The options that the commands which tune a policy on a dataset share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from rig.analysis.offline.datasets import Entry
from rig.options import check_choice
from rig.unit_names import UNIT_NAMES, UnitName


@dataclass(frozen=True, kw_only=True)
class TuningOptions:
    name: str  # of the card
    dataset: str
    episodes: str | None = None
    cameras: Mapping[str, str] = field(default_factory=dict)
    dataset_units: UnitName | None = None
    bench: Path = Path()

    def __post_init__(self) -> None:
        check_choice("--dataset-units", self.dataset_units, UNIT_NAMES)

    def entry(self, episodes: str | tuple[int, ...] | None) -> Entry:
        """These episodes of the dataset."""
        cameras = dict(self.cameras)
        return Entry(self.dataset, units=self.dataset_units, episodes=episodes, cameras=cameras)
