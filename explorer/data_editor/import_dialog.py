"""The dialog in which a student says how to read a CSV file or a workbook, and sees what comes of it."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, QSize, Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QSpinBox, QWidget

from core.dataset.table import Dataset
from core.formats.opening import Attempt, attempt
from core.formats.reading import SEPARATORS, ImportSettings
from core.support.errors import counted
from explorer.data_editor.import_preview import ImportPreview
from explorer.jobs.queue import Job
from explorer.state.context import Context
from explorer.widgets.basics import (
    Dialog,
    button,
    column,
    default_button,
    drop_down,
    fit_on_screen,
    label,
    named,
    row,
    tick_box,
)
from explorer.widgets.notice import Notice

IMPORT_SETTINGS = "Import settings..."
BASKET_IDS = {None: "Automatic", True: "First in each line", False: "None"}

_CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "sheet": ("Sheet", {}),
    "separator": ("Separator", {mark: name.capitalize() for mark, name in SEPARATORS.items()}),
    "decimal_mark": ("Decimal mark", {None: "Automatic", ".": "Point: 1,234.5", ",": "Comma: 1.234,5"}),
    "day_first": ("Order of dates", {None: "Automatic", True: "Day first: 31/12", False: "Month first: 12/31"}),
    "basket_ids": ("Sale IDs", BASKET_IDS),
}


class ImportDialog(Dialog):
    imported = Signal(object)
    """The attempt that the student accepted."""

    def __init__(
        self, parent: QWidget, context: Context, path: Path, first: Attempt, like: Dataset | None, caution: str = ""
    ) -> None:
        super().__init__(parent, f"Import {path.name}")
        assert first.settings is not None
        self._context, self._path, self._like = context, path, like
        self._attempt, self._settings = first, first.settings
        self._job: Job | None = None
        self._lists = {name: drop_down(title) for name, (title, _) in _CHOICES.items()}
        self._header = named("Header row", QSpinBox(maximum=1_000_000))
        self._header.setSpecialValueText("None")
        self._header.setKeyboardTracking(False)
        self._all_rows = tick_box("Keep rows of units and totals", self._settings.keep_all_rows)
        self._baskets = tick_box("Baskets: each line lists the items of a sale", self._settings.baskets)
        self._preview = ImportPreview()
        self._notice = Notice()
        self._size = label(role="muted")
        self._ok = default_button("OK", self._finish)

        sheet, separator, *others, ids = self._lists.values()
        controls = QGridLayout()
        controls.setVerticalSpacing(2)
        for place, control in enumerate([sheet if first.sheets else separator, self._header, *others]):
            controls.addWidget(label(control.accessibleName(), "muted"), 0, place)
            controls.addWidget(control, 1, place)
            controls.setColumnStretch(place, 1)
        controls.addWidget(self._all_rows, 1, 4)
        baskets = row(self._baskets, label("Sale IDs", "muted"), ids, None)
        buttons = row(self._size, None, label(caution, "strong"), button("Cancel", self.reject), self._ok)
        self.setLayout(column(controls, baskets, self._preview, self._notice, buttons, grow=self._preview, margin=14))
        fit_on_screen(self, QSize(980, 620))

        self._fill_lists(first.sheets)
        self._show(first)
        for name, box in self._lists.items():
            box.currentIndexChanged.connect(partial(self._choose, name, box))
        self._header.valueChanged.connect(lambda number: self._change(header_row=number, types=()))
        self._all_rows.toggled.connect(lambda ticked: self._change(keep_all_rows=ticked))
        self._baskets.toggled.connect(self._choose_baskets)
        self._preview.types_wanted.connect(lambda types: self._change(types=types))

    def _fill_lists(self, sheets: tuple[str, ...]) -> None:
        for name, box in self._lists.items():
            current = getattr(self._settings, name)
            choices = {sheet: sheet for sheet in sheets} if name == "sheet" else _CHOICES[name][1]
            for value, text in (choices | {current: choices.get(current, str(current))}).items():
                box.addItem(text, value)
                if value == current:
                    box.setCurrentIndex(box.count() - 1)

    def _choose(self, name: str, box: QComboBox, _: int) -> None:
        # Another sheet or separator makes other columns, so what was said of the old ones no longer holds.
        afresh = {"header_row": None, "types": ()} if name in ("sheet", "separator") else {}
        self._change(**{name: box.currentData()}, **afresh)

    def _choose_baskets(self, ticked: bool) -> None:
        self._change(baskets=ticked, basket_ids=None, separator=None, header_row=None, types=())

    def _change(self, **changes: Any) -> None:
        self._settings = replace(self._settings, **changes)
        self._ok.setEnabled(False)
        self._size.setText("Reading...")
        if self._job is None:  # if not, this change is read when that job ends
            self._read()

    def _read(self) -> None:
        arrived = partial(self._arrived, self._settings)
        read = partial(attempt, self._path, self._settings, self._like)
        self._job = self._context.jobs.start(
            read, on_success=arrived, on_failure=lambda fault: arrived(Attempt(None, fault)), owner=self
        )

    def _arrived(self, asked: ImportSettings, found: Attempt) -> None:
        self._job = None
        if asked == self._settings:
            self._show(found)
        else:
            self._read()

    def _show(self, found: Attempt) -> None:
        self._attempt = found
        self._settings = found.settings or self._settings
        reading = found.reading
        with QSignalBlocker(self._header):
            self._header.setValue(self._settings.header_row or 0)
        for name in ("separator", "basket_ids"):  # a change to or from baskets works these out afresh
            box = self._lists[name]
            values = [box.itemData(line) for line in range(box.count())]
            if (value := getattr(self._settings, name)) in values:
                with QSignalBlocker(box):
                    box.setCurrentIndex(values.index(value))
        self._lists["basket_ids"].setEnabled(self._settings.baskets)
        for control in (self._lists["decimal_mark"], self._lists["day_first"], self._all_rows):
            control.setEnabled(not self._settings.baskets)
        self._preview.show_attempt(found, dict(self._settings.types))
        self._ok.setEnabled(reading is not None)
        self._size.setText(size_text(reading.data) if reading else "")
        if reading:
            self._notice.tell("\n".join(reading.notes), "warning" if reading.is_ambiguous else "")
        else:
            self._notice.tell(found.fault, "error")

    def _finish(self) -> None:
        self.accept()
        self.imported.emit(self._attempt)


def size_text(data: Dataset) -> str:
    return f"{counted(len(data), 'instance')}, {counted(len(data.attributes), 'attribute')}"
