"""What the reader of a comparison must know about its columns and their units."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from rig.analysis.offline.columns import needs_units
from rig.analysis.offline.datasets import EvalDataset
from rig.analysis.offline.error_units import DEGREES, OPENING, ErrorUnits
from rig.policies.built_in import STATE_COPY

MAX_LISTED = 6
_LENGTHS = {1.0: "millimetres", 10.0: "centimetres", 1000.0: "metres"}


def overall_units(
    sources: Sequence[EvalDataset], units: Mapping[str, ErrorUnits], own_units: bool
) -> str:
    """The units of the figures that average all parts. An SO arm's are named after its angles."""
    parts = [part for source in sources for part in units[source.name].parts]
    if own_units:
        only_joints = all(part.kind in ("angle", "gripper") for part in parts)
        return (only_joints and sources[0].detected.units) or "the dataset's"
    found = {part.unit for part in parts}
    if found == {DEGREES, OPENING}:
        return DEGREES
    return found.pop() if len(found) == 1 else "mixed units"


def column_notes(
    sources: Sequence[EvalDataset], units: Mapping[str, ErrorUnits], own_units: bool
) -> list[str]:
    """Each note once, with the datasets that it is about."""
    about = defaultdict(list)
    for source in sources:
        for note in _notes(source):
            about[note].append(source.name)
    notes = [f"{_listed(names)}: {note}" for note, names in about.items()]
    mixed = dict.fromkeys(
        part.kind if own_units else f"{part.kind} ({part.unit})"
        for source in sources
        for part in units[source.name].parts
    )
    if len(mixed) > 1 or "unknown" in "".join(mixed):
        stored = " as they are stored" * own_units
        notes.append(
            f"The overall figures and the verdicts average columns that may be in unlike units"
            f"{stored}: {', '.join(mixed)}. The errors by part keep the kinds apart."
        )
    return notes


def _notes(source: EvalDataset) -> Iterator[str]:
    columns, detected = source.columns, source.detected
    yield from detected.assumptions
    stored = [name for name in detected.state.names if name in columns.action.names]
    if columns.are_so_arms and not (*stored,) == detected.action.names == columns.action.names:
        yield (
            "Its joints are stored in another order than the arm's. Policies take and give them "
            "in the arm's order, as they would at a bench."
        )
    if detected.has_angles and not columns.converted and not needs_units(detected):
        yield "Policies take and give its values as they are stored, whatever their `units`."
    if "position" in columns.action.kinds:
        own, seen = _LENGTHS[detected.mm_per_unit], _LENGTHS[detected.state_mm_per_unit]
        but = f", and its state's in {seen}" * (seen != own)
        yield f"Its positions are taken to be in {own}{but}."
    if relative := [part.name for part in columns.action.parts if part.relative]:
        yield f"Its actions hold moves ({_listed(relative)}), for which {STATE_COPY} stays put."
    if columns.unmatched:
        yield (
            f"Its state has no match for {_listed(columns.unmatched)}, so there {STATE_COPY} "
            "repeats the previous action, which no policy is shown."
        )


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
    return ", ".join(names[:MAX_LISTED]) + more
