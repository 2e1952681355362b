"""What an export says about itself, in a file that LeRobot ignores."""

from pathlib import Path

import msgspec

from rig.errors import Refused
from rig.recordings.layout import EXPORT_PATH
from rig.recordings.metadata import MAX_LIST_BYTES
from rig.unit_names import UnitName


class Origin(msgspec.Struct, frozen=True):
    """Where one of an export's episodes came from."""

    source: str  # the folder's name, without the path to it
    episode: int
    first_frame: int
    frames: int
    unfiltered: bool = False  # a rollout or a failed demonstration, which no --only has picked


class ExportInfo(msgspec.Struct, frozen=True):
    units: UnitName | None
    only: str | None
    episodes: tuple[Origin, ...]


def read_export_info(root: Path, episodes: int) -> ExportInfo | None:
    """None for any other dataset, and for an export that no longer has that many `episodes`."""
    if not (path := root / EXPORT_PATH).is_file():
        return None
    if path.stat().st_size > MAX_LIST_BYTES:
        raise Refused(f"{path} is over {MAX_LIST_BYTES >> 20} MiB, the limit.", "Delete that file.")
    try:
        info = msgspec.json.decode(path.read_bytes(), type=ExportInfo)
    except (ValueError, RecursionError) as error:
        raise Refused(f"{path} cannot be read: {error}.", "Delete that file.") from None
    return info if len(info.episodes) == episodes else None
