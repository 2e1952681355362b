"""A profile applied to a robot's calibration at one control rate."""

from dataclasses import dataclass

import numpy as np

from rig.calibration.file import Calibration
from rig.errors import Refused
from rig.files import refuse_unknown
from rig.joints import DEG_PER_TICK, NEAR_FULL_TURN_DEG, JointLayout, Mask, Pose
from rig.safety.profile import JointProfile, Profile

FULL_OUTPUT_TICKS_AT_UNIT_GAIN = 3936  # the firmware gives 16‰, and P / 4 ‰ for each tick of error


@dataclass(frozen=True, slots=True)
class Limits:
    """The range and the speed that each joint is allowed.

    Every bound and step is a whole number of encoder ticks, so rounding cannot break one.
    """

    layout: JointLayout
    fps: int
    profile: Profile
    calibrated_low: Pose
    calibrated_high: Pose
    low: Pose  # as narrowed by the profile
    high: Pose
    resolution: Pose
    step: Pose  # the most a goal may move in one tick
    slow_step: Pose  # the same, while approaching or travelling
    wraps: Mask  # reaches the encoder's wraparound from both sides
    full_output_error: Pose  # this far from its goal, a servo gives all that it has

    @property
    def period_s(self) -> float:
        return 1 / self.fps


def make_limits(calibration: Calibration, profile: Profile, fps: int, p_gain: int | Pose) -> Limits:
    """Apply a profile to a calibration, or refuse one that does not fit it.

    What the profile says of `gripper` holds for `left_gripper` too, besides what it says of that.
    """
    layout, resolution = calibration.layout, calibration.resolution
    known = dict.fromkeys([*layout.names, *filter(None, layout.roles)])
    refuse_unknown(profile.joints, known, "The safety profile", "joint")
    own = [
        _tightest([profile.joints.get(name or "", JointProfile()) for name in names])
        for names in zip(layout.names, layout.roles, strict=True)
    ]

    def inset(distance: Pose) -> Pose:
        return np.ceil(np.maximum(distance, 0) / resolution - 1e-6) * resolution

    low = calibration.low + inset(np.array([limit.min for limit in own]) - calibration.low)
    high = calibration.high - inset(calibration.high - np.array([limit.max for limit in own]))
    if empty := layout.named(low > high):
        raise Refused(
            f"The safety profile leaves {', '.join(empty)} no room inside the calibrated range.",
            "Check its min and max.",
        )

    def per_tick(speed_deg_s: Pose) -> Pose:
        return np.floor(speed_deg_s / fps / DEG_PER_TICK) * resolution

    speed_deg_s = np.minimum(
        np.where(layout.is_angle, profile.max_speed_deg_s, np.inf),
        [limit.max_speed_deg_s or np.inf for limit in own],
    )
    return Limits(
        layout=layout,
        fps=fps,
        profile=profile,
        calibrated_low=calibration.low,
        calibrated_high=calibration.high,
        low=low,
        high=high,
        resolution=resolution,
        step=per_tick(speed_deg_s),
        slow_step=per_tick(np.minimum(speed_deg_s, profile.approach_speed_deg_s)),
        wraps=layout.is_angle & (calibration.spans_deg >= NEAR_FULL_TURN_DEG),
        full_output_error=FULL_OUTPUT_TICKS_AT_UNIT_GAIN / p_gain * resolution,
    )


def _tightest(limits: list[JointProfile]) -> JointProfile:
    speeds_deg_s = [limit.max_speed_deg_s for limit in limits if limit.max_speed_deg_s]
    return JointProfile(
        max(limit.min for limit in limits),
        min(limit.max for limit in limits),
        min(speeds_deg_s, default=None),
    )
