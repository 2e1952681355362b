"""The simulated bench's task: to put a cube in a bin."""

import math
from typing import Any

import numpy as np

from rig.joints import GRIPPER, Pose, joint_name
from rig.kinematics.engine import mujoco
from rig.kinematics.model import Base
from rig.sim.world import World

OPEN_GRIPPER = 22  # the cube is 25 mm wide, and the jaws are 35 mm apart here
CLEARANCE_M = 0.005
REST_M_S, REST_RAD_S = 0.01, 0.2
BEARINGS_DEG = (-35, 10), (40, 50)  # of the cube and of the bin, from the pan axis


def _turned(yaw_rad: float) -> list[float]:
    return [math.cos(yaw_rad / 2), 0, 0, math.sin(yaw_rad / 2)]


class CubeTask:
    """Where the cube and the bin are, and whether the one lies in the other.

    Each scene is laid out for one arm, `side`, and its places are given in that arm's base frame.
    """

    def __init__(self, world: World) -> None:
        self.world = world
        model = world.model
        self._cube = model.geom("cube").id
        self._half_cube_m = model.geom("cube").size[0]
        bases = self._bodies("base")
        is_arm = np.isin(model.body_rootid[model.geom_bodyid], bases)
        self._moving = is_arm & ~np.isin(model.geom_bodyid, bases)
        hands = self._bodies("gripper") + self._bodies("jaw")
        self._hands = np.flatnonzero(
            np.isin(model.geom_bodyid, hands) & (model.geom_conaffinity != 0)
        )
        self._work_with(next(iter(world.arms)))

    def lay_out(self, seed: int, start: Pose) -> None:
        """Lay out the scene of this seed, with the arms powered at `start`.

        Two arms take turns from seed to seed. The left one's scenes are mirrored, so that the bin
        stands between them.
        """
        world = self.world
        world.restart(start, powered=True)
        self._work_with(list(world.arms)[seed % len(world.arms)])
        draw, mirror = np.random.default_rng(seed).uniform, -1 if self.side == "left" else 1
        bearing, bin_bearing = (mirror * math.radians(draw(*ends)) for ends in BEARINGS_DEG)
        with world.lock:
            world.data.joint("cube").qpos[:] = [
                *self._on_table(draw(0.16, 0.23), bearing),
                self._half_cube_m,
                *_turned(self._yaw_rad + bearing + math.radians(draw(-25, 25))),
            ]
            world.data.mocap_pos[0, :2] = self._on_table(draw(0.2, 0.23), bin_bearing)
            world.data.mocap_quat[0] = _turned(self._yaw_rad + bin_bearing)
            mujoco.mj_forward(world.model, world.data)

    def in_base_frame(self, point_m: Any) -> Any:
        """A point of the world, as the arm that has this scene sees it."""
        return (point_m - self._origin_m) @ self._axes

    @property
    def cube_m(self) -> Any:
        return self.in_base_frame(self.world.data.body("cube").xpos)

    @property
    def cube_axes(self) -> Any:
        return self._axes.T @ self.world.data.body("cube").xmat.reshape(3, 3)

    @property
    def goal_m(self) -> Any:
        """Where the cube's centre is when it lies in the middle of the bin."""
        above_m = np.array(
            [0, 0, 2 * self.world.model.geom("bin_floor").size[2] + self._half_cube_m]
        )
        return self.in_base_frame(self.world.data.body("bin").xpos + above_m)

    def in_bin(self) -> bool:
        """Whether the cube is inside the bin's walls, and below their rim."""
        wall, bin_body = self.world.model.geom("bin_wall"), self.world.data.body("bin")
        x, y, z = (self.world.data.body("cube").xpos - bin_body.xpos) @ bin_body.xmat.reshape(3, 3)
        return bool(max(abs(x), abs(y)) < wall.pos[0] and z < 2 * wall.size[2])

    def done(self) -> bool:
        """Whether the cube is at rest in the bin, with the gripper open and clear of it."""
        model, data = self.world.model, self.world.data
        velocity = data.joint("cube").qvel
        return bool(
            self.in_bin()
            and np.linalg.norm(velocity[:3]) < REST_M_S
            and np.linalg.norm(velocity[3:]) < REST_RAD_S
            and data.joint(joint_name(self.side, GRIPPER)).qpos[0] >= self._open_rad
            and all(
                mujoco.mj_geomDistance(model, data, geom, self._cube, 0.05, None) > CLEARANCE_M
                for geom in self._hands
            )
        )

    def distance_m(self) -> float:
        """How far the cube is from its goal."""
        return float(np.linalg.norm(self.cube_m - self.goal_m))

    def arm_touches_cube(self) -> bool:
        return self._cube in self._touched_by_arm()

    def arm_touches_anything(self) -> bool:
        return bool(self._touched_by_arm().size)

    def _bodies(self, link: str) -> list[int]:
        return [self.world.model.body(joint_name(side, link)).id for side in self.world.arms]

    def _work_with(self, side: str) -> None:
        world, base = self.world, self.world.bases.get(side, Base())
        self.side, self._yaw_rad = side, math.radians(base.yaw_deg)
        cos, sin = math.cos(self._yaw_rad), math.sin(self._yaw_rad)
        self._origin_m = np.array([base.x_mm, base.y_mm, 0]) / 1000
        self._axes = np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])
        shoulder = world.data.body(joint_name(side, "shoulder"))
        self.pan_axis_m = self.in_base_frame(shoulder.xpos)[:2].round(4)
        opened = world.to_radians(np.full(len(world.layout), float(OPEN_GRIPPER)))
        self._open_rad = opened[world.layout.index(side, GRIPPER)]

    def _on_table(self, radius_m: float, bearing_rad: float) -> Any:
        """The world's x and y of a place at some distance and bearing from the pan axis."""
        flat_m = self.pan_axis_m + radius_m * np.array(
            [math.cos(bearing_rad), math.sin(bearing_rad)]
        )
        return self._origin_m[:2] + self._axes[:2, :2] @ flat_m

    def _touched_by_arm(self) -> Any:
        pairs = self.world.data.contact.geom
        return pairs[:, ::-1][self._moving[pairs]]
