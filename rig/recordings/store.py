"""Where a dataset's files are: a folder, or a Hub repository fetched file by file."""

import re
from pathlib import Path, PurePosixPath

from rig.errors import Refused
from rig.recordings.layout import INFO_PATH

HUB_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*")


class Store:
    def __init__(self, spec: str) -> None:
        self.root = Path(spec).expanduser()
        self._repository = None
        if (self.root / INFO_PATH).is_file():
            return
        if self.root.exists() or not HUB_ID.fullmatch(spec):
            raise Refused(f"{spec} is not a LeRobot dataset: it has no {INFO_PATH}.")
        from huggingface_hub import snapshot_download

        self._repository = spec
        try:
            self.root = Path(snapshot_download(spec, repo_type="dataset", allow_patterns="meta/*"))
        except Exception as error:  # the Hub's client raises those of its HTTP library too
            raise Refused(
                f"There is no folder {spec}, and no such dataset could be fetched from the Hub "
                f"({type(error).__name__}). For a private one, `hf auth login`."
            ) from None

    def file(self, relative: str) -> Path:
        """The file's local path, which does not exist if the dataset lacks it."""
        parts = PurePosixPath(relative.replace("\\", "/"))
        if parts.is_absolute() or ".." in parts.parts or ":" in relative:
            raise Refused(f"{self.root} names a file outside itself: {relative}")
        path = self.root / parts
        if self._repository and not path.is_file():
            from huggingface_hub import errors, hf_hub_download

            try:  # a snapshot's folder is named after its commit
                hf_hub_download(
                    self._repository, relative, repo_type="dataset", revision=self.root.name
                )
            except errors.RemoteEntryNotFoundError:
                pass
            except Exception as error:
                raise Refused(
                    f"{relative} of {self._repository} could not be fetched: {error}"
                ) from None
        return path
