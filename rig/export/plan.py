"""Decides all that an export will hold, and refuses what does not fit, before a file is written."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rig.errors import Refused
from rig.export.cameras import VideoFormat, choose_formats, declared_codec
from rig.export.options import ExportOptions
from rig.export.selection import Stretch, select
from rig.export.sources import Source, open_like, open_sources
from rig.export.vectors import Vectors
from rig.feature_names import IMAGE_PREFIX
from rig.files import read_small
from rig.recordings import layout
from rig.recordings.video import ENCODERS


@dataclass(frozen=True, slots=True)
class Plan:
    sources: Sequence[Source]
    stretches: Sequence[Stretch]
    vectors: Vectors
    videos: Mapping[str, VideoFormat]  # by the camera's name in the export
    info: Mapping[str, Any]  # info.json, but for its totals
    notes: Sequence[str]


def make_plan(options: ExportOptions) -> Plan:
    sources = open_sources(options)
    like = open_like(options.like, options) if options.like else None
    stretches, notes = select(sources, options)
    used = list(dict.fromkeys(stretch.source for stretch in stretches))
    everyone = [like, *used] if like else used
    fps = _common_fps(everyone)
    vectors = Vectors(used, like, options.units)
    videos, scaled = choose_formats(stretches, like, fps)
    features = (
        {key: layout.vector_feature(names) for key, names in vectors.names.items()}
        | {IMAGE_PREFIX + k: layout.video_feature(v.size, fps, v.codec) for k, v in videos.items()}
        | layout.index_features()
    )
    info = layout.empty_info(
        _robot_type(everyone, like, notes), fps, _features_of(like, features) if like else features
    )
    notes += [*vectors.notes, *scaled, *filter(None, map(_other_columns, used))]
    return Plan(sources, stretches, vectors, videos, info, list(dict.fromkeys(notes)))


def _common_fps(sources: Sequence[Source]) -> int:
    first, fps = sources[0], sources[0].dataset.fps
    for source in sources:
        if source.dataset.fps != fps:
            raise Refused(
                f"{first.name} has {fps:g} frames a second, and {source.name} has "
                f"{source.dataset.fps:g}. A policy would learn two speeds from them.",
                "Export them separately, or record again with that `fps` in bench.toml.",
            )
    if fps != int(fps):
        raise Refused(f"{first.name} has {fps:g} frames a second. LeRobot needs a whole number.")
    return int(fps)


def _robot_type(sources: Sequence[Source], like: Source | None, notes: list[str]) -> str | None:
    """That of the dataset to match, or else the first that is named."""
    named = [str(robot) for source in sources if (robot := source.dataset.info.robot_type)]
    if len({re.sub(r"so[-_]?(10[01])?(_?follower)?$", "so", robot.lower()) for robot in named}) > 1:
        notes.append(f"The sources name different robots: {', '.join(dict.fromkeys(named))}.")
    return like.dataset.info.robot_type if like else next(iter(named), None)


def _features_of(like: Source, ours: Mapping[str, Any]) -> dict[str, Any]:
    """The features to match, word for word: LeRobot merges only datasets whose features agree."""
    text = read_small(like.dataset.store.root / layout.INFO_PATH)
    theirs: dict[str, Any] = json.loads(text)["features"]
    cannot, remedy = f"The export cannot be like {like.name}", "Export the two together instead."
    if odd := sorted(theirs.keys() ^ ours.keys()):
        raise Refused(f"{cannot}: only one of them would have {', '.join(odd)}.", remedy)
    for key, feature in theirs.items():
        if any(feature[part] != ours[key][part] for part in ("dtype", "shape")):
            raise Refused(
                f"{cannot}, whose {key} is {feature['dtype']} {feature['shape']}.", remedy
            )
    for name in like.cameras:
        codec, info = declared_codec(like, name), theirs[IMAGE_PREFIX + name].get("info")
        if codec not in ENCODERS or info.get("video.pix_fmt") != layout.PIXEL_FORMAT:
            writes = f"{' and '.join(ENCODERS)} in {layout.PIXEL_FORMAT}"
            raise Refused(f"{cannot}: rig writes {writes}, and its camera {name} is not.", remedy)
    return theirs


def _other_columns(source: Source) -> str:
    dataset = source.dataset
    kept = {*dataset.vector_keys, *dataset.camera_keys.values(), *layout.index_features()}
    others = [key for key in dataset.info.features if key not in kept]
    if dataset.is_ours or not others:
        return ""
    return f"Columns left out of {source.name}: {', '.join(others)}."
