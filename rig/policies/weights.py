"""A checkpoint's files of weights: which they are, whether they are whole, and their hashes."""

import hashlib
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from safetensors import SafetensorError, safe_open

from rig.cache import cache_folder
from rig.errors import Refused
from rig.files import file_hash, read_small, write_atomically
from rig.policies.checkpoint_settings import ADAPTER_CONFIG, CheckpointSettings

WEIGHTS, SHARD_INDEX = "model*.safetensors", "model.safetensors.index.json"
ADAPTER_WEIGHTS = "adapter_model.safetensors"
# A file's times can be as coarse as this, so a younger file could change without showing it.
SETTLED_NS = 2 * 10**9


class _ShardIndex(msgspec.Struct, frozen=True):
    weight_map: dict[str, str]


def weight_files(folder: Path) -> list[Path]:
    return sorted(folder.glob(WEIGHTS))


def is_adapter(settings: CheckpointSettings) -> bool:
    """Whether a checkpoint is a PEFT adapter, which holds only its changes to another."""
    folder = settings.folder
    is_merged = bool(weight_files(folder)) and not settings.config.get("use_peft")
    return (folder / ADAPTER_CONFIG).is_file() and not is_merged


def refuse_incomplete(folder: Path) -> None:
    """Refuse a folder unless it holds all of a model's weights, undamaged."""
    names = {"model.safetensors"}
    if not (folder / "model.safetensors").exists() and (index := folder / SHARD_INDEX).exists():
        try:
            names = {*msgspec.json.decode(read_small(index), type=_ShardIndex).weight_map.values()}
        except (ValueError, RecursionError) as error:
            raise Refused(f"{index} cannot be read: {error}.") from None
    for name in sorted(names):
        refuse_damaged(folder / name)


def refuse_damaged(path: Path) -> None:
    """Refuse a file of weights that is missing, or whose length is not what its header says."""
    if not path.is_file():
        raise Refused(
            f"{path.parent} has no {path.name}. rig never loads pickled weights.",
            "Copy the checkpoint again, or save its weights as safetensors.",
        )
    try:
        with safe_open(path, "numpy"):
            pass
    except (OSError, SafetensorError) as error:
        raise Refused(
            f"{path} is damaged or cut short: {error}.",
            "Copy it again. In a Git clone, run `git lfs pull`.",
        ) from None


def remembered_hash(path: Path) -> bytes:
    """The SHA-256 of a large file, which is read again only if the file may have changed."""
    stamp, changed_ns = _stamp(path)
    name = hashlib.sha256(bytes(path.resolve())).hexdigest()
    with suppress(Refused, OSError):
        entry = (cache_folder("hashes") / name).read_bytes()
        if entry == _sealed(entry[:32], stamp):
            return entry[:32]
    settled = time.time_ns() - changed_ns > SETTLED_NS
    digest = file_hash(path)
    if settled and _stamp(path)[0] == stamp:
        with suppress(Refused, OSError):  # without a cache, it is only slower
            write_atomically(cache_folder("hashes") / name, _sealed(digest, stamp))
    return digest


def _stamp(path: Path) -> tuple[bytes, int]:
    """What tells one state of a file from another, and the time of its last change."""
    stat = path.stat()
    traits = (stat.st_dev, stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns)
    return repr(traits).encode(), max(stat.st_mtime_ns, stat.st_ctime_ns)


def _sealed(digest: bytes, stamp: bytes) -> bytes:
    """A cache's entry. Neither a damaged one nor that of another file's state can pass for it."""
    return digest + hashlib.sha256(digest + stamp).digest()
