"""The one definition of "the same policy", for sessions, reports and the prediction cache."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

import msgspec

from rig.errors import Refused


class PolicyIdentity(msgspec.Struct, frozen=True, omit_defaults=True):
    """All that shapes what a policy does, whatever its name and wherever its files lie.

    The engine is left out, since a session may be resumed on a machine that has another.
    """

    weights: str | None  # their hash, or None where a server does not tell
    files: str | None  # the hash of what a policy of the user's own has read; None if not known
    server: str | None  # this and the next stand in for weights that are not known
    options: dict[str, Any]
    precision: str | None
    units: list[Any]
    cameras: dict[str, Any]
    task: str
    fps: float | None
    decoding: list[Any]
    schedule: list[Any]  # how its chunks are played
    layout: dict[str, Any] | None = None  # left out of the digest where a card has none

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> "PolicyIdentity":
        """The identity behind the `settings` that an episode or a session has stored."""
        card = settings.get("card") or {}
        decode, weights = card.get("decode", {}), settings.get("weights_hash")
        return cls(
            weights=weights,
            files=settings.get("files_hash"),
            server=None if weights else card.get("server"),
            options={} if weights else card.get("options", {}),
            precision=settings.get("precision"),
            units=[
                card.get("units"),
                card.get("radians"),
                settings.get("units") if card.get("calibration") else None,
            ],
            cameras=settings.get("cameras") or {},
            task=card.get("task", ""),
            fps=card.get("fps"),
            decoding=[
                decode.get("solver", "euler"),
                decode.get("steps"),
                decode.get("draws", 1),
                settings.get("tickets_hash"),
            ],
            schedule=[
                card.get("schedule", "overlap"),
                decode.get("replan"),
                decode.get("rtc", False),
            ],
            layout=card.get("layout") or None,
        )

    @property
    def digest(self) -> str:
        """A hash that is equal for equal identities."""
        return hashlib.sha256(msgspec.json.encode(self, order="sorted")).hexdigest()

    def differences(self, other: "PolicyIdentity") -> list[str]:
        """The names of the traits in which the two differ."""
        return [key for key in self.__struct_fields__ if getattr(self, key) != getattr(other, key)]

    def without_schedule(self) -> "PolicyIdentity":
        """What shapes a single chunk, which is all that an offline comparison sees."""
        return msgspec.structs.replace(self, schedule=[])


def refuse_shared_names(names: Iterable[str]) -> None:
    """Refuse policies that could not be told apart in a result."""
    if shared := [name for name, count in Counter(names).items() if count > 1]:
        raise Refused(
            f"Two policies are named `{shared[0]}`, and each needs a name of its own.",
            "Give each policy once. `rig policy add` makes a card with another name.",
        )
