"""The cost curve: for each threshold, the expected cost as the costs and the mix of classes change.

After C. Drummond and R. C. Holte (2006), "Cost curves: an improved method for visualizing classifier performance".
"""

import numpy as np

from core.documents.blocks import Document, Figure, Heading, Paragraph, Table
from core.documents.maths import figure
from core.evaluation.curves import ThresholdCurve
from core.figures.charts import Chart, Series, Style
from core.figures.colours import FAINT, class_colour
from core.support.arrays import Floats
from core.support.errors import DataError, shortened

_MOST_LINES = 150
_X, _Y = "Probability Cost Function", "Normalized Expected Cost"


def cost_lines(curve: ThresholdCurve) -> Floats:
    """For each threshold, its line's height at 0 and at 1: the false positive rate, and the false negative rate."""
    tp, fn, fp, tn = curve.matrix
    if not (fn[-1] > 0 and tn[-1] > 0):
        raise DataError(f"There is no curve for '{curve.label}': it needs test rows in and outside that class.")
    return np.column_stack([fp / (fp + tn), fn / (tp + fn)])


def lower_envelope(lines: Floats) -> tuple[list[int], Floats]:
    """The lines that are lowest somewhere, from left to right, and where each gives way to the next."""
    starts, slopes = lines[:, 0], lines[:, 1] - lines[:, 0]
    lowest, corners = [int(np.lexsort([slopes, starts])[0])], [0.0]
    while len(flatter := np.flatnonzero(slopes < slopes[lowest[-1]] - 1e-12)):
        crossings = (starts[flatter] - starts[lowest[-1]]) / (slopes[lowest[-1]] - slopes[flatter])
        places = crossings.round(12)
        first = np.where(places == places.min(), slopes[flatter], np.inf).argmin()  # the flattest of the nearest
        if crossings[first] >= 1 - 1e-12:
            break
        lowest.append(int(flatter[first]))
        corners.append(float(crossings[first]))
    return lowest, np.array([*corners, 1])


def cost_chart(curve: ThresholdCurve) -> Chart:
    lines = cost_lines(curve)
    return _chart(lines, *lower_envelope(lines))


def _chart(lines: Floats, lowest: list[int], corners: Floats) -> Chart:
    drawn = lines[np.union1d(np.linspace(0, len(lines) - 1, _MOST_LINES).astype(np.intp), lowest)]
    heights = np.column_stack([drawn, np.full(len(drawn), np.nan)]).ravel()  # NaN lifts the pen
    ends = lines[[*lowest, lowest[-1]]]
    series = [
        Series(np.tile([0, 1, np.nan], len(drawn)), heights, Style.FINE_LINE, "One threshold", FAINT),
        Series(np.array([0, 0.5, 1]), np.array([0, 0.5, 0]), Style.DASHED, "Always one class", class_colour(1)),
        Series(corners, ends[:, 0] + corners * (ends[:, 1] - ends[:, 0]), Style.LINE_WITH_DOTS, "The best threshold"),
    ]
    return Chart(_X, _Y, series, inches=(6.4, 4))


def cost_curve_document(curve: ThresholdCurve) -> Document:
    lines, label = cost_lines(curve), shortened(curve.label, 32)
    lowest, corners = lower_envelope(lines)
    rows = [
        [*map(figure, (start, end, curve.thresholds[line], *lines[line]))]
        for line, start, end in zip(lowest, corners, corners[1:], strict=False)
    ]
    return [
        Figure(_chart(lines, lowest, corners), f"The cost curve for the class {label}."),
        Paragraph(
            "Each threshold is a straight line, from its false positive rate on the left to its false negative rate on "
            "the right. Lower is better. Where the best line is not below the dashed one, the classifier is of no use."
        ),
        Paragraph(
            f"Across is the share of the possible cost that comes from missing {label}: how common that class is, "
            "times the cost of a miss. With equal costs, it is simply that class's share of the rows."
        ),
        Heading("The best threshold for each range", 3),
        Table(["From", "To", "Threshold", "False positive rate", "False negative rate"], rows),
    ]
