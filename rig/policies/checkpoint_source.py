"""Finds a checkpoint's folder: on this machine, or on the Hub, with its small files first."""

import glob
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import msgspec

from rig.errors import Refused
from rig.files import HUB_ID, locate, resolve
from rig.policies.card import EXPORT_CARD
from rig.policies.checkpoint_settings import (
    ADAPTER_CONFIG,
    CONFIG,
    TRAIN_CONFIG,
    CheckpointSettings,
)
from rig.policies.export import CALIBRATION_FILE, MANIFEST_FILE, Export
from rig.policies.families import FAMILIES
from rig.policies.weights import ADAPTER_WEIGHTS, SHARD_INDEX, WEIGHTS, is_adapter, weight_files
from rig.prompts import tell

# lerobot-train's output folder, or one of its steps, stands for the checkpoint inside.
_INNER = ("", "pretrained_model", "checkpoints/last/pretrained_model")
_EXPORT_FILES = (MANIFEST_FILE, EXPORT_CARD, CALIBRATION_FILE)
_SMALL = (CONFIG, TRAIN_CONFIG, ADAPTER_CONFIG, SHARD_INDEX, "policy_*", *_EXPORT_FILES)
# A pattern's star also matches a slash, so the last two keep out folders with such names.
_NEVER = ("*_model*.bin", "*.pt", "*.pth", "*.mp4", "policy_*/*", "model*/*.safetensors")
_UNWANTED = (*_NEVER, "checkpoints/*", "training_state/*")

type Judge = Callable[[CheckpointSettings], None]


@dataclass(frozen=True, slots=True)
class Source:
    """A folder or a Hub id, as it was typed in a file in `start`."""

    text: str
    start: Path
    revision: str | None = None
    subfolder: str | None = None

    @property
    def name(self) -> str:
        """The Hub id, or the whole path."""
        return locate(self.text, self.start)


class _AdapterConfig(msgspec.Struct, frozen=True):
    base_model_name_or_path: str | None = None
    revision: str | None = None


def find_folder(source: Source, judge: Judge) -> Path:
    """A checkpoint's folder. `judge` may refuse one on the Hub before its weights are fetched."""
    path = resolve(source.text, source.start)
    if not path.exists() and HUB_ID.fullmatch(source.text):
        return _fetch(source, judge)
    if (inner := _inner(path)) is None:
        raise Refused(f"There is no checkpoint at {path}: it has no {CONFIG}.", _hint(source.text))
    if source.revision or source.subfolder:
        raise Refused(
            f"`revision` and `subfolder` are for a Hub id, and {path} is a folder.",
            "Remove them, and name the checkpoint's own folder.",
        )
    return path / inner


def find_base(adapter: CheckpointSettings, stated: Source | None) -> Path:
    """The folder of the checkpoint that a PEFT adapter was trained on."""

    def judge(base: CheckpointSettings) -> None:
        if base.type != adapter.type or is_adapter(base):
            what = "an adapter itself" if is_adapter(base) else f"of type {base.type}"
            raise Refused(f"{base.folder} is {what}.")
        for key in adapter.family.shape_keys:
            if (theirs := base.config.get(key)) != adapter.config.get(key):
                raise Refused(f"Its `{key}` is {adapter.config.get(key)}, and the base's {theirs}.")

    try:
        folder = find_folder(stated or _saved_base(adapter), judge)
        judge(CheckpointSettings(folder))
    except Refused as error:
        raise Refused(
            f"It is a PEFT adapter, and its base cannot be used. {error.cause}",
            f"Name the {adapter.type} checkpoint that it was trained on with --base, or as `base` "
            "in the card.",
        ) from None
    return folder


def _saved_base(adapter: CheckpointSettings) -> Source:
    saved, config = adapter.read(ADAPTER_CONFIG, _AdapterConfig), adapter.common
    text, revision = saved.base_model_name_or_path, saved.revision
    if not text:
        text, revision = config.pretrained_path, config.pretrained_revision
    if not text:
        raise Refused("Its files name none.")
    # A relative path started where the training ran, which is usually a folder above its output.
    for start in adapter.folder.absolute().parents:
        if _inner(resolve(text, start)) is not None:
            return Source(text, start)
    return Source(text, adapter.folder, revision)


def _hint(text: str) -> str:
    is_address = re.fullmatch(r"[\w.-]+:\d+(/.*)?", text)
    return "Begin a server's address with tcp:// or ws://." if is_address else ""


def _inner(folder: Path) -> str | None:
    """Where in a folder the checkpoint is, if anywhere."""
    try:
        return next((inner for inner in _INNER if (folder / inner / CONFIG).is_file()), None)
    except OSError:  # such as another user's home
        return None


def _fetch(source: Source, judge: Judge) -> Path:
    top = PurePosixPath(source.subfolder or "")
    if top.is_absolute() or ".." in top.parts or "\\" in str(top):
        raise Refused(f"`subfolder` is {top}.", "Write a path inside the repository, such as a/b.")
    small = [pattern for inner in _INNER for pattern in _patterns(top / inner, _SMALL)]
    root = _download(source, source.revision, small, _patterns(top, _NEVER), shown=False)
    if (inner := _inner(root / top)) is None:
        raise Refused(
            f"{PurePosixPath(source.text, top)} on the Hub has no {CONFIG}.",
            "If the checkpoint is in a folder there, name that with --subfolder, or as "
            "`subfolder` in the card.",
        )
    settings = CheckpointSettings(root / top / inner)
    judge(settings)
    wanted = [WEIGHTS, ADAPTER_WEIGHTS, *map(glob.escape, _graph_files(settings))]
    for step in settings.processor_steps:
        wanted += [
            glob.escape(name) + end for name in step.artifacts.values() for end in ("", "/*")
        ]
    if settings.type not in FAMILIES:  # there is no telling what else it reads
        wanted = ["*"]
    if lacking := _lacks_weights(settings):
        tell(f"Fetching the weights of {source.text} from the Hub.")
    # By its commit, so that the weights belong to the settings that were judged.
    wanted, unwanted = _patterns(top / inner, wanted), _patterns(top / inner, _UNWANTED)
    _download(source, root.name, wanted, unwanted, shown=lacking)
    return settings.folder


def _lacks_weights(settings: CheckpointSettings) -> bool:
    """Whether any of the large files is yet to come. A file appears only once it is whole."""
    if (settings.folder / SHARD_INDEX).is_file():
        shards = settings.read(SHARD_INDEX, dict[str, Any]).get("weight_map", {}).values()
        return not all((settings.folder / name).is_file() for name in shards)
    if (graphs := _graph_files(settings)) and not weight_files(settings.folder):
        return not all((settings.folder / name).is_file() for name in graphs)
    names = ["model.safetensors", ADAPTER_WEIGHTS]
    return not any((settings.folder / name).is_file() for name in names)


def _graph_files(settings: CheckpointSettings) -> list[str]:
    """The names of an export's large files."""
    is_export = (settings.folder / MANIFEST_FILE).is_file()
    return [*settings.read(MANIFEST_FILE, Export).file_hashes] if is_export else []


def _patterns(folder: PurePosixPath, names: Sequence[str]) -> list[str]:
    return [str(PurePosixPath(glob.escape(str(folder)), name)) for name in names]


def _download(
    source: Source, revision: str | None, wanted: list[str], unwanted: list[str], *, shown: bool
) -> Path:
    """Bring some files of a repository into the Hub's cache, and return its folder there."""
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import tqdm

    class Progress(tqdm):
        def __init__(self, *arguments: Any, **settings: Any) -> None:
            super().__init__(*arguments, **settings | {"disable": not shown})

    try:
        return Path(
            snapshot_download(
                source.text,
                revision=revision,
                allow_patterns=wanted,
                ignore_patterns=unwanted,
                tqdm_class=Progress,
            )
        )
    except Exception as error:  # the Hub's client raises those of its HTTP library too
        at = f" at revision {source.revision}" if source.revision else ""
        cause = getattr(error, "strerror", None) or type(error).__name__
        raise Refused(
            f"There is no folder {resolve(source.text, source.start)}, and {source.text}{at} could "
            f"not be fetched from the Hub ({cause}).",
            "Check the name; for a private one, `hf auth login`.",
        ) from None
