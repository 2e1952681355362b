"""The number formats in which a policy computes."""

from dataclasses import dataclass

from rig.policies.card import Precision


@dataclass(frozen=True, slots=True)
class Formats:
    """Some formats, named like "int8+bfloat16". That name is part of a policy's identity."""

    names: tuple[str, ...]

    @classmethod
    def parse(cls, name: str) -> "Formats":
        return cls(tuple(name.split("+")))

    @classmethod
    def of(cls, floats: Precision, has_int8: bool = False) -> "Formats":
        """`floats` applies to all that is not in int8. Beside int8, float32 goes unnamed."""
        if not has_int8:
            return cls((floats,))
        return cls(("int8", floats) if floats == "bfloat16" else ("int8",))

    def __str__(self) -> str:
        return "+".join(self.names)

    @property
    def has_int8(self) -> bool:
        return "int8" in self.names

    @property
    def floats(self) -> Precision:
        """The narrowest of its floating formats that rig runs."""
        return "bfloat16" if "bfloat16" in self.names else "float32"

    def under(self, wanted: Precision | None) -> "Formats":
        """The formats under a card's `precision`."""
        return Formats.of(wanted, self.has_int8) if wanted and wanted != self.floats else self
