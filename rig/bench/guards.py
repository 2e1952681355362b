"""What the guards know of a bench: its limits and its geometry, from bench.toml."""

import numpy as np

from rig.bench.config import BenchConfig
from rig.errors import Remark
from rig.joints import JointLayout
from rig.kinematics.clearance import Geometry
from rig.kinematics.separation import Placement, Separation
from rig.safety.limits import Limits, make_limits
from rig.safety.profile import load_profile
from rig.safety.workspace import Table, Workspace


def load_limits(config: BenchConfig) -> Limits:
    """The bench's safety profile, applied to its followers."""
    settings = config.settings
    profile = load_profile(settings.safety, config.folder)
    p_gains = [
        entry.gains.p
        for entry in settings.followers.values()
        for _ in config.calibration(entry).ids
    ]
    return make_limits(config.robot_calibration(), profile, settings.fps, np.array(p_gains, float))


def load_workspace(config: BenchConfig, layout: JointLayout) -> Workspace:
    """What the collision guards know of the bench: its arms' models and bases, and the table."""
    table, bases, models = config.settings.table, config.settings.bases, config.models
    geometry = Geometry(layout, models)
    surface = Table.at([table.height_of(arm) for arm in geometry.arms]) if table.guard else None
    if not bases:
        return Workspace(geometry, surface)
    # Both arms see the same table, so its heights tell how much higher one stands, or believes so.
    measured = all(table.height_of(side) is not None for side in bases)
    placements = {
        side: Placement(base, models[side], -(table.height_of(side) or 0) * measured)
        for side, base in bases.items()
    }
    return Workspace(geometry, surface, apart=Separation(layout, placements))


def remarks_on_bases(config: BenchConfig) -> list[Remark]:
    """A remark if two arms are not kept apart, or if their bases look mirrored."""
    settings = config.settings
    if len(settings.followers) == 1:
        return []
    if not settings.bases:
        finding = "Nothing keeps the two arms from hitting each other."
        return [Remark(finding, f"Give each follower's `base` in {config.path}.")]
    left, right = settings.bases.values()
    if left.has_on_its_left(right) and not right.has_on_its_left(left):
        return [
            Remark(
                "By their `base`, the left follower stands on the right, as the arms see it.",
                "If it does not, the wrong side is guarded: y_mm grows towards the arms' own left.",
            )
        ]
    return []
