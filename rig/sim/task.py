"""The simulated bench's task: to put a cube in a bin."""

import math
from typing import Any

import numpy as np

from rig.joints import Pose
from rig.kinematics.engine import mujoco
from rig.sim.world import ARM, World

OPEN_GRIPPER = 22  # the cube is 25 mm wide, and the jaws are 35 mm apart here
CLEARANCE_M = 0.005
REST_M_S, REST_RAD_S = 0.01, 0.2


def _turned(yaw_rad: float) -> list[float]:
    return [math.cos(yaw_rad / 2), 0, 0, math.sin(yaw_rad / 2)]


class CubeTask:
    """Where the cube and the bin are, and whether the one lies in the other."""

    def __init__(self, world: World) -> None:
        self.world = world
        model = world.model
        self.pan_axis_m = world.data.body("shoulder").xpos[:2].round(4)
        self._cube = model.geom("cube").id
        self._half_cube_m = model.geom("cube").size[0]
        self._arm = model.body_rootid[model.geom_bodyid] == model.body("base").id
        self._moving = self._arm & (model.geom_bodyid != model.body("base").id)
        hand = [model.body("gripper").id, model.body("jaw").id]
        self._hand = np.flatnonzero(
            np.isin(model.geom_bodyid, hand) & (model.geom_conaffinity != 0)
        )

    def lay_out(self, seed: int, start: Pose) -> None:
        """Lay out the scene of this seed, with the arm powered at `start`."""
        world = self.world
        world.restart(start, powered=True)
        draw = np.random.default_rng(seed).uniform
        bearing, bin_bearing = math.radians(draw(-35, 10)), math.radians(draw(40, 50))
        with world.lock:
            world.data.joint("cube").qpos[:] = [
                *self._on_table(draw(0.16, 0.23), bearing),
                self._half_cube_m,
                *_turned(bearing + math.radians(draw(-25, 25))),
            ]
            world.data.mocap_pos[0, :2] = self._on_table(draw(0.2, 0.23), bin_bearing)
            world.data.mocap_quat[0] = _turned(bin_bearing)
            mujoco.mj_forward(world.model, world.data)

    @property
    def cube_m(self) -> Any:
        return self.world.data.body("cube").xpos.copy()

    @property
    def cube_axes(self) -> Any:
        return self.world.data.body("cube").xmat.reshape(3, 3).copy()

    @property
    def goal_m(self) -> Any:
        """Where the cube's centre is when it lies in the middle of the bin."""
        floor = self.world.model.geom("bin_floor")
        return self.world.data.body("bin").xpos + [0, 0, 2 * floor.size[2] + self._half_cube_m]  # noqa: RUF005

    def in_bin(self) -> bool:
        """Whether the cube is inside the bin's walls, and below their rim."""
        wall, bin_body = self.world.model.geom("bin_wall"), self.world.data.body("bin")
        x, y, z = (self.cube_m - bin_body.xpos) @ bin_body.xmat.reshape(3, 3)
        return bool(max(abs(x), abs(y)) < wall.pos[0] and z < 2 * wall.size[2])

    def done(self) -> bool:
        """Whether the cube is at rest in the bin, with the gripper open and clear of it."""
        model, data = self.world.model, self.world.data
        velocity = data.joint("cube").qvel
        return bool(
            self.in_bin()
            and np.linalg.norm(velocity[:3]) < REST_M_S
            and np.linalg.norm(velocity[3:]) < REST_RAD_S
            and data.qpos[ARM][-1] >= self.world.arm.to_radians(np.full(ARM.stop, OPEN_GRIPPER))[-1]
            and all(
                mujoco.mj_geomDistance(model, data, geom, self._cube, 0.05, None) > CLEARANCE_M
                for geom in self._hand
            )
        )

    def distance_m(self) -> float:
        """How far the cube is from its goal."""
        return float(np.linalg.norm(self.cube_m - self.goal_m))

    def arm_touches_cube(self) -> bool:
        return self._cube in self._touched_by_arm()

    def arm_touches_anything(self) -> bool:
        return bool(self._touched_by_arm().size)

    def _on_table(self, radius_m: float, bearing_rad: float) -> Any:
        return self.pan_axis_m + radius_m * np.array([math.cos(bearing_rad), math.sin(bearing_rad)])

    def _touched_by_arm(self) -> Any:
        pairs = self.world.data.contact.geom
        return pairs[:, ::-1][self._moving[pairs]]
