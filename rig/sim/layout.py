"""Lays out the scene of a seed: it draws each object's place from its starting region."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from rig.joints import Pose, joint_name
from rig.kinematics.base import Base
from rig.kinematics.engine import mujoco
from rig.kinematics.rotations import Array
from rig.sim.bodies import Bodies
from rig.sim.goal import Goal
from rig.sim.variation import DISTRACTOR
from rig.sim.world import World

TRIES = 200
OVERLAP_M = 0.0005  # one object may stand on another
DISTRACTOR_ROOM_M = 0.04  # which a gripper needs beside an object


@dataclass(frozen=True, slots=True)
class ArmFrame:
    """The base frame of the arm that a scene is laid out for."""

    side: str
    origin_m: Array
    yaw_rad: float
    pan_axis_m: Array  # its x and y in this frame

    @classmethod
    def of(cls, world: World, side: str) -> "ArmFrame":
        base = world.bases.get(side, Base())
        origin_m, yaw_rad = np.array([base.x_mm, base.y_mm, 0]) / 1000, math.radians(base.yaw_deg)
        shoulder_m = world.data.body(joint_name(side, "shoulder")).xpos
        return cls(side, origin_m, yaw_rad, ((shoulder_m - origin_m) @ _axes(yaw_rad))[:2].round(4))

    @property
    def axes(self) -> Array:
        return _axes(self.yaw_rad)

    def own(self, point_m: Array) -> Array:
        """A point of the world, as this arm sees it."""
        return np.asarray((point_m - self.origin_m) @ self.axes)


@dataclass(frozen=True, slots=True)
class Layout:
    """A scene that has been laid out."""

    arm: ArmFrame
    bodies: Bodies
    goal: Goal


def lay_out(world: World, seed: int, start: Pose, powered: bool = True) -> Layout:
    """Lay out the scene of a seed, with the arms at `start`.

    Places are drawn again until no object is in another or in the arm, and the goal is not met
    already. If only the arm is always in the way, the scene stands, and its score says so.
    Two arms take turns from seed to seed.
    """
    world.restart(start, powered, seed)
    arm, bodies = ArmFrame.of(world, list(world.arms)[seed % len(world.arms)]), Bodies(world)
    objects, random = list(world.file.keys.objects), np.random.default_rng(seed)
    for tried in range(1, 2 * TRIES + 1):
        _place(world, arm, bodies, objects, random)
        key, flaw = next(_flaws(world, arm, bodies, objects), ("", ""))
        is_clear = tried > TRIES or all(bodies.gap_to_arm_m(name) > 0 for name in objects)
        if is_clear and not flaw:
            break
    else:
        raise world.file.refusal(key, f"{flaw} in every scene that was tried for seed {seed}.")
    _scatter(world, arm, bodies, objects, random)
    return Layout(arm, bodies, Goal(world, bodies, arm.side))


def _flaws(
    world: World, arm: ArmFrame, bodies: Bodies, objects: Sequence[str]
) -> Iterator[tuple[str, str]]:
    """What is wrong with the objects' places, each with the key to blame."""
    for name, other in combinations(objects, 2):
        are_fixed = world.keys.objects[name].fixed and world.keys.objects[other].fixed
        if not are_fixed and bodies.gap_m(name, other) < -OVERLAP_M:
            yield f"objects.{other}.start", f"puts it into {name}"
    if Goal(world, bodies, arm.side).is_met():
        yield "goal", "is met before the arm has moved"


def _scatter(
    world: World, arm: ArmFrame, bodies: Bodies, objects: Sequence[str], random: np.random.Generator
) -> None:
    """Put each distractor where it is in nobody's way. With no such place, it stays far off."""
    placed = list(objects)
    for number, name in enumerate(n for n in world.keys.objects if n.startswith(DISTRACTOR)):
        for _ in range(TRIES):
            _place(world, arm, bodies, [name], random)
            gaps_m = (bodies.gap_to_arm_m(name), *(bodies.gap_m(name, each) for each in placed))
            if min(gaps_m) > DISTRACTOR_ROOM_M:
                break
        else:
            _put(world, name, np.array([-2.5, number / 10, bodies.origin_height_m(name)]), 0)
        placed.append(name)


def _place(
    world: World, arm: ArmFrame, bodies: Bodies, names: Sequence[str], random: np.random.Generator
) -> None:
    """Draw places. A left arm's bearings are mirrored, so that both arms work towards the middle.

    The order of the draws is part of what a seed means.
    """

    def draw(value: float | tuple[float, ...] | None, per: float = 1) -> float:
        if isinstance(value, tuple):
            return random.uniform(value[0] / per, value[1] / per)
        return (value or 0) / per

    regions = [world.keys.objects[name].start for name in names]
    sideways = [
        draw(each.y_mm if each.bearing_deg is None else each.bearing_deg) for each in regions
    ]
    for name, region, aside in zip(names, regions, sideways, strict=True):
        if region.bearing_deg is None:
            flat_m, facing_rad = np.array([draw(region.x_mm), aside]) / 1000, 0.0
        else:
            bearing_rad = math.radians(aside) * (-1 if arm.side == "left" else 1)
            own_m = arm.pan_axis_m + draw(region.distance_mm, 1000) * _axes(bearing_rad)[:2, 0]
            flat_m, facing_rad = (
                arm.origin_m[:2] + arm.axes[:2, :2] @ own_m,
                arm.yaw_rad + bearing_rad,
            )
        origin_m = np.append(flat_m, region.z_mm / 1000 + bodies.origin_height_m(name))
        _put(world, name, origin_m, facing_rad + math.radians(draw(region.yaw_deg)))


def _put(world: World, name: str, origin_m: Array, yaw_rad: float) -> None:
    data, turn = world.data, [math.cos(yaw_rad / 2), 0, 0, math.sin(yaw_rad / 2)]
    with world.lock:
        if (mocap := world.model.body(name).mocapid[0]) >= 0:
            data.mocap_pos[mocap], data.mocap_quat[mocap] = origin_m, turn
        else:
            data.joint(name).qpos[:] = [*origin_m, *turn]
        mujoco.mj_forward(world.model, data)


def _axes(yaw_rad: float) -> Array:
    cos, sin = math.cos(yaw_rad), math.sin(yaw_rad)
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
