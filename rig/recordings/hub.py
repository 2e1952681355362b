"""`rig push`: a recording, uploaded as a Hub dataset that LeRobot loads by its id."""

import json
from dataclasses import dataclass
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi

from rig.errors import Refused
from rig.files import HUB_ID
from rig.recordings.layout import INFO_PATH
from rig.recordings.reader import Dataset
from rig.recordings.writer import DatasetWriter

PARTS = ("data/", "meta/", "videos/")


@dataclass(frozen=True, slots=True)
class PushResult:
    url: str


def push(root: Path, repository: str, public: bool, replace: bool) -> PushResult:
    """Upload a recording to the Hub. It is private unless it is to be `public`."""
    if not HUB_ID.fullmatch(repository):
        raise Refused(f"`{repository}` is not a Hub id.", "Write it as USER/NAME.")
    if not (root / INFO_PATH).is_file():
        raise Refused(f"{root} is not a recording: it has no {INFO_PATH}.")
    writer = DatasetWriter(root)  # its lock keeps a run from adding files half-way
    try:
        return PushResult(_upload(Dataset(root), repository, public, replace))
    except Refused:
        raise
    except Exception as error:  # the Hub's client raises those of its HTTP library too
        raise Refused(
            f"{repository} could not be uploaded: {error}",
            "Check the connection, and that `hf auth login` has a token that may write there. The "
            "recording is unchanged.",
        ) from None
    finally:
        writer.close()


def _upload(dataset: Dataset, repository: str, public: bool, replace: bool) -> str:
    api, root = HfApi(), dataset.store.root
    address = api.create_repo(repository, repo_type="dataset", private=not public, exist_ok=True)
    remote = api.dataset_info(repository)
    if not (remote.private or public):
        raise Refused(f"{repository} exists and is public.", "Give --public, or another name.")
    theirs = {sibling.rfilename for sibling in remote.siblings or ()} - {".gitattributes"}
    if theirs and not replace:
        raise Refused(f"{repository} already holds files.", "Give --replace, or another name.")
    ours = {
        path.relative_to(root).as_posix(): path
        for part in PARTS
        for path in sorted((root / part).rglob("*"))
        if path.suffix in (".json", ".parquet", ".mp4")
    }
    api.create_commit(
        repository,
        [
            *(CommitOperationAdd(name, path) for name, path in ours.items()),
            CommitOperationAdd("README.md", _card(dataset).encode()),
            *(
                CommitOperationDelete(name)
                for name in theirs - ours.keys()
                if name.startswith(PARTS)
            ),
        ],
        commit_message=f"Upload {len(dataset.episodes)} episodes",
        repo_type="dataset",
    )
    # LeRobot loads the commit that carries the format's version as its tag.
    tag = dataset.info.codebase_version
    if tag in [ref.name for ref in api.list_repo_refs(repository, repo_type="dataset").tags]:
        api.delete_tag(repository, tag=tag, repo_type="dataset")
    api.create_tag(repository, tag=tag, repo_type="dataset")
    return str(address)


def _card(dataset: Dataset) -> str:
    notes = [dataset.notes(episode) for episode in dataset.episodes]
    facts = {
        "bench": sorted({note.bench for note in notes}),
        "tasks": sorted(
            {task for note in notes for _, task in ((0, note.task), *note.task_changes)}
        ),
        "driven_by": sorted({note.policy for note in notes}),
        "episodes": len(notes),
        "successes": sum(note.outcome == "success" for note in notes),
        "unscored": sum(note.outcome == "unscored" for note in notes),
        "fps": dataset.fps,
        "cameras": dataset.cameras,
    }
    return f"""---
task_categories: [robotics]
tags: [LeRobot, so100, so101, rig]
configs:
- config_name: default
  data_files: data/*/*.parquet
---

A LeRobot v3.0 dataset of an SO-100 or SO-101 arm, recorded with rig. Joints are in degrees, and
the gripper runs from 0 to 100. `action` is the goal that was sent to the servos.

```json
{json.dumps(facts, indent=2, ensure_ascii=False)}
```
"""
