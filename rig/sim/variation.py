"""What a seed changes in a world besides its objects' places: the keys under [vary]."""

import colorsys

import cv2
import numpy as np
from msgspec.structs import replace

from rig.sim.aiming import MOUNTED, camera_axes, roll_of
from rig.sim.world_keys import (
    CameraKeys,
    Colour,
    ObjectKeys,
    Region,
    VaryKeys,
    View,
    WorldKeys,
    rgb,
)

DISTRACTOR = "distractor "  # and its number. No name in a file has a space
DISTRACTOR_START = Region(distance_mm=(130, 330), bearing_deg=(-70, 70), yaw_deg=(0, 180))
DISTRACTOR_SIDE_MM = (15.0, 35.0)


def varied(keys: WorldKeys, seed: int) -> WorldKeys:
    """The world of one seed.

    Each kind of change has its own random numbers, so adding one leaves the others as they were.
    """
    if (vary := keys.vary) == VaryKeys():
        return keys
    objects, table, light, cameras, clutter = map(
        np.random.default_rng, np.random.SeedSequence([seed, 2]).spawn(5)
    )
    count = clutter.integers(*vary.distractors, endpoint=True)
    return replace(
        keys,
        objects={name: _object(each, vary, objects) for name, each in keys.objects.items()}
        | {f"{DISTRACTOR}{number}": _distractor(clutter) for number in range(count)},
        table=replace(keys.table, colour=_strayed(keys.table.colour, vary.table_colour, table)),
        light=replace(
            keys.light, brightness=keys.light.brightness * light.uniform(*vary.brightness)
        ),
        cameras={name: _camera(each, vary, cameras) for name, each in keys.cameras.items()},
    )


def _strayed(colour: Colour, by: float, random: np.random.Generator) -> Colour:
    red, green, blue = np.clip(rgb(colour) + random.uniform(-by, by, 3), 0, 1).tolist()
    return red, green, blue


def _object(each: ObjectKeys, vary: VaryKeys, random: np.random.Generator) -> ObjectKeys:
    return replace(
        each,
        colour=_strayed(each.colour, vary.colours, random),
        mass_g=each.mass_g * (1 + vary.mass * random.uniform(-1, 1)),
        friction=each.friction * (1 + vary.friction * random.uniform(-1, 1)),
    )


def _distractor(random: np.random.Generator) -> ObjectKeys:
    length, width, height = random.uniform(*DISTRACTOR_SIDE_MM, 3).tolist()
    colour = colorsys.hsv_to_rgb(random.random(), *random.uniform(0.3, 0.9, 2).tolist())
    if random.random() < 0.5:
        return ObjectKeys("box", DISTRACTOR_START, (length, width, height), colour=colour)
    return ObjectKeys("cylinder", DISTRACTOR_START, (width, width, height), colour=colour)


def _camera(camera: CameraKeys, vary: VaryKeys, random: np.random.Generator) -> CameraKeys:
    shift_mm = vary.camera_mm * random.uniform(-1, 1, 3)
    turn, _ = cv2.Rodrigues(np.radians(vary.camera_deg * random.uniform(-1, 1, 3)))

    def moved[V: View](view: V) -> V:
        position = np.array(view.position_mm or MOUNTED[0])
        forward = np.array(view.looks_at_mm or MOUNTED[1]) - position
        axes = camera_axes(forward, view.roll_deg) @ turn
        position = position + shift_mm
        return replace(
            view,
            position_mm=tuple(position.tolist()),
            looks_at_mm=tuple((position - axes[:, 2] * np.linalg.norm(forward)).tolist()),
            roll_deg=roll_of(axes),
        )

    return replace(moved(camera), two_arms=camera.two_arms and moved(camera.two_arms))
