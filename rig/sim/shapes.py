"""Adds a world's objects to a MuJoCo scene."""

import functools
import math
from pathlib import PurePath
from typing import Any

import numpy as np

from rig.kinematics.engine import axes_of, mujoco
from rig.kinematics.rotations import Array
from rig.sim.world_check import BIN_FLOOR_MM, BIN_WALL_MM
from rig.sim.world_file import WorldFile
from rig.sim.world_keys import ObjectKeys, rgb

ALONG_X = [math.sqrt(0.5), 0, math.sqrt(0.5), 0]  # the turn that lays a cylinder or capsule down
MESH_SIDE_MM = (2, 2000)  # an unscaled mesh's longest side; outside this it is in other units
ROUND_SLICES = 48
ROLLING_FRICTION = 0.001  # metres; without it a round object would never come to rest

_TYPES = mujoco.mjtGeom


def add_object(scene: Any, name: str, each: ObjectKeys, world: WorldFile) -> None:
    """Add an object, far from the table's middle. A scene's layout then puts it in its place."""
    body = scene.worldbody.add_body(name=name, pos=[2, 2, 1], mocap=each.fixed)
    if not each.fixed:
        body.add_freejoint(name=name)
    parts = [_mesh(scene, name, each, world)] if each.mesh else _primitives(each)
    for part in parts:
        geom = body.add_geom(**part, rgba=[*rgb(each.colour), 1])
        geom.mass, geom.friction[0] = each.mass_g / 1000 / len(parts), each.friction
        if each.shape in ("sphere", "capsule") or "quat" in part:
            geom.condim, geom.friction[2] = 6, ROLLING_FRICTION


def _primitives(each: ObjectKeys) -> list[dict[str, Any]]:
    assert each.size_mm
    x, y, z = (side / 2000 for side in each.size_mm)
    match each.shape:
        case "sphere":
            return [{"type": _TYPES.mjGEOM_SPHERE, "size": [x, 0, 0]}]
        case "cylinder" if x == y:
            return [{"type": _TYPES.mjGEOM_CYLINDER, "size": [x, z, 0]}]
        case "cylinder":
            return [{"type": _TYPES.mjGEOM_CYLINDER, "size": [y, x, 0], "quat": ALONG_X}]
        case "capsule":
            return [{"type": _TYPES.mjGEOM_CAPSULE, "size": [y, x - y, 0], "quat": ALONG_X}]
        case "bin":
            return _bin(*each.size_mm)
    return [{"type": _TYPES.mjGEOM_BOX, "size": [x, y, z]}]


def _bin(length_mm: float, width_mm: float, height_mm: float) -> list[dict[str, Any]]:
    """A floor and four walls, which stand on their body's origin."""
    x, y, z, wall, floor = np.array([length_mm, width_mm, height_mm, BIN_WALL_MM, BIN_FLOOR_MM]) / 2
    boxes = [([0, 0, floor], [x, y, floor])]
    boxes += [([side * (x - wall), 0, z], [wall, y, z]) for side in (1, -1)]
    boxes += [([0, side * (y - wall), z], [x, wall, z]) for side in (1, -1)]
    return [
        {"type": _TYPES.mjGEOM_BOX, "pos": pos, "size": size}
        for pos, size in np.array(boxes) / 1000
    ]


def _mesh(scene: Any, name: str, each: ObjectKeys, world: WorldFile) -> dict[str, Any]:
    key = f"objects.{name}.mesh"
    try:
        corners, faces = _read_mesh(world.files[key], PurePath(each.mesh or "").suffix.lower())
    except ValueError as error:
        cause = str(error).removeprefix("Error: ").splitlines()[0]
        raise world.refusal(
            key, f"cannot be read as a mesh: {cause}.", "Export it as a binary STL or an OBJ file."
        ) from None
    sides = np.ptp(corners, axis=0)
    if not (each.size_mm or MESH_SIDE_MM[0] <= sides.max() <= MESH_SIDE_MM[1]):
        raise world.refusal(
            key, f"is {sides.max():g} long, and is taken to be in millimetres.", "Give `size_mm`."
        )
    scale = np.divide(each.size_mm, sides) if each.size_mm else 1
    corners_m = (corners - corners.min(axis=0) - sides / 2) * scale / 1000
    scene.add_mesh(name=name, uservert=corners_m.ravel(), userface=faces.ravel())
    return {"type": _TYPES.mjGEOM_MESH, "meshname": name}


@functools.lru_cache(8)
def _read_mesh(contents: bytes, suffix: str) -> tuple[Array, Any]:
    """A mesh's corners, in its file's own frame and units, and its triangles."""
    spec = mujoco.MjSpec()
    spec.assets = {f"mesh{suffix}": contents}
    spec.add_mesh(name="mesh", file=f"mesh{suffix}")
    model = spec.compile()
    axes = axes_of(model.mesh_quat[0])  # MuJoCo has turned it to its axes of inertia
    return model.mesh_vert @ axes.T + model.mesh_pos[0], model.mesh_face.copy()
