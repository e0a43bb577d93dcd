"""A slider for the threshold of a curve, and the matrix at that threshold."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSlider, QWidget

from core.compat.numbers import rounded
from core.evaluation.cost_benefit import Scale
from core.evaluation.curves import OUTCOMES, ThresholdCurve
from core.support.errors import shortened
from explorer.widgets.basics import label, named

_STEPS = 1000


class ThresholdSlider(QSlider):
    pointed = Signal(int)
    """The point of the curve that it was dragged to."""

    def __init__(self, curve: ThresholdCurve, scale: Scale) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.setMaximum(_STEPS)
        self.setSingleStep(_STEPS // 100)
        self.setPageStep(_STEPS // 10)
        self._curve, self.scale = curve, scale
        self.setAccessibleName("Threshold slider")
        self.valueChanged.connect(lambda value: self.pointed.emit(self.scale.point(curve, value / _STEPS)))

    def show_point(self, point: int) -> None:
        """Where several positions name one point, it stays where it was put."""
        if self.scale.point(self._curve, self.value() / _STEPS) != point:
            with QSignalBlocker(self):
                self.setValue(int(_STEPS * self.scale.shares(self._curve)[point]))


class ThresholdLabels:
    """A threshold as a heading, and the decision rule that it gives."""

    def __init__(self) -> None:
        self.labels = named("Threshold", label(role="title")), label(role="muted", wrap=True)

    def show_threshold(self, threshold: float, class_label: str) -> None:
        value = rounded(threshold, 5)
        name = shortened(class_label, 24)
        self.labels[0].setText(f"Threshold {value}")
        self.labels[1].setText(f"A row is classified as {name} if its probability of {name} is at least {value}.")


class TwoByTwo(QGridLayout):
    """One class against the rest. The cells are in the order of `OUTCOMES`."""

    def __init__(self, class_label: str, cells: Sequence[QWidget]) -> None:
        super().__init__()
        right = Qt.AlignmentFlag.AlignRight
        self.addWidget(label("classified as", "muted"), 0, 1, 1, 2, right)
        for place, side in enumerate((shortened(class_label, 9), "other")):
            self.addWidget(label(side, "muted"), 1, place + 1, right)
            self.addWidget(label(f"is {side}", "muted"), place + 2, 0)
        for place, cell in enumerate(cells):
            self.addWidget(cell, 2 + place // 2, 1 + place % 2, right)


class LiveMatrix(TwoByTwo):
    def __init__(self, class_label: str) -> None:
        cells = [named(name, label(role="strong")) for name in OUTCOMES]
        super().__init__(class_label, cells)
        self._cells = cells

    def show_weights(self, weights: Sequence[float]) -> None:
        for cell, weight in zip(self._cells, weights, strict=True):
            cell.setText(rounded(weight, 2))
