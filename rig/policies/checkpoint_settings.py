"""What a LeRobot checkpoint's JSON files say. They can be read before its weights are there."""

import json
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import msgspec

from rig.errors import Refused
from rig.feature_names import ACTION, camera_name
from rig.files import read_small
from rig.policies.card import Count, TrainedOn
from rig.policies.families import FAMILIES, Family
from rig.policies.model import ImageInput

CONFIG, TRAIN_CONFIG, ADAPTER_CONFIG = "config.json", "train_config.json", "adapter_config.json"
PREPROCESSOR, POSTPROCESSOR = "policy_preprocessor.json", "policy_postprocessor.json"


class Feature(msgspec.Struct, frozen=True):
    type: str
    shape: Annotated[tuple[int, ...], msgspec.Meta(min_length=1)]


class CommonConfig(msgspec.Struct, frozen=True):
    """The fields of config.json that mean the same in every family."""

    type: str
    input_features: dict[str, Feature]
    output_features: dict[str, Feature]
    normalization_mapping: dict[str, str] = {}
    n_obs_steps: Annotated[int, msgspec.Meta(ge=1, le=64)] = 1
    n_action_steps: Count | None = None
    chunk_size: int | None = None
    temporal_ensemble_coeff: Annotated[float, msgspec.Meta(ge=-1, le=10)] | None = None
    rtc_config: dict[str, Any] | None = None
    pretrained_path: str | None = None
    pretrained_revision: str | None = None


class Step(msgspec.Struct, frozen=True):
    """One step of a processor."""

    registry_name: str = ""
    class_path: str = msgspec.field(name="class", default="")  # of a step that has no name
    config: dict[str, Any] = {}
    state_file: str | None = None
    artifacts: dict[str, str] = {}  # the settings whose files lie in the checkpoint, by path


class _Pipeline(msgspec.Struct, frozen=True):
    steps: list[Step]


class _TrainingData(msgspec.Struct, frozen=True):
    repo_id: str | list[str] | None = None
    root: str | None = None
    episodes: tuple[int, ...] | None = None
    exclude_episodes: tuple[int, ...] | None = None
    eval_split: float | None = None


class _Training(msgspec.Struct, frozen=True):
    dataset: _TrainingData = _TrainingData()


class CheckpointSettings:
    """The configuration and the processors of the checkpoint in a folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.type = self.read(CONFIG, CommonConfig).type
        self.family = FAMILIES.get(self.type, Family())
        self.config = self.family.upgrade_config(self.read(CONFIG, dict[str, Any]))
        self.common = config = msgspec.convert(self.config, CommonConfig)
        if ACTION not in config.output_features:
            raise Refused(f"{folder / CONFIG} has no output named `{ACTION}`.")
        self.joints = config.output_features[ACTION].shape[0]
        self.ensemble_decay = config.temporal_ensemble_coeff
        self.image_keys = {
            camera_name(key): key for key, f in config.input_features.items() if f.type == "VISUAL"
        }
        self.has_processors = (folder / PREPROCESSOR).exists()

    @cached_property
    def preprocessor(self) -> list[Step]:
        return self.read(PREPROCESSOR, _Pipeline).steps if self.has_processors else []

    @cached_property
    def postprocessor(self) -> list[Step]:
        return self.read(POSTPROCESSOR, _Pipeline).steps if self.has_processors else []

    @property
    def processor_steps(self) -> list[Step]:
        return self.preprocessor + self.postprocessor

    def has_step(self, *names: str) -> bool:
        return any(step.registry_name in names for step in self.processor_steps)

    @property
    def image_inputs(self) -> dict[str, ImageInput]:
        trained_as = {
            camera_name(theirs): camera_name(ours)
            for step in self.preprocessor
            for ours, theirs in step.config.get("rename_map", {}).items()
        }
        image_inputs = {}
        for name, key in self.image_keys.items():
            shape = self.common.input_features[key].shape
            height, width = shape[1:] if shape[0] == 3 else shape[:2]
            # Such a fine-tune declares its base model's square, not the size that it was fed.
            any_size = self.family.resizes_images and (bool(trained_as) or width == height)
            image_inputs[name] = ImageInput(
                None if any_size else (width, height), trained_as.get(name)
            )
        return image_inputs

    @property
    def steps(self) -> int | None:
        """The length of a chunk, as far as the settings tell."""
        keys = self.family.chunk_keys
        return next((self.config[key] for key in keys if self.config.get(key)), None)

    @property
    def replan(self) -> int | None:
        """How many steps of each chunk LeRobot plays, if that is not all of them."""
        played, ensembles = self.common.n_action_steps, self.ensemble_decay is not None
        return played if played and played < (self.steps or 0) and not ensembles else None

    @property
    def action_names(self) -> list[str]:
        """The names of its actions' values. Few families keep them."""
        listed = [
            self.config.get("action_feature_names"),
            (self.config.get("dataset_feature_names") or {}).get(ACTION),
            *(step.config.get("action_names") for step in self.preprocessor),
        ]
        return next(([*map(str, names)] for names in listed if isinstance(names, list)), [])

    @property
    def decodes_relative(self) -> bool:
        """Whether it learnt relative actions, which its own processors make absolute."""
        switches = {
            "absolute_actions_processor": "enabled",
            "groot_n1_7_action_decode_v1": "use_relative_action",
        }
        return any(
            step.config.get(switches.get(step.registry_name, "")) for step in self.postprocessor
        )

    @property
    def joint_conversion(self) -> tuple[list[float], list[float]] | None:
        """The signs and offsets that its processors apply to a state, if they change it."""
        for step in self.preprocessor:
            signs, offsets = step.config.get("joint_signs"), step.config.get("joint_offsets")
            if signs and offsets and (any(sign != 1 for sign in signs) or any(offsets)):
                return signs, offsets
        return None

    @property
    def converts_joints(self) -> bool:
        """Whether its processors turn today's degrees into legacy ones, as MolmoAct2's can."""
        return self.joint_conversion is not None

    @property
    def trained_on(self) -> TrainedOn | None:
        """The dataset and the episodes that its train_config.json names, if it has one."""
        if not (self.folder / TRAIN_CONFIG).exists():
            return None
        data = self.read(TRAIN_CONFIG, _Training).dataset
        spec = data.root if data.root and Path(data.root).exists() else data.repo_id or data.root
        if not isinstance(spec, str):
            return None
        return TrainedOn(spec, data.episodes, data.exclude_episodes or None, data.eval_split or 0)

    def read[T](self, name: str, kind: type[T]) -> T:
        try:
            return msgspec.convert(json.loads(read_small(self.folder / name)), kind)
        except (ValueError, RecursionError) as error:
            raise Refused(f"{self.folder / name} cannot be read: {error}.") from None
