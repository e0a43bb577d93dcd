"""What the working of several clusterers has in common."""

from collections.abc import Sequence

import numpy as np

from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Figure, Heading, Paragraph, Suggestion, Table
from core.documents.maths import Fraction, amount, figure
from core.explain.hooks import distance_formula
from core.figures.charts import Chart, Series, Style
from core.figures.colours import INK, NO_CLASS, class_colour
from core.figures.point_names import PointName, point_names
from core.figures.scales import one_line
from core.scheme.base import Family
from core.scheme.changes import Change
from core.scheme.kinds.clusterer import NOISE
from core.scheme.kinds.distance import Distance
from core.scheme.space import Space
from core.support.arrays import Floats, Ints, Mask
from core.support.errors import shortened

MOST_ROWS = 20
MOST_COLUMNS = 8
_MOST_DOTS = 3000
_MOST_COLOURS = 40


def first_of(count: int, noun: str, most: int = MOST_ROWS) -> Document:
    return [Paragraph(f"These are the first {most} of {count} {noun}.", aside=True)] if count > most else []


def term(value: float) -> str:
    """A value that follows a sign."""
    return f"({amount(value)})" if value < 0 else amount(value)


def row_label(data: Dataset, row: int) -> str:
    """Its name, or else its number from 1, short enough for a table."""
    return one_line(data.row_name(row), 18)


def row_list(rows: Sequence[int] | Ints, data: Dataset | None = None) -> str:
    """By their names in `data`, or else numbered from 1, as the viewer does."""
    names = (str(row + 1) if data is None else row_label(data, row) for row in np.sort(rows)[:MOST_COLUMNS].tolist())
    return ", ".join(names) + (f", … ({len(rows)} rows)" if len(rows) > MOST_COLUMNS else "")


def values_table(data: Dataset, values: Floats, title: str, names: Sequence[str]) -> Document:
    """A line for each column of `values`."""
    attributes = data.attributes[:MOST_COLUMNS]
    rows = [
        [name, *(shortened(each.text(value, 4), 18) for each, value in zip(attributes, line, strict=False))]
        for name, line in zip(names[:MOST_ROWS], values.T, strict=False)
    ]
    table = Table([title, *(shortened(each.name, 18) for each in attributes)], rows)
    return [table, *first_of(len(data.attributes), "attributes", MOST_COLUMNS), *first_of(len(names), "clusters")]


def scaling_working(space: Space, data: Dataset, gaps: str) -> Document:
    """`gaps` says what becomes of missing values."""
    numeric = np.flatnonzero(~space.is_nominal)
    scales = bool(len(numeric)) and not space.distance.dont_normalize
    rules = [
        "Numbers are scaled to lie from 0 to 1, so that each attribute counts alike." if scales else "",
        "Numbers are compared as they are." if bool(len(numeric)) and not scales else "",
        "Two labels differ by 0 if they are the same, and otherwise by 1." if space.is_nominal.any() else "",
        gaps,
    ]
    document: Document = [Heading("Distance", 3), Paragraph(" ".join(filter(None, rules)))]
    for line in numeric[space.high[numeric] > space.low[numeric]][: int(scales)]:
        index = int(space.attributes[line])
        values = data.column(index)
        low = term(space.low[line])
        high = amount(space.high[line])
        is_inside = (values > space.low[line]) & (values < space.high[line])  # an end would only give 0 or 1
        row = int((is_inside if is_inside.any() else ~np.isnan(values)).argmax())
        scaled = space.points(data.take(np.array([row])).block(range(len(data.attributes))))[line, 0]
        numbers = Fraction(f"{amount(values[row])} − {low}", f"{high} − {low}")
        name = f"Row {row_label(data, row)}, scaled {shortened(data.attributes[index].name, 24)}"
        document.append(Equation(name, Fraction("value − least", "greatest − least"), numbers, figure(scaled)))
    return document


def unscaled_offer(space: Space) -> Document:
    """For a clusterer that has a distance among its options."""
    if space.distance.dont_normalize or space.is_nominal.all():
        return []
    text = (
        "Distances here are between scaled numbers. An exercise by hand mostly takes them as they are: "
        f'dontNormalize in distanceFunction (-A "{space.distance.short_name()} -D").'
    )
    change = Change(Family.CLUSTERER, Distance, {"dont_normalize": True})
    return [Suggestion(text, aside=True, action="Use unscaled distance", change=change)]


def filling(data: Dataset) -> str:
    return "A missing value is replaced by its attribute's mean or mode." if data.has_missing.any() else ""


def distance_equation(name: str, space: Space, first: Floats, second: Floats) -> Equation:
    """Between two points, each given as one column."""
    sizes = [amount(abs(float(each[0]))) for each in space.differences(first, second)] or ["0"]
    return Equation(name, *distance_formula(space.distance, sizes), figure(space.distances(first, second)[0]))


def plane(data: Dataset) -> list[int]:
    """The first two numeric attributes, or none if there are not two."""
    numeric = [index for index, each in enumerate(data.attributes) if each.is_numeric][:2]
    return numeric if len(numeric) == 2 else []


def dots(data: Dataset, rows: Ints, style: Style, label: str, colour: str) -> Series:
    x, y = (data.column(index)[rows[:: 1 + len(data) // _MOST_DOTS]] for index in plane(data))
    return Series(x, y, style, label, colour)


def dot_names(data: Dataset) -> list[PointName]:
    return point_names(data, np.arange(len(data)), *data.block(plane(data)))


def cluster_dots(data: Dataset, clusters: Ints, count: int) -> list[Series]:
    """Very many clusters share colours."""
    shades = np.fmod(clusters, _MOST_COLOURS)  # noise stays at -1
    labels = [f"cluster {each}" if count <= 9 else "" for each in range(min(count, _MOST_COLOURS))]
    return [
        dots(data, np.flatnonzero(shades == each), Style.DOTS, label, class_colour(each))
        for each, label in enumerate(labels)
    ]


def cluster_figure(data: Dataset, clusters: Ints, caption: str, ringed: Mask, ring_label: str) -> Document:
    """The rows by their first two numeric attributes, if there are two, with crosses for noise."""
    if not (axes := plane(data)):
        return []
    series = [
        *cluster_dots(data, clusters, int(clusters.max()) + 1),
        dots(data, np.flatnonzero(ringed), Style.RINGS, ring_label, NO_CLASS),
        dots(data, np.flatnonzero(clusters == NOISE), Style.CROSSES, "noise", INK),
    ]
    x_title, y_title = (data.attributes[index].name for index in axes)
    return [Figure(Chart(x_title, y_title, series, inches=(5.2, 3.2), names=dot_names(data)), caption)]
