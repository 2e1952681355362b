"""The options of `rig export`, and which of them are meant for which source."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from rig.errors import Refused
from rig.options import check_choice
from rig.unit_names import UNIT_NAMES, UnitName

type Only = Literal["success", "corrections"]


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    """A value in one of the lists may begin with `SOURCE:`, and is then for that source alone."""

    sources: Sequence[str]
    out: Path
    only: Only | None = None
    episodes: Sequence[str] = ()
    drop: Sequence[str] = ()
    skip_approach: bool = False
    cameras: Sequence[str] = ()  # NAME=CAMERA
    drop_cameras: Sequence[str] = ()
    units: UnitName | None = None
    like: str | None = None
    dataset_units: UnitName | None = None  # of the datasets whose values do not show them
    calibrations: Sequence[str] = ()

    def __post_init__(self) -> None:
        if not self.sources:
            raise Refused("There is nothing to export.", "Name a recording.")
        check_choice("--only", self.only, Only.__value__.__args__)
        check_choice("--units", self.units, UNIT_NAMES)
        check_choice("--dataset-units", self.dataset_units, UNIT_NAMES)
        if self.skip_approach and self.only != "corrections":
            raise Refused("--skip-approach shortens corrections.", "Give --only corrections too.")
        for option, typed in (("--episodes", self.episodes), ("--drop", self.drop)):
            for text in typed:
                if len(self.sources) > 1 and self._split(text)[0] is None:
                    raise Refused(
                        f"{option} {text} names none of the sources: {', '.join(self.sources)}.",
                        f"Write it like {option} {self.sources[0]}:{text.rpartition(':')[2]}.",
                    )

    def meant_for(self, source: str | None, typed: Sequence[str]) -> list[str]:
        """Those of an option's values that name this source, or none."""
        return [value for owner, value in map(self._split, typed) if owner in (None, source)]

    def _split(self, text: str) -> tuple[str | None, str]:
        """The source that a value names by its path or its folder's name, and the rest of it."""
        for at in (at for at, letter in enumerate(text) if letter == ":"):
            prefix = Path(text[:at]).expanduser()
            paths = {source: Path(source).expanduser().resolve() for source in self.sources}
            named = [source for source, path in paths.items() if path == prefix.resolve()]
            named = named or [source for source, path in paths.items() if path.name == str(prefix)]
            if len(named) > 1:
                raise Refused(f"`{prefix}` may be {' or '.join(named)}.", "Give its whole path.")
            if named:
                return named[0], text[at + 1 :]
        return None, text
