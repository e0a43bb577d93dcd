"""The curves page of the compare window."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QPainter, QPixmap, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QComboBox, QHeaderView, QWidget

from core.documents.maths import figure
from core.figures.overlay import CurveKind, OverlayPicture, Trace
from core.figures.pictures import Picture
from core.results.comparison.curves import kept_predictions, overlay
from core.results.comparison.rows import Group
from core.support.errors import listed, shortened
from explorer.experimenter.compare.overlay_plot import OverlayPlot, trace_pen
from explorer.jobs.queue import Job
from explorer.state.context import Context
from explorer.state.text_size import scaled
from explorer.viewers.curve.threshold_widgets import LiveMatrix, ThresholdLabels
from explorer.widgets.basics import ElidedLabel, column, discard, drop_down, holder, label, row, tooltip
from explorer.widgets.image_buttons import ImageButtons
from explorer.widgets.notice import Notice
from explorer.widgets.tables import Index, plain_table

_SAMPLE = QSize(34, 12)
_ADVICE = (
    "Move the mouse over the plot, or use the arrow keys, to try other thresholds. "
    "The grey dashed line is what guessing would give."
)


class CurvesPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._groups: Sequence[Group] = ()
        self._all_curves: OverlayPicture | None = None  # with the curves that are unticked too
        self._job: Job | None = None
        self._data, self._class, self._kind = lists = [
            drop_down(name, letters=16) for name in ("Data", "Class", "Curve")
        ]
        self._kind.addItems([kind.title for kind in CurveKind])
        self._data.currentIndexChanged.connect(self._list_classes)
        self._class.currentIndexChanged.connect(self._work_out)
        self._kind.currentIndexChanged.connect(self._work_out)
        self.plot, self._notice = OverlayPlot(context.theme), Notice()
        self.plot.pointed.connect(self._show_point)
        self._images = ImageButtons(context, self.plot.viewport(), self._to_save)
        tools = row(*(part for each in lists for part in (label(each.accessibleName()), each)), None, self._images)
        self._body = holder(row(self.plot, self._side(), grow=self.plot))
        room = holder(column(self._body))  # which keeps its place when there is nothing to draw
        self.setLayout(column(tools, self._notice, room, grow=room))
        self._draw_ticked()

    def _side(self) -> QWidget:
        self._entries = QStandardItemModel()
        self._entries.itemChanged.connect(self._draw_ticked)
        self._legend = plain_table("Legend", self._entries)
        self._legend.setIconSize(_SAMPLE)
        self._legend.horizontalHeader().setStretchLastSection(False)
        self._legend.clicked.connect(self._follow_legend)
        self._scheme = ElidedLabel("strong")
        self._threshold = ThresholdLabels()
        self._matrix_slot = column()
        self._matrix_holder: QWidget | None = None
        self._rates = label()
        self._point = holder(column(self._scheme, *self._threshold.labels, self._matrix_slot, self._rates))
        side = holder(column(self._legend, self._point, label(_ADVICE, "muted", wrap=True), grow=self._legend))
        side.setFixedWidth(scaled(380))
        return side

    def show_groups(self, groups: Sequence[Group], wanted: str = "") -> None:
        """`wanted` names the data set to show. Without it, the choice stays."""
        self._groups = groups
        _refill(self._data, [group.name for group in groups], wanted)
        self._list_classes()

    def _list_classes(self) -> None:
        group = self._groups[self._data.currentIndex()]
        _refill(self._class, group.target.labels if group.target and group.is_nominal else ())
        self._class.setEnabled(self._class.count() > 0)
        self._work_out()

    def _work_out(self) -> None:
        group = self._groups[self._data.currentIndex()]
        if self._job:
            self._job.is_wanted = False
        if not any((predictions := kept_predictions(group)).values()):
            lack = "a finished result that kept its predictions" if group.is_nominal else "a nominal class"
            self._show_nothing(f"There is nothing to draw for {group.name}: curves need {lack}.")
            return
        choice = group.name, predictions, self._class.currentText(), list(CurveKind)[self._kind.currentIndex()]
        self._job = self._context.jobs.start(
            overlay, *choice, on_success=self._show_picture, on_failure=self._show_nothing, owner=self
        )

    def _show_nothing(self, reason: str) -> None:
        self._all_curves = None
        self._entries.clear()
        self._notice.tell(reason, "warning")
        self._draw_ticked()

    def _show_picture(self, picture: OverlayPicture) -> None:
        if not picture.traces:
            needed = f"rows of class '{shortened(picture.label)}' and rows of other classes"
            self._show_nothing(f"There is nothing to draw: the test needs {needed}.")
            return
        hidden = {each.text() for each in self._items() if each.checkState() != Qt.CheckState.Checked}
        self._all_curves = picture
        self._new_matrix(picture.label)
        self._entries.clear()
        self._entries.setHorizontalHeaderLabels(["Scheme", picture.kind.area])
        for trace in picture.traces:
            self._entries.appendRow(_entry(trace, trace.name not in hidden))
        self._legend.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self._legend.resizeColumnToContents(1)
        drawn = {trace.name for trace in picture.traces}
        lacking = [each.scheme for each in self._groups[self._data.currentIndex()].rows if each.scheme not in drawn]
        self._notice.tell(f"There are no predictions to draw for {listed(lacking)}." if lacking else "")
        self._draw_ticked()

    def _new_matrix(self, class_label: str) -> None:
        if self._matrix_holder:
            discard(self._matrix_holder)
        self._matrix = LiveMatrix(class_label)
        self._matrix_holder = holder(column(self._matrix))
        self._matrix_slot.addWidget(self._matrix_holder)

    def _follow_legend(self, index: Index) -> None:
        if self._all_curves:
            self.plot.point_on(self._all_curves.traces[index.row()])

    def _items(self) -> list[QStandardItem]:
        return [self._entries.item(line) for line in range(self._entries.rowCount())]

    def _draw_ticked(self) -> None:
        traces = zip(self._all_curves.traces if self._all_curves else (), self._items(), strict=True)
        ticked = [trace for trace, item in traces if item.checkState() == Qt.CheckState.Checked]
        self._body.setVisible(self._all_curves is not None)
        self._point.setVisible(bool(ticked))
        self._images.setEnabled(bool(ticked))
        self.plot.show_picture(self._all_curves and replace(self._all_curves, traces=ticked))

    def _show_point(self, trace: Trace, point: int) -> None:
        assert self._all_curves is not None
        kind = self._all_curves.kind
        self._scheme.setText(trace.name)
        self._threshold.show_threshold(trace.thresholds[point], self._all_curves.label)
        self._matrix.show_weights(trace.matrices[point].tolist())
        self._rates.setText(f"{kind.y} {figure(trace.y[point])}\n{kind.x} {figure(trace.x[point])}")

    def _to_save(self) -> tuple[Picture, str]:
        assert self.plot.picture is not None
        return self.plot.picture, f"curves-{self.plot.picture.data}"


def _refill(box: QComboBox, texts: Sequence[str], wanted: str = "") -> None:
    wanted = wanted or box.currentText()
    with QSignalBlocker(box):
        box.clear()
        box.addItems(list(texts))
        box.setCurrentIndex(texts.index(wanted) if wanted in texts else 0)


def _entry(trace: Trace, ticked: bool) -> list[QStandardItem]:
    sample = QPixmap(_SAMPLE)
    sample.fill(Qt.GlobalColor.transparent)
    with QPainter(sample) as painter:
        painter.setPen(trace_pen(sample, trace))
        painter.drawLine(0, _SAMPLE.height() // 2, _SAMPLE.width(), _SAMPLE.height() // 2)
    name, area = QStandardItem(sample, trace.name), QStandardItem(trace.area)
    name.setCheckable(True)
    name.setCheckState(Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
    name.setToolTip(tooltip(trace.name))
    for item in (name, area):
        item.setEditable(False)
    return [name, area]
