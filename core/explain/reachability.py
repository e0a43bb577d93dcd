"""The reachability plot, and the clusters that can be read from it."""

import numpy as np

from core.documents.blocks import Document, Figure, Heading, Paragraph, Table
from core.figures.charts import Chart, Series, Style
from core.figures.colours import NO_CLASS, class_colour
from core.scheme.shapes.reachability import Reachability

_HEADROOM = 1.15  # how far the undefined bars stand above the highest of the others
_CUT_SHARES = (0.25, 0.5, 0.75, 0.9, 0.95, 0.99, 1)  # of the bars, that lie below each cut
_MOST_DOTS = 400


def reachability_chart(order: Reachability) -> Chart:
    places = np.arange(1.0, len(order.rows) + 1)
    is_reached = np.isfinite(order.reachabilities)
    has_core = np.isfinite(order.core_distances)
    heights = np.where(is_reached, order.reachabilities, 0)
    top = _HEADROOM * order.core_distances[has_core].max(initial=heights.max()) or 1
    series = [
        Series(places, heights, Style.COLUMNS, "reachability", class_colour(0)),
        Series(places, top * ~is_reached, Style.COLUMNS, "undefined", NO_CLASS),
    ]
    if has_core.any() and len(places) <= _MOST_DOTS:  # more would hide the bars
        cores = order.core_distances[has_core]
        series.append(Series(places[has_core], cores, Style.DOTS, "core distance", class_colour(1)))
    return Chart("Place in the order", "Distance", series, inches=(7.0, 2.8))


def reachability_working(order: Reachability) -> Document:
    caption = "Each valley is a cluster, and the deeper, the denser. A grey bar is a row that no earlier row reaches."
    document: Document = [Heading("Reachability plot"), Figure(reachability_chart(order), caption)]
    heights = order.reachabilities[np.isfinite(order.reachabilities)]
    if not len(heights):
        return [*document, Paragraph("No row reaches another. Try a larger epsilon, or a smaller minPoints.")]
    cuts = sorted({float(f"{height:.2g}") for height in np.quantile(heights, _CUT_SHARES)} - {0})
    # Beyond the highest bar, a cut may be beyond epsilon too, where the plot says nothing.
    rows = [[f"{cut:g}", *map(str, _found_below(order, cut))] for cut in cuts if cut <= heights.max()]
    reading = (
        "Think of a level line across the plot. The valleys below it are the clusters that DBSCAN finds, with that "
        "height as its epsilon and the same minPoints."
    )
    return [*document, Paragraph(reading), *([Table(["Height", "Clusters", "Core rows"], rows)] if rows else [])]


def _found_below(order: Reachability, cut: float) -> tuple[int, int]:
    """The numbers of clusters and of core rows. A cluster starts at a core row that no earlier one reaches."""
    is_core = order.core_distances < cut
    return int((is_core & (order.reachabilities >= cut)).sum()), int(is_core.sum())
