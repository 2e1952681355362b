"""Actions that are relative to an observation. All values are in the policy's own units.

Joints are added to the observed ones. A pose is given in the observed gripper's frame, as GR00T's.
"""

import numpy as np

from rig.kinematics.rotations import Array, from_poses, to_poses
from rig.policies.layout import Part


def to_absolute(part: Part, values: Array, observed: Array) -> Array:
    if not part.is_pose:
        return values + observed
    return from_poses(to_poses(observed) @ to_poses(values), part.width)


def to_relative(part: Part, values: Array, observed: Array) -> Array:
    if not part.is_pose:
        return values - observed
    return from_poses(np.linalg.inv(to_poses(observed)) @ to_poses(values), part.width)
