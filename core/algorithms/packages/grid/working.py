"""The working of GridSearch: the scores that led to its choice, and then the working of the tuned classifier."""

import math

from core.algorithms.packages.grid.grid_search import GridSearch, GridSearchModel
from core.algorithms.packages.grid.search import CAREFUL_FOLDS, ROUGH_FOLDS
from core.extend import (
    Dataset,
    Document,
    Growth,
    Heading,
    Mark,
    Paragraph,
    Query,
    Table,
    model_working,
    prediction_working,
    tree_growth,
)

_MOST_LISTED = 12


@model_working.register
def _search(model: GridSearchModel, data: Dataset) -> Document:
    scheme = model.scheme
    best = model.climb.best
    document: Document = [
        Heading("The search"),
        Paragraph(f"Every pair of the grid was scored by cross-validation with {ROUGH_FOLDS} folds."),
        *_scores(model, ROUGH_FOLDS),
    ]
    if best.folds == CAREFUL_FOLDS:
        climb = f"The best pair and its neighbours were scored again with {CAREFUL_FOLDS} folds, and so on uphill."
        document += [Paragraph(climb), *_scores(model, CAREFUL_FOLDS)]
    if len({each.score for each in model.climb.tried}) == 1:
        document.append(Paragraph("All the pairs scored alike, so these options made no difference here."))
    elif any(axis.place(at) in (0, axis.size - 1) for axis, at in zip(scheme.axes, best[:2], strict=True)):
        document.append(Paragraph("The chosen pair is on the edge of the grid. A better one may lie beyond it."))
    return [*document, *model_working(model.inner, data)]


def _scores(model: GridSearchModel, folds: int) -> Document:
    across, up = model.scheme.axes
    measure = model.scheme.evaluation
    sign = -1 if measure.is_error else 1
    points = [each for each in model.climb.tried if each.folds == folds and not math.isnan(each.score)]
    points.sort(key=lambda each: (sign * each.score, sign * each.x, sign * each.y), reverse=True)
    shown = points[:_MOST_LISTED]
    rows = [[f"{across.value(x):.6g}", f"{up.value(y):.6g}", f"{score:.4f}"] for x, y, _, score in shown]
    marks = {
        (row, cell): Mark.CHOSEN for row, each in enumerate(shown) if each == model.climb.best for cell in range(3)
    }
    remark = Paragraph(f"These are the best {len(shown)} of {len(points)}.", aside=True)
    return [Table([across.option, up.option, measure.value], rows, marks), *[remark] * (len(shown) < len(points))]


@tree_growth.register
def _growth(scheme: GridSearch, data: Dataset) -> Growth | None:
    model = scheme.fit(data)
    assert isinstance(model, GridSearchModel)
    return tree_growth(model.tuned, data)


@prediction_working.register
def _prediction(model: GridSearchModel, query: Query) -> Document:
    return [Paragraph(f"The search chose {model.tuned}."), *prediction_working(model.inner, query)]
