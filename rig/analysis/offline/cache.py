"""Predictions on disk, by weights, settings and frame. Each is durable as it is stored."""

import sqlite3
import zlib
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rig.cache import cache_folder, unusable
from rig.policies.model import Answer
from rig.prompts import tell

_SCHEMA = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS chunks (
        episode TEXT, frame INTEGER, steps INTEGER, evaluations INTEGER, files TEXT, degrees BLOB,
        checksum INTEGER, PRIMARY KEY (episode, frame)
    );
"""


class CacheDamaged(Exception):
    """The cache's file was found damaged, and has been deleted. The work must start again."""


class Predictions:
    def __init__(self) -> None:
        self._path = cache_folder("predictions") / "3.sqlite"
        try:
            self._database = sqlite3.connect(self._path, timeout=60, isolation_level=None)
        except sqlite3.OperationalError as error:
            raise unusable(self._path, error) from None
        self._database.create_function("crc", 1, zlib.crc32, deterministic=True)
        for statement in _SCHEMA.split(";"):
            self._run(statement)

    def steps(self, key: str) -> dict[int, int]:
        """The length of the chunk that is held for each frame. A damaged one is not held."""
        query = (
            "SELECT frame, steps FROM chunks "
            "WHERE episode = ? AND checksum = crc(CAST(degrees AS BLOB))"
        )
        return dict(self._run(query, key))

    def put(self, key: str, frame: int, answer: Answer) -> None:
        data = answer.actions.astype("<f4").tobytes()
        row = (key, frame, len(answer.actions), answer.evaluations, answer.files_hash, data)
        self._run(
            "INSERT OR REPLACE INTO chunks VALUES (?, ?, ?, ?, ?, ?, ?)", *row, zlib.crc32(data)
        )

    def get(self, key: str, frames: Sequence[int]) -> list[Answer]:
        query = (
            "SELECT steps, evaluations, files, degrees FROM chunks WHERE episode = ? AND frame = ?"
        )
        return [
            Answer(np.frombuffer(data, "<f4").reshape(steps, -1), count, files_hash=files)
            for frame in frames
            for steps, count, files, data in self._run(query, key, int(frame))
        ]

    def forget(self, key: str) -> None:
        self._run("DELETE FROM chunks WHERE episode = ?", key)

    def close(self) -> None:
        self._database.close()

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            return self._database.execute(statement, values).fetchall()
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
            if code not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR):
                raise unusable(self._path, error) from None
        self.close()
        for path in self._path.parent.glob(f"{self._path.name}*"):
            path.unlink()
        raise CacheDamaged


def rebuilding[T](work: Callable[[], T]) -> T:
    """Do some work that uses the cache, and once more from the start if that was damaged."""
    try:
        return work()
    except CacheDamaged:
        tell("The cache of predictions was damaged, so they are computed again.")
        return work()
