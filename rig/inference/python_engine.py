"""A policy of the user's own: `python = "file.py:make"`."""

import ast
import copy
import dataclasses
import hashlib
import inspect
import itertools
import re
import sys
import types
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Any

import msgspec

from rig.errors import Refused
from rig.files import file_hash
from rig.inference.opened_files import OpenedFiles
from rig.policies.card import NamedCard
from rig.policies.model import Answer, Description, Model, Query
from rig.policies.own_policy import OwnPolicy

WEIGHT_SUFFIXES = (".safetensors", ".pt", ".pth", ".bin", ".onnx", ".npy", ".npz", ".ckpt")
MAX_SEARCHED_FILES = 10_000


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
        code = compile(path.read_bytes(), path, "exec")
        self._source, self._opened, self._files_hash = path, OpenedFiles(), ""
        with self._opened.watching():
            exec(code, vars(module))
            if not callable(make := getattr(module, function, None)):
                raise Refused(f"{path} has no function `{function}`.")
            policy = make(**copy.deepcopy(named.card.options))
        if not callable(getattr(policy, "predict", None)):
            raise Refused(f"What {function}() in {path} returns has no predict(observation).")
        self._policy = OwnPolicy(policy)
        self.description = Description("python", _hash(named, path), honours=self._policy.honours)

    def reset(self) -> None:
        with self._until_first_answer():
            self._policy.reset()

    def predict(self, query: Query) -> Answer:
        with self._until_first_answer():
            answer = self._policy.predict(query)
        self._files_hash = self._files_hash or self._hash_files()
        return dataclasses.replace(answer, files_hash=self._files_hash)

    def _until_first_answer(self) -> AbstractContextManager[None]:
        return nullcontext() if self._files_hash else self._opened.watching()

    def _hash_files(self) -> str:
        """Hash what the policy has read, and any weights that its options or its source name.

        Libraries such as safetensors open their files where Python does not see it.
        """
        tree = ast.parse(self._source.read_bytes())
        constants = [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
        files = self._opened.inputs()
        for text in _texts([self._named.card.options, constants]):
            if re.fullmatch(r"[^\0\n]{1,250}", text) and text.strip("./~ "):
                for path in (self._named.path(text), self._source.parent / text, Path(text)):
                    nearby = itertools.islice(path.rglob("*"), MAX_SEARCHED_FILES)
                    files |= {f.resolve() for f in (path, *nearby) if f.suffix in WEIGHT_SUFFIXES}
        hashes = (
            file_hash(file) for file in sorted(files - self._opened.written) if file.is_file()
        )
        return hashlib.sha256(b"".join(hashes)).hexdigest()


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
