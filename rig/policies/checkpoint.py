"""What a LeRobot checkpoint's files say, read without torch or lerobot."""

import hashlib
import json
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from rig.errors import Refused
from rig.feature_names import ACTION, STATE, camera_name
from rig.files import HUB_ID, file_hash, read_small
from rig.policies.action_space import refuse_end_effector
from rig.policies.card import EXPORT_CARD, Count, NamedCard, TrainedOn
from rig.policies.export import FORMAT, GRAPH_FILE, MANIFEST_FILE, Export
from rig.policies.families import FAMILIES, Family
from rig.policies.model import Description, ImageInput, StateRange
from rig.policies.training_run import training_step

PREPROCESSOR, POSTPROCESSOR = "policy_preprocessor.json", "policy_postprocessor.json"
TRAIN_CONFIG = "train_config.json"
# Where checkpoints from before the processor files keep their statistics, among the weights.
OLD_STATS = ("normalize_inputs.", "normalize_targets.", "unnormalize_outputs.")
_NEEDED_STATS = {
    "MEAN_STD": ("mean", "std"),
    "MIN_MAX": ("min", "max"),
    "QUANTILES": ("q01", "q99"),
    "QUANTILE10": ("q10", "q90"),
}

type Stats = dict[str, NDArray[Any]]  # keyed FEATURE.STAT


class _Feature(msgspec.Struct, frozen=True):
    type: str
    shape: tuple[int, ...]


class _Config(msgspec.Struct, frozen=True):
    type: str
    input_features: dict[str, _Feature]
    output_features: dict[str, _Feature]
    normalization_mapping: dict[str, str] = {}
    n_obs_steps: int = 1
    n_action_steps: Count | None = None
    temporal_ensemble_coeff: Annotated[float, msgspec.Meta(ge=-1, le=10)] | None = None


class _Step(msgspec.Struct, frozen=True):
    registry_name: str = ""
    config: dict[str, Any] = {}
    state_file: str | None = None


class _Pipeline(msgspec.Struct, frozen=True):
    steps: list[_Step]


class _TrainingData(msgspec.Struct, frozen=True):
    repo_id: str | list[str] | None = None
    root: str | None = None
    episodes: tuple[int, ...] | None = None
    exclude_episodes: tuple[int, ...] | None = None
    eval_split: float | None = None


class _Training(msgspec.Struct, frozen=True):
    dataset: _TrainingData = _TrainingData()


class Checkpoint:
    """A LeRobot checkpoint's folder, or an export of one, which has a graph and no weights."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config: dict[str, Any] = self.read("config.json", dict[str, Any])
        self._config = config = self.read("config.json", _Config)
        if ACTION not in config.output_features:
            raise Refused(f"{folder}/config.json has no output named `{ACTION}`.")
        self.type, self.joints = config.type, config.output_features[ACTION].shape[0]
        self.ensemble_decay = config.temporal_ensemble_coeff
        self.family = FAMILIES.get(config.type, Family())
        self.image_keys = {
            camera_name(key): key for key, f in config.input_features.items() if f.type == "VISUAL"
        }
        self.has_processors = (folder / PREPROCESSOR).exists()
        self.has_weights = any(folder.glob("model*.safetensors"))

    @classmethod
    def find(cls, named: NamedCard) -> "Checkpoint":
        """The checkpoint that a card names, fetched from the Hub if it is no folder."""
        text = named.card.checkpoint or ""
        path = named.path(text)
        # lerobot-train's output folder, or one of its steps, stands for the checkpoint inside.
        for inner in ("", "pretrained_model", "checkpoints/last/pretrained_model"):
            if (path / inner / "config.json").is_file():
                return cls(path / inner)
        if path.exists() or not HUB_ID.fullmatch(text):
            raise Refused(f"There is no checkpoint at {path}: it has no config.json.")
        from huggingface_hub import snapshot_download

        try:
            unwanted = ["*_model*.bin", "*.pt", "*.pth", "*.mp4", "checkpoints/*"]
            return cls(Path(snapshot_download(text, ignore_patterns=unwanted)))
        except Refused:
            raise
        except Exception as error:  # the Hub's client raises those of its HTTP library too
            raise Refused(
                f"There is no folder {path}, and {text} could not be fetched from the Hub "
                f"({type(error).__name__}).",
                "Check the name; for a private one, `hf auth login`.",
            ) from None

    @property
    def image_inputs(self) -> dict[str, ImageInput]:
        trained_as = {
            camera_name(theirs): camera_name(ours)
            for step in self._steps(PREPROCESSOR)
            for ours, theirs in step.config.get("rename_map", {}).items()
        }
        image_inputs = {}
        for name, key in self.image_keys.items():
            shape = self._config.input_features[key].shape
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
        played, ensembles = self._config.n_action_steps, self.ensemble_decay is not None
        return played if played and played < (self.steps or 0) and not ensembles else None

    @property
    def action_names(self) -> list[str]:
        """The names of its actions' values. Few families keep them."""
        listed = [
            self.config.get("action_feature_names"),
            (self.config.get("dataset_feature_names") or {}).get(ACTION),
            *(step.config.get("action_names") for step in self._steps(PREPROCESSOR)),
        ]
        return next(([*map(str, names)] for names in listed if isinstance(names, list)), [])

    @property
    def converts_joints(self) -> bool:
        """Whether its processors turn today's degrees into legacy ones, as MolmoAct2's can."""
        return any(step.config.get("joint_signs") for step in self._steps(PREPROCESSOR))

    def steps_with(self, setting: str) -> list[str]:
        """The names of the preprocessor's steps that have this setting."""
        return [step.registry_name for step in self._steps(PREPROCESSOR) if setting in step.config]

    @property
    def spread(self) -> StateRange | None:
        """The states that it was trained on, if its statistics tell."""
        if not self.has_weights and self.export:
            return self.export.state_range
        stats = self.stats(PREPROCESSOR)
        found = {key.removeprefix(f"{STATE}."): value for key, value in stats.items()}
        pairs = [
            (found[a], found[b]) for a, b in (("min", "max"), ("q01", "q99")) if {a, b} <= {*found}
        ]
        reached = bool(pairs)
        if {"mean", "std"} <= {*found}:
            pairs.append((found["mean"] - 3 * found["std"], found["mean"] + 3 * found["std"]))
        if not pairs or np.shape(pairs[0]) != (2, self.joints):
            return None
        ends = np.array(pairs[0], float)
        for step in self._steps(PREPROCESSOR):
            if signs := step.config.get("joint_signs"):
                ends[:, : len(signs)] = (
                    ends[:, : len(signs)] - step.config["joint_offsets"]
                ) * signs
        return StateRange(
            tuple(ends.min(axis=0).tolist()), tuple(ends.max(axis=0).tolist()), reached
        )

    def describe(self, engine: str, precision: str, honours: tuple[str, ...] = ()) -> Description:
        return Description(
            engine,
            self.weights_hash,
            precision,
            self.image_inputs,
            self.joints,
            self.steps,
            self._config.n_obs_steps,
            honours,
            self.spread,
            reads_language=self.family.reads_language,
            step=training_step(self.folder),
            replan=self.replan,
            ensemble_decay=self.ensemble_decay,
        )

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

    @cached_property
    def export(self) -> Export | None:
        """The export in this folder, unless there is none or the weights beside it are others."""
        if not self.has_weights and (self.folder / GRAPH_FILE).is_file():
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
        for path in [*self.settings_files(), *sorted(self.folder.glob("model*.safetensors"))]:
            digest.update(file_hash(path))
        return digest.hexdigest()

    def settings_files(self) -> list[Path]:
        """Its configuration, its processors and their statistics."""
        return [self.folder / "config.json", *sorted(self.folder.glob("policy_*"))]

    def refuse_unusable(self) -> None:
        """Refuse a checkpoint whose files show that rig cannot run it rightly."""
        if not self.has_weights and self.export:
            return  # its source was checked
        if not self.has_weights:
            raise Refused(
                f"{self.folder} has no model.safetensors. rig never loads pickled weights.",
                "If it is an adapter, merge it into its base first.",
            )
        steps = self._steps(PREPROCESSOR) + self._steps(POSTPROCESSOR)
        modes = [self.config.get("control_mode"), *(s.config.get("control_mode") for s in steps)]
        refuse_end_effector(
            [*self.action_names, *map(str, modes), *(s.registry_name for s in steps)]
        )
        if self.config.get("use_visual_memory") or self.config.get("use_proprioceptive_memory"):
            raise Refused("It needs a memory of every frame, which rig does not keep for it.")
        self._refuse_missing_stats()

    def stats(self, pipeline: str) -> Stats:
        if not self.has_processors:
            features = self._config.input_features | self._config.output_features
            # Every dot became an underscore, so the way back is through the features' own names.
            names = {f"buffer_{key.replace('.', '_')}": key for key in features}
            old = self._tensors("model.safetensors", OLD_STATS)
            parts = {tuple(key.split(".")[-2:]): value for key, value in old.items()}
            return {f"{names[a]}.{b}": value for (a, b), value in parts.items() if a in names}
        files = [step.state_file for step in self._steps(pipeline) if step.state_file]
        return {key: value for file in files for key, value in self._tensors(file).items()}

    def read[T](self, name: str, kind: type[T]) -> T:
        try:
            return msgspec.convert(json.loads(read_small(self.folder / name)), kind)
        except (ValueError, RecursionError) as error:
            raise Refused(f"{self.folder / name} cannot be read: {error}.") from None

    def _refuse_missing_stats(self) -> None:
        """Refuse missing statistics, with which LeRobot would pass values through unscaled."""
        config = self._config
        modes = config.normalization_mapping
        sides = {PREPROCESSOR: config.input_features, POSTPROCESSOR: config.output_features}
        if self.family.own_statistics:
            if any(step.config.get("raw_stats") for step in self._steps(PREPROCESSOR)):
                return
            modes = {"STATE": "MIN_MAX", "ACTION": "MIN_MAX"}
            sides = {PREPROCESSOR: config.input_features | config.output_features}
        for pipeline, features in sides.items():
            stats = self.stats(pipeline)
            for key, feature in features.items():
                for stat in _NEEDED_STATS.get(modes.get(feature.type, ""), ()):
                    if not np.isfinite(stats.get(f"{key}.{stat}", np.nan)).all():
                        held = sorted({held.rpartition(".")[0] for held in stats})
                        raise Refused(
                            f"{self.folder} has no usable statistics ({stat}) for {key}, so the "
                            "policy's values would be meaningless. It has them for: "
                            f"{', '.join(held) or 'nothing'}.",
                            "Fine-tune it on a dataset, or copy the checkpoint again with all of "
                            "its policy_* files.",
                        )

    def _tensors(self, name: str, prefixes: tuple[str, ...] = ("",)) -> Stats:
        try:
            with safe_open(self.folder / name, "numpy") as file:
                keys: list[str] = file.keys()
                return {key: file.get_tensor(key) for key in keys if key.startswith(prefixes)}
        except (OSError, SafetensorError, TypeError) as error:
            raise Refused(
                f"The statistics in {self.folder / name} cannot be read: {error}."
            ) from None

    def _steps(self, pipeline: str) -> list[_Step]:
        return self.read(pipeline, _Pipeline).steps if self.has_processors else []
