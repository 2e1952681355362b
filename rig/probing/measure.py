"""The probe itself: holds some footage against the training pictures, camera by camera."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rig.errors import Refused, Remark
from rig.pictures import write_picture
from rig.policies.card import NamedCard
from rig.probing.distances import Neighbours, Reference, better_cameras, median_distance
from rig.probing.encoder import Encoder
from rig.probing.footage import Footage
from rig.probing.samples import Feed, Sample, Wiring, remembered_samples, take_samples
from rig.probing.sheet import draw_sheet
from rig.probing.wiring import Sources, every_turn, probed_sources, reference_sources, wire

REFERENCE_FRAMES = 100
PROBED_SHARE = 0.4  # of the reference's frames
FAMILIAR_RATIO = 2.0  # a dimmed light stays under it, and another camera's view lies over it


@dataclass(frozen=True, slots=True)
class Settings:
    cameras: Mapping[str, str] = field(default_factory=dict)  # a card's name = the probed camera
    reference_cameras: Mapping[str, str] = field(default_factory=dict)  # an input = its camera
    frames: int = REFERENCE_FRAMES
    picture: Path | None = None


@dataclass(frozen=True, slots=True)
class CameraProbe:
    input: str  # of the policy, which this camera feeds
    ratio: float  # of the next two
    distance: float  # the median, over its pictures, of their distance to the training pictures
    held_out_distance: float  # the same for training pictures, from those of other episodes
    familiar: bool
    ratios: dict[str, float]  # that each camera would have in this one's place
    frames: int
    reference_frames: int


@dataclass(frozen=True, slots=True)
class ProbeResult:
    policy: str
    probed: str
    reference: str
    cameras: dict[str, CameraProbe]
    swaps: dict[str, str]  # a camera, and the one that would fit better in its place
    remarks: list[Remark]
    picture: Path | None

    @property
    def scale(self) -> str:
        """How to read a ratio."""
        return (
            "At a ratio of 1, a camera's pictures are as familiar as another episode of the "
            f"reference. Over {FAMILIAR_RATIO:g} they count as unfamiliar."
        )

    @property
    def swapped(self) -> Remark | None:
        """What to tell the user if other cameras would fit better."""
        changes = [
            f"{other} in the place of {name} gives {self.cameras[name].ratios[other]:.1f} instead "
            f"of {self.cameras[name].ratio:.1f}"
            for name, other in self.swaps.items()
        ]
        remedy = "Exchange their sources in bench.toml, or map them under [cameras] in the card."
        finding = f"The cameras would fit better swapped: {', and '.join(changes)}."
        return Remark(finding, remedy) if changes else None

    @property
    def is_surely_swapped(self) -> bool:
        """Whether the swap would turn unfamiliar pictures into familiar ones."""
        moved = [(self.cameras[name], other) for name, other in self.swaps.items()]
        return any(not camera.familiar for camera, _ in moved) and all(
            camera.ratios[other] <= FAMILIAR_RATIO for camera, other in moved
        )


def measure(
    named: NamedCard,
    encoder: Encoder,
    probed: Footage,
    references: Sequence[Footage],
    settings: Settings,
) -> ProbeResult:
    """Compare each camera of the `probed` footage with the `references`, in a policy's encoder."""
    inputs, listed = encoder.inputs, ", ".join(each.name for each in references)
    if sum(len(each.episodes) for each in references) < 2:
        raise Refused(
            f"{listed} has pictures of only one episode.",
            "The reference needs two or more, since each is compared with the others.",
        )
    sources = probed_sources(inputs, named.card, settings.cameras, probed)
    wiring = wire(inputs, sources, probed, "--camera")
    present = {name: sources[name] for name in wiring}
    trained = _references(encoder, sources, present, references, probed, settings)
    wiring = {name: mapping for name, mapping in wiring.items() if name in trained}
    fed = defaultdict[Feed, list[Sample]](list)
    frames = max(1, round(PROBED_SHARE * settings.frames))
    for sample in take_samples(probed, every_turn(wiring, probed), encoder, frames):
        fed[sample.input, sample.camera].append(sample)
    found = {feed: trained[feed[0]].neighbours(own) for feed, own in fed.items()}
    ratios = {feed: median_distance(own) / trained[feed[0]].held_out for feed, own in found.items()}
    wired = {name: mapping.source.camera for name, mapping in wiring.items()}
    labels = wired if len({*wired.values()}) == len(wired) else {name: name for name in wired}
    cameras = {
        labels[name]: _camera(name, camera, found[name, camera], trained[name], ratios)
        for name, camera in wired.items()
    }
    if settings.picture:
        rows = {_heading(labels[n], cameras[labels[n]]): found[n, c] for n, c in wired.items()}
        write_picture(settings.picture, draw_sheet(rows))
    swaps = {wired[name]: camera for name, camera in better_cameras(ratios, wired).items()}
    remarks = [
        Remark(
            f"Input {name} was not probed, since {listed if name in present else probed.name} has "
            "no camera for it.",
            f"Name one with --reference-camera {name}=CAMERA."
            if name in present
            else f"Name one with --camera {source.camera}=CAMERA.",
        )
        for name, source in sources.items()
        if name not in wiring
    ]
    if settings.cameras and not settings.reference_cameras:
        remarks += _on_borrowed_names(wired, references[0])
    if len(probed.cameras) > 1 and not swaps and min(ratios.values()) > FAMILIAR_RATIO:
        finding = "No camera is familiar in any place, so a swap could go unnoticed."
        remarks.append(Remark(finding, "Check in the picture that each shows the right view."))
    return ProbeResult(named.name, probed.name, listed, cameras, swaps, remarks, settings.picture)


def _on_borrowed_names(wired: Mapping[str, str], reference: Footage) -> list[Remark]:
    """A remark if --camera has also decided which of the reference's cameras trained an input."""
    pairs = [f"{name}={camera}" for name, camera in wired.items() if name not in reference.cameras]
    finding = f"The reference was read as --camera says too, with {', '.join(pairs)}."
    remedy = "A mistake in that goes unnoticed, unless --reference-camera says how it was trained."
    return [Remark(finding, remedy)] if pairs else []


def _references(
    encoder: Encoder,
    sources: Sources,
    present: Sources,
    references: Sequence[Footage],
    probed: Footage,
    settings: Settings,
) -> dict[str, Reference]:
    """The training pictures of each `present` input that all the references have a camera for."""
    wirings: list[Wiring] = []
    for footage in references:
        own = reference_sources(encoder.inputs, sources, settings.reference_cameras, footage)
        wanted = {name: own[name] for name in (wirings[-1] if wirings else present)}
        wirings.append(wire(encoder.inputs, wanted, footage, "--reference-camera"))
    frames, rests = max(2, settings.frames // len(references)), probed.is_still
    samples = [
        sample
        for footage, wiring in zip(references, wirings, strict=True)
        for sample in remembered_samples(footage, wiring, encoder, frames, rests)
    ]
    return {name: Reference([s for s in samples if s.input == name]) for name in wirings[-1]}


def _camera(
    name: str,
    camera: str,
    found: Sequence[Neighbours],
    reference: Reference,
    ratios: Mapping[Feed, float],
) -> CameraProbe:
    ratio = ratios[name, camera]
    return CameraProbe(
        name, ratio, median_distance(found), reference.held_out, ratio <= FAMILIAR_RATIO,
        {other: each for (own, other), each in ratios.items() if own == name},
        len(found), len(reference),
    )  # fmt: skip


def _heading(label: str, camera: CameraProbe) -> str:
    return f"{label}: ratio {camera.ratio:.2f}. On the right are the nearest training pictures."
