"""Whether a leader and its follower read alike when they are folded alike."""

import numpy as np

from rig.errors import Refused
from rig.joints import ELBOW, LIFT, WRIST_ROLL, JointLayout, Mask, Pose

MIRROR_DEG = 60
ALIKE_DEG = 30


def refuse_unlike(follower: Pose, leader: Pose, layout: JointLayout) -> None:
    """Refuse two arms that are known to be folded alike, if they do not read so."""
    _refuse_mirrored(_mirrored(follower, leader, layout), layout)
    apart_deg = np.abs((follower - leader + 180) % 360 - 180)
    if wrists := layout.named(turned := layout.mask(WRIST_ROLL) & (apart_deg > ALIKE_DEG)):
        raise Refused(
            f"{', '.join(wrists)} reads {apart_deg[turned].max():.0f}° apart on the two arms, so "
            "the follower would hold its gripper askew.",
            "If both wrists really are turned alike, calibrate each arm with its wrist straight "
            "and its moving jaw on top. Then try again.",
        )


def refuse_mirrored_gripper(follower: Pose, leader: Pose, layout: JointLayout) -> None:
    """Refuse a gripper that reads at opposite ends on two arms that otherwise stand alike."""
    unlike = layout.mask(LIFT, ELBOW) & (np.abs(follower - leader) >= ALIKE_DEG)
    mirrored = _mirrored(follower, leader, layout) & layout.is_gripper
    alike = np.select(layout.parts, [not (unlike & arm).any() for arm in layout.parts], False)
    _refuse_mirrored(mirrored & alike, layout)


def _mirrored(follower: Pose, leader: Pose, layout: JointLayout) -> Mask:
    middle, apart = np.where(layout.is_gripper, 50, 0), np.abs(follower - leader)
    opposite = (apart > MIRROR_DEG) & (np.abs(follower + leader - 2 * middle) < apart / 2)
    return np.asarray(opposite & ~layout.mask(WRIST_ROLL))


def _refuse_mirrored(mirrored: Mask, layout: JointLayout) -> None:
    if culprits := layout.named(mirrored):
        raise Refused(
            f"{', '.join(culprits)} reads at opposite ends on the two arms, so the follower would "
            "slam the wrong way.",
            "Fold both alike with their grippers shut, and try again. If they are so already, that "
            'servo is mounted mirrored: remount it or, for a gripper, set "drive_mode": 1 in its '
            "calibration file.",
        )
