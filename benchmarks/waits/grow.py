"""Grows a recording to a number of episodes by repeating its own, through rig's writer.

It is run by its path, with either today's rig or the released one, so it uses only what both have.
The repeats share their videos with the originals, as hard links.
"""

import json
import os
import sys
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import pyarrow.parquet as pq

from rig.recordings.reader import Dataset
from rig.recordings.writer import DatasetWriter, Video


def grow(root: Path, episodes: int) -> None:
    dataset, writer = Dataset(root), DatasetWriter(root)
    lists = sorted(root.glob("meta/episodes/*/*.parquet"))
    rows = [row for path in lists for row in pq.read_table(path).to_pylist()]
    columns = [pq.read_table(root / each.data_file).to_pydict() for each in dataset.episodes]
    for number in range(len(rows), episodes):
        scene, at = divmod(number, len(rows))
        entry, videos = dataset.episodes[at], {}
        for key, clip in entry.clips.items():
            os.link(root / clip.file, staged := root / ".rig/staging" / f"{key}.mp4")
            own = (name for name in rows[at] if name.startswith(f"stats/{key}/"))
            videos[key] = Video(staged, {k.split("/")[2]: np.array(rows[at][k]) for k in own})
        notes: Any = dataset.notes(entry)
        if notes.session:
            design = msgspec.structs.replace(notes.session.design, scenes=episodes // len(rows))
            place = msgspec.structs.replace(notes.session, design=design, scene=scene)
            notes = msgspec.structs.replace(notes, session=place, trial=scene, seed=scene)
        started = datetime.now().astimezone().isoformat()
        writer.append(columns[at], videos, msgspec.structs.replace(notes, started=started))
    writer.close()
    if (root / "session.json").exists():
        set_scenes(root, episodes // len(rows), finished=True)


def set_scenes(root: Path, scenes: int, finished: bool) -> None:
    """Rewrite a session's plan for this many scenes."""
    stored = json.loads((path := root / "session.json").read_text())
    stored["design"]["scenes"] = stored["plan"]["conditions"][0]["scenes"] = scenes
    stored |= {"scenes": stored["scenes"][:1] * scenes, "finished": finished}
    path.unlink()  # it may be a hard link
    path.write_text(json.dumps(stored))


if __name__ == "__main__":
    grow(Path(sys.argv[1]).absolute(), int(sys.argv[2]))
