"""The size of text, as a multiple of the system's. Like the font that it scales, it belongs to the application."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QHeaderView, QToolTip, QWidget

_SCALE = "text scale"
_NORMAL_FONT = "normal font"
_UNLIMITED = 16_777_215  # Qt's maximum size for a widget that has none
_MOST_COLUMNS = 200  # past this, all are given one width
_ACROSS = Qt.Orientation.Horizontal


def text_scale() -> float:
    application = QApplication.instance()
    return float((application and application.property(_SCALE)) or 1)


def scaled(pixels: int) -> int:
    """A length that has to hold text, given for the normal size."""
    return round(pixels * text_scale())


def set_text_scale(application: QApplication, scale: float) -> None:
    """Call it while there is no style sheet, which would hold on to the old font."""
    ratio = scale / text_scale()
    if application.property(_NORMAL_FONT) is None:
        application.setProperty(_NORMAL_FONT, application.font())
    font = QFont(application.property(_NORMAL_FONT))
    if font.pixelSize() > 0:
        font.setPixelSize(round(font.pixelSize() * scale))
    else:
        font.setPointSizeF(font.pointSizeF() * scale)
    application.setProperty(_SCALE, scale)
    # Listed first, since some widgets measure themselves again when the font changes.
    lengths = [(widget, *length) for widget in application.allWidgets() for length in _set_lengths(widget)]
    application.setFont(font)
    QToolTip.setFont(font)
    for widget, name, length, change in lengths:
        exact = widget.property(name)  # kept unrounded, so that going up and down again ends where it began
        exact = ratio * (exact if exact and round(exact) == length else length)
        widget.setProperty(name, exact)
        change(round(exact))


def _set_lengths(widget: QWidget) -> list[tuple[str, int, Callable[[int], None]]]:
    """The lengths that were chosen for the text as it was, and that no layout will work out again."""
    lengths: list[tuple[str, int, Callable[[int], None]]] = []
    if isinstance(widget, QHeaderView):
        lengths.append(("exact least section", widget.minimumSectionSize(), widget.setMinimumSectionSize))
        if not widget.isHidden() and 0 < widget.count() <= _MOST_COLUMNS and widget.orientation() is _ACROSS:
            lengths += [
                (f"exact section {each}", widget.sectionSize(each), partial(widget.resizeSection, each))
                for each in range(widget.count() - widget.stretchLastSection())
            ]
        else:
            lengths.append(("exact section", widget.defaultSectionSize(), widget.setDefaultSectionSize))
    if not widget.isWindow():
        lengths += [
            ("exact most width", widget.maximumWidth(), widget.setMaximumWidth),
            ("exact most height", widget.maximumHeight(), widget.setMaximumHeight),
            ("exact least width", widget.minimumWidth(), widget.setMinimumWidth),
            ("exact least height", widget.minimumHeight(), widget.setMinimumHeight),
        ]
    return [(name, length, change) for name, length, change in lengths if 0 < length < _UNLIMITED]
