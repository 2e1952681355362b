"""Compiles a world into a MuJoCo model."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from rig.joints import SO_JOINTS, joint_name
from rig.kinematics.base import Base
from rig.kinematics.engine import axes_of, mujoco
from rig.kinematics.model import ArmModel, armless, stand
from rig.pictures import decode_picture
from rig.sim.aiming import MOUNT_AXES, MOUNTED, camera_axes
from rig.sim.shapes import ROUND_SLICES, add_object
from rig.sim.world_file import WorldFile
from rig.sim.world_keys import SERVO_TOP_SPEED_DEG_S, ArmKeys, CameraKeys, WorldKeys, rgb

SCENE = Path(__file__).with_name("scene.xml")
ARM_TYPE, SECOND_ARM_TYPE = 2, 8  # MuJoCo's contype of an arm's solid parts
TABLE_GROUP = 1  # MuJoCo's group of the geoms that a background replaces
TEXTURE_HEIGHT_M = 0.0002
MAX_TEXTURE_PX = 2048
FIXED_FOV_DEG = 45.0
EXTRA = "mjcf/"  # and its own name: what the model calls a part of a world's MJCF
LARGEST_M = 20.0
VIEW = "view "  # and a camera's name: what the model calls it


def compile_scene(
    world: WorldFile, keys: WorldKeys, arms: Mapping[str, ArmModel], bases: Mapping[str, Base]
) -> Any:
    """The model of a world with these `keys`, which are its own or those of one seed."""
    scene = _with_arms(arms, bases)
    _dress_arms(scene, keys.arm, arms)
    _lay_table(scene, keys, world)
    # The order of bodies decides that of contacts, and so a rollout's last digits.
    for name, each in sorted(keys.objects.items(), key=lambda item: not item[1].fixed):
        if scene.body(name) or scene.joint(name):
            raise world.refusal(f"objects.{name}", "has the name of a part of the arm.")
        add_object(scene, name, each, world)
    if any(each.shape == "cylinder" and each.fixed for each in keys.objects.values()):
        scene.visual.quality.numslices = ROUND_SLICES
    cameras = keys.cameras_of(arms)
    for name, (side, camera) in cameras.items():
        carrier = scene.camera(joint_name(side, "wrist")).parent if camera.on else scene.worldbody
        carrier.add_camera(name=VIEW + name)
    try:
        if keys.mjcf:
            scene.attach(_extra(world), prefix=EXTRA, frame=scene.worldbody.add_frame())
        model = scene.compile()
    except ValueError as error:
        cause = " ".join(str(error).removeprefix("Error: ").split())
        raise world.refusal("mjcf" if keys.mjcf else "objects", f"is unusable: {cause}.") from None
    if keys.mjcf:
        _check_extra(model, world)
    for name, (side, camera) in cameras.items():
        _aim(model, name, side, camera, len(arms))
    return model


def light_of(keys: WorldKeys) -> Any:
    """The factor that a world's light puts on red, green and blue."""
    return keys.light.brightness * np.array(rgb(keys.light.colour))


def _with_arms(arms: Mapping[str, ArmModel], bases: Mapping[str, Base]) -> Any:
    """The table with its arms. Two meet each other in physics, though neither meets itself."""
    if len(arms) == 1:
        return arms[""].spec(SCENE)
    scene, specs = armless(SCENE), {side: arm.spec() for side, arm in arms.items()}
    for geom in list(specs.values())[-1].geoms:
        if geom.contype == ARM_TYPE:
            geom.contype, geom.conaffinity = SECOND_ARM_TYPE, geom.conaffinity | ARM_TYPE
    for side, spec in specs.items():
        stand(spec, side, bases[side], scene)
    return scene


def _dress_arms(scene: Any, arm: ArmKeys, sides: Collection[str]) -> None:
    """Colour the printed parts, and give the servos the damping and torque of their top speed."""
    for geom in scene.geoms:
        if np.allclose(geom.rgba[:3], rgb(ArmKeys().colour)):
            geom.rgba[:3] = rgb(arm.colour)
    for side in sides:
        for joint in SO_JOINTS:
            scene.joint(joint_name(side, joint)).damping *= (
                arm.strength * SERVO_TOP_SPEED_DEG_S / arm.top_speed_deg_s
            )
    for motor in scene.actuators:
        motor.ctrlrange *= arm.strength


def _lay_table(scene: Any, keys: WorldKeys, world: WorldFile) -> None:
    table, light, headlight = scene.geom("table"), scene.light("light"), scene.visual.headlight
    table.rgba[:3], table.friction[0] = rgb(keys.table.colour), keys.table.friction
    for levels in (light.diffuse, headlight.diffuse, headlight.ambient):
        levels *= light_of(keys)
    light.castshadow = keys.light.shadows
    if not keys.table.texture:
        return
    picture = decode_picture(
        world.files["table.texture"], f"{world.path}: `table.texture`", MAX_TEXTURE_PX
    )
    texels = np.rot90(picture, -1)  # a plane's texture has +x on its right, and +y at its top
    texture = scene.add_texture(
        name="table", type=mujoco.mjtTexture.mjTEXTURE_2D, height=len(texels), width=len(picture)
    )
    texture.nchannel, texture.data = 3, texels.tobytes()
    material = scene.add_material(name="table", specular=0)
    material.textures[mujoco.mjtTextureRole.mjTEXROLE_RGB] = "table"
    ends_m = np.array([keys.table.texture_x_mm, keys.table.texture_y_mm]) / 1000
    scene.worldbody.add_geom(
        type=mujoco.mjtGeom.mjGEOM_PLANE, material="table", group=TABLE_GROUP,
        pos=[*ends_m.mean(axis=1), TEXTURE_HEIGHT_M], size=[*np.ptp(ends_m, axis=1) / 2, 0.5],
        contype=0, conaffinity=0,
    )  # fmt: skip


def _extra(world: WorldFile) -> Any:
    assets = {key[5:]: data for key, data in world.files.items() if key.startswith("mjcf/")}
    return mujoco.MjSpec.from_string(world.files["mjcf"].decode("utf-8-sig"), assets, assets)


def _check_extra(model: Any, world: WorldFile) -> None:
    if max(np.abs(each).max() for each in (model.body_pos, model.geom_size)) > LARGEST_M:
        raise world.refusal("mjcf", f"has a length over {LARGEST_M:g}.", "MuJoCo counts in metres.")
    bodies = {model.body(at).name for at in range(model.nbody)}
    for name in world.keys.objects:
        if EXTRA + name in bodies:
            raise world.refusal(f"objects.{name}", "has the name of a body in the `mjcf`.")


def _aim(model: Any, name: str, side: str, keys: CameraKeys, arms: int) -> None:
    camera, view = model.camera(VIEW + name), keys.two_arms if arms > 1 and keys.two_arms else keys
    position_m = np.array(view.position_mm or MOUNTED[0]) / 1000
    axes = camera_axes(np.array(view.looks_at_mm or MOUNTED[1]) / 1000 - position_m, view.roll_deg)
    usual_fov_deg = FIXED_FOV_DEG
    if keys.on:
        usual = model.camera(joint_name(side, "wrist"))
        mount = axes_of(usual.quat) @ MOUNT_AXES
        position_m, axes, usual_fov_deg = (
            usual.pos + mount @ position_m,
            mount @ axes,
            usual.fovy[0],
        )
    camera.pos[:], camera.fovy[:] = position_m, keys.fov_deg or usual_fov_deg
    mujoco.mju_mat2Quat(camera.quat, axes.ravel())
