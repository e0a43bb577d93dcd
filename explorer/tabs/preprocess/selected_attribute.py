"""The right half of Preprocess: one attribute's statistics, and its histogram, box plot or cross-table."""

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QSplitter, QStackedWidget, QTableView, QVBoxLayout, QWidget

from core.compat.numbers import rounded
from core.dataset.attribute import Attribute, Kind
from core.dataset.summary import MOST_BARS, AttributeSummary, Quartiles, Spread, summarize
from core.dataset.table import Dataset
from core.figures.boxes import boxes_by_class
from core.figures.pictures import HistogramPicture, HistogramsPicture, Picture
from core.support.errors import DataError
from explorer.state.context import Context
from explorer.tabs.common.class_list import class_list
from explorer.viewers.all_histograms import AllHistograms
from explorer.viewers.bar_table import BarTable
from explorer.viewers.box_plot import BoxPlotView
from explorer.viewers.histogram import HistogramView
from explorer.widgets.basics import SPACING, button, column, drop_down, holder, panel, row, tooltip
from explorer.widgets.image_buttons import ImageButtons
from explorer.widgets.legend import Legend
from explorer.widgets.panes import scroll_area
from explorer.widgets.tables import Facts, TextRows, plain_table

_MILLISECONDS_PER_DAY = 86_400_000
_HISTOGRAM, _BOX_PLOT, _CROSS_TABLE = _VIEWS = "Histogram", "Box plot", "Cross-table"
_MOST_UPRIGHT = 12  # labels: the bars of more lie in the table, beside their names
_BAR_COUNTS = (None, *range(2, 21), 25, 30, 40, 50, 75, 100, MOST_BARS)
_SHARES = [4000, 6000]
_LABEL_HEADINGS = ("No.", "Label", "Count", "Weight")


class SelectedAttribute(QSplitter):
    def __init__(self, context: Context) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=SPACING)
        self._workspace = context.workspace
        self._index = -1
        self.name = ""
        self._picture: Picture | None = None
        self._facts = Facts(["Name", "Type"], ["Missing", "Distinct", "Unique"])
        self._spread, self._quartiles = TextRows(), TextRows()
        tables = _figures_table("Statistics", self._spread), _figures_table("Quartiles", self._quartiles)
        self._numbers = holder(row(*tables))
        self._labels = BarTable("Statistics")
        self._labels.setMinimumHeight(5 * self.fontMetrics().height())  # Qt's own ignores the size of text
        self._upper = panel("Selected attribute", column(self._facts, self._numbers, self._labels))
        self.addWidget(self._upper)

        self._histogram, self._boxes = HistogramView(context.theme), BoxPlotView(context.theme)
        self._box_area = scroll_area(column(self._boxes), takes_focus=False)
        self._cross_table = BarTable("Cross-table")
        self._charts = QStackedWidget()
        for chart in (self._histogram, self._box_area, self._cross_table):
            self._charts.addWidget(chart)
        self._legend = Legend()
        self._lower = panel("", self._tools(context), "untitled")
        self.addWidget(self._lower)
        self._tall: QWidget | None = None
        self.setSizes(_SHARES)

    def _tools(self, context: Context) -> QVBoxLayout:
        classes = class_list(self._workspace, "Class: {name} ({kind})", offer_none=True)
        self._view = drop_down("View", _VIEWS, letters=9)
        self._bins = drop_down("Bins", ["Weka's bins", *(f"{count} bins" for count in _BAR_COUNTS[1:])], letters=9)
        self._bins.setToolTip(tooltip("How many bars a numeric attribute gets"))
        self._view.currentIndexChanged.connect(lambda: self.show_attribute(self._index))
        self._bins.currentIndexChanged.connect(lambda: self.show_attribute(self._index))
        self._images = ImageButtons(context, self._charts, self._to_save, "quiet")
        show_all = button("Visualize All", lambda: AllHistograms(self, context).show())
        tools = row(classes, self._view, self._bins, show_all, grow=classes)
        return column(tools, self._charts, row(self._legend, self._images, grow=self._legend), grow=self._charts)

    def show_attribute(self, index: int) -> None:
        data = self._workspace.data
        if data is None or not 0 <= index < len(data.attributes):
            return
        self._index = index
        summary = summarize(data, index)
        attribute, self.name = summary.attribute, summary.attribute.name
        missing, unique = (f"{count} ({summary.percent(count)}%)" for count in (summary.missing, summary.unique))
        weight = "" if attribute.weight == 1 else f", weight {rounded(attribute.weight, 3)}"
        kind = attribute.kind.value.capitalize() + weight
        self._facts.show_values(attribute.name, kind, missing, summary.distinct, unique)

        histograms = HistogramsPicture(data, [index], bar_count=_BAR_COUNTS[self._bins.currentIndex()])
        bars = histograms.part(index)
        view = self._view.currentText() if bars else _HISTOGRAM
        has_many = bars is not None and _has_many_names(attribute)
        if summary.spread and summary.quartiles:
            is_weighted = bool((data.weights != data.weights[:1]).any())
            self._show_numbers(summary, summary.spread, summary.quartiles, is_weighted)
        else:
            self._labels.show_table(_label_table(summary), bars if has_many else None)
        self._histogram.show_picture(bars, histograms.why_empty(index))
        self._picture = bars
        if view == _BOX_PLOT:
            self._show_boxes(data, index)
        elif view == _CROSS_TABLE and bars:
            self._cross_table.show_table(bars.histogram.cross_table(), bars, as_shares=True)
        self._legend.show_key(bars.key if bars and view != _BOX_PLOT else [])
        self._bins.setVisible(attribute.is_numeric and view != _BOX_PLOT)
        self._images.setEnabled(self._picture is not None)
        self._charts.setCurrentIndex(_VIEWS.index(view))
        is_long = view == _CROSS_TABLE or (view == _BOX_PLOT and has_many)
        self._arrange(attribute, self._lower if is_long else self._upper if has_many else None)

    def _arrange(self, attribute: Attribute, tall: QWidget | None) -> None:
        """A long list gets all the height, and the other half only what its controls need."""
        self._numbers.setVisible(attribute.is_numeric and tall is not self._lower)
        self._labels.setVisible(not attribute.is_numeric and tall is not self._lower)
        self._charts.setVisible(tall is not self._upper)
        if tall is not self._tall:
            self._tall = tall
            self.setSizes(_SHARES if tall is None else [10_000, 1] if tall is self._upper else [1, 10_000])

    def _show_numbers(self, summary: AttributeSummary, spread: Spread, quartiles: Quartiles, is_weighted: bool) -> None:
        attribute = summary.attribute
        is_date = attribute.kind is Kind.DATE and summary.distinct > 0

        def value(figure: float) -> str:
            return attribute.text(figure) if is_date else rounded(figure, 3)

        def distance(figure: float) -> str:
            return f"{rounded(figure / _MILLISECONDS_PER_DAY, 3)} days" if is_date else rounded(figure, 3)

        note = " (weighted)" if is_weighted else ""
        texts = [*map(value, (spread.minimum, spread.maximum, spread.mean)), distance(spread.deviation)]
        rows = list(zip(("Minimum", "Maximum", f"Mean{note}", f"StdDev{note}"), texts, strict=True))
        self._spread.show_rows(("Statistic", "Value"), len(rows), rows.__getitem__)
        texts = [*map(value, quartiles), distance(quartiles.upper - quartiles.lower)]
        more = list(zip(("Lower quartile", "Median", "Upper quartile", "Interquartile range"), texts, strict=True))
        self._quartiles.show_rows(("Unweighted" if is_weighted else "Statistic", "Value"), len(more), more.__getitem__)

    def _show_boxes(self, data: Dataset, index: int) -> None:
        try:
            self._boxes.show_picture(boxes_by_class(data, index))
        except DataError as error:
            self._boxes.show_picture(None, str(error))
        self._picture = self._boxes.picture

    def _to_save(self) -> tuple[Picture, str]:
        """Bars that lie in a table are saved in its order."""
        view = self._view.currentText()
        table = self._cross_table if view == _CROSS_TABLE else self._labels
        is_in_table = isinstance(self._picture, HistogramPicture) and table.isVisible()
        picture = (table.picture if is_in_table else None) or self._picture
        assert picture is not None
        return picture, f"{self.name}-{view.lower().replace(' ', '-')}"


def _has_many_names(attribute: Attribute) -> bool:
    """The ranges that Discretize makes are in order, so their histogram has a shape, and needs few names."""
    return len(attribute.labels) > _MOST_UPRIGHT and not attribute.labels[0].startswith(("'(", "'B1of"))


def _figures_table(name: str, rows: TextRows) -> QTableView:
    """Its four rows are always in sight."""
    table = plain_table(name, rows)
    table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    table.horizontalHeader().setFixedHeight(line := table.fontMetrics().height() + 5)
    table.verticalHeader().setMinimumSectionSize(line)
    table.verticalHeader().setDefaultSectionSize(line)
    table.setMinimumHeight(5 * line + 2)
    table.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    table.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return table


def _label_table(summary: AttributeSummary) -> Dataset:
    count = len(summary.label_counts)
    attributes = [Attribute(heading) for heading in _LABEL_HEADINGS]
    attributes[1] = Attribute(_LABEL_HEADINGS[1], Kind.NOMINAL, summary.attribute.labels[:count])
    columns = np.array([np.arange(1, count + 1), np.arange(count), summary.label_counts, summary.label_weights])
    return Dataset.from_columns("labels", attributes, columns)
