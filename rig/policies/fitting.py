"""Chooses the action space that fits a policy to a robot, or refuses the pair."""

from rig.errors import Refused
from rig.policies.action_space import ActionSpace, ColumnSpace
from rig.policies.adapter import RobotSpec
from rig.policies.model import Description
from rig.units import Units


def fit_space(description: Description, robot: RobotSpec, units: Units) -> ActionSpace:
    """The space between this policy and this robot, whose joints have these `units` to it."""
    if columns := robot.columns:
        for what, size, names in (
            ("state", description.state_size, columns.state),
            ("action", description.joints, columns.action),
        ):
            if size not in (None, len(names)):
                raise Refused(f"Its {what} has {size} values, and the dataset's has {len(names)}.")
        return ColumnSpace(
            units.for_columns(robot.layout, columns.state),
            units.for_columns(robot.layout, columns.action),
        )
    if description.pose_evidence:
        raise Refused(f"It works with end-effector poses ({description.pose_evidence}).")
    if description.joints not in (None, len(robot.layout)):
        raise Refused(
            f"Its actions have {description.joints} values, and there are "
            f"{len(robot.layout)} joints. It is for another robot, or end-effector poses."
        )
    if description.state_size not in (None, len(robot.layout)):
        raise Refused(
            f"Its state has {description.state_size} values, and there are "
            f"{len(robot.layout)} joints."
        )
    return ColumnSpace(units, units)
