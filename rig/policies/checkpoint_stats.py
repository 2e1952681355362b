"""The statistics by which a checkpoint scales its values."""

from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from rig.errors import Refused
from rig.feature_names import ACTION, STATE
from rig.policies.checkpoint_settings import CheckpointSettings, Step
from rig.policies.model import StateRange

# Where checkpoints from before the processor files keep their statistics, among the weights.
OLD_STATS = ("normalize_inputs.", "normalize_targets.", "unnormalize_outputs.")
_NEEDED_STATS = {
    "MEAN_STD": ("mean", "std"),
    "MIN_MAX": ("min", "max"),
    "QUANTILES": ("q01", "q99"),
    "QUANTILE10": ("q10", "q90"),
}

type Stats = dict[str, NDArray[Any]]  # keyed FEATURE.STAT


def read_stats(settings: CheckpointSettings, steps: list[Step]) -> Stats:
    """The statistics of a processor's steps, or those among the weights of an old checkpoint."""
    if not settings.has_processors:
        features = settings.common.input_features | settings.common.output_features
        # Every dot became an underscore, so the way back is through the features' own names.
        names = {f"buffer_{key.replace('.', '_')}": key for key in features}
        old = _tensors(settings.folder / "model.safetensors", OLD_STATS)
        parts = {tuple(key.split(".")[-2:]): value for key, value in old.items()}
        return {f"{names[a]}.{b}": value for (a, b), value in parts.items() if a in names}
    files = [settings.folder / step.state_file for step in steps if step.state_file]
    return {key: value for file in files for key, value in _tensors(file).items()}


def state_range(settings: CheckpointSettings) -> StateRange | None:
    """The states that a checkpoint was trained on, if its statistics tell."""
    return _range(settings, _state_stats(settings), state_width(settings))


def action_range(settings: CheckpointSettings) -> StateRange | None:
    """The actions that a checkpoint gives, if its statistics tell."""
    if settings.decodes_relative or not settings.has_processors:
        return None  # they may be of its relative actions, or lie among weights that it lacks
    stats = read_stats(settings, settings.postprocessor)
    own = {key.removeprefix(f"{ACTION}."): value for key, value in stats.items()}
    return _range(settings, own, settings.joints)


def _range(settings: CheckpointSettings, found: Stats, width: int | None) -> StateRange | None:
    if settings.has_step("joint_affine_processor", "joint_reorder_processor"):
        return None  # its statistics are not of the values that it is given
    pairs = [
        (found[a], found[b]) for a, b in (("min", "max"), ("q01", "q99")) if {a, b} <= {*found}
    ]
    reached = bool(pairs)
    if {"mean", "std"} <= {*found}:
        pairs.append((found["mean"] - 3 * found["std"], found["mean"] + 3 * found["std"]))
    if not pairs or any(end.shape != (width,) for end in pairs[0]):
        return None
    ends = np.array(pairs[0], float)
    if conversion := settings.joint_conversion:
        signs, offsets = conversion
        ends[:, : len(signs)] = (ends[:, : len(signs)] - offsets) * signs
    return StateRange(tuple(ends.min(axis=0).tolist()), tuple(ends.max(axis=0).tolist()), reached)


def state_width(settings: CheckpointSettings) -> int | None:
    """The values in a checkpoint's state, or None if it reads none or does not tell.

    The statistics tell, since a fine-tune declares the width of its base model's state.
    """
    declared = settings.common.input_features.get(STATE)
    if not declared or not settings.config.get("use_proprio", True):
        return None
    found = _state_stats(settings)
    sizes = (found[stat].size for stat in ("mean", "min", "q01") if stat in found)
    is_fine_tune = settings.family.reads_language
    return next(sizes, None if is_fine_tune else declared.shape[0])


def _state_stats(settings: CheckpointSettings) -> Stats:
    stats = read_stats(settings, settings.preprocessor)
    return {key.removeprefix(f"{STATE}."): value for key, value in stats.items()}


def refuse_missing_stats(settings: CheckpointSettings) -> None:
    """Refuse missing statistics, with which LeRobot would pass values through unscaled."""
    config = settings.common
    modes = config.normalization_mapping
    sides = [
        (settings.preprocessor, config.input_features),
        (settings.postprocessor, config.output_features),
    ]
    if settings.family.own_statistics:
        if any(step.config.get("raw_stats") for step in settings.preprocessor):
            return
        modes = {"STATE": "MIN_MAX", "ACTION": "MIN_MAX"}
        sides = [(settings.preprocessor, config.input_features | config.output_features)]
    for steps, features in sides:
        stats = read_stats(settings, steps)
        for key, feature in features.items():
            for stat in _NEEDED_STATS.get(modes.get(feature.type, ""), ()):
                if not np.isfinite(stats.get(f"{key}.{stat}", np.nan)).all():
                    held = sorted({held.rpartition(".")[0] for held in stats})
                    raise Refused(
                        f"{settings.folder} has no usable statistics ({stat}) for {key}, so the "
                        "policy's values would be meaningless. It has them for: "
                        f"{', '.join(held) or 'nothing'}.",
                        "Fine-tune it on a dataset, or copy the checkpoint again with all of "
                        "its policy_* files.",
                    )


def _tensors(path: Path, prefixes: tuple[str, ...] = ("",)) -> Stats:
    try:
        with safe_open(path, "numpy") as file:
            keys: list[str] = file.keys()
            return {key: file.get_tensor(key) for key in keys if key.startswith(prefixes)}
    except (OSError, SafetensorError, TypeError) as error:
        raise Refused(f"The statistics in {path} cannot be read: {error}.") from None
