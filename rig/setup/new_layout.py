"""The [layout] of a new card: from what the policy and its dataset tell, or else from the user."""

from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from rig.columns import Columns
from rig.errors import Refused
from rig.policies.card import Card
from rig.policies.contents import contents_of, is_in_metres, may_be_metres
from rig.policies.layout import WIDTHS, Layout, joint_parts, typed_parts, width_of
from rig.policies.layout_check import refuse_misfit
from rig.policies.layout_columns import contradiction
from rig.policies.model import Contents, Description, StateRange
from rig.prompts import Questions, tell
from rig.recordings.reader import Dataset
from rig.setup.new_card import NewCardOptions
from rig.unit_evidence import LARGEST_RADIANS
from rig.unit_names import UnitName

OTHER = "other"  # the answer for values that no [layout] can name
REGISTER_FULL_LOAD = 1000  # of a servo's Present_Load, where rig records percent


@dataclass(frozen=True, slots=True)
class _Vector:
    """All that is known of a policy's state or its action."""

    name: str
    told: Contents
    size: int | None
    spread: StateRange | None
    columns: Columns | None  # the dataset's, if they have names

    @property
    def parts(self) -> tuple[str, ...]:
        return self.told.parts or (contents_of(self.columns).parts if self.columns else ())

    def doubt(self, joints: int | None, in_radians: bool) -> str:
        """Why it may be no list of `joints` joints, or nothing if it seems to be one."""
        if poses := self.told.poses or (self.columns and contents_of(self.columns).poses):
            return f"holds end-effector poses ({poses})"
        if joints and self.size not in (None, joints):
            return f"has {self.size} values, and its action has {joints}"
        if self.columns and (self.columns.so_arms or self.columns.mask("position").any()):
            return "holds more than an SO arm's joints in their order"
        if self.columns and self.columns.is_joint.all():
            return ""
        if is_in_metres(self.spread) or (may_be_metres(self.spread) and not in_radians):
            return "begins with three values near zero, as an end-effector pose in metres does"
        return ""


def layout_card(
    description: Description, dataset: Dataset | None, options: NewCardOptions, known: Card
) -> Card:
    """A card with just its `layout` or `compare_only`. A policy of plain joints needs neither.

    `known` is the card that comes with an export or a server.
    """
    if options.compare_only:
        return Card(compare_only=True)
    if (known.layout or known.compare_only) and not options.layout:
        return Card(layout=known.layout, compare_only=known.compare_only)
    stated, questions = options.layout or Layout(), Questions(options.yes)
    in_radians = (options.units or known.units) == "radians"
    state, action = _vectors(description, dataset)
    parts = {}
    for vector in (action, state):
        parts[vector.name] = getattr(stated, vector.name) or vector.parts
        if parts[vector.name] or not (doubt := vector.doubt(action.size, in_radians)):
            continue
        if vector.columns:  # its names are known, and fit no parts
            return _only_to_compare(f"Its {vector.name} {doubt}, in a way that no [layout] names.")
        parts[vector.name] = _ask_parts(f"Its {vector.name} {doubt}.", vector.name, options)
        if parts[vector.name] == (OTHER,):
            return _only_to_compare("No [layout] names its values.")
    layout = replace(stated, state=parts["state"], action=parts["action"])
    layout.refuse_mistakes("The new card")
    _refuse_against_dataset(stated, state, action)
    if not (stated.action or stated.relative or description.decodes_relative):
        layout = replace(layout, relative=_relative(layout, action, questions))
    layout = replace(layout, full_load=_full_load(layout, state.spread))
    if layout == Layout():
        return Card()
    if misfit := _misfit(layout, description, options):
        if not options.layout and all(each.parts for each in (state, action)):
            return _only_to_compare(misfit)
        raise Refused(
            misfit, "State its parts with --state, --action and --relative, or give --compare-only."
        )
    joints = ((), joint_parts(layout.arms))
    is_plain = layout.state in joints and layout.action in joints and not layout.relative
    if is_plain and not any(may_be_metres(each.spread) for each in (state, action)):
        return Card()
    _describe(layout, description)
    return Card(layout=layout)


def _vectors(description: Description, dataset: Dataset | None) -> tuple[_Vector, _Vector]:
    vectors = []
    for name, told, size, spread in (
        ("state", description.state, description.state_size, description.spread),
        ("action", description.action, description.joints, description.action_spread),
    ):
        columns: Columns | None = getattr(dataset, f"{name}_columns", None)
        if dataset and columns and size not in (None, len(columns)):
            raise Refused(
                f"Its {name} has {size} values, and that of {dataset.name} has {len(columns)}.",
                "Give the dataset that it was trained on.",
            )
        size = size or (len(columns) if columns else None)
        vectors.append(
            _Vector(name, told, size, spread, columns if columns and columns.named else None)
        )
    return vectors[0], vectors[1]


def _refuse_against_dataset(stated: Layout, state: _Vector, action: _Vector) -> None:
    """Refuse parts that the user has stated, and that the dataset's names contradict."""
    for vector, parts in ((action, stated.action_parts([])), (state, stated.state_parts([]))):
        columns = vector.columns
        if columns and len(columns) == width_of(parts) and (clash := contradiction(parts, columns)):
            raise Refused(
                f"In its {vector.name}, {clash}.",
                f"Leave out --{vector.name}, so that the dataset's names decide.",
            )


def _ask_parts(doubt: str, what: str, options: NewCardOptions) -> tuple[str, ...]:
    flags = f"--{what} PART,PART{options.other_evidence} or --compare-only"
    kinds = ", ".join(f"{kind} ({width})" for kind, width in WIDTHS.items())
    question = (
        f"{doubt} Which parts does it hold, in order, of {kinds}? With two arms each takes left_ "
        f"or right_. Answer `{OTHER}` if these do not fit."
    )
    while True:
        answer = Questions(options.yes).ask(question, flags)
        parts = typed_parts(answer)
        try:
            if parts != (OTHER,):
                replace(Layout(), **{what: parts}).refuse_mistakes("That answer")
        except Refused as error:
            tell(str(error))
            continue
        if parts:
            return parts


def _relative(layout: Layout, action: _Vector, questions: Questions) -> tuple[str, ...]:
    """The parts that the dataset names as moves. A `delta` can be of several kinds."""
    if not action.columns or not action.parts:
        return ()
    columns = action.columns
    moves = [
        part
        for part in layout.action_parts(layout.arms)
        if any(meaning.relative for meaning in columns.meanings[part.columns])
    ]
    for part in moves:
        name = columns.raw_names[part.start]
        if "rel" not in name.lower() and not questions.confirm(
            f"Is `{name}` a move from the observed pose{', in its own frame' * part.is_pose}, "
            "and not from the step before?",
            f"--relative {part.name} if it is, or else --compare-only",
        ):
            raise Refused("rig cannot play such moves.", "Add it with --compare-only.")
    return tuple(part.name for part in moves)


def _full_load(layout: Layout, spread: StateRange | None) -> float:
    """Percent, unless the training's loads went beyond 100."""
    loads = [part for part in layout.state_parts(layout.arms) if part.kind == "load"]
    ends = np.abs([spread.low, spread.high]) if spread else np.zeros((2, 0))
    largest = max((ends[:, part.columns].max(initial=0) for part in loads), default=0)
    full_load = REGISTER_FULL_LOAD if largest > layout.full_load else layout.full_load
    if loads:
        tell(f"A servo at full torque is given to it as a load of {full_load:g} (`full_load`).")
    return full_load


def _misfit(layout: Layout, description: Description, options: NewCardOptions) -> str:
    """Why a layout could not drive the arms that it is for, or nothing if it could."""
    played = replace(layout, relative=()) if description.decodes_relative else layout
    try:
        card = Card(layout=played, units=options.units or "radians")
        refuse_misfit(card, description, layout.arms)
    except Refused as error:
        return error.finding
    return ""


def _describe(layout: Layout, description: Description) -> None:
    for key in ("state", "action", "relative"):
        if names := getattr(layout, key):
            tell(f"Its [layout] {key}: {', '.join(names)}")
    if description.decodes_relative:
        tell("It makes its relative actions absolute itself.")


def _only_to_compare(reason: str) -> Card:
    tell(f"{reason} Its card is `compare_only`: `rig compare` takes it, and no arm does.")
    return Card(compare_only=True)


def gripper_units(
    layout: Layout, description: Description, questions: Questions
) -> UnitName | None:
    """The units of a policy that has no angles, and whose units concern only its gripper.

    It is None for a policy that has some.
    """
    state, action = layout.state_parts(layout.arms), layout.action_parts(layout.arms)
    if any(part.kind == "arm" for part in state + action):
        return None
    highs = [
        spread.high[part.start]
        for parts, spread in ((state, description.spread), (action, description.action_spread))
        for part in parts
        if spread and part.kind == "gripper" and part.start < len(spread.high)
    ]
    if (highs and max(highs) > LARGEST_RADIANS) or questions.confirm(
        "Does its gripper run from 0 to 100?",
        "--units degrees if it does, or else --units radians and --gripper CLOSED,OPEN",
    ):
        return "degrees"
    return "radians"
