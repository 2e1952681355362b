"""Refuses to let a policy drive unless its card's [layout] fits all that is known of it."""

from collections.abc import Sequence

import numpy as np

from rig.errors import Refused
from rig.joints import SO_JOINTS
from rig.policies.card import Card
from rig.policies.contents import LONGEST_REACH_M, is_in_metres, may_be_metres, unplayable_rotation
from rig.policies.layout import BASE_RADIUS_M, Layout, Part, width_of
from rig.policies.model import Contents, Description, StateRange

LARGEST_ROTATION = {"ee_rot6d": 1.01, "ee_rotvec": 2 * np.pi}

_SAY = "Say what its values are in its card's [layout]. docs/layouts.md explains it."


def refuse_misfit(card: Card, description: Description, arms: Sequence[str]) -> None:
    """Refuse a policy that is not what its card says, or that cannot drive these arms."""
    layout = card.layout or Layout()
    state, action = layout.state_parts(arms), layout.action_parts(arms)
    _refuse_other_arms(state, action, arms)
    if len(arms) > 1 and description.joints == len(SO_JOINTS):
        raise Refused(
            f"It is a policy for one arm, with {description.joints} values in its action, and this "
            "robot has two arms.",
            "Run it on a bench with one [follower], or train it on a recording of both arms.",
        )
    for what, parts, told, size, spread in (
        ("action", action, description.action, description.joints, description.action_spread),
        ("state", state, description.state, description.state_size, description.spread),
    ):
        is_stated = bool(getattr(layout, what))
        _refuse_against_names(what, parts, told)
        if size not in (None, width_of(parts)):
            names = ", ".join(part.name for part in parts)
            raise Refused(
                f"Its {what} has {size} values, and the parts {names} have {width_of(parts)}.",
                f"It is for another robot, or holds more than joints. {_SAY}",
            )
        if spread and len(spread.low) == size:
            if not is_stated:
                refuse_metres(what, spread, card.units == "radians")
            for part in parts:
                _refuse_against_statistics(what, part, spread)


def refuse_metres(what: str, spread: StateRange | None, in_radians: bool) -> None:
    """Refuse values that are taken for joints, and whose statistics show a place in metres."""
    if is_in_metres(spread) or (may_be_metres(spread) and not in_radians):
        raise Refused(
            f"The first three values of its {what} stay within {LONGEST_REACH_M} of zero, as those "
            "of an end-effector pose in metres do. They are no joints in degrees.",
            _SAY,
        )


def _refuse_other_arms(state: Sequence[Part], action: Sequence[Part], arms: Sequence[str]) -> None:
    for part in (*state, *action):
        if part.arm not in arms:
            have = "one arm" if len(arms) == 1 else f"the arms {' and '.join(arms)}"
            raise Refused(f"Its [layout] has the part `{part.name}`, and this robot has {have}.")
    for arm in arms:
        kinds = {part.kind for part in action if part.arm == arm}
        if "gripper" not in kinds or len(kinds) == 1:
            lacked = "joints or a pose" if "gripper" in kinds else "a gripper"
            raise Refused(
                f"The `action` of its [layout] lacks {lacked} for the {f'{arm} arm'.strip()}.",
                "To drive, a policy must set every joint.",
            )


def _refuse_against_names(what: str, parts: Sequence[Part], told: Contents) -> None:
    names = tuple(part.name for part in parts)
    remedy = f"Give its card's [layout] {what} = {list(told.parts)}.".replace("'", '"')
    if told.poses and not any(part.is_pose for part in parts) and told.parts != names:
        raise Refused(
            f"Its {what} holds end-effector poses ({told.poses}), and its card does not say so.",
            remedy if told.parts else _SAY,
        )
    if turn := unplayable_rotation(told):
        raise Refused(
            f"By its own names its {what} holds a rotation as {turn}, which no [layout] can play.",
            "Give its card `compare_only` in place of a [layout].",
        )
    if told.parts not in ((), names):
        raise Refused(
            f"By its own names its {what} holds {', '.join(told.parts)}, and not "
            f"{', '.join(names)}.",
            f"If it is for this robot, {remedy[0].lower()}{remedy[1:]}",
        )


def _refuse_against_statistics(what: str, part: Part, spread: StateRange) -> None:
    if not part.is_pose:
        return
    ends = np.array([spread.low, spread.high])[:, part.columns]
    place, turn, where = ends[:, :3], ends[:, 3:], f"`{part.name}` in its {what}"
    if np.abs(place).max() > 2 * LONGEST_REACH_M:
        raise Refused(
            f"In training, the place of {where} reached {np.abs(place).max():.4g}, so it is not "
            "in metres.",
            "Check the order of the parts in its card's [layout].",
        )
    if spread.reached and np.abs(turn).max() > LARGEST_ROTATION[part.kind]:
        raise Refused(
            f"In training, the rotation of {where} reached {np.abs(turn).max():.4g}, which that "
            "form cannot.",
            "Check the order of the parts in its card's [layout]. A rotation vector is in radians.",
        )
    if what != "action":
        return
    if part.relative and np.abs(np.clip(0, *place)).max() > BASE_RADIUS_M:
        raise Refused(
            f"In training, {where} never came near zero, so it is a place and not a move.",
            "Take it out of `relative` in its card's [layout].",
        )
    if not part.relative and np.linalg.norm(place.mean(axis=0)) < BASE_RADIUS_M:
        raise Refused(
            f"In training, {where} was centred on zero, so it is a move and not a place.",
            "If it is relative to the observed pose, list it as `relative` in its card's [layout].",
        )
