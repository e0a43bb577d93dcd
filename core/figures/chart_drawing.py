"""Drawing a `Chart` with matplotlib."""

from typing import Any

from matplotlib.figure import Figure

from core.figures.charts import Chart, Style
from core.support.errors import shortened

_LOOKS: dict[Style, dict[str, Any]] = {
    Style.LINE: {"linewidth": 1.6},
    Style.DASHED: {"linewidth": 1.1, "linestyle": "--"},
    Style.LINE_WITH_DOTS: {"linewidth": 1.6, "marker": "o", "markersize": 4},
    Style.DOTS: {"linestyle": "", "marker": "o", "markersize": 4},
    Style.RINGS: {"linestyle": "", "marker": "o", "markersize": 11, "fillstyle": "none", "markeredgewidth": 1.6},
    Style.CROSSES: {"linestyle": "", "marker": "X", "markersize": 10, "markeredgecolor": "white"},
}
_CROWD = 400  # dots


def chart_figure(chart: Chart) -> Figure:
    figure = Figure(figsize=chart.inches)
    axes = figure.add_subplot(xlabel=shortened(chart.x_title), ylabel=shortened(chart.y_title), axisbelow=True)
    for series in chart.series:
        # matplotlib leaves out a label that starts with an underscore, hence the space.
        shared: dict[str, Any] = {"color": series.colour, "label": series.label and f" {shortened(series.label, 40)}"}
        if series.style is Style.BARS_ACROSS:
            axes.barh(series.y, series.x, **shared)
        else:
            smaller: dict[str, Any] = {"markersize": 1.5} if len(series.x) > _CROWD else {}
            axes.plot(series.x, series.y, **shared, **_LOOKS[series.style] | smaller)
    if chart.x_ticks:
        texts = [shortened(text, 24) for text in chart.x_ticks]
        axes.set_xticks(range(len(texts)), texts, rotation=90 * (max(map(len, texts)) * len(texts) > 60))
    else:
        axes.locator_params(axis="x", nbins=6)  # more would touch, if they have many decimals
    if chart.y_ticks:
        axes.set_yticks(range(len(chart.y_ticks)), [shortened(text, 32) for text in chart.y_ticks])
        axes.set_ylim(len(chart.y_ticks) - 0.4, -0.6)
    if any(series.label for series in chart.series):
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.55 / chart.inches[1] - 0.05), ncols=3, frameon=False)
    axes.grid(alpha=0.25, axis="x" if chart.y_ticks else "both")
    return figure
