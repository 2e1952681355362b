"""`rig policy add` and `rig policy list`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tomlkit

from rig.errors import Refused
from rig.files import parse, refuse_odd_name, write_atomically
from rig.joints import ELBOW, LIFT, SO_ARM, JointLayout
from rig.policies.action_space import refuse_end_effector
from rig.policies.camera_map import PADDING_PREFIX
from rig.policies.card import Card, NamedCard, spec_from
from rig.policies.checkpoint import Checkpoint
from rig.policies.unit_check import possible_units
from rig.prompts import Questions
from rig.recordings.detect_units import detect_units
from rig.recordings.reader import Dataset
from rig.unit_evidence import TICK_SIZES, has_legacy_names, on_grid, units_of_steps
from rig.unit_names import UNIT_NAMES, UnitName
from rig.units import make_units

RESERVED = ("hold", "scripted", "state-copy")
# Today's lift and elbow stay within this of zero, and the legacy ones within this of 90.
JOINT_REACH_DEG = 130


@dataclass(frozen=True, slots=True)
class Clue:
    fact: str
    allows: frozenset[UnitName]


def add_card(
    folder: Path,
    name: str,
    spec: str,
    stated: Mapping[str, Any],
    dataset: Dataset | None,
    questions: Questions,
    replace: bool,
) -> dict[str, Any]:
    """`stated` holds the keys that the user has given."""
    refuse_odd_name(name)
    path = folder / "policies" / f"{name}.toml"
    if name in RESERVED:
        raise Refused(f"`{name}` is built in.", "Give another name.")
    if path.exists() and not replace:
        raise Refused(f"{path} exists.", "Give another name, or --replace.")
    checkpoint = Checkpoint.find(NamedCard(name, Card(checkpoint=spec), str(Path.cwd())))
    checkpoint.refuse_unusable()
    refuse_end_effector(dataset.raw_joints if dataset else ())
    image_inputs = checkpoint.image_inputs
    questions.tell(
        f"{checkpoint.type}, {checkpoint.joints} joints, chunks of {checkpoint.steps} steps"
    )
    for camera_name, image_input in image_inputs.items():
        size = "{}x{}".format(*image_input.size) if image_input.size else "any size"
        renamed = f", trained as {image_input.trained_as}" if image_input.trained_as else ""
        questions.tell(f"  camera {camera_name}, {size}{renamed}")
    clues = list(_clues(checkpoint, dataset))
    units = _decide(clues, stated.get("units"), questions)

    keys: dict[str, Any] = {"checkpoint": spec_from(path.parent, spec), "units": units}
    if dataset:
        keys |= {"task": dataset.episodes[0].task if dataset.episodes else "", "fps": dataset.fps}
    keys["trained_on"] = _trained_on(checkpoint, dataset, path.parent)
    cameras = {
        key: image_input.trained_as or key
        for key, image_input in image_inputs.items()
        if not key.startswith(PADDING_PREFIX)
    }
    if any(image_input.trained_as for image_input in image_inputs.values()) and dataset:
        cameras = {
            key: camera if camera in dataset.cameras else "" for key, camera in cameras.items()
        }
    keys |= {key: value for key, value in stated.items() if value}
    keys["cameras"] = cameras | stated.get("cameras", {})
    if unknown := keys["cameras"].keys() - image_inputs.keys():
        raise Refused(f"It has no input {', '.join(unknown)}. It has: {', '.join(image_inputs)}.")
    if "calibration" in keys:
        keys["calibration"] = spec_from(path.parent, keys["calibration"])
    if units == "radians":
        ends = keys.pop("gripper", None) or questions.ask(
            "The gripper's values when closed and open, as 0,1.5?", "--gripper"
        )
        try:
            keys["radians"] = {"gripper": [float(end) for end in ends.split(",")]}
        except ValueError:
            raise Refused(f"`{ends}` is not two numbers, such as 0,1.5.") from None
    keys = {key: value for key, value in keys.items() if value}
    make_units(units, SO_ARM, np.ones(len(SO_ARM)), parse(keys, Card, path).radians)
    document = tomlkit.item(keys)
    if "cameras" in keys:
        document["cameras"].comment("the policy's input = the bench's camera")
    write_atomically(path, tomlkit.dumps(document).encode())
    questions.tell(f"Wrote {path}. Try it with `rig run --policy {name} --dry-run`.")
    return {
        "card": str(path),
        "steps": checkpoint.steps,
        "evidence": [clue.fact for clue in clues],
    } | keys


def _clues(checkpoint: Checkpoint, dataset: Dataset | None) -> Iterator[Clue]:
    anything = frozenset(UNIT_NAMES)
    if checkpoint.converts_joints:
        yield Clue("its processors convert from today's degrees themselves", frozenset(["degrees"]))
        return
    if has_legacy_names(checkpoint.action_names):
        yield Clue("its joints' names start with main_", frozenset(["legacy-degrees"]))
    if dataset:
        detected = detect_units(dataset)
        allows = frozenset([detected.units]) if detected.units else anything
        yield Clue(f"in the dataset, {detected.reason}", allows)
    if not (spread := checkpoint.spread) or checkpoint.joints % len(SO_ARM):
        return
    layout = JointLayout.of_arms(f"arm{n}" for n in range(checkpoint.joints // len(SO_ARM)))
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
    questions.tell("Its units:" if clues else "Nothing in it tells its units.")
    for clue in clues:
        questions.tell(f"  {clue.fact}: {' or '.join(u for u in UNIT_NAMES if u in clue.allows)}")
    left = [name for name in UNIT_NAMES if all(name in clue.allows for clue in clues)]
    if stated:
        if stated not in left:
            questions.tell(f"That speaks against {stated}. Check it before the arm moves.")
        return stated
    if len(left) == 1:
        return left[0]
    questions.tell(
        "The evidence cannot decide. LeRobot recorded percent up to 0.4.3, and degrees since."
    )
    while True:
        answer = questions.ask(
            f"Which is it: {', '.join(left or UNIT_NAMES)}?", "--units, or --dataset"
        )
        for name in UNIT_NAMES:
            if answer.lower() == name:
                return name


def _trained_on(checkpoint: Checkpoint, dataset: Dataset | None, card_folder: Path) -> list[Any]:
    trained: dict[str, Any] = {}
    if (checkpoint.folder / "train_config.json").exists():
        trained = checkpoint.read("train_config.json", dict[str, Any]).get("dataset") or {}
    root = trained.get("root")
    spec = (
        dataset.name
        if dataset
        else root
        if root and Path(root).exists()
        else trained.get("repo_id")
    )
    if not isinstance(spec, str):
        return []
    spec, episodes = spec_from(card_folder, spec), trained.get("episodes")
    return [{"dataset": spec, "episodes": episodes} if episodes else spec]
