"""Copy image, Save image, To report and the zoom buttons, for any plot or tree."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QImage, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QPushButton, QWidget

from core.figures.export import FORMATS, image_bytes, save_image
from core.figures.pictures import DrawnPicture, Picture
from explorer.jobs.queue import Job
from explorer.state.context import Context
from explorer.widgets.basics import button, row
from explorer.widgets.file_dialogs import ask_to_save, failure_box, save_in_worker

_KINDS = [f"{name.upper()} image (*.{name})" for name in FORMATS]
_REPORT_TIME = 2500  # milliseconds
_SAVE_MODIFIERS = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ShiftModifier


class ImageButtons(QWidget):
    """`current` gives the picture on `canvas` and a name for its file. Alt+Shift+click there saves too, as in Weka."""

    def __init__(
        self, context: Context, canvas: QWidget, current: Callable[[], tuple[Picture, str]], role: str = ""
    ) -> None:
        super().__init__()
        self._context, self._current = context, current
        self._copy_button = _JobButton("Copy image", self._copy, role, "Copy the picture, to paste into a report")
        self._save_button = _JobButton("Save image", self._save, role, "Save the picture as PNG, SVG, PDF or JPEG")
        self._add_button = _JobButton("To report", self._add, role, "Add the picture to the lab report")
        self.setLayout(row(self._copy_button, self._save_button, self._add_button))
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_click = isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress
        if is_click and QGuiApplication.keyboardModifiers() == _SAVE_MODIFIERS and self.isEnabled():
            self._save()
            return True
        return False

    def _copy(self) -> None:
        self._copy_button.follow(copy_picture(self, self._context, self._current()[0]), "Copying...", "Copied")

    def _add(self) -> None:
        picture, name = self._current()
        job = report_picture(self, self._context, picture, name.replace("-", " "))
        self._add_button.follow(job, "Adding...", "Added")

    def _save(self) -> None:
        if job := save_picture(self, self._context, *self._current()):
            self._save_button.follow(job, "Saving...", "Saved")


def zoom_buttons(zoom_by: Callable[[float], None], step: float) -> tuple[QPushButton, QPushButton]:
    zoom_in, zoom_out = button("Zoom in", lambda: zoom_by(step)), button("Zoom out", lambda: zoom_by(1 / step))
    for each, keys in ((zoom_in, "+="), (zoom_out, "-")):  # with Ctrl, these keys change the size of text
        each.addAction(each.text(), each.click).setShortcuts([QKeySequence(key) for key in keys])
        each.setToolTip(f"Or press {keys[0]}")
    return zoom_in, zoom_out


def copy_picture(parent: QWidget, context: Context, picture: Picture) -> Job:
    def copied(png: bytes) -> None:
        QGuiApplication.clipboard().setImage(QImage.fromData(png))
        context.workspace.log("Copied the image to the clipboard")

    return context.jobs.start(image_bytes, picture, "png", on_success=copied, on_failure=failure_box(parent, context))


def report_picture(parent: QWidget, context: Context, picture: Picture, caption: str) -> Job:
    def add(png: bytes) -> None:
        context.workspace.add_plot(caption, DrawnPicture(np.frombuffer(png, np.uint8)))

    return context.jobs.start(image_bytes, picture, "png", on_success=add, on_failure=failure_box(parent, context))


def save_picture(parent: QWidget, context: Context, picture: Picture, name: str) -> Job | None:
    path = ask_to_save(parent, context, "Save image", name, *_KINDS)
    return save_in_worker(parent, context, save_image, picture, path) if path else None


class _JobButton(QPushButton):
    """Says how its job went, because its window may cover the status line."""

    def __init__(self, text: str, on_click: Callable[[], None], role: str, tip: str) -> None:
        super().__init__(text)
        self.setAccessibleName(text)
        self.setProperty("role", role)
        self.setToolTip(tip)
        self.clicked.connect(lambda: on_click())

    def follow(self, job: Job, busy: str, done: str) -> None:
        self._job, self._done = job, done
        self.setMinimumWidth(self.width())
        self.setText(busy)
        job.ended.connect(self._report)

    def _report(self) -> None:
        self.setText(self._done if self._job.succeeded else self.accessibleName())
        QTimer.singleShot(_REPORT_TIME, self, lambda: self.setText(self.accessibleName()))
