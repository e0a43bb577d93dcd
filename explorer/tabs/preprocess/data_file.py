"""Opening and saving the data of the Preprocess tab, and saying what was assumed on the way."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core import formats
from core.dataset.table import Dataset
from core.formats.arff_writer import EVERY_DECIMAL
from core.formats.files import is_database, locate
from core.formats.opening import Attempt, attempt, plain_name
from core.formats.reading import ImportSettings, Reading
from core.formats.saving import c45_paths, other_format, save_data
from core.support.errors import DataError, listed
from explorer import data_editor
from explorer.data_editor.import_dialog import IMPORT_SETTINGS, ImportDialog, size_text
from explorer.state.context import Context
from explorer.widgets.data_menus import note_recent
from explorer.widgets.file_dialogs import (
    ARFF_FILES,
    CSV_FILES,
    DATABASE_FILES,
    OTHER_FORMATS,
    ask_to_open,
    ask_to_save,
    may_replace,
    show_failure,
)
from explorer.widgets.notice import Notice


class DataFile:
    """`start` runs a job in place of the tab's current one, and `failed` reports on the tab."""

    def __init__(
        self, tab: QWidget, context: Context, news: Notice, start: Callable[..., None], failed: Callable[..., None]
    ) -> None:
        self._tab, self._context, self._workspace = tab, context, context.workspace
        self._news, self._start, self._failed = news, start, failed

    def open(self, name: Path | str) -> None:
        try:
            path = locate(name)
        except DataError as error:
            self._failed(str(error))
            return
        if is_database(path):
            self._open_database(path, ImportSettings())
        else:
            self._start(attempt, path, on_success=partial(self._file_read, path))

    def ask_for_database(self) -> None:
        if path := ask_to_open(self._tab, self._context, "Open DB", DATABASE_FILES, among_samples=False):
            self._open_database(path, ImportSettings())

    def _open_database(self, path: Path, settings: ImportSettings, caution: str = "") -> None:
        def show(tables: tuple[str, ...]) -> None:
            dialog = data_editor.DatabaseDialog(self._tab, self._context, path, tables, settings, caution)
            dialog.imported.connect(partial(self._use_reading, path))
            dialog.open()

        self._start(formats.table_names, path, on_success=show)

    def change_settings(self) -> None:
        """Open the import dialog for the table that is open."""
        source = self._workspace.source
        self._start(attempt, source.path, source.settings, on_success=partial(self._show_settings, source.path))

    def _file_read(self, path: Path, found: Attempt) -> None:
        self._use_reading(path, found)
        if found.reading and found.reading.is_ambiguous:
            self._show_settings(path, found)

    def _use_reading(self, path: Path, found: Attempt) -> None:
        offer = (IMPORT_SETTINGS, partial(self._show_settings, path, found)) if found.settings else None
        if found.looks_like_baskets:
            offer = ("Read as baskets...", partial(self._offer_baskets, path))
        if not (reading := found.reading):
            self._failed(found.fault, offer)
            return
        self._workspace.open(reading.data, path, reading.settings)
        opened = f"Opened {path.name}: {size_text(reading.data)}"
        self._workspace.log(" ".join([f"{opened}.", *reading.notes]) if reading.notes else opened, opened)
        self._news.announce(_reading_summary(reading), "warning" if reading.is_ambiguous else "", offer)
        note_recent(self._context, path)

    def _offer_baskets(self, path: Path) -> None:
        self._start(attempt, path, ImportSettings(baskets=True), on_success=partial(self._show_settings, path))

    def _show_settings(self, path: Path, found: Attempt) -> None:
        if not found.settings:
            self._failed(found.fault or f"{path.name} has become an ARFF file. Open it again.")
            return
        caution = "OK reads the file afresh, without your filters and edits." if self._workspace.steps else ""
        if is_database(path):
            self._open_database(path, found.settings, caution)
            return
        dialog = ImportDialog(self._tab, self._context, path, found, None, caution)
        dialog.imported.connect(partial(self._use_reading, path))
        dialog.open()

    def save(self) -> None:
        data = self._workspace.source.data
        suggestion = plain_name(self._workspace.source.path.name) + ("-filtered" if self._workspace.steps else "")
        kinds = ARFF_FILES, CSV_FILES, *OTHER_FORMATS
        if not (path := ask_to_save(self._tab, self._context, "Save data", f"{suggestion}.arff", *kinds)):
            return
        format_name = other_format(path)
        rows = c45_paths(path)[1]  # a second file, which the dialog did not ask about
        if format_name == "c45" and rows.exists() and not may_replace(self._tab, rows):
            return
        failed = partial(show_failure, self._tab, self._context)
        saved = partial(self._saved, data, path)
        self._context.jobs.start(save_data, data, path, EVERY_DECIMAL, format_name, on_success=saved, on_failure=failed)

    def _saved(self, data: Dataset, path: Path, losses: str) -> None:
        self._workspace.note_data_saved(data)
        self._workspace.log(f"Saved {path}")
        self._news.announce(losses)
        note_recent(self._context, path)


def _reading_summary(reading: Reading) -> str:
    """What was assumed in reading a file. For a table, that always includes the columns' types."""
    if reading.settings is None or reading.settings.baskets:
        return "\n".join(reading.notes)
    kinds = Counter(attribute.kind.value for attribute in reading.data.attributes)
    types = listed([f"{count} {kind}" for kind, count in kinds.most_common()])
    header, row_word = reading.settings.header_row, "line" if reading.settings.sheet is None else "row"
    named_on = f", named on {row_word} {header}," if header else ""
    return " ".join([f"The columns{named_on} are read as {types}.", *reading.notes])
