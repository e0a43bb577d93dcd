"""Controls that the plot matrix and the plot window share."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QFrame, QSlider, QWidget

from core.dataset.attribute import Attribute
from core.figures.colouring import Colouring
from core.figures.colours import SCALE
from core.figures.points import Shape
from core.figures.scales import one_line
from explorer.widgets.basics import label, named, row
from explorer.widgets.legend import Legend

FULL_JITTER = 100


def slider(name: str, least: int, most: int, value: int) -> QSlider:
    widget = named(name, QSlider(Qt.Orientation.Horizontal))
    widget.setRange(least, most)
    widget.setValue(value)
    widget.setPageStep(max(1, (most - least) // 10))
    return widget


def list_attributes(widget: QComboBox, attributes: Sequence[Attribute], current: int | None) -> None:
    """Fill a list with lines such as `X: age (Num)`."""
    name = widget.accessibleName()
    with QSignalBlocker(widget):
        widget.clear()
        widget.setPlaceholderText(f"{name}: none")
        widget.addItems([f"{name}: {one_line(each.name)} ({each.kind.short})" for each in attributes])
        widget.setCurrentIndex(-1 if current is None else current)


def chosen_attribute(widget: QComboBox) -> int | None:
    return widget.currentIndex() if widget.currentIndex() >= 0 else None


class ColourKey(QWidget):
    """What the colours and the shapes of points stand for."""

    def __init__(self) -> None:
        super().__init__()
        self._legend, self._marks = Legend(), named("Shapes", label())
        self._low, self._bar, self._high = label(), QFrame(), label()
        stops = ", ".join(f"stop: {place / (len(SCALE) - 1)} {colour}" for place, colour in enumerate(SCALE))
        self._bar.setStyleSheet(f"background: qlineargradient(x1: 0, x2: 1, {stops}); border-radius: 3px")
        self._bar.setFixedSize(240, 12)
        layout = row(self._low, self._bar, self._high, self._legend, self._marks, grow=self._legend)
        layout.insertStretch(4, 0)
        self.setLayout(layout)

    def show_key(self, colouring: Colouring, marks: Sequence[tuple[Shape, str]] = ()) -> None:
        scale = colouring.scale
        for end, text in zip((self._low, self._high), scale.end_texts if scale else ("", ""), strict=True):
            end.setText(text)
        for part in (self._low, self._bar, self._high):
            part.setVisible(scale is not None)
        self._legend.show_key(colouring.key)
        self._marks.setText("    ".join(f"{shape.value} {meaning}" for shape, meaning in marks))
