"""The folder that `rig policy optimize` writes."""

import shutil
import tempfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from rig.errors import Refused
from rig.inference.openvino_engine.graphs import Graphs, hashes_of
from rig.inference.openvino_engine.mix import Mix
from rig.inference.openvino_engine.runtime import ov
from rig.policies.checkpoint import Checkpoint
from rig.policies.export import MIX_FILE, SETTINGS_FILE

_SOURCE = "weights_hash"  # the mark on each graph of the checkpoint that it was made from


def write_optimized(exact: Graphs, mix: Mix, graph: Callable[[str], Any], folder: Path) -> None:
    """Write the `graph` of each stage. They replace the folder's model only once they are whole."""
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            (draft := Path(scratch, "new")).mkdir()
            for stage in exact.stage_names:
                (made := graph(stage)).set_rt_info(exact.weights_hash, _SOURCE)
                ov.save_model(made, draft / f"{stage}.xml", compress_to_fp16=False)
            if (exact.folder / SETTINGS_FILE).exists():
                shutil.copyfile(exact.folder / SETTINGS_FILE, draft / SETTINGS_FILE)
            text = msgspec.json.encode(replace(mix, file_hashes=hashes_of(draft)))
            (draft / MIX_FILE).write_bytes(msgspec.json.format(text))
            if folder.exists():
                folder.rename(Path(scratch, "old"))
            draft.rename(folder)
    except (OSError, RuntimeError) as error:
        raise Refused(f"{folder} cannot be written: {str(error).strip()[-200:]}.") from None


def read_optimized(checkpoint: Checkpoint, folder: Path) -> Graphs:
    """The model in a folder. Refuses one that is damaged, or was made from other weights."""
    with suppress(Refused, RuntimeError, OSError, LookupError, msgspec.DecodeError):
        found, mix = hashes_of(folder), Mix.read(folder)
        graphs = Graphs(checkpoint, folder, mix.precision, optimized_hash(found))
        source = graphs.read(graphs.stage_names[0]).get_rt_info(_SOURCE).astype(str)
        is_whole = found.pop(MIX_FILE, None) is None or found == mix.file_hashes
        if is_whole and source == checkpoint.weights_hash:
            return graphs
    raise Refused(
        f"{folder} holds no int8 model of this checkpoint, or a damaged one.",
        "Run `rig policy optimize` again, or remove `optimized` from the card.",
    )


def optimized_hash(file_hashes: Mapping[str, str]) -> str:
    """An optimized model's weights' hash. Its mix holds the hashes of its other files."""
    return file_hashes.get(MIX_FILE) or file_hashes["model.bin"]
