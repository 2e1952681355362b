"""The datasets that a Python caller may give, as the folders and Hub ids that commands take."""

import glob
import os
import reprlib
from collections.abc import Iterable
from typing import Any

from rig.errors import Refused
from rig.options import listed
from rig.recordings.reader import Dataset

type GivenDataset = str | os.PathLike[str] | Dataset


def dataset_spec(given: GivenDataset) -> str:
    if isinstance(given, Dataset):
        return given.name
    if not isinstance(given, str | os.PathLike):
        raise Refused(
            f"A dataset cannot be {reprlib.repr(given)}.",
            "Give its folder, its Hub id or a rig.Dataset.",
        )
    return os.path.expanduser(given)


def dataset_specs(given: GivenDataset | Iterable[GivenDataset]) -> list[str]:
    """The same for several, or for one alone. A pattern is expanded, as a shell would do it."""
    specs = []
    several: Any = given
    for spec in map(dataset_spec, listed(several)):
        specs += [spec] if os.path.exists(spec) else sorted(glob.glob(spec)) or [spec]
    return specs
