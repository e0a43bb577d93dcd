"""The runs that are finished, kept on disk as they arrive. So an experiment can go on after a stop or a crash."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from time import time

from core.experiments.scores import Figures
from core.support.errors import DataError


class Journal:
    """A run is filed under a key that changes with anything that could change its figures."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def __contains__(self, key: str) -> bool:
        return self._database.execute("SELECT 1 FROM runs WHERE key = ?", (key,)).fetchone() is not None

    def folds(self, key: str) -> Figures:
        """Empty for a run that is not finished."""
        found = self._database.execute("SELECT folds FROM runs WHERE key = ?", (key,)).fetchone()
        return dict(json.loads(found[0])) if found else {}

    def add(self, key: str, folds: Figures) -> None:
        self._database.execute("INSERT OR REPLACE INTO runs VALUES (?, ?, ?)", (key, json.dumps(folds), time()))

    def forget(self, keys: Iterable[str]) -> None:
        self._database.executemany("DELETE FROM runs WHERE key = ?", ((key,) for key in keys))

    def forget_older(self, days: float) -> None:
        self._database.execute("DELETE FROM runs WHERE time < ?", (time() - days * 24 * 60 * 60,))


@contextmanager
def opened_journal(path: Path) -> Iterator[Journal]:
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as database:
            database.execute("PRAGMA synchronous = OFF")  # it has to outlast a program, not a power cut
            database.execute("CREATE TABLE IF NOT EXISTS runs (key TEXT PRIMARY KEY, folds TEXT, time REAL)")
            yield Journal(database)
    except sqlite3.Error as error:
        advice = "Delete that file if it is damaged, or choose a folder that you can write to."
        raise DataError(f"Cannot keep the finished runs in {path}: {error}. {advice}") from None


def journal_beside(results_file: Path) -> Path:
    return results_file.with_name(f"{results_file.name}.unfinished")
