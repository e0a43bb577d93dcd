"""The right half of Preprocess: one attribute's statistics and histogram."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QSplitter

from core.compat.numbers import rounded
from core.dataset.attribute import Kind
from core.dataset.summary import AttributeSummary, Spread, summarize
from core.figures.pictures import HistogramsPicture, Picture
from explorer.state.context import Context
from explorer.tabs.common.class_list import class_list
from explorer.viewers.all_histograms import AllHistograms
from explorer.viewers.histogram import HistogramView
from explorer.widgets.basics import SPACING, button, column, panel, row
from explorer.widgets.image_buttons import ImageButtons
from explorer.widgets.legend import Legend
from explorer.widgets.tables import Facts, TextRows, plain_table

_MILLISECONDS_PER_DAY = 86_400_000


class SelectedAttribute(QSplitter):
    def __init__(self, context: Context) -> None:
        super().__init__(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=SPACING)
        self._workspace = context.workspace
        self._facts = Facts(["Name", "Type"], ["Missing", "Distinct", "Unique"])
        self.name = ""
        self._rows = TextRows()
        self._table = plain_table("Statistics", self._rows)
        self.addWidget(panel("Selected attribute", column(self._facts, self._table)))

        classes = class_list(self._workspace, "Class: {name} ({kind})", offer_none=True)
        self._histogram, self._legend = HistogramView(context.theme), Legend()
        self._images = ImageButtons(context, self._histogram, self._picture, "quiet")
        show_all = button("Visualize All", lambda: AllHistograms(self, context).show())
        tools = row(classes, show_all, self._images, grow=classes)
        self.addWidget(panel("", column(tools, self._histogram, self._legend, grow=self._histogram), "untitled"))
        self.setSizes([4200, 5800])

    def show_attribute(self, index: int) -> None:
        data = self._workspace.data
        if data is None or index < 0:
            return
        summary = summarize(data, index)
        attribute, self.name = summary.attribute, summary.attribute.name
        missing, unique = (f"{count} ({summary.percent(count)}%)" for count in (summary.missing, summary.unique))
        weight = "" if attribute.weight == 1 else f", weight {rounded(attribute.weight, 3)}"
        kind = attribute.kind.value.capitalize() + weight
        self._facts.show_values(attribute.name, kind, missing, summary.distinct, unique)
        if summary.spread:
            self._show_spread(summary, summary.spread, is_weighted=bool((data.weights != data.weights[:1]).any()))
        else:
            self._show_labels(summary)

        histograms = HistogramsPicture(data, [index])
        picture = histograms.part(index)
        self._histogram.show_picture(picture, histograms.why_empty(index))
        self._legend.show_key(picture.key if picture else [])
        self._images.setEnabled(picture is not None)

    def _show_spread(self, summary: AttributeSummary, spread: Spread, is_weighted: bool) -> None:
        attribute, note = summary.attribute, " (weighted)" if is_weighted else ""
        is_date = attribute.kind is Kind.DATE and summary.distinct > 0
        figures = spread.minimum, spread.maximum, spread.mean
        texts = [attribute.text(figure) if is_date else rounded(figure, 3) for figure in figures]
        days = spread.deviation / _MILLISECONDS_PER_DAY
        texts.append(f"{rounded(days, 3)} days" if is_date else rounded(spread.deviation, 3))
        rows = list(zip(("Minimum", "Maximum", f"Mean{note}", f"StdDev{note}"), texts, strict=True))
        self._rows.show_rows(("Statistic", "Value"), len(rows), rows.__getitem__)
        self._table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def _show_labels(self, summary: AttributeSummary) -> None:
        def texts(line: int) -> tuple[str, ...]:
            weight = rounded(summary.label_weights[line], 3)
            return str(line + 1), summary.attribute.labels[line], str(summary.label_counts[line]), weight

        self._rows.show_rows(("No.", "Label", "Count", "Weight"), len(summary.label_counts), texts)
        header = self._table.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        header.setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        header.setStretchLastSection(False)
        for section, width in ((0, 56), (2, 100), (3, 100)):
            header.resizeSection(section, width)

    def _picture(self) -> tuple[Picture, str]:
        assert self._histogram.picture is not None
        return self._histogram.picture, f"{self._histogram.picture.histogram.attribute.name}-histogram"
