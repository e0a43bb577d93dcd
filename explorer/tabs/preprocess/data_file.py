"""Opening and saving the data of the Preprocess tab, and saying what was assumed on the way."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.dataset.table import Dataset
from core.formats.files import locate
from core.formats.opening import Attempt, attempt, plain_name
from core.formats.reading import Reading
from core.formats.saving import save_data
from core.support.errors import DataError, listed
from explorer.data_editor.import_dialog import IMPORT_SETTINGS, ImportDialog, size_text
from explorer.state.context import Context
from explorer.widgets.data_menus import note_recent
from explorer.widgets.file_dialogs import ARFF_FILES, CSV_FILES, DATA_FILES, ask_to_open, ask_to_save, show_failure
from explorer.widgets.notice import Notice, Offer


class DataFile:
    """`start` runs a job in place of the tab's current one, and `failed` reports on the tab."""

    def __init__(
        self, tab: QWidget, context: Context, news: Notice, start: Callable[..., None], failed: Callable[..., None]
    ) -> None:
        self._tab, self._context, self._workspace = tab, context, context.workspace
        self._news, self._start, self._failed = news, start, failed

    def ask(self) -> Path | None:
        return ask_to_open(self._tab, self._context, "Open file", DATA_FILES)

    def open(self, name: Path | str) -> None:
        try:
            path = locate(name)
        except DataError as error:
            self._failed(str(error))
        else:
            self._start(attempt, path, on_success=partial(self._tried, path))

    def change_settings(self) -> None:
        """Of the table that is open."""
        path, settings = self._workspace.path, self._workspace.import_settings
        assert path is not None
        self._start(attempt, path, settings, on_success=partial(self._show_settings, path))

    def _tried(self, path: Path, found: Attempt) -> None:
        self._take(path, found)
        if found.reading and found.reading.is_ambiguous:
            self._show_settings(path, found)

    def _take(self, path: Path, found: Attempt) -> None:
        offer: Offer | None = None
        if found.settings:
            offer = IMPORT_SETTINGS, partial(self._show_settings, path, found)
        if not (reading := found.reading):
            self._failed(found.fault, offer)
            return
        self._workspace.open(reading.data, path, reading.settings)
        opened = f"Opened {path.name}: {size_text(reading.data)}"
        self._workspace.log(" ".join([f"{opened}.", *reading.notes]) if reading.notes else opened, opened)
        self._news.announce(_account(reading), "warning" if reading.is_ambiguous else "", offer)
        note_recent(self._context, path)

    def _show_settings(self, path: Path, found: Attempt) -> None:
        if not found.settings:
            self._failed(found.fault or f"{path.name} has become an ARFF file. Open it again.")
            return
        caution = "OK reads the file afresh, without your filters and edits." if self._workspace.steps else ""
        dialog = ImportDialog(self._tab, self._context, path, found, None, caution)
        dialog.imported.connect(partial(self._take, path))
        dialog.open()

    def save(self) -> None:
        source, data = self._workspace.path, self._workspace.data
        assert source is not None
        assert data is not None
        suggestion = plain_name(source.name) + ("-filtered" if self._workspace.steps else "")
        if path := ask_to_save(self._tab, self._context, "Save data", f"{suggestion}.arff", ARFF_FILES, CSV_FILES):
            failed = partial(show_failure, self._tab, self._context)
            self._context.jobs.start(
                save_data, data, path, on_success=partial(self._saved, data, path), on_failure=failed
            )

    def _saved(self, data: Dataset, path: Path, losses: str) -> None:
        self._workspace.note_data_saved(data)
        self._workspace.log(f"Saved {path}")
        self._news.announce(losses)
        note_recent(self._context, path)


def _account(reading: Reading) -> str:
    """A table's types are always an assumption."""
    if reading.settings is None:
        return "\n".join(reading.notes)
    kinds = Counter(attribute.kind.value for attribute in reading.data.attributes)
    types = listed([f"{count} {kind}" for kind, count in kinds.most_common()])
    header, row_word = reading.settings.header_row, "line" if reading.settings.sheet is None else "row"
    return " ".join(
        [f"The columns{f', named on {row_word} {header},' if header else ''} are read as {types}.", *reading.notes]
    )
