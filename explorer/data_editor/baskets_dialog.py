"""The dialog in which baskets are typed or pasted, one sale a line."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.dataset.table import Dataset
from core.formats.opening import read_content
from core.formats.reading import ImportSettings
from core.support.errors import PukekoError
from explorer.data_editor.import_dialog import BASKET_IDS
from explorer.widgets.basics import Dialog, button, column, drop_down, fit_on_screen, label, named, row
from explorer.widgets.notice import Notice

_MOST_PREVIEWED = 50_000  # characters, which are read at each key


class BasketsDialog(Dialog):
    """Once accepted, `data` has an attribute for each item."""

    data: Dataset

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, "Type baskets")
        self._text = named("Baskets", QPlainTextEdit())
        self._text.setPlaceholderText("T1: bread, milk\nT2: bread, jam, tea")
        self._ids = drop_down("Sale IDs", list(BASKET_IDS.values()))
        self._notice = Notice()
        hint = label("One sale a line, with commas, semicolons or spaces between its items.", "muted", wrap=True)
        ok = button("OK", self._finish, "primary")
        buttons = row(label("Sale IDs"), self._ids, None, ok, button("Cancel", self.reject))
        self.setLayout(column(hint, self._text, self._notice, buttons, grow=self._text, margin=14))
        self._text.textChanged.connect(self._preview)
        self._ids.currentIndexChanged.connect(self._preview)
        fit_on_screen(self, QSize(640, 480))

    def _preview(self) -> None:
        if 0 < len(self._text.toPlainText().strip()) <= _MOST_PREVIEWED:
            self._read()
        else:
            self._notice.hide()

    def _read(self) -> bool:
        settings = ImportSettings(baskets=True, basket_ids=list(BASKET_IDS)[self._ids.currentIndex()])
        try:
            reading = read_content(self._text.toPlainText().encode(), "my-baskets", settings)
        except PukekoError as error:
            self._notice.tell(str(error), "error")
            return False
        self.data = reading.data
        self._notice.tell(" ".join(reading.notes))
        return True

    def _finish(self) -> None:
        if self._read():
            self.accept()
