"""Predictions on disk, by weights, settings and frame. Each is durable as it is stored."""

import sqlite3
from collections.abc import Sequence

import numpy as np

from rig.cache import cache_folder
from rig.policies.model import Answer


class Predictions:
    def __init__(self) -> None:
        path = cache_folder("predictions") / "1.sqlite"
        self._database = sqlite3.connect(path, timeout=60, isolation_level=None)
        self._database.executescript(
            """
            PRAGMA journal_mode = WAL;
            PRAGMA synchronous = NORMAL;
            CREATE TABLE IF NOT EXISTS chunks (
                episode TEXT, frame INTEGER, steps INTEGER, evaluations INTEGER, degrees BLOB,
                PRIMARY KEY (episode, frame)
            );
            """
        )

    def steps(self, key: str) -> dict[int, int]:
        """The length of the chunk that is held for each frame."""
        return dict(
            self._database.execute("SELECT frame, steps FROM chunks WHERE episode = ?", (key,))
        )

    def put(self, key: str, frame: int, answer: Answer) -> None:
        row = (
            key,
            frame,
            len(answer.actions),
            answer.evaluations,
            answer.actions.astype("<f4").tobytes(),
        )
        self._database.execute("INSERT OR REPLACE INTO chunks VALUES (?, ?, ?, ?, ?)", row)

    def get(self, key: str, frames: Sequence[int]) -> list[Answer]:
        query = "SELECT steps, evaluations, degrees FROM chunks WHERE episode = ? AND frame = ?"
        rows = (self._database.execute(query, (key, int(frame))).fetchone() for frame in frames)
        return [
            Answer(np.frombuffer(data, "<f4").reshape(steps, -1), count)
            for steps, count, data in rows
        ]

    def forget(self, key: str) -> None:
        self._database.execute("DELETE FROM chunks WHERE episode = ?", (key,))

    def close(self) -> None:
        self._database.close()
