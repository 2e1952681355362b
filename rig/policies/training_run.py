"""The output folder of lerobot-train, which holds a checkpoint for each saved step."""

from pathlib import Path

_INNER = "pretrained_model"


def checkpoints_in(folder: Path) -> list[Path]:
    """A run's checkpoints, by step. `folder` is the run's own, or its `checkpoints`."""
    folder = folder if folder.name == "checkpoints" else folder / "checkpoints"
    steps = [path for path in folder.glob("*") if path.name.isdecimal()]
    whole = [path for path in steps if (path / _INNER / "config.json").is_file()]
    return sorted(whole, key=lambda path: int(path.name))


def training_step(checkpoint: Path) -> int | None:
    """The step that a checkpoint's place in its run shows."""
    parts = [part for part in checkpoint.resolve().parts if part != _INNER]
    return int(parts[-1]) if parts[-2:-1] == ["checkpoints"] and parts[-1].isdecimal() else None


def is_policy(path: Path) -> bool:
    """Whether a path is a card, a checkpoint or a run, and so is no dataset."""
    holders = (path, path / _INNER)
    is_checkpoint = any((each / "config.json").is_file() for each in holders)
    return path.suffix == ".toml" or is_checkpoint or bool(checkpoints_in(path))
