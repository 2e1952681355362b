"""A policy of the user's own: `python = "file.py:make"`."""

import copy
import dataclasses
import hashlib
import inspect
import sys
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import numpy as np

from rig.errors import Refused
from rig.files import file_hash
from rig.policies.card import NamedCard
from rig.policies.model import SAMPLING_KEYS, Answer, Description, Model, Query

WEIGHT_SUFFIXES = (".safetensors", ".pt", ".pth", ".bin", ".onnx", ".npy", ".npz", ".ckpt")


class PythonModel(Model):
    def __init__(self, named: NamedCard) -> None:
        self._named = named
        file, _, function = (named.card.python or "").rpartition(":")
        path = named.path(file)
        if not path.is_file():
            raise Refused(
                f'python = "{named.card.python}" should name a file and a function in it, such as '
                f'"my_policy.py:make". There is no Python file {path}.'
            )
        if str(path.parent) not in sys.path:
            sys.path.append(str(path.parent))  # so that it can import its neighbours
        name = f"rig_policy_{path.stem}"
        module = sys.modules[name] = types.ModuleType(name)
        module.__file__ = str(path)
        # From the source itself: a stale .pyc would run under the newer source's hash.
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
        if not callable(make := getattr(module, function, None)):
            raise Refused(f"{path} has no function `{function}`.")
        self._policy = make(**copy.deepcopy(named.card.options))
        if not callable(getattr(self._policy, "predict", None)):
            raise Refused(f"What {function}() in {path} returns has no predict(observation).")
        self._takes = {"decode", "noise_key"} & {
            *inspect.signature(self._policy.predict).parameters
        }
        honours = (
            getattr(self._policy, "decode_keys", SAMPLING_KEYS) if "decode" in self._takes else ()
        )
        self.description = Description(
            "python",
            _hash(named, path),
            honours=tuple(key for key in SAMPLING_KEYS if key in honours),
        )

    def for_another_bench(self) -> Model:
        return PythonModel(self._named)

    def reset(self) -> None:
        if hasattr(self._policy, "reset"):
            self._policy.reset()

    def predict(self, query: Query) -> Answer:
        offered = {"decode": dataclasses.asdict(query.sampling), "noise_key": query.noise_key}
        actions = self._policy.predict(
            query.observations[-1], **{k: offered[k] for k in self._takes}
        )
        evaluations, shape = (
            getattr(self._policy, k, None) for k in ("evaluations", "noise_shape")
        )
        return Answer(
            np.asarray(actions, float),
            None if evaluations is None else int(evaluations),
            None if shape is None else tuple(map(int, shape)),
        )


def _hash(named: NamedCard, source: Path) -> str:
    """Hash a policy's source, the neighbours it imported, its options and the weights they name."""
    card, folder = named.card, source.parent.resolve()
    imported = (vars(m).get("__file__") for m in list(sys.modules.values()) if inspect.ismodule(m))
    files = {
        path
        for path in (Path(file).resolve() for file in imported if isinstance(file, str))
        if path.is_relative_to(folder) and "site-packages" not in path.relative_to(folder).parts
    }
    for text in _texts(card.options):
        for path in (named.path(text), Path(text)):
            files.update(_weights_at(path) if text.strip("./") and len(text) < 250 else ())
    function = (card.python or "").rpartition(":")[2]
    digest = hashlib.sha256(msgspec.msgpack.encode([function, card.options], order="sorted"))
    for path in sorted(file for file in files if file.is_file()):
        digest.update(file_hash(path))
    return digest.hexdigest()


def _weights_at(path: Path) -> list[Path]:
    """The weight files at a path. Other files are left out, since a policy may write to them."""
    return [file.resolve() for file in (path, *path.glob("*")) if file.suffix in WEIGHT_SUFFIXES]


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _texts(inner)
