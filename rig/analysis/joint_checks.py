"""What can be wrong with one episode's joint values. Pure, and as near to degrees as is known."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from rig.recordings.detect_units import DetectedUnits
from rig.recordings.reader import Motion

WRAP_DEG = 180
STUCK_S, STUCK_GAP_DEG, STILL_DEG, SAG_DEG = 1.0, 20, 1.0, 4
OPENING = 30  # of a gripper's command
# Beyond these lies no calibration. Legacy degrees run to 270, from the arm stretched out.
REACH = {"degrees": 180.0, "legacy-degrees": 270.0, "percent": 100.0, "radians": 2 * np.pi}
SLACK_SHARE, GRIPPER_SLACK = 0.1, 15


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


def degrees_per_unit(detected: DetectedUnits) -> NDArray[np.float64]:
    """How many degrees one unit of each joint is. An unknown span counts as a whole turn."""
    ones = np.ones(len(detected.layout))
    if detected.units == "percent":
        spans_deg = 360 * ones if detected.spans_deg is None else detected.spans_deg
        return np.where(detected.layout.is_gripper, 1, spans_deg / 200)
    return np.degrees(ones) if detected.units == "radians" else ones


def spoilers(motion: Motion, detected: DetectedUnits) -> list[Flaw]:
    """The flaws that make a mean error meaningless."""
    joints, both = detected.layout.names, np.stack([motion.state, motion.action])
    flaws = [
        Flaw("not-finite", "has values that are NaN or infinite", subject=joint)
        for joint in detected.layout.named(~np.isfinite(both).all(axis=(0, 1)))
    ]
    both = np.where(np.isfinite(both), both, np.nan) * degrees_per_unit(detected)
    jumps = np.nan_to_num(np.abs(np.diff(both, axis=1, prepend=both[:, :1]))).max(axis=0)
    gaps = np.nan_to_num(np.abs(both[1] - both[0]))
    for at, joint in enumerate(joints):
        for sizes, words in ((jumps, "jumps by"), (gaps, "has its action and state apart by")):
            if sizes[frame := sizes[:, at].argmax(), at] > WRAP_DEG:
                detail = f"{words} {sizes[frame, at]:.0f}° at frame {frame}"
                flaws.append(Flaw("wraparound", detail, subject=joint))
                break
    return flaws


def out_of_range(motion: Motion, detected: DetectedUnits) -> list[Flaw]:
    if detected.units is None:
        return []
    flaws, reach = [], REACH[detected.units]
    for at, joint in enumerate(detected.layout.names):
        low, high, slack = -reach, reach, SLACK_SHARE * reach
        if detected.layout.is_gripper[at] and detected.units != "radians":
            low, high, slack = 0, 100, GRIPPER_SLACK
        values = np.concatenate([motion.state[:, at], motion.action[:, at]])
        excess = np.where(np.isfinite(values), np.abs(values - np.clip(values, low, high)), 0)
        if excess.max() > slack:
            detail = f"reaches {values[excess.argmax()]:.4g}, outside {low:.4g} to {high:.4g}"
            flaws.append(Flaw("out-of-range", detail, subject=joint))
        elif excess.max() > 1e-3:
            detail = f"goes a little outside {low:.4g} to {high:.4g}"
            flaws.append(Flaw("out-of-range", detail, subject=joint, ordinary=True))
    return flaws


def stuck_joints(motion: Motion, detected: DetectedUnits, fps: float) -> list[Flaw]:
    """Find joints that stand still for a second, far from their goals."""
    frames = max(2, round(STUCK_S * fps))
    if len(motion.state) < frames:
        return []
    scale = degrees_per_unit(detected)
    state, action = motion.state * scale, motion.action * scale
    still = np.ptp(_windows(state, frames), axis=-1) < STILL_DEG
    gap = np.where(still, _windows(np.abs(action - state), frames).min(axis=-1), 0)
    gap[~(gap < WRAP_DEG)] = 0  # a wraparound, or not finite
    flaws = []
    for at, joint in enumerate(detected.layout.names):
        frame, gripper = gap[:, at].argmax(), detected.layout.is_gripper[at]
        dead = np.ptp(state[:, at]) < STILL_DEG and np.ptp(action[:, at]) > (
            OPENING if gripper else STUCK_GAP_DEG
        )
        # An object keeps a gripper from closing, but never from opening.
        holding = gripper and (detected.units == "radians" or action[frame, at] < state[frame, at])
        if gap[frame, at] > STUCK_GAP_DEG and not holding:
            detail = f"stands {gap[frame, at]:.0f} from its goal from frame {frame} on"
            flaws.append(Flaw("stuck-joint", detail, subject=joint))
        elif dead and not holding:
            flaws.append(Flaw("stuck-joint", "is commanded and never moves", subject=joint))
        elif gap[frame, at] > SAG_DEG:
            detail = "holds an object" if holding else "rests a little off its goal"
            flaws.append(Flaw("stuck-joint", detail, subject=joint, ordinary=True))
    return flaws


def _windows(values: NDArray[Any], frames: int) -> NDArray[Any]:
    return sliding_window_view(values, frames, axis=0)
