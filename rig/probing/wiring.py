"""Which camera of some footage feeds which of a policy's inputs."""

from collections.abc import Mapping
from dataclasses import replace

from msgspec.structs import replace as replace_fields

from rig.errors import Refused
from rig.feature_names import camera_name
from rig.files import refuse_unknown
from rig.policies.camera_map import camera_sources, map_cameras
from rig.policies.card import CameraInput, Card
from rig.policies.model import ImageInput
from rig.probing.footage import Footage
from rig.probing.samples import Wiring

type Inputs = Mapping[str, ImageInput]
type Sources = Mapping[str, CameraInput]  # by input


def probed_sources(
    inputs: Inputs, card: Card, renamed: Mapping[str, str], footage: Footage
) -> Sources:
    """The cameras that the card names, each under the name that --camera gives it."""
    sources = camera_sources(inputs, card.cameras, {*footage.cameras, *renamed})
    names = [source.camera for source in sources.values()]
    refuse_unknown(renamed, names, "--camera", "camera of the policy's card")
    refuse_unknown(renamed.values(), footage.cameras, "--camera", f"camera of {footage.name}")
    return {
        name: replace_fields(source, camera=renamed.get(source.camera, source.camera))
        for name, source in sources.items()
    }


def reference_sources(
    inputs: Inputs, probed: Sources, typed: Mapping[str, str], footage: Footage
) -> Sources:
    """The cameras that trained each input: as typed, by the input's name, or else as probed."""
    typed = {camera_name(name): camera for name, camera in typed.items()}
    option = "--reference-camera"
    refuse_unknown(typed, probed, option, "input of the policy")
    refuse_unknown(typed.values(), footage.cameras, option, f"camera of {footage.name}")
    own = camera_sources(inputs, typed, footage.cameras)
    return {
        name: own[name] if own[name].camera in footage.cameras else source
        for name, source in probed.items()
    }


def wire(inputs: Inputs, sources: Sources, footage: Footage, option: str) -> Wiring:
    """The mappings of those inputs whose camera the footage has. Refuses it if there are none."""
    found = {name: each for name, each in sources.items() if each.camera in footage.cameras}
    if not found:
        wanted = (
            [*sources] if option == "--reference-camera" else [s.camera for s in sources.values()]
        )
        example = f"{wanted[0]}={next(iter(footage.cameras), 'CAMERA')}"
        raise Refused(
            f"The policy needs the cameras {', '.join(wanted)}, and {footage.name} has "
            f"{', '.join(footage.cameras) or 'none'}.",
            f"Say which is which with `rig probe`, such as {option} {example}.",
        )
    try:
        return map_cameras({name: inputs[name] for name in found}, found, footage.cameras)
    except Refused as misfit:
        raise misfit.as_refusal(f"The pictures of {footage.name} do not fit.") from None


def every_turn(wiring: Wiring, footage: Footage) -> list[Wiring]:
    """This wiring and others, which between them feed every camera to every input."""
    cameras = [*footage.cameras]

    def turned(source: CameraInput, turn: int) -> CameraInput:
        other = cameras[(cameras.index(source.camera) + turn) % len(cameras)]
        # In this one's place, the other camera would get this one's rotation instead of its own.
        own_deg, other_deg = (footage.rotations_deg.get(each, 0) for each in (source.camera, other))
        rotation = (source.rotation + own_deg - other_deg) % 360
        return replace_fields(source, camera=other, rotation=rotation)

    return [
        {name: replace(each, source=turned(each.source, turn)) for name, each in wiring.items()}
        for turn in range(len(cameras))
    ]
