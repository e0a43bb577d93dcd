"""Scroll bars for a window that larger text has made too big for the screen."""

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QMainWindow, QScrollArea, QTabWidget, QVBoxLayout, QWidget

from explorer.state.text_size import text_scale

_FRAME = QSize(40, 60)
_NAME = "overflow"
_OWN_CHILDREN = Qt.FindChildOption.FindDirectChildrenOnly


def screen_room(window: QWidget) -> QSize:
    return window.screen().availableSize() - _FRAME


def keep_on_screen(window: QWidget) -> None:
    """From now on. At the normal size every window fits, so nothing is watched."""
    if text_scale() > 1:
        guard = window.findChild(_Guard, options=_OWN_CHILDREN) or _Guard(window)
        guard.check()


class _Guard(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.LayoutRequest):
            self.check()
        return False

    def check(self) -> None:
        window = self.parent()
        if not (isinstance(window, QWidget) and window.isVisible()):
            return
        room = screen_room(window)
        if not _fits(window.minimumSizeHint(), room):
            for part in _parts(window):
                _make_scroll(part)
        if not _fits(window.minimumSize(), room):
            window.setMinimumSize(window.minimumSizeHint().boundedTo(room))
        screen = window.screen().availableGeometry()
        if not (window.isMaximized() or window.isFullScreen()) and not _fits(window.size(), screen.size()):
            window.resize(window.size().boundedTo(room))
            window.move(screen.topLeft())


def _fits(size: QSize, room: QSize) -> bool:
    return size.boundedTo(room) == size


def _parts(window: QWidget) -> list[QWidget]:
    """The main window's tabs scroll one by one, so that their names and the status line stay in view."""
    if isinstance(window, QMainWindow) and isinstance(tabs := window.centralWidget(), QTabWidget):
        return [page for index in range(tabs.count()) if (page := tabs.widget(index))]
    return [window]


def _make_scroll(part: QWidget) -> None:
    layout = part.layout()
    if layout is None or part.findChild(QScrollArea, _NAME, _OWN_CHILDREN):
        return
    focused = part.focusWidget()
    page = _Page()
    page.setObjectName("page")
    page.setLayout(layout)  # which takes the controls with it
    area = QScrollArea(widgetResizable=True)
    area.setObjectName(_NAME)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(page)
    outer = QVBoxLayout(part)
    outer.setContentsMargins(0, 0, 0, 0)
    outer.addWidget(area)
    area.show()
    if focused:
        focused.setFocus()


class _Page(QWidget):
    def heightForWidth(self, width: int) -> int:
        """The least that will do. A scroll area would otherwise scroll to give every list the height it prefers."""
        layout = self.layout()
        return layout.minimumHeightForWidth(width) if layout else -1
