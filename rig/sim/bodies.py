"""Where the things in a scene are, and what they touch. A world's own scorer is given this too."""

from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from rig.files import suggest
from rig.joints import joint_name
from rig.kinematics.engine import axes_of, mujoco
from rig.kinematics.rotations import Array
from rig.sim.scene import EXTRA
from rig.sim.world import World

REST_M_S, REST_RAD_S = 0.01, 0.2
FAR_M = 5.0


@dataclass(frozen=True, slots=True)
class _Box:
    """The box around a body, in its own frame."""

    middle_m: Array
    half_m: Array


class _ByName[T](dict[str, T]):
    def __missing__(self, name: str) -> T:
        raise LookupError(f"`{name}` is no object. {suggest(str(name), self)}")


class Bodies:
    """The objects of a scene as they are now, by name. So are the bodies of a world's MJCF."""

    def __init__(self, world: World) -> None:
        self.model, self.data = model, _ = world.model, world.data

        def links(*names: str) -> list[int]:
            return [model.body(joint_name(side, name)).id for side in world.arms for name in names]

        self._is_arm = np.isin(model.body_rootid, links("base"))
        self._is_moving_arm = self._is_arm & ~np.isin(np.arange(model.nbody), links("base"))
        is_hand = np.isin(model.geom_bodyid, links("gripper", "jaw"))
        self._hands = np.flatnonzero(is_hand & (model.geom_conaffinity != 0))
        self.ids = _ByName(
            (name, at)
            for at in range(1, model.nbody)
            if (name := model.body(at).name.removeprefix(EXTRA))
            and model.body_geomnum[at]
            and not self._is_arm[at]
        )
        self._boxes = _ByName((name, self._box_around(name)) for name in self.ids)

    def position_m(self, name: str) -> Array:
        """The middle of a body."""
        return np.asarray(
            self.data.xpos[self.ids[name]] + self.axes(name) @ self._boxes[name].middle_m
        )

    def axes(self, name: str) -> Array:
        """The directions of a body's length, width and height, as columns."""
        return np.asarray(self.data.xmat[self.ids[name]].reshape(3, 3))

    def half_m(self, name: str) -> Array:
        """Half of a body's length, width and height."""
        return self._boxes[name].half_m

    def origin_height_m(self, name: str) -> float:
        """How far a body's origin lies over its underside."""
        return float(self.half_m(name)[2] - self._boxes[name].middle_m[2])

    def half_height_m(self, name: str) -> float:
        """Half of a body's height, as it lies now."""
        return float(self.half_m(name)[np.argmax(np.abs(self.axes(name)[2]))])

    def is_at_rest(self, name: str) -> bool:
        first, count = (
            each[self.ids[name]] for each in (self.model.body_dofadr, self.model.body_dofnum)
        )
        velocity = self.data.qvel[first : first + count]
        return bool(
            np.linalg.norm(velocity[:3]) < REST_M_S and np.linalg.norm(velocity[3:]) < REST_RAD_S
        )

    def touches(self, name: str, other: str) -> bool:
        return self.ids[other] in self._touched_by(name)

    def touches_arm(self, name: str) -> bool:
        return bool(self._is_moving_arm[self._touched_by(name)].any())

    def is_carried(self, name: str) -> bool:
        """Whether a body touches the arm, and nothing else."""
        touched = self._touched_by(name)
        return bool(touched.size and self._is_moving_arm[touched].all())

    def arm_touches_anything(self) -> bool:
        return bool(self._is_moving_arm[self._pairs()].any())

    def gap_m(self, name: str, other: str) -> float:
        """The distance between two bodies' surfaces. It is negative where they overlap."""
        return self._gap_m(self._geoms(name), self._geoms(other))

    def gap_to_arm_m(self, name: str) -> float:
        solid = self._is_arm[self.model.geom_bodyid] & (self.model.geom_conaffinity != 0)
        return self._gap_m(np.flatnonzero(solid), self._geoms(name))

    def gap_to_gripper_m(self, name: str) -> float:
        return self._gap_m(self._hands, self._geoms(name))

    def _gap_m(self, geoms: Any, others: Any) -> float:
        return float(
            min(
                mujoco.mj_geomDistance(self.model, self.data, a, b, FAR_M, None)
                for a, b in product(geoms, others)
            )
        )

    def _geoms(self, name: str) -> range:
        first = self.model.body_geomadr[self.ids[name]]
        return range(first, first + self.model.body_geomnum[self.ids[name]])

    def _pairs(self) -> Any:
        return self.model.geom_bodyid[self.data.contact.geom]

    def _touched_by(self, name: str) -> Any:
        pairs = self._pairs()
        return pairs[:, ::-1][pairs == self.ids[name]]

    def _box_around(self, name: str) -> _Box:
        model, corners = self.model, []
        for geom in self._geoms(name):
            middle, half = model.geom_aabb[geom].reshape(2, 3)
            own = middle + half * list(product((-1, 1), repeat=3))
            if model.geom_type[geom] == mujoco.mjtGeom.mjGEOM_MESH:
                mesh = model.mesh(model.geom_dataid[geom])
                own = model.mesh_vert[mesh.vertadr[0] :][: mesh.vertnum[0]]
            corners.append(model.geom_pos[geom] + own @ axes_of(model.geom_quat[geom]).T)
        low, high = np.vstack(corners).min(axis=0), np.vstack(corners).max(axis=0)
        return _Box(((low + high) / 2).round(9), ((high - low) / 2).round(9))
