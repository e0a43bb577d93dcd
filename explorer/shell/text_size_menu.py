"""Larger text, Smaller text and Normal text size, whose keys work in every window."""

from functools import partial

from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from explorer.state.context import Context
from explorer.state.text_size import text_scale
from explorer.widgets.basics import Dialog, SideWindow, run_deferred
from explorer.widgets.overflow import keep_on_screen, screen_room

_SETTING = "text_size"
_NORMAL = 100
_PERCENTAGES = (80, 90, _NORMAL, 125, 150, 175, 200)


def remembered_scale(context: Context) -> float:
    known = {str(percentage): percentage for percentage in _PERCENTAGES}
    return known.get(context.settings.text(_SETTING), _NORMAL) / _NORMAL


class TextSizeItems(QObject):
    def __init__(self, window: QMainWindow, menu: QMenu, context: Context) -> None:
        super().__init__(window)
        self._window, self._context = window, context
        self._actions = [
            menu.addAction("Larger text", lambda: self._step(1)),
            menu.addAction("Smaller text", lambda: self._step(-1)),
            menu.addAction("Normal text size", lambda: self._use(_NORMAL)),
        ]
        # On many keyboards, plus is Shift and the equals key.
        for action, keys in zip(self._actions, (["Ctrl++", "Ctrl+="], ["Ctrl+-"], ["Ctrl+0"]), strict=True):
            action.setShortcuts([QKeySequence(key) for key in keys])
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusWindowChanged.connect(self._lend_to_dialog)
        keep_on_screen(window)

    def _lend_to_dialog(self) -> None:
        """A modal dialog blocks the keys of every other window. Those of a closed window would clash."""
        if self._window.isVisible() and (dialog := QApplication.activeModalWidget()):
            dialog.addActions(self._actions)

    def _step(self, steps: int) -> None:
        position = _PERCENTAGES.index(round(_NORMAL * text_scale())) + steps
        if 0 <= position < len(_PERCENTAGES):
            self._use(_PERCENTAGES[position])

    def _use(self, percentage: int) -> None:
        ratio = percentage / _NORMAL / text_scale()
        if ratio == 1:
            return
        others = [each for each in self._window.findChildren(QWidget) if isinstance(each, Dialog | SideWindow)]
        sizes = [window.size() * ratio for window in others]
        self._context.theme.use(self._context.theme.appearance, percentage / _NORMAL)
        for window, size in zip(others, sizes, strict=True):
            _resize(window, size)
        for each in (self._window, *others):
            run_deferred(each, each.update, partial(keep_on_screen, each))  # which can take as long again
        self._context.remember(_SETTING, str(percentage))
        self._context.workspace.log(f"Text size: {percentage}%")


def _resize(window: QWidget, size: QSize) -> None:
    if window.isMaximized() or window.isFullScreen():
        return
    window.resize(size.boundedTo(screen_room(window)))
    screen, frame = window.screen().availableGeometry(), window.frameGeometry()
    if window.isVisible():
        left = window.x() - max(0, frame.right() - screen.right())
        top = window.y() - max(0, frame.bottom() - screen.bottom())
        window.move(left, top)
