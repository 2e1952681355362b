"""Takes pictures from footage, and keeps each one's features beside a thumbnail."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from importlib.metadata import version

import msgspec
import numpy as np

from rig.cache import cache_folder
from rig.extras import PROJECT
from rig.files import write_atomically
from rig.pictures import fit
from rig.policies import protocol
from rig.policies.camera_map import CameraMapping
from rig.probing.encoder import Encoder
from rig.probing.footage import Footage, Shot
from rig.progress import Progress

THUMBNAIL_SIZE = (192, 144)
GOLDEN_RATIO = (5**0.5 - 1) / 2  # by which each episode's moments are shifted from the last one's

type Wiring = Mapping[str, CameraMapping]  # the camera that feeds each of a policy's inputs
type Feed = tuple[str, str]  # an input, and a camera that it is fed from


class Sample(msgspec.Struct, frozen=True):
    """One camera's picture, as one of a policy's inputs takes it."""

    input: str
    camera: str
    origin: str
    episode: int
    frame: int
    features: protocol.Array
    thumbnail: protocol.Jpeg
    is_resting: bool = False


def take_samples(
    footage: Footage, wirings: Sequence[Wiring], encoder: Encoder, frames: int, rests: bool = False
) -> list[Sample]:
    """Sample about so many frames under each wiring, and with `rests` the waiting arm too."""
    samples: list[Sample] = []
    each = -(-frames // len(footage.episodes))
    episodes = footage.episodes[:frames]
    with Progress(f"Looking at {footage.name}", len(episodes) * each) as progress:
        for at, episode in enumerate(episodes):
            shares = (np.arange(each) + (0.5 + at * GOLDEN_RATIO) % 1) / each
            for shot in footage.shots(episode, shares.tolist()):
                for wiring in wirings:
                    samples += _samples_of(shot, wiring, encoder, footage.origin, episode, False)
                progress.advance()
            for wiring in wirings if rests else ():
                shot = footage.resting(episode)
                samples += _samples_of(shot, wiring, encoder, footage.origin, episode, True)
    return samples


def remembered_samples(
    footage: Footage, wiring: Wiring, encoder: Encoder, frames: int, rests: bool
) -> list[Sample]:
    """The same for one wiring, from the cache if it has them. Training pictures seldom change."""
    key = (version(PROJECT), encoder.stamp, footage.origin, footage.stamp, wiring, frames, rests)
    path = cache_folder("probes") / hashlib.sha256(repr(key).encode()).hexdigest()
    with suppress(OSError, msgspec.DecodeError):
        return msgspec.msgpack.decode(path.read_bytes(), type=list[Sample])
    samples = take_samples(footage, [wiring], encoder, frames, rests)
    with suppress(OSError):  # the next probe only takes longer
        write_atomically(path, msgspec.msgpack.encode(samples))
    return samples


def _samples_of(
    shot: Shot, wiring: Wiring, encoder: Encoder, origin: str, episode: int, is_resting: bool
) -> Iterator[Sample]:
    pictures = {name: mapping.picture(shot.pictures) for name, mapping in wiring.items()}
    for name, features in encoder.features(pictures).items():
        thumbnail = protocol.compress(fit(pictures[name], THUMBNAIL_SIZE))
        place = wiring[name].source.camera, origin, episode, shot.frame
        yield Sample(name, *place, protocol.pack(features), thumbnail, is_resting)
