"""The working of M5P's prediction: the path to a leaf, its formula, and how smoothing made that."""

from itertools import pairwise

import numpy as np

from core.algorithms.classifiers.functions.scores_working import used_terms
from core.algorithms.classifiers.functions.sums import signed, sum_working
from core.algorithms.classifiers.trees.m5p import M5PModel
from core.algorithms.classifiers.trees.m5p.node_models import SMOOTHING, predictions
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph
from core.documents.maths import Fraction, Var, amount, figure
from core.explain.hooks import Query, prediction_working
from core.explain.tree.path import model_path_working
from core.support.arrays import Floats
from core.support.errors import listed, shortened

_N, _P, _Q = map(Var, "npq")


def coding_remarks(case: Dataset) -> Document:
    """How this case's values become M5's columns."""
    remarks = []
    if missing := [case.attributes[index].name for index in case.predictors if case.has_missing[index]]:
        remarks.append(f"For the missing {listed(missing)}, the training rows' mean or commonest label stands in.")
    if any(case.attributes[index].is_nominal for index in case.predictors):
        remarks.append("A column such as colour=red,blue is 1 for any of those labels, and 0 for the others.")
    return [Paragraph(" ".join(remarks), aside=True)] if remarks else []


@prediction_working.register
def _prediction(model: M5PModel, query: Query) -> Document:
    tree = model.tree
    table = model.coding.apply(query.row)
    values = table.block(table.predictors)[:, 0]
    leaf = int(tree.leaves_of(table)[0])
    terms = used_terms(tree.columns, tree.coefficients[leaf, 0], values)
    return [
        *coding_remarks(query.row),
        *model_path_working(tree, table, leaf),
        Heading("The leaf's formula", 3),
        *sum_working("Prediction", terms, tree.constants[leaf, 0], query.distribution[0]),
        *(_smoothing(model, leaf, values) if leaf and not model.scheme.use_unsmoothed else []),
    ]


def _smoothing(model: M5PModel, leaf: int, values: Floats) -> Document:
    tree = model.tree
    upwards = np.array(tree.path(leaf)[::-1])
    for_each = values[:, np.newaxis].repeat(len(upwards), axis=1)
    own = predictions(model.own_models[:, :-1], model.own_models[:, -1], upwards, for_each)
    blended = float(own[0])
    document: Document = [
        Heading("How smoothing made that formula", 3),
        Paragraph(
            (
                f"The leaf's own model would predict {figure(blended)}. On the way back to the root, the prediction ",
                *(_P, " from a node of ", _N, " rows is blended with ", _Q, ", that of its parent's own model."),
            )
        ),
    ]
    formula = Fraction((_N, " × ", _P, f" + {SMOOTHING} × ", _Q), (_N, f" + {SMOOTHING}"))
    for (node, parent), above in zip(pairwise(upwards.tolist()), own[1:].tolist(), strict=True):
        rows = float(tree.weights[node])
        top = f"{amount(rows)} × {signed(blended)} + {SMOOTHING} × {signed(above)}"
        blended = (rows * blended + SMOOTHING * above) / (rows + SMOOTHING)
        name = f"At {shortened(tree.tested_name(parent), 24)}"
        numbers = Fraction(top, f"{amount(rows)} + {SMOOTHING}")
        document.append(Equation(name, formula if node == leaf else "", numbers, figure(blended)))
    return document
