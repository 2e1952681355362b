"""`rig policy add`: writes a checkpoint's card."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
from msgspec.structs import asdict

from rig.feature_names import STATE
from rig.files import parse, refuse_unknown
from rig.joints import ELBOW, LIFT, SO_ARM, JointLayout
from rig.policies.backbone import relocations
from rig.policies.camera_map import PADDING_PREFIX
from rig.policies.card import (
    SOURCE_KEYS,
    CameraInput,
    Card,
    NamedCard,
    TrainedOn,
    exported_card,
    filled_in,
    plain,
    spec_from,
    write_card,
)
from rig.policies.checkpoint import Checkpoint
from rig.policies.checkpoint_check import action_contents
from rig.policies.checkpoint_stats import action_range
from rig.policies.layout import Layout
from rig.policies.model import Description, StateRange
from rig.policies.schedule import describe_schedule, scheduled
from rig.policies.unit_check import possible_units
from rig.prompts import Questions, tell
from rig.recordings.detect_units import detect_units
from rig.recordings.reader import Dataset
from rig.setup.new_card import AddResult, NewCardOptions, ask_radians, tell_written
from rig.setup.new_layout import gripper_units, layout_card
from rig.unit_evidence import TICK_SIZES, has_legacy_names, on_grid, units_of_steps
from rig.unit_names import UNIT_NAMES, UnitName
from rig.units import make_units

# Today's lift and elbow stay within this of zero, and the legacy ones within this of 90.
JOINT_REACH_DEG = 130


@dataclass(frozen=True, slots=True)
class Clue:
    """A fact about a checkpoint, and the units that it leaves possible."""

    fact: str
    allows: frozenset[UnitName]


@dataclass(frozen=True, kw_only=True)
class AddOptions(NewCardOptions):
    other_evidence: ClassVar[str] = ", --dataset"

    checkpoint: str
    revision: str | None = None  # this and the next are for a Hub id
    subfolder: str | None = None
    base: str | None = None  # of a PEFT adapter
    backbone: str | None = None
    dataset: str | None = None  # what it was trained on


def add_card(options: AddOptions) -> AddResult:
    """Write a card for a checkpoint, weighing the evidence for its units."""
    path, questions = options.path, Questions(options.yes)
    dataset = Dataset(options.dataset) if options.dataset else None
    sources = {key: getattr(options, key) for key in ("checkpoint", *SOURCE_KEYS)}
    bare = NamedCard(options.name, Card(**sources), str(Path.cwd()))
    checkpoint = Checkpoint.find(bare)
    checkpoint.refuse_unusable()
    _describe(checkpoint)
    known = exported_card(checkpoint.folder) or Card(cameras=_cameras(checkpoint, dataset))
    vectors = _vectors(checkpoint)
    shape = layout_card(vectors, dataset, options, known)
    clues = list(_clues(checkpoint, dataset, shape))
    is_stated = options.units or known.units
    units = None if is_stated else _units_without_angles(shape, vectors, dataset, questions)
    units = units or _decide(clues, options.units, questions)

    refuse_unknown(options.cameras, checkpoint.image_inputs, "--camera", "input of the policy")
    calibration = options.calibration or known.calibration
    asks_ends = units == "radians" and (
        options.gripper or not (known.radians or shape.compare_only)
    )
    keys: dict[str, Any] = {
        "checkpoint": spec_from(path.parent, options.checkpoint),
        "revision": options.revision,
        "subfolder": options.subfolder,
        "base": options.base and spec_from(path.parent, options.base),
        "backbone": options.backbone and spec_from(path.parent, options.backbone),
        "units": units,
        "task": options.task or (dataset and dataset.episodes and dataset.episodes[0].task),
        "fps": options.fps or (dataset and dataset.fps),
        "trained_on": _trained_on(checkpoint, dataset, path.parent),
        "calibration": calibration and spec_from(path.parent, str(calibration)),
        "cameras": dict(options.cameras),
        "radians": ask_radians(options.gripper, questions) if asks_ends else None,
    }
    stated = parse({key: value for key, value in keys.items() if value} | plain(shape), Card, path)
    card = filled_in(stated, known, "--units and the export")
    if card.radians or not card.compare_only:
        make_units(units, SO_ARM, np.ones(len(SO_ARM)), card.radians)  # refuses bad gripper values
    write_card(path, card)
    played = scheduled(card, checkpoint.replan, checkpoint.ensemble_decay)
    tell(f"Its schedule: {describe_schedule(played.schedule, played.decode.replan)}")
    tell_written(options, card)
    facts = [clue.fact for clue in clues]
    return AddResult(**asdict(card), card=str(path), steps=checkpoint.steps, evidence=facts)


def _describe(checkpoint: Checkpoint) -> None:
    tell(f"{checkpoint.type}, chunks of {checkpoint.steps} steps of {checkpoint.joints} values")
    for name, image_input in checkpoint.image_inputs.items():
        size = "{}x{}".format(*image_input.size) if image_input.size else "any size"
        renamed = f", trained as {image_input.trained_as}" if image_input.trained_as else ""
        tell(f"  camera {name}, {size}{renamed}")
    for key in checkpoint.common.input_features.keys() - {STATE, *checkpoint.image_keys.values()}:
        tell(f"  input {key} is left out, since a bench has only joints and cameras")
    if checkpoint.is_adapter:
        tell(f"  a PEFT adapter of {checkpoint.model_folder}")
    for moved in relocations(checkpoint, checkpoint.backbone) if checkpoint.has_weights else ():
        tell(f"  its {moved.key} {moved.saved} is read from {moved.used}")
    if (checkpoint.common.rtc_config or {}).get("enabled"):
        tell("  its rtc_config applies only with `rtc = true` under [decode] in its card")


def _vectors(checkpoint: Checkpoint) -> Description:
    """What it tells of its state and its action. A whole description would hash its weights."""
    return Description(
        checkpoint.type,
        None,
        joints=checkpoint.joints,
        spread=checkpoint.spread,
        state_size=checkpoint.state_size,
        action=action_contents(checkpoint),
        action_spread=action_range(checkpoint),
        decodes_relative=checkpoint.decodes_relative,
    )


def _cameras(checkpoint: Checkpoint, dataset: Dataset | None) -> dict[str, str | CameraInput]:
    """The camera that fed each input in training. It is "" where the dataset had none."""
    inputs = checkpoint.image_inputs
    cameras: dict[str, str | CameraInput] = {
        name: image_input.trained_as or name
        for name, image_input in inputs.items()
        if not name.startswith(PADDING_PREFIX)
    }
    if dataset and any(image_input.trained_as for image_input in inputs.values()):
        return {key: camera if camera in dataset.cameras else "" for key, camera in cameras.items()}
    return cameras


def _units_without_angles(
    shape: Card, vectors: Description, dataset: Dataset | None, questions: Questions
) -> UnitName | None:
    """The units of a policy that has no joint's angle in its state or its action, or else None."""
    if shape.layout:
        return gripper_units(shape.layout, vectors, questions)
    if shape.compare_only and dataset:
        both = (dataset.state_columns, dataset.action_columns)
        if all(each.named and not each.mask("angle").any() for each in both):
            return "degrees"  # which converts nothing
    return None


def _joint_states(checkpoint: Checkpoint, shape: Card) -> tuple[StateRange, JointLayout] | None:
    """The range of the joints' angles in its state, if it has any."""
    if not (spread := checkpoint.spread) or shape.compare_only:
        return None
    layout = shape.layout or Layout()
    arms = [p for p in layout.state_parts(layout.arms) if p.kind == "arm"]
    places = [at for part in arms for at in range(part.start, part.start + part.width)]
    names = [f"{part.name}_{role}" for part in arms for role in part.roles]
    if not shape.layout:
        count, spare = divmod(len(spread.low), len(SO_ARM))
        names = [*JointLayout.of_arms(f"arm{n}" for n in range(0 if spare else count)).names]
        places = [*range(len(names))]
    return (spread.of_columns(places), JointLayout(tuple(names))) if places else None


def _clues(checkpoint: Checkpoint, dataset: Dataset | None, shape: Card) -> Iterator[Clue]:
    anything = frozenset(UNIT_NAMES)
    if export := checkpoint.export:
        yield Clue(f"it is an export of {export.source}", frozenset([export.units]))
        return
    if checkpoint.converts_joints:
        yield Clue("its processors convert from today's degrees themselves", frozenset(["degrees"]))
        return
    if has_legacy_names(checkpoint.action_names):
        yield Clue("its joints' names start with main_", frozenset(["legacy-degrees"]))
    if dataset:
        detected = detect_units(dataset)
        allows = frozenset([detected.units]) if detected.units else anything
        yield Clue(f"in the dataset, {detected.reason}", allows)
    if not (joint_states := _joint_states(checkpoint, shape)):
        return
    spread, layout = joint_states
    ends = np.array([spread.low, spread.high])
    arm, folding = ends[:, layout.is_angle], ends[:, layout.mask(LIFT, ELBOW)]
    yield Clue(
        f"the arm's states run from {arm.min():.4g} to {arm.max():.4g}",
        frozenset(possible_units(spread, layout)),
    )
    if spread.reached and folding.max() > JOINT_REACH_DEG:
        yield Clue(f"the lift or the elbow reaches {folding.max():.0f}", anything - {"degrees"})
    if spread.reached and folding.min() < 90 - JOINT_REACH_DEG:
        yield Clue(
            f"the lift or the elbow reaches {folding.min():.0f}", anything - {"legacy-degrees"}
        )
    spans = arm[1] - arm[0]
    if len({*spans}) > 2 and not on_grid(spans, 1):  # round figures fit a grid by design
        for name in units_of_steps([spans]):
            fact = f"each joint's extremes lie whole steps of {TICK_SIZES[name]:.6f} apart"
            yield Clue(fact, frozenset([name]))


def _decide(clues: list[Clue], stated: UnitName | None, questions: Questions) -> UnitName:
    tell("Its units:" if clues else "Nothing in it tells its units.")
    for clue in clues:
        tell(f"  {clue.fact}: {' or '.join(u for u in UNIT_NAMES if u in clue.allows)}")
    left = [name for name in UNIT_NAMES if all(name in clue.allows for clue in clues)]
    if stated:
        if stated not in left:
            tell(f"That speaks against {stated}. Check it before the arm moves.")
        return stated
    if len(left) == 1:
        return left[0]
    tell("The evidence cannot decide. LeRobot recorded percent up to 0.4.3, and degrees since.")
    while True:
        answer = questions.ask(
            f"Which is it: {', '.join(left or UNIT_NAMES)}?", "--units, or --dataset"
        )
        for name in UNIT_NAMES:
            if answer.lower() == name:
                return name


def _trained_on(checkpoint: Checkpoint, dataset: Dataset | None, card_folder: Path) -> list[Any]:
    if not (trained := checkpoint.trained_on or (TrainedOn(dataset.name) if dataset else None)):
        return []
    where = spec_from(card_folder, dataset.name if dataset else trained.dataset)
    keys = plain(trained) | {"dataset": where}
    return [keys if len(keys) > 1 else keys["dataset"]]
