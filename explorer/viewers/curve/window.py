"""The window behind Visualize threshold curve."""

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QComboBox, QWidget

from core.evaluation.cost_benefit import Scale
from core.evaluation.curves import FALSE_POSITIVE_RATE, TRUE_POSITIVE_RATE, ThresholdCurve
from core.figures.pictures import CurvePicture
from explorer.state.context import Context
from explorer.viewers.curve.plot import CurvePlot
from explorer.viewers.curve.threshold_widgets import LiveMatrix, ThresholdLabels, ThresholdSlider
from explorer.widgets.basics import MARGIN, SideWindow, column, drop_down, label, panel, row, run_deferred
from explorer.widgets.image_buttons import ImageButtons
from explorer.widgets.notice import Notice
from explorer.widgets.tables import Facts

_RATES = (TRUE_POSITIVE_RATE, FALSE_POSITIVE_RATE, "Precision")


class CurveWindow(SideWindow):
    def __init__(self, parent: QWidget, context: Context, title: str, curve: ThresholdCurve) -> None:
        super().__init__(parent, title, QSize(1000, 660))
        picture = CurvePicture(curve)
        self._curve, self._table = curve, picture.table
        self._lists = list(map(self._column_list, ("X", "Y", "Colour"), (picture.x, picture.y, picture.colour)))
        self.plot = CurvePlot(context.theme, picture)
        self._slider = ThresholdSlider(curve, Scale.SCORE)
        self._point = Scale.SCORE.point(curve, 0.5)  # where the classifier itself works, with two classes
        for source in (self.plot, self._slider):
            source.pointed.connect(self._show_point)
        self._notice = Notice()
        images = ImageButtons(context, self.plot.viewport(), lambda: (self.plot.picture, f"curve-{curve.label}"))
        tools = row(*self._lists, images)
        for position in range(len(self._lists)):
            tools.setStretch(position, 1)
        chart = panel(f"Plot ({picture.area_text})", column(self._notice, self.plot, grow=self.plot))
        body = row(chart, self._point_panel(), grow=chart)
        self.setLayout(column(tools, body, grow=body, margin=MARGIN))
        self.plot.setFocus()
        run_deferred(self, self._redraw)

    def _column_list(self, name: str, first: str) -> QComboBox:
        widget = drop_down(name)
        for attribute in self._table.attributes:
            widget.addItem(f"{name}: {attribute.name} ({attribute.kind.short})", attribute.name)
        widget.setCurrentIndex(self._table.index_of(first))
        widget.currentIndexChanged.connect(self._redraw)
        return widget

    def _point_panel(self) -> QWidget:
        self._threshold = ThresholdLabels()
        self._matrix = LiveMatrix(self._curve.label)
        self._rates = Facts(*([rate] for rate in _RATES))
        advice = (
            "Drag the slider, or move the mouse over the plot, to try other thresholds. "
            "On an ROC curve, the dashed diagonal is what guessing would give."
        )
        heading, rule = self._threshold.labels
        layout = column(heading, self._slider, rule, self._matrix, self._rates, None, label(advice, "muted", wrap=True))
        layout.setSpacing(14)
        side_panel = panel("At this point", layout)
        side_panel.setFixedWidth(max(270, 38 * self.fontMetrics().horizontalAdvance("0")))
        return side_panel

    def _redraw(self) -> None:
        picture = CurvePicture(self._curve, *(widget.currentData() for widget in self._lists))
        self.plot.show_picture(picture)
        self._show_point(self._point)
        needed = f"rows of class '{self._curve.label}' and rows of other classes"
        self._notice.tell(
            "" if len(picture.points) else f"There is nothing to draw: the test needs {needed}.", "warning"
        )

    def _show_point(self, point: int) -> None:
        table = self._curve.table_at(np.array([point]))
        self._threshold.show_threshold(self._curve.thresholds[point], self._curve.label)
        self._point = point
        self.plot.show_point(point)
        self._slider.show_point(point)
        self._matrix.show_weights([each[point] for each in self._curve.matrix])
        self._rates.show_values(*(table.attributes[0].text(table.column(rate)[0], 4) for rate in _RATES))
