"""Copy image and Save image, for any plot or tree."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QImage, QMouseEvent
from PySide6.QtWidgets import QWidget

from core.figures.export import FORMATS, image_bytes, save_image
from core.figures.pictures import Picture
from explorer.context import Context
from explorer.widgets.basics import button, row
from explorer.widgets.file_dialogs import ask_to_save, show_failure

_KINDS = [f"{name.upper()} image (*.{name})" for name in FORMATS]
_WEKA_CHORD = Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ShiftModifier


class ImageButtons(QWidget):
    """`current` gives the picture on `canvas` and a name for its file. Alt+Shift+click there saves too, as in Weka."""

    def __init__(
        self, context: Context, canvas: QWidget, current: Callable[[], tuple[Picture, str]], role: str = ""
    ) -> None:
        super().__init__()
        self._context, self._current = context, current
        copy = button("Copy image", self._copy, role, "Copy the picture, to paste into a report")
        self.setLayout(row(copy, button("Save image", self._save, role, "Save the picture as PNG, SVG or PDF")))
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_click = isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress
        if is_click and QGuiApplication.keyboardModifiers() == _WEKA_CHORD and self.isEnabled():
            self._save()
            return True
        return False

    def _copy(self) -> None:
        workspace = self._context.workspace

        def copied(png: bytes) -> None:
            QGuiApplication.clipboard().setImage(QImage.fromData(png))
            workspace.log("Copied the image to the clipboard")

        self._context.jobs.start(image_bytes, self._current()[0], "png", on_success=copied, on_failure=self._failure())

    def _save(self) -> None:
        picture, name = self._current()
        workspace = self._context.workspace
        if path := ask_to_save(self, self._context, "Save image", name, *_KINDS):
            self._context.jobs.start(
                save_image,
                picture,
                path,
                on_success=lambda _: workspace.log(f"Saved {path}"),
                on_failure=self._failure(),
            )

    def _failure(self) -> Callable[[str], None]:
        """Reported on the main window, since this one may be closed by then."""
        return partial(show_failure, self.window().parentWidget() or self.window(), self._context)
