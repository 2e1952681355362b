"""Which of a bench's cameras feeds which of a policy's inputs. By name, never by order."""

from collections.abc import Mapping

from rig.errors import Refused
from rig.files import suggest
from rig.policies.checkpoint import slot_name
from rig.policies.model import Slot

ASPECT_TOLERANCE = 0.01


def bind_cameras(
    slots: Mapping[str, Slot] | None,
    mapped: Mapping[str, str],
    sizes: Mapping[str, tuple[int, int]],
) -> dict[str, str]:
    """The camera for each input. `mapped` is the card's table, `sizes` the bench's cameras."""
    mapped = {slot_name(slot): camera for slot, camera in mapped.items()}
    if slots is None:
        bound = mapped or {camera: camera for camera in sizes}
    else:
        for name in mapped.keys() - slots.keys():
            raise Refused(f"[cameras] maps `{name}`, which is no input. {suggest(name, slots)}")
        bound = {
            name: mapped.get(name, slot.trained_as if slot.trained_as in sizes else name) or ""
            for name, slot in slots.items()
        }
    if lacking := [camera for camera in bound.values() if camera not in sizes]:
        raise Refused(
            f"There is no camera named {', '.join(lacking)}.\n"
            f"  The policy needs: {', '.join(bound.values())}\n"
            f"  Available: {', '.join(sizes) or 'none'}\n"
            "Add or rename a camera, or map the names under [cameras] in the policy's card."
        )
    for name, camera in bound.items():
        width, height = sizes[camera]
        slot = (slots or {}).get(name, Slot(width, height))
        if abs(width * slot.height / (height * slot.width) - 1) > ASPECT_TOLERANCE:
            raise Refused(
                f"Camera {camera} gives {width}x{height}, and the policy's input {name} was "
                f"trained on {slot.width}x{slot.height}, another aspect ratio. Set the camera's "
                "width, height or rotation to match."
            )
    return bound
