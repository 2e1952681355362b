"""A LeRobot checkpoint with its weights, read without torch or lerobot."""

import hashlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from rig.errors import Refused
from rig.files import file_hash
from rig.policies.backbone import backbone_hash, relocations
from rig.policies.card import EXPORT_CARD, NamedCard
from rig.policies.checkpoint_check import action_contents, refuse_settings
from rig.policies.checkpoint_settings import ADAPTER_CONFIG, CONFIG, CheckpointSettings
from rig.policies.checkpoint_source import Source, find_base, find_folder
from rig.policies.checkpoint_stats import (
    action_range,
    refuse_missing_stats,
    state_range,
    state_width,
)
from rig.policies.export import FORMAT, GRAPHS, MANIFEST_FILE, Export
from rig.policies.model import Description, StateRange
from rig.policies.training_run import training_step
from rig.policies.weights import (
    ADAPTER_WEIGHTS,
    is_adapter,
    refuse_damaged,
    refuse_incomplete,
    remembered_hash,
    weight_files,
)


class Checkpoint(CheckpointSettings):
    """A LeRobot checkpoint's folder, or an export of one, which has a graph and no weights.

    `base` and `backbone` are a card's keys, and stand in for what its own files name.
    """

    def __init__(
        self, folder: Path, base: Source | None = None, backbone: str | None = None
    ) -> None:
        super().__init__(folder)
        self.is_adapter = is_adapter(self)
        self.has_weights = self.is_adapter or bool(weight_files(folder))
        self.backbone, self._base = backbone, base
        if base and not self.is_adapter:
            raise Refused(f"`base` is for a PEFT adapter, and {folder} holds none.", "Remove it.")

    @classmethod
    def find(cls, named: NamedCard) -> "Checkpoint":
        """The checkpoint that a card names, fetched from the Hub if it is no folder."""
        card, start = named.card, Path(named.folder)
        backbone = card.backbone and Source(card.backbone, start).name
        source = Source(card.checkpoint or "", start, card.revision, card.subfolder)
        folder = find_folder(source, lambda settings: _refuse_early(settings, backbone))
        return cls(folder, Source(card.base, start) if card.base else None, backbone)

    @cached_property
    def model_folder(self) -> Path:
        """Where the whole model's weights are: its own folder, or that of an adapter's base."""
        return find_base(self, self._base) if self.is_adapter else self.folder

    @property
    def spread(self) -> StateRange | None:
        """The states that it was trained on, if its statistics tell."""
        if not self.has_weights and self.export:
            return self.export.state_range
        return state_range(self)

    @property
    def state_size(self) -> int | None:
        """The values in its state. Statistics come first: a fine-tune declares its base's width."""
        if spread := self.spread:
            return len(spread.low)
        return state_width(self)

    def describe(self, engine: str, precision: str, honours: tuple[str, ...] = ()) -> Description:
        return Description(
            engine,
            self.weights_hash,
            precision,
            self.image_inputs,
            self.joints,
            self.steps,
            self.common.n_obs_steps,
            honours,
            self.spread,
            reads_language=self.family.reads_language,
            step=training_step(self.folder),
            replan=self.replan,
            ensemble_decay=self.ensemble_decay,
            state_size=self.state_size,
            action=action_contents(self),
            action_spread=action_range(self),
            decodes_relative=self.decodes_relative,
        )

    @cached_property
    def export(self) -> Export | None:
        """The export in this folder, unless there is none or the weights beside it are others."""
        if not self.has_weights and any(self.folder.glob(GRAPHS)):
            for path in (self.folder / MANIFEST_FILE, self.folder / EXPORT_CARD):
                if not path.is_file():
                    raise Refused(f"{path} is missing.", "Copy the whole export again.")
        if not (self.folder / MANIFEST_FILE).is_file():
            return None
        export = self.read(MANIFEST_FILE, Export)
        if export.format > FORMAT:
            raise Refused(f"{self.folder} was exported by a newer rig.", "Upgrade rig.")
        return None if self.has_weights and export.source_hash != self.weights_hash else export

    @cached_property
    def weights_hash(self) -> str:
        """SHA-256 over the weights, the statistics and the settings. An export has its source's."""
        if not self.has_weights and self.export:
            return self.export.source_hash
        digest = hashlib.sha256()
        for path in self.settings_files():
            digest.update(file_hash(path))
        if self.is_adapter:
            digest.update(file_hash(self.folder / ADAPTER_CONFIG))
            digest.update(remembered_hash(self.folder / ADAPTER_WEIGHTS))
        for path in weight_files(self.model_folder):
            digest.update(remembered_hash(path))
        if self.backbone:
            digest.update(backbone_hash(self, self.backbone))
        return digest.hexdigest()

    def settings_files(self) -> list[Path]:
        """Its configuration, its processors and their statistics."""
        return [self.folder / CONFIG, *sorted(self.folder.glob("policy_*"))]

    def refuse_unusable(self) -> None:
        """Refuse a checkpoint whose files show that rig cannot run it rightly."""
        if not self.has_weights and self.export:  # its source was checked, backbone and all
            return
        refuse_settings(self)
        relocations(self, self.backbone)  # refuses a backbone that is nowhere to be found
        if self.is_adapter:
            refuse_damaged(self.folder / ADAPTER_WEIGHTS)
        refuse_incomplete(self.model_folder)
        for step in self.processor_steps:
            for path in (self.folder / name for name in step.artifacts.values()):
                if not path.exists():
                    raise Refused(f"{path} is missing.", "Copy the whole checkpoint again.")
        refuse_missing_stats(self)


def fetch_ahead(cards: Iterable[NamedCard]) -> None:
    """Fetch what some cards need from the Hub in this process, where the user sees the progress.

    Refusals are left to whoever loads each policy.
    """
    for named in cards:
        if named.card.checkpoint:
            with suppress(Refused):
                Checkpoint.find(named).refuse_unusable()


def _refuse_early(settings: CheckpointSettings, backbone: str | None) -> None:
    """Refuse what the small files of a checkpoint on the Hub show, before its weights come."""
    if not (settings.folder / MANIFEST_FILE).is_file():
        refuse_settings(settings)
        relocations(settings, backbone)
        if settings.has_processors:
            refuse_missing_stats(settings)
