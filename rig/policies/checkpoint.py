"""What a LeRobot checkpoint's files say, read without torch or lerobot."""

import hashlib
import json
import re
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from rig.errors import Refused
from rig.files import read_small
from rig.policies.card import NamedCard
from rig.policies.model import Description, Slot

STATE, ACTION = "observation.state", "action"
PREPROCESSOR, POSTPROCESSOR = "policy_preprocessor.json", "policy_postprocessor.json"
_NEEDED_STATS = {
    "IDENTITY": (),
    "MEAN_STD": ("mean", "std"),
    "MIN_MAX": ("min", "max"),
    "QUANTILES": ("q01", "q99"),
    "QUANTILE10": ("q10", "q90"),
}


def slot_name(key: str) -> str:
    return key.removeprefix("observation.").removeprefix("images.")


class Checkpoint:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config = self._json("config.json")
        try:
            self.family: str = self.config["type"]
            self.inputs: dict[str, Any] = dict(self.config["input_features"])
            self.joints: int = self.config["output_features"][ACTION]["shape"][0]
        except (KeyError, TypeError) as error:
            raise Refused(
                f"{folder}/config.json is no LeRobot policy's: it lacks {error}."
            ) from None
        self.image_keys = {
            slot_name(key): key
            for key, feature in self.inputs.items()
            if feature["type"] == "VISUAL"
        }
        if not any(folder.glob("model*.safetensors")):
            raise Refused(f"{folder} has no model.safetensors. rig never loads pickled weights.")

    @classmethod
    def find(cls, named: NamedCard) -> "Checkpoint":
        text = named.card.checkpoint or ""
        path = named.path(text)
        # lerobot-train's output folder, or one of its steps, stands for the checkpoint inside.
        for inner in ("", "pretrained_model", "checkpoints/last/pretrained_model"):
            if (path / inner / "config.json").is_file():
                return cls(path / inner)
        if path.exists() or not re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", text):
            raise Refused(f"There is no checkpoint at {path}: it has no config.json.")
        from huggingface_hub import snapshot_download

        try:
            return cls(Path(snapshot_download(text, ignore_patterns=["*.bin", "*.pt", "*/*.pt"])))
        except OSError as error:
            raise Refused(
                f"There is no folder {path}, and {text} could not be fetched from the Hub "
                f"({type(error).__name__}). Check the name; for a private one, `hf auth login`."
            ) from None

    def describe(self, engine: str) -> Description:
        trained_as = {
            slot_name(theirs): slot_name(ours)
            for step in self._steps(PREPROCESSOR)
            for ours, theirs in step["config"].get("rename_map", {}).items()
        }
        cameras = {}
        for name, key in self.image_keys.items():
            shape = self.inputs[key]["shape"]
            height, width = shape[1:] if shape[0] == 3 else shape[:2]
            cameras[name] = Slot(width, height, trained_as.get(name))
        history = self.config.get("n_obs_steps", 1)
        return Description(engine, self.weights_hash, cameras, self.joints, history)

    @cached_property
    def weights_hash(self) -> str:
        """SHA-256 over the weights, the statistics and the settings that shape an answer."""
        digest = hashlib.sha256()
        for pattern in ("config.json", "policy_*", "model*.safetensors"):
            for path in sorted(self.folder.glob(pattern)):
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
        return digest.hexdigest()

    def refuse_missing_stats(self) -> None:
        """LeRobot passes values through unscaled where their statistics are missing."""
        for pipeline, name, features in (
            (PREPROCESSOR, "normalizer_processor", self.inputs),
            (POSTPROCESSOR, "unnormalizer_processor", self.config["output_features"]),
        ):
            stats = self._stats(pipeline, name)
            modes = self.config.get("normalization_mapping", {})
            for key, feature in features.items():
                for stat in _NEEDED_STATS.get(modes.get(feature["type"], "IDENTITY"), ()):
                    if not np.isfinite(stats.get(f"{key}.{stat}", np.nan)).all():
                        held = sorted({held.rpartition(".")[0] for held in stats})
                        raise Refused(
                            f"{self.folder / pipeline} has no usable statistics ({stat}) for "
                            f"{key}, so the policy's values would be meaningless. It has them "
                            f"for: {', '.join(held) or 'nothing'}. Fine-tune it on a dataset, or "
                            "copy the checkpoint again with all of its policy_* files."
                        )

    def state_spread(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """The mean and standard deviation of the states it was trained on; else 0 and 1."""
        stats = self._stats(PREPROCESSOR, "normalizer_processor")
        return (
            stats.get(f"{STATE}.mean", np.zeros(self.joints)),
            stats.get(f"{STATE}.std", np.ones(self.joints)),
        )

    def _stats(self, pipeline: str, step_name: str) -> dict[str, NDArray[Any]]:
        stats: dict[str, NDArray[Any]] = {}
        for step in self._steps(pipeline):
            if step.get("registry_name") == step_name and step.get("state_file"):
                path = self.folder / step["state_file"]
                try:
                    with safe_open(path, "numpy") as file:
                        stats |= {key: file.get_tensor(key) for key in file.keys()}  # noqa: SIM118
                except (OSError, SafetensorError) as error:
                    raise Refused(f"The statistics in {path} cannot be read: {error}.") from None
        return stats

    def _steps(self, pipeline: str) -> list[dict[str, Any]]:
        steps: list[dict[str, Any]] = self._json(pipeline)["steps"]
        return steps

    def _json(self, name: str) -> Any:
        try:
            return json.loads(read_small(self.folder / name))
        except (ValueError, RecursionError) as error:
            raise Refused(f"{self.folder / name} is not valid JSON: {error}.") from None
