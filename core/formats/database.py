"""A table of a SQLite file, or the result of a query, as a grid. The file is only ever read."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from core.formats.cell_numbers import CELL_END
from core.formats.cell_text import guarded, is_word
from core.formats.grid import BATCH_CELLS, Batch, Grid
from core.support.errors import DataError, counted, did_you_mean, listed, shortened

MOST_CELLS = 10_000_000
MOST_CHARACTERS = 2**28
LONGEST_VALUE = 2**24

_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, sqlite3.SQLITE_RECURSIVE}
_TABLES = r"SELECT name FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite\_%' ESCAPE '\'"
_ONLY_READS = "Pukeko only reads a database. Give one SELECT statement, as in: SELECT * FROM marks"
_STEPS_BETWEEN_LOOKS = 1_000_000


class DatabaseGrid(Grid):
    """Row 1 names the columns. SQLite's own types are loose, so the cells are typed as a sheet's are."""

    row_word = "row"
    is_plain_table = True

    def __init__(self, path: Path, table: str | None, query: str | None) -> None:
        super().__init__(path.name)
        self.sheets = table_names(path)
        if query is None:
            self.sheet = self._chosen(table)
            query = whole_table(self.sheet)
        self._binary: set[str] = set()
        self._texts: set[str] = set()
        with _connected(path) as connection:
            self._batches = self._fetched(connection.execute(query))
        if self._binary:
            self.notes += (f"Binary values are read as missing in {listed(sorted(self._binary))}.",)

    def batches(self) -> Iterator[Batch]:
        return iter(self._batches)

    def row_text(self, number: int) -> str:
        return next((", ".join(row.cells) for row in self.rows() if row.number == number), "")

    def are_stored_numbers(self, cells: list[str]) -> bool:
        return self._texts.isdisjoint(cells)

    def _chosen(self, table: str | None) -> str:
        if not self.sheets:
            raise DataError(f"{self.source} has no tables.")
        if table is None and len(self.sheets) > 1:
            others = f"{counted(len(self.sheets), 'table')}: {listed(self.sheets, 8)}"
            self.notes += (f"There are {others}. The first is read; choose another in the import settings.",)
        if table is not None and table not in self.sheets:
            raise DataError(f"{self.source} has no table '{shortened(table)}'.{did_you_mean(table, self.sheets)}")
        return self.sheets[0] if table is None else table

    def _fetched(self, cursor: sqlite3.Cursor) -> list[Batch]:
        if cursor.description is None:
            raise DataError(_ONLY_READS)
        names = [each[0] for each in cursor.description]
        batches = [Batch([1], [[guarded(name, not is_word(name)) or "?" for name in names]])]
        rows: list[list[str]] = []
        characters = 0
        for values in cursor:  # one at a time, since any of them may be huge
            rows.append(list(map(self._cell, names, values)))
            characters += sum(map(len, rows[-1]))
            if len(rows) * len(names) > MOST_CELLS or characters > MOST_CHARACTERS:
                limit = f"{MOST_CELLS:,} cells and {MOST_CHARACTERS >> 20} MB"
                raise DataError(f"The result is too large: Pukeko reads up to {limit}. Use WHERE or LIMIT in a query.")
        step = max(1, BATCH_CELLS // len(names))
        numbers = range(2, len(rows) + 2)
        return batches + [Batch(numbers[at : at + step], rows[at : at + step]) for at in range(0, len(rows), step)]

    def _cell(self, name: str, value: object) -> str:
        if isinstance(value, str):
            if "." in value:
                self._texts.add(value)
            return (guarded(value) if value.startswith("'") else value).replace(CELL_END, " ")
        if isinstance(value, bytes):
            self._binary.add(name)
            return "?"
        return "?" if value is None else repr(value)


def table_names(path: Path) -> tuple[str, ...]:
    """With the views, in the order in which they were made."""
    with _connected(path) as connection:
        return tuple(name for (name,) in connection.execute(_TABLES))


def whole_table(name: str) -> str:
    """The query for all of a table."""
    return 'SELECT * FROM "{}"'.format(name.replace('"', '""'))


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    """Opened read-only. That alone would still let ATTACH and VACUUM INTO make files, so each action is checked too."""
    address = path.absolute().as_uri().removeprefix("file://")
    address = address if address.startswith("/") else f"//{address}"  # SQLite takes a Windows share as part of the path
    try:
        with closing(sqlite3.connect(f"file://{address}?mode=ro", uri=True, isolation_level=None)) as connection:
            connection.execute("PRAGMA trusted_schema = OFF")
            connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, LONGEST_VALUE)
            connection.set_authorizer(
                lambda action, *_: sqlite3.SQLITE_OK if action in _READING else sqlite3.SQLITE_DENY
            )
            connection.set_progress_handler(lambda: 0, _STEPS_BETWEEN_LOOKS)  # so that Python notices Ctrl+C
            yield connection
    except (sqlite3.Error, ValueError) as error:
        raise _explained(error, path) from None


def _explained(error: Exception, path: Path) -> BaseException:
    code = getattr(error, "sqlite_errorcode", None)
    if code == sqlite3.SQLITE_INTERRUPT:
        return KeyboardInterrupt()
    if code == sqlite3.SQLITE_AUTH or "not authorized" in str(error) or "one statement" in str(error):
        return DataError(_ONLY_READS)
    if code == sqlite3.SQLITE_NOTADB:
        return DataError(f"{path.name} is not a SQLite database, or has a password. Pukeko opens no other kind.")
    return DataError(f"{path.name}: SQLite says: {shortened(str(error), 200)}.")
