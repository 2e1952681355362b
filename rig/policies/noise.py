"""Noise as a function of a sample's identity, so that no order or batching can change it."""

import hashlib
import json
from pathlib import Path
from tokenize import TokenError

import numpy as np
from numpy.typing import NDArray

from rig.errors import Refused
from rig.policies.model import NoiseKey, Query

MAX_TICKET_BYTES = 16 << 20


def seed_of(key: NoiseKey) -> int:
    text = json.dumps(key, separators=(",", ":"))
    return int.from_bytes(hashlib.sha256(text.encode()).digest()[:8], "little")


def normals(key: NoiseKey, shape: tuple[int, ...]) -> NDArray[np.float32]:
    generator = np.random.Generator(np.random.PCG64(seed_of(key)))
    return generator.standard_normal(shape).astype(np.float32)


def starts(query: Query, shape: tuple[int, ...]) -> list[NDArray[np.float32]]:
    """The noise of each draw."""
    tickets = query.sampling.tickets
    if tickets is None:
        return [normals((*query.noise_key, draw), shape) for draw in range(query.sampling.draws)]
    if shape not in (tickets.shape, tickets.shape[1:]):
        raise Refused(f"The tickets have the shape {tickets.shape}; its noise has {shape}.")
    return list(tickets.reshape(-1, *shape))


def load_tickets(path: Path) -> NDArray[np.float32]:
    try:
        # Mapping checks the header against the file's length, and never unpickles.
        tickets = np.lib.format.open_memmap(path, "r")
    except (OSError, ValueError, SyntaxError, TokenError) as error:
        raise Refused(f"The tickets in {path} cannot be read as a .npy file: {error}.") from None
    if tickets.dtype.kind != "f" or not 0 < tickets.nbytes <= MAX_TICKET_BYTES:
        raise Refused(f"{path} must hold floating-point noise, and at most 16 MiB of it.")
    return np.array(tickets, np.float32)
