"""Chooses which of a dataset's columns a policy takes and gives, and in which order."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from rig.analysis.offline.columns import EvalColumns
from rig.columns import Columns
from rig.errors import Refused
from rig.joints import JointLayout
from rig.policies.adapter import DatasetColumns, PolicyAdapter, RobotSpec
from rig.policies.layout import Layout, Part, width_of
from rig.policies.layout_columns import column_names, contradiction, find_parts
from rig.policies.policy import Policy
from rig.recordings.column_evidence import METRES
from rig.recordings.metadata import EpisodeEntry
from rig.recordings.reader import Dataset


def named_by(layout: Layout, dataset: Dataset) -> Dataset:
    """The dataset, in which a vector without names has those of a card's parts, if they fit."""
    arms = layout.arms
    return dataset.with_names(
        column_names(layout.state_parts(arms)), column_names(layout.action_parts(arms))
    )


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
    if stated_state and (places := find_parts(stated_state, columns.state)):
        state = tuple(state[at] for at in places)
    elif columns.are_so_arms or (size is None and sorted(state) == sorted(action)):
        in_order = iter(action)
        state = tuple(next(in_order) if name in action else name for name in state)
    given = columns.state.take([*map(columns.state.names.index, state)])
    for what, parts, stored, mm_per_unit in (
        ("state", stated_state, given, columns.detected.state_mm_per_unit),
        ("action", stated_action, columns.action, columns.detected.mm_per_unit),
    ):
        if parts:
            _refuse_misfit(policy.name, what, parts, stored, mm_per_unit)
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
    states = dataset.motion(episode).full_state
    loads: NDArray[np.float64] = np.full((len(states), len(joints)), np.nan)
    for part in layout.state_parts(layout.arms):
        if part.kind == "load":
            if not (places := find_parts([part], dataset.state_columns)):
                return None
            loads[:, part.places(adapter.robot.layout)] = states[:, places]
    return loads * 100 / layout.full_load  # the policy gets them back as they are stored


def _refuse_misfit(
    policy: str, what: str, parts: Sequence[Part], stored: Columns, mm_per_unit: float
) -> None:
    """Refuse a dataset whose state or action is not what these parts of a [layout] say."""
    if width_of(parts) != len(stored):
        raise Refused(
            f"The [layout] of policy {policy} has {width_of(parts)} values in its {what}, and the "
            f"dataset has {len(stored)}."
        )
    if clash := contradiction(parts, stored):
        raise Refused(f"In the {what} of policy {policy}, {clash}.")
    if mm_per_unit != METRES and any(part.is_pose for part in parts):
        raise Refused(
            f"The [layout] of policy {policy} has poses in metres in its {what}, and the "
            "dataset's are not in metres.",
            "If it learnt them as they are stored, give its card `compare_only` and no [layout].",
        )
