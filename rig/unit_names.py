"""The names of the four unit conventions. It imports no library, so the CLI can offer them."""

from typing import Literal, get_args

UnitName = Literal["degrees", "percent", "legacy-degrees", "radians"]
UNIT_NAMES: tuple[UnitName, ...] = get_args(UnitName)
