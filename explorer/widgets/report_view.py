"""Read-only text in a fixed-width font."""

from PySide6.QtCore import QEvent, QMimeData, QSize, Qt, QTimer
from PySide6.QtGui import QResizeEvent, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from core.support.direction import MARK, isolated
from explorer.state.theme import fixed_font
from explorer.widgets.basics import SideWindow, column

_PIECE = 300_000  # characters that Qt can take in without a noticeable pause
_MANY_LINES = 5000


class ReportView(QPlainTextEdit):
    def __init__(self, name: str) -> None:
        super().__init__(readOnly=True, undoRedoEnabled=False, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap)
        self.setAccessibleName(name)
        flag = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flag.TextSelectableByMouse | flag.TextSelectableByKeyboard)
        self.setFont(fixed_font())
        self.setAcceptDrops(False)  # so that a dropped file reaches the window
        self._pending, self._follow = "", False
        self._feeder = QTimer(self, singleShot=True, interval=0)
        self._feeder.timeout.connect(self._feed)

    def show_text(self, text: str, at_end: bool = False) -> None:
        """A long listing of predictions goes in piece by piece, between other events."""
        self.clear()
        self._pending, self._follow = isolated(text), at_end
        self._feed()

    def createMimeDataFromSelection(self) -> QMimeData:
        copied = QMimeData()
        copied.setText(self.textCursor().selection().toPlainText().replace(MARK, ""))
        return copied

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Stay at the end when a note above takes some of the room."""
        was_at_end = self._follow and self.verticalScrollBar().value() == self.verticalScrollBar().maximum()
        if self.blockCount() > _MANY_LINES and event.oldSize().isValid():
            # Told of a new width, Qt would go over every line, although none is wrapped.
            event = QResizeEvent(event.size(), QSize(event.size().width(), event.oldSize().height()))
        super().resizeEvent(event)
        if was_at_end:
            self.show_end()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self.setTabStopDistance(8 * self.fontMetrics().horizontalAdvance(" "))

    def show_end(self) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _feed(self) -> None:
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertText(self._pending[:_PIECE])
        self._pending = self._pending[_PIECE:]
        if self._pending:
            self._feeder.start()
        elif self._follow:
            self.show_end()
        else:
            self.moveCursor(QTextCursor.MoveOperation.Start)


class TextWindow(SideWindow):
    def __init__(self, parent: QWidget, title: str, text: str) -> None:
        super().__init__(parent, title, QSize(860, 620))
        self.view = ReportView(title)
        self.view.show_text(text)
        self.setLayout(column(self.view))
