"""The policies that a Python caller may give, among them objects that live in its own process."""

import inspect
import reprlib
import secrets
import threading
from collections.abc import Iterable, Mapping
from os import PathLike, fspath
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Protocol
from weakref import WeakValueDictionary

from rig.errors import Refused
from rig.files import refuse_odd_name, refuse_unknown
from rig.options import check_choice, check_text, listed
from rig.policies.built_in import BUILT_IN
from rig.policies.card import UNITS_HINT, Card, NamedCard, PolicyChoice
from rig.unit_names import UNIT_NAMES, UnitName

IN_MEMORY = "<object>"  # as a card's `python`
_FILE_KEYS = ("checkpoint", "server", "python", "options")  # of a card, that an object has none of
# By the id of the user's object, which cannot be reused while a PolicyObject holds both.
_locks: WeakValueDictionary[int, Any] = WeakValueDictionary()


class Predicts(Protocol):
    def predict(self, *arguments: Any, **keywords: Any) -> Any: ...


class PolicyObject:
    """A policy that lives in this process, such as in a notebook. It is never copied or pickled.

    `policy` is an object with `predict`, or that function alone. `keys` are those of a card.
    rig cannot see whether an object has changed, so it counts as another policy in each call
    unless it has the same `version`.
    """

    def __init__(
        self,
        policy: Any,
        *,
        units: UnitName | None,
        name: str | None = None,
        version: str | int | None = None,
        **keys: Any,
    ) -> None:
        if inspect.isclass(policy):
            raise Refused(
                f"{policy.__name__} is a class.", f"Give an instance of it: {policy.__name__}()."
            )
        if not _is_policy(policy):
            raise Refused(f"{reprlib.repr(policy)} has no predict(observation).")
        is_function = inspect.isroutine(policy)
        own_name = policy.__name__.strip("<>") if is_function else type(policy).__name__
        check_text("name", name)
        self.name = name or own_name
        refuse_odd_name(self.name)
        if self.name in BUILT_IN:
            raise Refused(f"`{self.name}` is built in.", "Give rig.PolicyObject another `name`.")
        if units is None:
            raise Refused(
                f"The object {self.name} does not say its units.",
                f"Give `units` ({UNITS_HINT}), to this call or to rig.PolicyObject.",
            )
        check_choice("units", units, UNIT_NAMES)
        known = [key for key in Card.__struct_fields__ if key not in _FILE_KEYS]
        refuse_unknown(keys, known, "rig.PolicyObject", "key")
        self.policy = SimpleNamespace(predict=policy) if is_function else policy
        self.lock = _locks.setdefault(id(policy), threading.Lock())  # held during each call
        self._version = version
        self._keys: dict[str, Any] = keys | {"units": units}

    def card(self) -> "ObjectCard":
        """Its card for one command. Having no weights' hash, it is known by its `options`."""
        version = secrets.token_hex(4) if self._version is None else str(self._version)
        card = Card(python=IN_MEMORY, options={"version": version}, **self._keys)
        return ObjectCard(self.name, card, str(Path.cwd()), self)


class ObjectCard(NamedCard, frozen=True):
    """The card of a policy object, which only the process that holds the object can use."""

    holder: PolicyObject


type GivenPolicy = str | PathLike[str] | Card | PolicyObject | Predicts


def policy_choice(given: object, units: UnitName | None) -> PolicyChoice:
    """What a Python caller gave as a policy, as commands take it. `units` are a bare object's."""
    if isinstance(given, str | PathLike):
        return fspath(given)
    if isinstance(given, Card):
        return given
    if isinstance(given, PolicyObject):
        return given.card()
    if _is_policy(given):
        return PolicyObject(given, units=units).card()
    raise Refused(
        f"--policy cannot be {reprlib.repr(given)}.",
        "Give a name, a rig.Card, or an object with predict(observation).",
    )


def policy_choices(
    given: GivenPolicy | Iterable[GivenPolicy], units: UnitName | None
) -> list[PolicyChoice]:
    """The same for a list of policies, or for one that is given alone."""
    if isinstance(given, Mapping):
        raise Refused(
            "The policies cannot be a dict.",
            "Give a list, and name an object with rig.PolicyObject(policy, name=..., units=...).",
        )
    each: Any = [given] if _is_policy(given) else given  # a torch.nn.Sequential is iterable
    choices = [policy_choice(policy, units) for policy in listed(each)]
    names = [choice.name for choice in choices if isinstance(choice, ObjectCard)]
    if shared := [name for name in names if names.count(name) > 1]:
        raise Refused(
            f"Two objects are named `{shared[0]}`, and each needs a name of its own.",
            "Give each as rig.PolicyObject(policy, name=..., units=...).",
        )
    return choices


def object_version(settings: Mapping[str, Any]) -> str | None:
    """The version in a policy's stored settings, if it is an object."""
    card = settings.get("card") or {}
    return card.get("options", {}).get("version") if card.get("python") == IN_MEMORY else None


def refuse_objects_on_a_cluster(policies: Iterable[object], scheduler: str | None) -> None:
    for policy in policies:
        if scheduler and isinstance(policy, ObjectCard):
            raise Refused(
                f"The object {policy.name} lives in this process, so no worker can run it.",
                'Leave `scheduler` out, or give rig.Card(python="file.py:make", ...).',
            )


def _is_policy(given: object) -> bool:
    return inspect.isroutine(given) or callable(getattr(given, "predict", None))
