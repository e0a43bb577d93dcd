"""The working of OPTICS: the plot, and how each row came by its place in the list."""

import numpy as np

from core.algorithms.packages.density.optics import NO_ROW, OPTICSModel
from core.extend import (
    Dataset,
    Document,
    Equation,
    Heading,
    Paragraph,
    Table,
    distance_equation,
    figure,
    model_working,
    reachability_working,
    scaling_working,
)

_MOST_LISTED = 200  # rows


@model_working.register
def _working(model: OPTICSModel, _: Dataset) -> Document:
    order = model.order
    name = model.stored.row_name
    least = model.scheme.min_points
    rule = (
        f"A row's core distance is the least that takes in {least} rows, itself included. It is undefined if that is "
        f"above epsilon, {model.scheme.epsilon:g}. A row that has one reaches the rows within epsilon of it. The next "
        "row in the list is the one with the least reachability from any row before it."
    )
    listed = zip(*(part[:_MOST_LISTED].tolist() for part in (*order, model.sources)), strict=True)
    rows = [
        [str(place), name(row), _distance(core), "" if source == NO_ROW else name(source), _distance(reach)]
        for place, (row, core, reach, source) in enumerate(listed, 1)
    ]
    cut = [Paragraph(f"These are the first {len(rows)} of {len(order.rows)} rows.", aside=True)]
    return [
        Paragraph("OPTICS only puts the rows in order, so the report calls them all unclustered."),
        *reachability_working(order),
        *scaling_working(model.space, model.stored, "Any missing value is replaced by its attribute's mean or mode."),
        Heading("The order", 3),
        Paragraph(rule),
        *_first_step(model),
        Paragraph("Rows go by name, or from 1, as in the viewer. The text numbers them from 0.", aside=True),
        Table(["Place", "Row", "Core distance", "Reached from", "Reachability"], rows),
        *(cut if len(rows) < len(order.rows) else []),
    ]


def _first_step(model: OPTICSModel) -> Document:
    """The first row to be reached comes straight after the one that reaches it."""
    if not len(places := np.flatnonzero(model.sources != NO_ROW)):
        return []
    place = int(places[0])
    pair = model.order.rows[place - 1 : place + 1]
    first, second = np.hsplit(model.space.points_of(model.stored.take(pair)), 2)
    source_name, row_name = map(model.stored.row_name, pair.tolist())
    between = model.space.distances(first, second)[0]
    return [
        distance_equation(f"Row {source_name} to row {row_name}", model.space, first, second),
        Equation(
            f"Reachability of row {row_name}",
            f"max(core distance of row {source_name}, distance)",
            f"max({figure(model.order.core_distances[place - 1])}, {figure(between)})",
            figure(model.order.reachabilities[place]),
        ),
    ]


def _distance(value: float) -> str:
    return "undefined" if value == np.inf else figure(value)
