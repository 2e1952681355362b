"""Has a world's scenes begin where the recorded episodes do."""

from contextlib import closing
from dataclasses import replace

import numpy as np
from msgspec import structs

from rig.calibration.health import load_calibration
from rig.joints import JointLayout, Pose
from rig.matching.draft import Draft
from rig.matching.footage import Footage
from rig.sim import poses
from rig.sim.studio import Studio

SAME_POSE_DEG = 5.0
TRIED_SEEDS = 3


def within_reach(pose: Pose, layout: JointLayout) -> Pose:
    """The nearest pose that a simulated arm can report, to a tenth of a degree."""
    limits, arms = load_calibration(poses.CALIBRATION), len(layout.arms)
    low, high = np.tile(limits.low, arms) + 0.05, np.tile(limits.high, arms) - 0.05
    return np.asarray(np.clip(pose, low, high).round(1) + 0.0)


def match_start(draft: Draft, footage: Footage) -> str | None:
    """Set `arm.start` to the usual first pose. Returns a sentence if that cannot be done."""
    layout, world = footage.layout, draft.world
    firsts = np.array([footage.track(each.index).state[0] for each in footage.episodes])
    # One that really occurred: the middle of two ways to begin may be no pose at all.
    usual = firsts[np.abs(firsts - np.median(firsts, axis=0)).sum(axis=1).argmin()]
    usual, arm = within_reach(usual, layout), world.keys.arm
    if np.abs(usual - poses.by_joint(layout, poses.START | arm.start)).max() < SAME_POSE_DEG:
        return None
    start = dict(zip(layout.names, usual.tolist(), strict=True))
    keys = structs.replace(world.keys, arm=structs.replace(arm, start=start))
    with closing(Studio(replace(world, keys=keys))) as studio:
        if any(studio.lay_out(seed).bodies.arm_touches_anything() for seed in range(TRIED_SEEDS)):
            return "In the recording's first pose, the simulated arm would touch something."
    draft.set("arm", start=start)
    return None
