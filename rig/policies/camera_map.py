"""Which of a bench's cameras feeds which of a policy's inputs. By name, never by order."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

import numpy as np

from rig.errors import Refused
from rig.feature_names import camera_name
from rig.files import refuse_unknown
from rig.frames import Image
from rig.pictures import fit
from rig.policies.card import CameraInput
from rig.policies.model import ImageInput

ASPECT_TOLERANCE = 0.01
PADDING_PREFIX = "empty_camera"  # LeRobot's name for a slot that never held a picture
BLACK_SIZE = (640, 480)  # where nothing tells a better one


@dataclass(frozen=True, slots=True)
class CameraMapping:
    source: CameraInput
    size: tuple[int, int] | None

    def picture(self, images: Mapping[str, Image]) -> Image:
        pixels = np.rot90(images[self.source.camera], -self.source.rotation // 90)
        pixels = np.ascontiguousarray(pixels.swapaxes(0, 1) if self.source.transpose else pixels)
        return fit(pixels, self.size) if self.size else pixels


def picture_or_black(
    images: Mapping[str, Image], name: str, size: tuple[int, int] | None = None
) -> Image:
    """The picture for an input. One that is only padding is black, of `size` or like the others."""
    if name in images:
        return images[name]
    width, height = size or next((each.shape[1::-1] for each in images.values()), BLACK_SIZE)
    return np.zeros((height, width, 3), np.uint8)


def camera_sources(
    image_inputs: Mapping[str, ImageInput],
    mapped: Mapping[str, str | CameraInput],
    cameras: Collection[str],
) -> dict[str, CameraInput]:
    """The camera that each input but the padding asks for, whether or not it is among `cameras`."""
    sources = {
        camera_name(name): CameraInput(source) if isinstance(source, str) else source
        for name, source in mapped.items()
    }
    refuse_unknown(sources, image_inputs, "[cameras]", "input of the policy")
    for name, image_input in image_inputs.items():
        trained_as = image_input.trained_as
        camera = trained_as if trained_as and trained_as in cameras else name
        sources.setdefault(name, CameraInput("" if name.startswith(PADDING_PREFIX) else camera))
    return {name: sources[name] for name in image_inputs if sources[name].camera}


def map_cameras(
    image_inputs: Mapping[str, ImageInput] | None,
    mapped: Mapping[str, str | CameraInput],
    sizes: Mapping[str, tuple[int, int]],
) -> dict[str, CameraMapping]:
    """Find the camera for each of a policy's inputs, except those that are only padding.

    `mapped` is the card's [cameras] table, and `sizes` has the robot's cameras.
    """
    if image_inputs is None:
        image_inputs = dict.fromkeys([*map(camera_name, mapped)] or sizes, ImageInput())
    mappings = {
        name: CameraMapping(source, image_inputs[name].size)
        for name, source in camera_sources(image_inputs, mapped, sizes).items()
    }
    needed = [mapping.source.camera for mapping in mappings.values()]
    if lacking := [camera for camera in needed if camera not in sizes]:
        raise Refused(
            f"There is no camera named {', '.join(lacking)}.\n"
            f"  The policy needs: {', '.join(needed)}\n"
            f"  Available: {', '.join(sizes) or 'none'}",
            "Add or rename a camera, or map the names under [cameras] in the policy's card, where "
            '"" marks an input that was empty in training.',
        )
    for name, mapping in mappings.items():
        source = mapping.source
        on_its_side = bool(source.rotation % 180) != source.transpose
        width, height = sizes[source.camera][:: -1 if on_its_side else 1]
        wanted = mapping.size or (width, height)
        if abs(width * wanted[1] / (height * wanted[0]) - 1) > ASPECT_TOLERANCE:
            raise Refused(
                f"Camera {source.camera} gives {width}x{height}, and the policy's input {name} "
                f"was trained on {wanted[0]}x{wanted[1]}, another aspect ratio.",
                "Set the camera's width, height or rotation to match.",
            )
    return mappings
