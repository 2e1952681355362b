"""Chooses the action space that fits a policy to a robot or a dataset, or refuses the pair."""

import numpy as np
from msgspec.structs import replace

from rig.errors import Refused
from rig.joints import SO_JOINTS, JointLayout
from rig.policies.action_space import ActionSpace, ColumnSpace
from rig.policies.adapter import RobotSpec
from rig.policies.card import Card
from rig.policies.layout_check import refuse_metres, refuse_misfit
from rig.policies.model import Description
from rig.units import Units


def fit_space(card: Card, description: Description, robot: RobotSpec, units: Units) -> ActionSpace:
    """The space between a policy and a robot, whose joints have these `units` to the policy."""
    layout, joints = card.layout, robot.layout
    if layout and description.decodes_relative:
        layout = replace(layout, relative=())
    if columns := robot.columns:
        _refuse_widths(description, len(columns.state), len(columns.action), "the dataset's has")
        return ColumnSpace(
            units.for_columns(joints, columns.state),
            units.for_columns(joints, columns.action),
        )
    if card.compare_only:
        raise Refused(
            "Its card is `compare_only`, since rig does not know what its values are.",
            "To let it drive, give the card a [layout] in place of that key.",
        )
    # One arm's parts have no side, whatever its joints are called.
    arms = [*joints.arms] if len(joints.arms) > 1 else [""]
    is_so = all(joints.has(arm, *SO_JOINTS) for arm in joints.arms)
    if not (is_so and len(joints) == len(SO_JOINTS) * len(arms)):
        _refuse_on_another_robot(card, description, joints)
        return ColumnSpace(units, units)
    refuse_misfit(replace(card, layout=layout), description, arms)
    if not layout:
        return ColumnSpace(units, units)
    from rig.policies.layout_space import LayoutSpace

    half_turn = np.full(len(joints), 180.0)
    return LayoutSpace(
        joints,
        units,
        robot.range_deg or (-half_turn, half_turn),
        layout.state_parts(arms),
        layout.action_parts(arms),
        layout.full_load,
    )


def _refuse_on_another_robot(card: Card, description: Description, joints: JointLayout) -> None:
    """Refuse all but a policy of plain joints, for a robot that is not made of SO arms."""
    if card.layout:
        raise Refused(f"A [layout] is for SO arms, and the joints are {', '.join(joints.names)}.")
    if poses := description.action.poses or description.state.poses:
        raise Refused(f"It works with end-effector poses ({poses}), and this is no SO arm.")
    _refuse_widths(description, len(joints), len(joints), "the joints number")
    refuse_metres("action", description.action_spread, card.units == "radians")


def _refuse_widths(description: Description, state: int, action: int, whose: str) -> None:
    for what, size, wanted in (
        ("action", description.joints, action),
        ("state", description.state_size, state),
    ):
        if size not in (None, wanted):
            raise Refused(f"Its {what} has {size} values, and {whose} {wanted}.")
