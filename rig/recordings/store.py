"""Where a dataset's files are: a folder, or a Hub repository fetched file by file."""

import glob
import os
from pathlib import Path

from rig.errors import Refused
from rig.files import HUB_ID
from rig.recordings.layout import INFO_PATH

OLD_INFO_PATH = "meta_data/info.json"


class Store:
    def __init__(self, spec: str) -> None:
        self.root = Path(spec).expanduser().absolute()
        self._repository = None
        if (self.root / INFO_PATH).is_file():
            return
        self._refuse_version_1(spec)
        if glob.escape(spec) != spec and not self.root.exists() and not glob.glob(spec):
            where = "" if os.path.isabs(spec) else f" in {Path.cwd()}"
            raise Refused(
                f"Nothing{where} matches the pattern {spec}.", "`rig list` names your recordings."
            )
        if not (self.root.exists() or HUB_ID.fullmatch(spec)):
            raise Refused(f"There is no folder {spec}.", "`rig list` names your recordings.")
        if self.root.exists():
            holds_some = any(self.root.glob(f"*/{INFO_PATH}"))
            raise Refused(
                f"{spec} is not a LeRobot dataset: it has no {INFO_PATH}.",
                f"Name one inside it or, for all, {Path(spec, '*')}." if holds_some else "",
            )
        from huggingface_hub import snapshot_download

        self._repository = spec
        try:
            wanted = ["meta/*", OLD_INFO_PATH]
            self.root = Path(snapshot_download(spec, repo_type="dataset", allow_patterns=wanted))
        except Exception as error:  # the Hub's client raises those of its HTTP library too
            raise Refused(
                f"There is no folder {spec}, and no such dataset could be fetched from the Hub "
                f"({type(error).__name__}).",
                "`rig list` names your recordings. For a private dataset, run `hf auth login`.",
            ) from None
        self._refuse_version_1(spec)

    def file(self, relative: str) -> Path:
        """The file's local path, which does not exist if the dataset lacks it."""
        return Path(self.location(relative))

    def location(self, relative: str) -> str:
        """The same as text, which is quicker where thousands are looked at."""
        path = self._inside(relative)
        if self._repository and not os.path.isfile(path):
            from huggingface_hub import errors, hf_hub_download

            try:  # a snapshot's folder is named after its commit
                return hf_hub_download(
                    self._repository, relative, repo_type="dataset", revision=self.root.name
                )
            except errors.RemoteEntryNotFoundError:
                pass
            except Exception as error:
                raise Refused(
                    f"{relative} of {self._repository} could not be fetched: {error}"
                ) from None
        return path

    def stamp(self, relative: str) -> object:
        """A value that changes when the file may have."""
        if self._repository:
            return relative, self.root.name
        path = self.file(relative)
        return (relative, path.stat().st_size, path.stat().st_mtime_ns) if path.is_file() else None

    def _refuse_version_1(self, spec: str) -> None:
        if (self.root / OLD_INFO_PATH).is_file() and not (self.root / INFO_PATH).is_file():
            raise Refused(
                f"{spec} is in LeRobot's old format, v1.6 or earlier. rig reads v2.0 to v3.0.",
                "Convert it with convert_dataset_v1_to_v2.py, from a LeRobot of early 2025.",
            )

    def _inside(self, relative: str) -> str:
        path = relative.replace("\\", "/")
        if path.startswith("/") or ".." in path.split("/") or ":" in path:
            raise Refused(f"{self.root} names a file outside itself: {relative}")
        return f"{self.root}/{path}"
