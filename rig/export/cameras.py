"""Chooses one size and codec for each camera of an export, so that the most video is copied."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rig.errors import Refused
from rig.export.selection import Stretch
from rig.export.sources import Source
from rig.recordings.video import ENCODERS

SAME_SHAPE = 0.01  # of the ratio of width to height


@dataclass(frozen=True, slots=True)
class VideoFormat:
    size: tuple[int, int]  # width and height
    codec: str
    fps: int


def choose_formats(
    stretches: Sequence[Stretch], like: Source | None, fps: int
) -> tuple[dict[str, VideoFormat], list[str]]:
    """Each camera's format by its name in the export, and notes on what is scaled."""
    frames = Counter[Source]()
    for stretch in stretches:
        frames[stretch.source] += len(stretch.frames)
    model = like or stretches[0].source
    for source in frames:
        _refuse_other_cameras(source, model)
    for stretch in stretches:
        _refuse_missing_videos(stretch)
    formats, notes = {}, []
    for name in model.cameras:
        sizes = {s: s.dataset.cameras[s.cameras[name]] for s in ([like] if like else frames)}
        leading = min(sizes, key=sizes.__getitem__)
        size, codecs = sizes[leading], Counter[str]()
        for source in frames:
            own = source.dataset.cameras[source.cameras[name]]
            if own == size and (codec := declared_codec(source, name)) in ENCODERS:
                codecs[codec] += frames[source]
            if own == size:
                continue
            seen = f"{_text(own)} in {source.name} and {_text(size)} in {leading.name}"
            if abs(own[0] * size[1] - own[1] * size[0]) > SAME_SHAPE * own[0] * size[1]:
                raise Refused(
                    f"Camera {name} is {seen}, so scaling would distort it.",
                    "Leave it out with --drop-camera, or export them separately.",
                )
            notes.append(f"Camera {name} is {seen}. It was scaled to {_text(size)}.")
        if not min(size) or size[0] % 2 or size[1] % 2:
            raise Refused(
                f"Camera {name} is {_text(size)}, and video needs an even width and height.",
                "Leave it out with --drop-camera.",
            )
        commonest = max(codecs, key=codecs.__getitem__, default="h264")
        formats[name] = VideoFormat(size, declared_codec(like, name) if like else commonest, fps)
    return formats, notes


def declared_codec(source: Source, name: str) -> str:
    """The codec that info.json gives for a camera, or "" if it gives none."""
    dataset = source.dataset
    info = dataset.info.features[dataset.camera_keys[source.cameras[name]]].info
    codec = str(info.get("video.codec", "")) if isinstance(info, dict) else ""
    return {"avc1": "h264"}.get(codec, codec)


def _refuse_other_cameras(source: Source, model: Source) -> None:
    ours, theirs = (
        [name for name in one.cameras if name not in other.cameras]
        for one, other in ((source, model), (model, source))
    )
    if not (ours or theirs):
        return
    spare = source.cameras[ours[0]] if ours else model.cameras[theirs[0]]
    remedy = f"To leave one out, give --drop-camera {spare}."
    if ours and theirs:
        remedy = f"To rename one, give --camera {source.name}:{theirs[0]}={spare}. {remedy}"
    elif theirs and not model.episodes:
        remedy = "To match a dataset, every source needs all of its cameras."
    raise Refused(
        f"The cameras differ. {model.name} has {', '.join(model.cameras) or 'none'}, and "
        f"{source.name} has {', '.join(source.cameras) or 'none'}.",
        remedy,
    )


def _refuse_missing_videos(stretch: Stretch) -> None:
    source, episode = stretch.source, stretch.episode
    for camera in source.cameras.values():
        if not source.dataset.picture_stamp(episode, camera):
            raise Refused(
                f"{stretch} lacks the pictures of camera {camera}.",
                f"Give --drop {source.name}:{episode.index} or --drop-camera {camera}.",
            )


def _text(size: tuple[int, int]) -> str:
    return "{}x{}".format(*size)
