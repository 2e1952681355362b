"""Chooses which of a dataset's columns a policy takes and gives, and in which order."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rig.analysis.offline.columns import EvalColumns
from rig.columns import Columns
from rig.errors import Refused
from rig.joints import SIDES, SO_JOINTS, JointLayout, joint_name
from rig.policies.adapter import DatasetColumns, PolicyAdapter, RobotSpec
from rig.policies.layout import Layout, Part, PartKind, width_of
from rig.policies.policy import Policy
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset

_NAMES: dict[PartKind, Sequence[str]] = {
    "arm": SO_JOINTS[:-1],
    "gripper": SO_JOINTS[-1:],
    "load": [f"{role}.load" for role in SO_JOINTS],
    "ee_rotvec": [f"ee.{axis}" for axis in ("x", "y", "z", "wx", "wy", "wz")],
    "ee_rot6d": ["ee.x", "ee.y", "ee.z", *(f"ee.rot6d_{at}" for at in range(6))],
}


def named_by(layout: Layout, dataset: Dataset) -> Dataset:
    """The dataset, in which a vector without names has those of a card's parts, if they fit."""
    arms = layout.arms
    return dataset.with_names(_names(layout.state_parts(arms)), _names(layout.action_parts(arms)))


def as_robot(policy: Policy, columns: EvalColumns, robot: RobotSpec) -> RobotSpec:
    """The dataset as SO arms, as at a bench, or else as the columns that it stores."""
    layout = policy.card.layout or Layout()
    stated_state, stated_action = layout.state_parts([]), layout.action_parts([])
    state, action = columns.state.names, columns.action.names
    size = width_of(stated_state) or policy.handshake.description.state_size
    has_poses = any(part.is_pose for part in (*stated_state, *stated_action))
    builds_state = has_poses or (bool(stated_state) and len(state) == len(action))
    as_at_a_bench = builds_state or size in (None, len(action))
    if columns.are_so_arms and as_at_a_bench and not policy.card.compare_only:
        if has_poses and not columns.converted:
            raise Refused(
                f"Policy {policy.name} works with poses, and this dataset's joints cannot be "
                "turned into degrees."
            )
        arms = JointLayout(action)
        return replace(robot, layout=arms, spans_deg=columns.detected.spans_of(arms))
    if stated_state and {*_names(stated_state)} <= {*state}:
        state = _names(stated_state)
    elif columns.are_so_arms or (size is None and sorted(state) == sorted(action)):
        in_order = iter(action)
        state = tuple(next(in_order) if name in action else name for name in state)
    for what, parts, names in (("state", stated_state, state), ("action", stated_action, action)):
        if parts and width_of(parts) != len(names):
            raise Refused(
                f"The [layout] of policy {policy.name} has {width_of(parts)} values in its "
                f"{what}, and the dataset has {len(names)}."
            )
    if stated_action:
        _refuse_other_kinds(policy.name, stated_action, columns)
    return replace(robot, columns=DatasetColumns(state, action))


def columns_of(adapter: PolicyAdapter) -> DatasetColumns:
    """The names of the dataset's columns that go into an adapter, and that come out of it."""
    robot = adapter.robot
    return robot.columns or DatasetColumns(robot.layout.names, robot.layout.names)


def relative_parts(adapter: PolicyAdapter) -> list[Part]:
    """The parts that are still relative in an adapter's answers."""
    layout = adapter.card.layout
    if not (layout and adapter.robot.columns) or adapter.description.decodes_relative:
        return []
    return [part for part in layout.action_parts(layout.arms) if part.relative]


def recorded_loads(
    adapter: PolicyAdapter, dataset: Dataset, episode: EpisodeEntry
) -> NDArray[np.float64] | None:
    """The loads in percent, if the adapter builds its state from them and the dataset has them."""
    layout, joints = adapter.card.layout, adapter.robot.layout.names
    if adapter.robot.columns or not layout:
        return None
    if dataset.is_ours:
        return dataset.vectors(episode, "rig.load")[:, [*map(dataset.joints.index, joints)]]
    stored, names = dataset.state_columns.names, [f"{joint}.load" for joint in joints]
    if not {*names} <= {*stored}:
        return None
    loads = dataset.motion(episode).full_state[:, [*map(stored.index, names)]]
    return loads * 100 / layout.full_load  # the policy gets them back as they are stored


def _refuse_other_kinds(policy: str, parts: Sequence[Part], columns: EvalColumns) -> None:
    stated, own = Columns.of(_names(parts)), columns.action
    for at, (ours, theirs) in enumerate(zip(stated.meanings, own.meanings, strict=True)):
        sides = {*SIDES}.intersection((*ours.owner.split("_"), *theirs.owner.split("_")))
        if theirs.kind not in (ours.kind, "unknown") or len(sides) > 1:
            raise Refused(
                f"Value {at + 1} of an action is {stated.names[at]} in the [layout] of policy "
                f"{policy}, and {own.names[at]} in the dataset."
            )


def _names(parts: Sequence[Part]) -> tuple[str, ...]:
    return tuple(joint_name(part.arm, name) for part in parts for name in _NAMES[part.kind])
