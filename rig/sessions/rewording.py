"""Tells a plan whose wording was mended from one that describes another experiment."""

from collections.abc import Iterator, Sequence

from rig.sessions.plan import Plan

type Renaming = tuple[str, str, str]  # the kind of name, the old one and the new


def change_in(old: Plan, new: Plan) -> str | None:
    """What makes `new` another experiment than `old`, in words. None if only its wording differs.

    A task is no wording, since the policies are given it.
    """

    def conditions(plan: Plan) -> list[object]:
        return [(c.scenes, c.dataset, c.episodes, c.units, c.cameras) for c in plan.conditions]

    def tasks(plan: Plan) -> list[str]:
        return [condition.task or plan.task for condition in plan.conditions]

    changes = {
        "another test": old.test != new.test,
        "another measure": old.measure != new.measure,
        "other conditions, or another number of scenes": conditions(old) != conditions(new),
        "other keys of the world in its conditions": (
            [c.world for c in old.conditions] != [c.world for c in new.conditions]
        ),
        "another task for the policies": tasks(old) != tasks(new),
        "another limit of time": old.seconds != new.seconds,
        "another order": old.order != new.order,
        "another number of stages": len(old.stages) != len(new.stages),
        "its stages or conditions in another order": any(
            after in before for kind, before, afters in _names(old, new) if kind != "reason"
            for was, after in zip(before, afters, strict=False) if was != after
        ),
    }  # fmt: skip
    return next((what for what, differs in changes.items() if differs), None)


def renamings(old: Plan, new: Plan, earlier: tuple[Renaming, ...]) -> tuple[Renaming, ...]:
    """Every name that a session's trials may have been stored under, with its name in `new`."""
    now = {
        (kind, was): after
        for kind, before, afters in _names(old, new)
        if len(before) == len(afters)
        for was, after in zip(before, afters, strict=True)
        if was not in afters
    }
    latest = {(kind, was): now.get((kind, after), after) for kind, was, after in earlier} | now
    return tuple((kind, was, after) for (kind, was), after in latest.items() if was != after)


def _names(old: Plan, new: Plan) -> Iterator[tuple[str, Sequence[str], Sequence[str]]]:
    """Each list of names, with its kind, as it was and as it is."""
    yield "condition", [c.name for c in old.conditions], [c.name for c in new.conditions]
    yield "stage", old.stages, new.stages
    yield "reason", old.reasons, new.reasons
    yield "factor", [*old.factors], [*new.factors]
    for before, after in zip(old.factors.values(), new.factors.values(), strict=False):
        yield "level", before, after
