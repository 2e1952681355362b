"""Mistakes in a world's keys that their types alone do not show."""

import math
from collections.abc import Iterator

from PIL.ImageColor import colormap

from rig.errors import Refused
from rig.files import refuse_unknown, suggest
from rig.joints import SIDES, SO_JOINTS, joint_name
from rig.sim.phrases import Phrase, parse_phrases
from rig.sim.world_keys import CameraKeys, Colour, ObjectKeys, View, WorldKeys, rgb

BIN_WALL_MM, BIN_FLOOR_MM = 4.0, 3.0
NEAREST_CAMERA_MM = 10

type _Mistake = tuple[str, str]  # a key, and what is wrong with it


def check_world(keys: WorldKeys, origin: object) -> None:
    """Refuse a world at its first mistake, by the key that holds it."""
    for key, mistake in _mistakes(keys):
        raise Refused(f"{origin}: `{key}` {mistake}")
    joints = [joint_name(side, joint) for side in ("", *SIDES) for joint in SO_JOINTS]
    for key in ("start", "zeros_deg"):
        refuse_unknown(getattr(keys.arm, key), joints, f"{origin}: `arm.{key}`", "joint")
    for key in ("success", "stages"):
        at = f"{origin}: `goal.{key}`"
        for phrase in parse_phrases(getattr(keys.goal, key), at):
            _check_phrase(phrase, keys, at)
    success, stages = (parse_phrases(each, "") for each in (keys.goal.success, keys.goal.stages))
    if success and stages and stages[-1] not in success:
        raise Refused(
            f"{origin}: `goal.stages` ends in `{stages[-1]}`, and the last stage is the success.",
            f"End it in `{success[-1]}`.",
        )


def _check_phrase(phrase: Phrase, keys: WorldKeys, origin: str) -> None:
    if not keys.mjcf:  # whose bodies are known only once it is compiled
        refuse_unknown(phrase.names, keys.objects, origin, "object")
    item, target = keys.objects.get(phrase.item), keys.objects.get(phrase.target)
    if item and item.fixed and phrase.word != "touched":
        raise Refused(f"{origin} says `{phrase}`, and {phrase.item} is fixed, so it cannot move.")
    if item and target and target.shape == "bin":
        _check_fit(phrase, item, target, origin)
    if phrase.word == "inside" and target and target.shape != "bin":
        raise Refused(
            f"{origin} says `{phrase}`, and {phrase.target} is a solid {target.shape}.",
            'Give it shape = "bin", or say `on`.',
        )


def _check_fit(phrase: Phrase, item: ObjectKeys, bin_: ObjectKeys, origin: str) -> None:
    """Refuse an item that cannot get into a bin, or that would fall in instead of lying on it."""
    if not (item.size_mm and bin_.size_mm):
        return
    room_mm = sorted(side - 2 * BIN_WALL_MM for side in bin_.size_mm[:2])
    least, middle, most = sorted(item.size_mm)
    if phrase.word == "inside" and (least > room_mm[0] or middle > room_mm[1]):
        raise Refused(f"{origin} says `{phrase}`, and by their `size_mm` it does not fit.")
    if phrase.word == "on" and most < room_mm[0]:
        raise Refused(f"{origin} says `{phrase}`, and it would fall in.", "Say `inside`.")


def _mistakes(keys: WorldKeys) -> Iterator[_Mistake]:
    colours = {"arm": keys.arm.colour, "table": keys.table.colour, "light": keys.light.colour}
    colours |= {f"objects.{name}": each.colour for name, each in keys.objects.items()}
    for table, colour in colours.items():
        yield from _of_colour(f"{table}.colour", colour)
    for name, camera in keys.cameras.items():
        yield from _of_camera(f"cameras.{name}", camera)
    for name, each in keys.objects.items():
        yield from _of_shape(f"objects.{name}", each)
        yield from _of_start(f"objects.{name}.start", each)
    for key in ("texture_x_mm", "texture_y_mm"):
        low, high = getattr(keys.table, key)
        if low >= high:
            yield f"table.{key}", "must run from a smaller number to a larger one."
    for key in ("brightness", "distractors"):
        yield from _of_range(f"vary.{key}", getattr(keys.vary, key))
    for name, camera in keys.cameras.items():
        if camera.on not in (None, "wrist") and not keys.arm.bases:
            yield f"cameras.{name}.on", "names one of two arms, and there are no `arm.bases`."
    if not (keys.goal.success or keys.goal.scorer):
        yield "goal.success", 'is missing. Say what a success is, such as "cube inside bin".'
    if keys.goal.scorer and not keys.goal.scorer.rpartition(":")[2].isidentifier():
        yield "goal.scorer", 'must name a file and a function in it, such as "score.py:score".'


def _of_colour(key: str, colour: Colour) -> Iterator[_Mistake]:

    try:
        rgb(colour)
    except ValueError:
        nearest = suggest(str(colour), colormap)
        remedy = (
            nearest if nearest.endswith("?") else 'Write it like "red", "#e0261f" or [1, 0, 0].'
        )
        yield key, f"cannot be `{colour}`. {remedy}"


def _of_range(key: str, value: object) -> Iterator[_Mistake]:
    if isinstance(value, tuple) and value[0] > value[1]:
        yield key, "is a range, so its smaller number comes first."


def _of_camera(key: str, camera: CameraKeys) -> Iterator[_Mistake]:
    if camera.on and camera.background:
        yield f"{key}.background", "cannot move with a wrist. Give the table a `texture` instead."
    yield from _of_view(key, camera, needed=not camera.on)
    if not camera.on and camera.position_mm and math.hypot(*camera.position_mm) < NEAREST_CAMERA_MM:
        yield f"{key}.position_mm", "is at the table's origin. Is it in metres?"
    if camera.two_arms:
        yield from _of_view(f"{key}.two_arms", camera.two_arms, needed=True)


def _of_view(key: str, view: View, needed: bool) -> Iterator[_Mistake]:
    points = {"position_mm": view.position_mm, "looks_at_mm": view.looks_at_mm}
    for name, point in points.items():
        if point is None and (needed or any(points.values())):
            yield f"{key}.{name}", "is missing. A camera is aimed by position_mm and looks_at_mm."
    if view.position_mm and view.position_mm == view.looks_at_mm:
        yield f"{key}.looks_at_mm", "is the camera's own position, which gives it no direction."


def _of_shape(key: str, each: ObjectKeys) -> Iterator[_Mistake]:
    if (each.shape == "mesh") != bool(each.mesh):
        yield f"{key}.mesh", 'goes with shape = "mesh": give both or neither.'
    if each.size_mm is None:
        if not each.mesh:
            yield f"{key}.size_mm", "is missing. Give the length, the width and the height."
        return
    length, width, height = each.size_mm
    needs = {
        "sphere": (length == width == height, "three equal numbers"),
        "cylinder": (width in (length, height), "a width equal to its length or to its height"),
        "capsule": (length > width == height, "a width equal to its height, and a greater length"),
        "bin": (
            min(length, width) > 2 * BIN_WALL_MM and height > BIN_FLOOR_MM,
            f"room within walls of {BIN_WALL_MM:g} mm and over a floor of {BIN_FLOOR_MM:g} mm",
        ),
    }
    fits, need = needs.get(each.shape, (True, ""))
    if not fits:
        yield f"{key}.size_mm", f"does not fit a {each.shape}, which needs {need}."


def _of_start(key: str, each: ObjectKeys) -> Iterator[_Mistake]:
    places = ("x_mm", "y_mm", "distance_mm", "bearing_deg")
    given = tuple(name for name in places if getattr(each.start, name) is not None)
    if given not in (places[:2], places[2:]):
        yield key, "needs either x_mm and y_mm, or distance_mm and bearing_deg."
    for name in (*given, "yaw_deg"):
        yield from _of_range(f"{key}.{name}", getattr(each.start, name))
