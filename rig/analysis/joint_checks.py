"""What can be wrong with one episode's values, each column judged by its kind. All is pure."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from rig.joints import PAN, JointLayout, role_of
from rig.recordings.detect_units import DetectedUnits
from rig.recordings.reader import Motion

WRAP_DEG = 180
STUCK_S, STUCK_GAP_DEG, STILL_DEG, SAG_DEG = 1.0, 20, 1.0, 4
OPENING = 30  # of a gripper's command
# Beyond these lies no calibration. Legacy degrees run to 270, from the arm stretched out.
REACH = {"degrees": 180.0, "legacy-degrees": 270.0, "percent": 100.0, "radians": 2 * np.pi}
SLACK_SHARE, GRIPPER_SLACK = 0.1, 15
LENGTH_SLACK = 0.1  # of a quaternion, or of a row of a rotation matrix
ASIDE_DEG = 45  # a pan that never comes this near to its zero has another zero


@dataclass(frozen=True, slots=True)
class Flaw:
    kind: str
    detail: str
    episode: int | None = None
    subject: str | None = None  # a joint or a camera
    ordinary: bool = False
    of_a_file: bool = False  # which other episodes may share

    def __str__(self) -> str:
        where = "" if self.episode is None else f"episode {self.episode}: "
        return where + " ".join(filter(None, (self.subject, self.detail)))


@dataclass(frozen=True, slots=True)
class _Joint:
    """An angle or an SO arm's gripper. A side that the dataset lacks is NaN."""

    name: str
    is_gripper: bool
    degrees_per_unit: float
    state: NDArray[np.float64]
    action: NDArray[np.float64]


def _joints(motion: Motion, detected: DetectedUnits) -> Iterator[_Joint]:
    """The columns that can be judged in degrees. An unknown span counts as a whole turn."""
    layout, absent = detected.joints, np.full(len(motion.action), np.nan)
    states = dict(zip(detected.state.names, motion.full_state.T, strict=True))
    actions = dict(zip(detected.action.names, motion.action.T, strict=True))
    in_an_arm = {
        name for arm in layout.arms.values() if arm.sum() > 1 for name in layout.named(arm)
    }
    for name, is_gripper in zip(layout.names, layout.is_gripper.tolist(), strict=True):
        if name not in in_an_arm and (is_gripper or not (detected.units or detected.in_ticks)):
            continue
        scale = detected.degrees_per_unit(name) or 1.0
        if detected.units == "percent" and (is_gripper or name not in detected.spans_deg):
            scale = 1.0 if is_gripper else 360 / 200
        yield _Joint(name, is_gripper, scale, states.get(name, absent), actions.get(name, absent))


def largest_steps_deg(motion: Motion, detected: DetectedUnits) -> NDArray[np.float64]:
    """How far the fastest joint moves from each frame to the next. It is 0 without joints."""
    steps = [np.abs(np.diff(j.state)) * j.degrees_per_unit for j in _joints(motion, detected)]
    return np.asarray(np.nan_to_num([np.zeros(len(motion.action) - 1), *steps]).max(axis=0))


def spoilers(motion: Motion, detected: DetectedUnits) -> list[Flaw]:
    """The flaws that make a mean error meaningless."""
    broken = [
        name
        for columns, values in (
            (detected.action, motion.action),
            (detected.state, motion.full_state),
        )
        for name in JointLayout(columns.names).named(~np.isfinite(values).all(axis=0))
    ]
    flaws = [
        Flaw("not-finite", "has values that are NaN or infinite", subject=name)
        for name in dict.fromkeys(broken)
    ]
    for joint in _joints(motion, detected):
        if joint.is_gripper and detected.units == "radians":
            continue  # its command may be any two numbers, for open and shut
        both = np.stack([joint.state, joint.action])
        both = np.where(np.isfinite(both), both, np.nan) * joint.degrees_per_unit
        jumps = np.nan_to_num(np.abs(np.diff(both, prepend=both[:, :1]))).max(axis=0)
        gaps = np.nan_to_num(np.abs(both[1] - both[0]))
        for sizes, words in ((jumps, "jumps by"), (gaps, "has its action and state apart by")):
            if sizes[frame := sizes.argmax()] > WRAP_DEG:
                detail = f"{words} {sizes[frame]:.0f}° at frame {frame}"
                flaws.append(Flaw("wraparound", detail, subject=joint.name))
                break
    return flaws


def out_of_range(motion: Motion, detected: DetectedUnits) -> list[Flaw]:
    """Find joints beyond what their units allow, and rotations that are none."""
    flaws = list(_false_rotations(motion, detected))
    if detected.units is None:
        return flaws
    reach = REACH[detected.units]
    for joint in _joints(motion, detected):
        low, high, slack = -reach, reach, SLACK_SHARE * reach
        if joint.is_gripper and detected.units != "radians":
            low, high, slack = 0, 100, GRIPPER_SLACK
        values = np.concatenate([joint.state, joint.action])
        excess = np.where(np.isfinite(values), np.abs(values - np.clip(values, low, high)), 0)
        if excess.max() > slack:
            detail = f"reaches {values[excess.argmax()]:.4g}, outside {low:.4g} to {high:.4g}"
            flaws.append(Flaw("out-of-range", detail, subject=joint.name))
        elif excess.max() > 1e-3:
            detail = f"goes a little outside {low:.4g} to {high:.4g}"
            flaws.append(Flaw("out-of-range", detail, subject=joint.name, ordinary=True))
    return flaws


def _false_rotations(motion: Motion, detected: DetectedUnits) -> Iterator[Flaw]:
    for what, columns, values in (
        ("state", detected.state, motion.full_state),
        ("action", detected.action, motion.action),
    ):
        for part in columns.parts:
            if part.form in ("quaternion", "rot6d", "matrix"):
                rows = values[:, part.places].reshape(
                    len(values), -1, 3 + (part.form == "quaternion")
                )
                off = np.nan_to_num(np.abs(np.linalg.norm(rows, axis=2) - 1), posinf=0).max(axis=1)
                if off[frame := off.argmax()] > LENGTH_SLACK:
                    detail = f"of the {what} is no {part.form} of unit length at frame {frame}"
                    yield Flaw("out-of-range", detail, subject=part.name)


def turned_aside(motion: Motion, detected: DetectedUnits) -> list[Flaw]:
    """Find an arm that never faces forward, as when it was calibrated with another zero."""
    if detected.units not in ("degrees", "legacy-degrees"):
        return []
    detail = f"never comes within {ASIDE_DEG}° of straight ahead, so its zero may not be rig's"
    return [
        Flaw("out-of-range", detail, subject=joint.name, ordinary=True)
        for joint in _joints(motion, detected)
        if role_of(joint.name) == PAN and (np.abs(joint.action) > ASIDE_DEG).all()
    ]


def stuck_joints(motion: Motion, detected: DetectedUnits, fps: float) -> list[Flaw]:
    """Find joints that stand still for a second, far from their goals."""
    frames = max(2, round(STUCK_S * fps))
    if len(motion.state) < frames:
        return []
    flaws = []
    for joint in _joints(motion, detected):
        state, action = joint.state * joint.degrees_per_unit, joint.action * joint.degrees_per_unit
        still = np.ptp(_windows(state, frames), axis=-1) < STILL_DEG
        gap = np.where(still, _windows(np.abs(action - state), frames).min(axis=-1), 0)
        gap[~(gap < WRAP_DEG)] = 0  # a wraparound, or not finite
        frame = gap.argmax()
        dead = np.ptp(state) < STILL_DEG and np.ptp(action) > (
            OPENING if joint.is_gripper else STUCK_GAP_DEG
        )
        # An object keeps a gripper from closing, but never from opening.
        either_way = detected.units == "radians" or detected.in_ticks
        holding = joint.is_gripper and (either_way or action[frame] < state[frame])
        if gap[frame] > STUCK_GAP_DEG and not holding:
            detail = f"stands {gap[frame]:.0f} from its goal from frame {frame} on"
            flaws.append(Flaw("stuck-joint", detail, subject=joint.name))
        elif dead and not holding:
            flaws.append(Flaw("stuck-joint", "is commanded and never moves", subject=joint.name))
        elif gap[frame] > SAG_DEG:
            detail = "holds an object" if holding else "rests a little off its goal"
            flaws.append(Flaw("stuck-joint", detail, subject=joint.name, ordinary=True))
    return flaws


def _windows(values: NDArray[Any], frames: int) -> NDArray[Any]:
    return sliding_window_view(values, frames, axis=0)
