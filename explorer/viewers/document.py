"""Showing a document, such as the working behind a number, that a worker writes and illustrates."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QMimeData, QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QColor, QGuiApplication, QResizeEvent, QShowEvent, QTextOption
from PySide6.QtWidgets import QTextBrowser, QWidget

from core.dataset.table import Dataset
from core.documents.blocks import Document, Paragraph, Suggestion
from core.documents.exercise import Exercise
from core.documents.illustrated import Illustrated, illustrated
from core.documents.markup import Palette
from core.documents.text import document_text
from core.figures.colours import Inks
from explorer.jobs.latest import LatestJob
from explorer.state.context import Context
from explorer.viewers.typeset import Typeset, selected_text
from explorer.widgets.basics import MARGIN, SideWindow, button, column, drop_down, holder, label, panel, row
from explorer.widgets.image_buttons import copy_picture, report_picture, save_picture


class DocumentView(QTextBrowser):
    def __init__(self, context: Context, name: str = "Working") -> None:
        super().__init__(openLinks=False)
        self._context = context
        self.content = Illustrated([], [])
        self._job = LatestJob(self, context.jobs, self.show_content, self.say)
        self._task: tuple[Dataset, str] | None = None
        self._sheet = button(
            "Exercise sheet...", self._set_exercise, "quiet", "Make a sheet and a key from this working"
        )
        self._sheet.setParent(self)
        self._sheet.hide()
        self.setWordWrapMode(QTextOption.WrapMode.WordWrap)  # never inside a number
        self.setAccessibleName(name)
        self.setAcceptDrops(False)  # so that a dropped file reaches the window
        self.anchorClicked.connect(self._follow_link)
        self.addAction("Copy all as text", lambda: QGuiApplication.clipboard().setText(self.text))
        self.addAction("Copy", self.copy)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self._is_stale = False
        context.theme.changed.connect(self._follow_theme)

    @property
    def text(self) -> str:
        return document_text(self.content.document)

    def work_out(self, write: Callable[..., Document], *arguments: object) -> None:
        """Show what `write` gives for these arguments. Of requests that pile up, only the last is carried out."""
        self.say("Working it out...")
        self.rework(write, *arguments)

    def say(self, message: str) -> None:
        self.show_content(Illustrated([Paragraph(message, aside=True)], []))
        self._sheet.setEnabled(False)

    def offer_exercise(self, data: Dataset, task: str) -> None:
        """Let the working be set as an exercise on this data. `task` is a first wording of the question."""
        self._task = (data, task) if len(data) else None
        self._sheet.setVisible(self._task is not None)
        self._place_button()

    def _set_exercise(self) -> None:
        assert self._task is not None
        data, task = self._task
        draft = Exercise("Exercise", f"{task} Show your working.", data, self.content.document)
        self._context.workspace.exercise_wanted.emit(draft)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_button()

    def _place_button(self) -> None:
        """In a strip of its own below the text."""
        self._sheet.adjustSize()
        self.setViewportMargins(0, 0, 0, self._sheet.height() if self._task else 0)
        corner = self.viewport().geometry().bottomRight()
        self._sheet.move(corner.x() - self._sheet.width(), corner.y() + 1)

    def show_content(self, content: Illustrated) -> None:
        self.content = content
        self._sheet.setEnabled(True)
        self._job.cancel()
        self._lay_out()

    def rework(self, write: Callable[..., Document], *arguments: object) -> None:
        """Like `work_out`, but the old text stays until the new one is ready."""
        colours = self._context.theme.colours
        self._job.ask(partial(illustrated, inks=Inks(colours.text, colours.card)), write, *arguments)

    def _follow_theme(self) -> None:
        self._is_stale = True
        if self.isVisible():
            self._recolour()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._is_stale:
            self._recolour()

    def _recolour(self) -> None:
        self._lay_out()
        if self.content.images and not self._job.is_busy:
            self.rework(list, self.content.document)

    def _lay_out(self) -> None:
        self._is_stale = False
        colours = self._context.theme.colours
        inks = Palette(
            colours.muted, colours.line, colours.good_fill, colours.error_fill, colours.selection, colours.warning_fill
        )
        typeset = Typeset(self.content, self.font(), QColor(colours.text), inks, links=True)
        self.setDocument(typeset)
        self._typeset = typeset  # the view does not own it
        self._place_button()

    def _follow_link(self, link: QUrl) -> None:
        if link.scheme() == "change":
            self._context.workspace.change_wanted.emit(cast(Suggestion, self.content.document[int(link.path())]).change)
        else:
            self._export_figure(link)

    def _export_figure(self, link: QUrl) -> None:
        figure = self.content.figures[int(link.path())]
        picture = figure.picture
        if link.scheme() == "copy":
            copy_picture(self, self._context, picture)
        elif link.scheme() == "report":
            report_picture(self, self._context, picture, figure.caption)
        else:
            save_picture(self, self._context, picture, "figure")

    def createMimeDataFromSelection(self) -> QMimeData:
        """As plain text, since other programs could not paint the fractions."""
        copied = QMimeData()
        copied.setText(selected_text(self.textCursor()))
        return copied


class ChosenDocument(QWidget):
    """A document below a list that says which class, attribute or step it is about."""

    def __init__(self, context: Context, prompt: str, name: str = "Working") -> None:
        super().__init__()
        self.view, self._list = DocumentView(context, name), drop_down(prompt, letters=22)
        self._choices: Mapping[Any, str] = {}
        self._list.currentIndexChanged.connect(self._write_chosen)
        self._line = holder(row(label(prompt), self._list, None))
        self.setLayout(column(self._line, self.view, grow=self.view))
        self._line.hide()

    def offer(self, choices: Mapping[Any, str], write: Callable[[Any], Document], first: object = None) -> None:
        """`write` gets the chosen key, or None if there are none. The choice stays if the same ones are offered."""
        if choices != self._choices:
            with QSignalBlocker(self._list):
                self._list.clear()
                self._list.addItems(list(choices.values()))
                self._list.setCurrentIndex(next((line for line, key in enumerate(choices) if key == first), 0))
        self._choices, self._write = choices, write
        self._line.setVisible(len(choices) > 1)
        self._write_chosen()

    def _write_chosen(self) -> None:
        self.view.work_out(self._write, list(self._choices)[self._list.currentIndex()] if self._choices else None)


class DocumentWindow(SideWindow):
    """A document in a window of its own. Fill it through `content`."""

    def __init__(self, parent: QWidget, context: Context, title: str, prompt: str = "") -> None:
        super().__init__(parent, title, QSize(860, 720))
        self.content = ChosenDocument(context, prompt)
        self.setLayout(column(panel("", column(self.content), "untitled"), margin=MARGIN))
