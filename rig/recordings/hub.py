"""`rig push`: a recording or an export, uploaded as a Hub dataset that LeRobot loads by its id."""

import hashlib
import json
import time
from collections.abc import Mapping
from contextlib import ExitStack, closing
from dataclasses import dataclass
from itertools import batched
from pathlib import Path

from huggingface_hub import CommitOperationAdd, CommitOperationDelete, HfApi
from huggingface_hub.hf_api import RepoSibling

from rig.errors import Refused
from rig.files import HUB_ID, file_hash
from rig.progress import tracked
from rig.recordings.layout import INFO_PATH
from rig.recordings.origins import read_export_info
from rig.recordings.reader import Dataset
from rig.recordings.writer import DatasetWriter

PARTS = ("videos/", "data/", "meta/")  # in the order of sending, so the lists come last
FILES_PER_COMMIT = 100  # the Hub times out on larger commits
TAG_PAUSES_S = (0.2, 1.0, 4.0)  # between tries


@dataclass(frozen=True, slots=True)
class PushResult:
    url: str
    files: int  # that were sent, since the Hub did not have them yet


def push(root: Path, repository: str, public: bool, replace: bool) -> PushResult:
    """Upload a dataset to the Hub. It is private unless it is to be `public`.

    Files that are there already are not sent again, so a second push finishes one that failed.
    """
    if not HUB_ID.fullmatch(repository):
        raise Refused(f"`{repository}` is not a Hub id.", "Write it as USER/NAME.")
    if not (root / INFO_PATH).is_file():
        raise Refused(f"{root} is not a recording: it has no {INFO_PATH}.")
    with ExitStack() as stack:
        if Dataset(root).is_ours:  # the writer's lock keeps a run from adding files half-way
            stack.enter_context(closing(DatasetWriter(root)))
        dataset = Dataset(root)
        files = _files(dataset)
        try:
            return _upload(dataset, files, repository, public, replace)
        except Refused:
            raise
        except Exception as error:  # the Hub's client raises those of its HTTP library too
            raise Refused(
                f"{repository} could not be uploaded: {error}",
                "Check the connection, and that `hf auth login` has a token that may write there. "
                "Then run the same command again, which goes on where this one stopped.",
            ) from None


def _files(dataset: Dataset) -> dict[str, Path | bytes]:
    """What the repository is to hold. info.json is the last, since it makes the rest count."""
    root = dataset.store.root
    if not dataset.episodes:
        raise Refused(f"{dataset.name} has no episodes.")
    for episode in dataset.episodes:
        for name in (episode.data_file, *(clip.file for clip in episode.clips.values())):
            if not dataset.store.file(name).is_file():
                raise Refused(f"{dataset.name} lacks {name}.", "See `rig check`.")
    found = {
        path.relative_to(root).as_posix(): path
        for part in PARTS
        for path in sorted((root / part).rglob("*"))
        if path.suffix in (".json", ".jsonl", ".parquet", ".mp4")
    }
    info = found.pop(INFO_PATH)
    return {**found, "README.md": _card(dataset).encode(), INFO_PATH: info}


def _upload(
    dataset: Dataset, ours: Mapping[str, Path | bytes], repository: str, public: bool, replace: bool
) -> PushResult:
    api = HfApi()
    address = api.create_repo(repository, repo_type="dataset", private=not public, exist_ok=True)
    remote = api.dataset_info(repository, files_metadata=True)
    if not (remote.private or public):
        raise Refused(f"{repository} exists and is public.", "Give --public, or another name.")
    theirs = {each.rfilename: each for each in remote.siblings or ()}
    theirs.pop(".gitattributes", None)
    there = {name for name in theirs.keys() & ours if _is_same(ours[name], theirs[name])}
    if (other := sorted(theirs.keys() - there)) and not replace:
        raise Refused(
            f"{repository} already holds other files, such as {other[0]}.",
            "Give --replace, or another name.",
        )
    new = [name for name in ours if name not in there]
    stale = [name for name in other if name not in ours and name.startswith(PARTS)]
    commits, head = list(batched([*new, *stale], FILES_PER_COMMIT)), remote.sha
    for at, names in enumerate(tracked(commits, f"Sending {len(new)} files")):
        head = api.create_commit(
            repository,
            [
                CommitOperationAdd(name, ours[name])
                if name in ours
                else CommitOperationDelete(name)
                for name in names
            ],
            commit_message=f"Upload {len(dataset.episodes)} episodes ({at + 1} of {len(commits)})",
            repo_type="dataset",
        ).oid
    # LeRobot loads the commit that carries the format's version as its tag. Until now that was the
    # last whole upload, if there was one.
    _move_tag(api, repository, dataset.info.codebase_version, head)
    return PushResult(str(address), len(new))


def _is_same(content: Path | bytes, theirs: RepoSibling) -> bool:
    """Whether the Hub has this content. It gives a large file's SHA-256, or else a git id."""
    if theirs.lfs and isinstance(content, Path):
        return theirs.lfs.sha256 == file_hash(content).hex()
    data = content.read_bytes() if isinstance(content, Path) else content
    return theirs.blob_id == hashlib.sha1(b"blob %d\0%b" % (len(data), data)).hexdigest()


def _move_tag(api: HfApi, repository: str, tag: str, commit: str | None) -> None:
    """Put the tag on a commit. The Hub has to delete it for that, so even Ctrl-C must wait."""
    interrupt: KeyboardInterrupt | None = None
    for pause_s in (*TAG_PAUSES_S, None):
        try:
            tags = api.list_repo_refs(repository, repo_type="dataset").tags
            targets = {ref.name: ref.target_commit for ref in tags}
            if targets.get(tag) != commit:
                if tag in targets:
                    api.delete_tag(repository, tag=tag, repo_type="dataset")
                api.create_tag(repository, tag=tag, revision=commit, repo_type="dataset")
            break
        except KeyboardInterrupt as error:
            if interrupt:
                raise
            interrupt = error
        except Exception as error:
            if pause_s is None:
                raise Refused(
                    f"{repository} has all the files, but could not be given the tag {tag}, by "
                    f"which LeRobot finds them: {error}",
                    "Run the same command again.",
                ) from None
            time.sleep(pause_s)
    if interrupt:
        raise interrupt


def _card(dataset: Dataset) -> str:
    facts: dict[str, object] = {
        "tasks": sorted({task for each in dataset.episodes for task in dataset.tasks(each)}),
        "episodes": len(dataset.episodes),
        "fps": dataset.fps,
        "cameras": dataset.cameras,
    }
    about = f"A LeRobot {dataset.info.codebase_version} dataset"
    if dataset.is_ours:
        notes = [dataset.notes(episode) for episode in dataset.episodes]
        facts |= {
            "bench": sorted({note.bench for note in notes}),
            "driven_by": sorted({note.policy for note in notes}),
            "successes": sum(note.outcome == "success" for note in notes),
            "unscored": sum(note.outcome == "unscored" for note in notes),
        }
        about += (
            " of an SO-100 or SO-101 arm, recorded with rig. Joints are in degrees, and the "
            "gripper runs from 0 to 100. `action` is the goal that was sent to the servos"
        )
    elif exported := read_export_info(dataset.store.root, len(dataset.episodes)):
        sources = sorted({origin.source for origin in exported.episodes})
        facts |= {"units": exported.units, "only": exported.only, "sources": sources}
        about += ", exported with rig"
    return f"""---
task_categories: [robotics]
tags: [LeRobot, so100, so101, rig]
configs:
- config_name: default
  data_files: data/*/*.parquet
---

{about}.

```json
{json.dumps(facts, indent=2, ensure_ascii=False)}
```
"""
