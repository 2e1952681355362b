"""Seeded damage to bytes and to structures. RIG_FUZZ=20 runs twenty times as many rounds."""

import json
import math
import os
import random
import traceback

from rig.errors import RigError, refusing_disk_errors

ODDITIES = [
    *(None, True, -1, 0, 2, 2**63 - 1, 0.5, 1e308, 1e-320, math.inf, math.nan),
    *("", " ", "x", "\0", "\xb2", "x" * 5000, "../{episode_index:9d}"),
    *([], [[]], [0], [2, 1], ["x"], {}, {"a": 1}),
]


def garbled(data, draw):
    data = bytearray(data)
    for _ in range(draw.randint(1, 4)):
        at = draw.randrange(len(data) + 1)
        data[at : at + draw.choice([0, 1, 1, 1, 8, 999])] = draw.randbytes(
            draw.choice([0, 1, 1, 3])
        )
    return bytes(data)


def warped(value, draw, words=()):
    """The same structure with one part replaced, dropped or renamed.

    That gets deeper than broken bytes do. `words` are values that mean something to the parser.
    """
    if not (isinstance(value, dict | list) and value) or draw.random() < 0.1:
        return draw.choice(words if words and draw.random() < 0.4 else ODDITIES)
    key = draw.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value, luck = value.copy(), draw.random()
    if luck > 0.15:
        value[key] = warped(value[key], draw, words)
    elif luck > 0.05:
        del value[key]
    elif isinstance(value, list):
        value.append(value[key])
    else:
        value[draw.choice([x for x in (*words, *ODDITIES) if isinstance(x, str)])] = value.pop(key)
    return value


def as_toml(value, top=True):
    """Any structure as TOML, or as something very like it."""
    if isinstance(value, dict):
        pairs = [f"{json.dumps(key)} = {as_toml(each, False)}" for key, each in value.items()]
        return "\n".join(pairs) if top else f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(as_toml(each, False) for each in value)}]"
    if value is None:
        return "2026-01-02"  # TOML has no null, and does have dates
    return repr(value) if isinstance(value, float) else json.dumps(value)


def damaged(value, encode, draw, words=()):
    """The bytes of a structure with one or two flaws, mostly in the structure itself."""
    if draw.random() < 0.2:
        return garbled(encode(value), draw)
    for _ in range(draw.choice([1, 1, 2])):
        value = warped(value, draw, words)
    return encode(value)


def fuzz(rounds, make, read):
    """`read` takes some of what `make(draw)` gives, refuses the rest, and raises nothing else."""
    draw, crashes, taken = random.Random(0), {}, set()
    for _ in range(rounds * int(os.environ.get("RIG_FUZZ", 1))):
        sample = make(draw)
        try:
            with refusing_disk_errors():  # as every command does
                read(sample)
            taken.add(True)
        except RigError:
            taken.add(False)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            own = [each for each in frames if "site-packages" not in each.filename][-3:]
            where = " ".join(f"{each.name}:{each.lineno}" for each in own)
            crashes.setdefault(where, f"{where}: {error!r:.200} for {sample!r:.1500}")
    assert not crashes, "\n".join(crashes.values())
    assert taken == {True, False}
