"""The working of a Bayesian network's prediction."""

import numpy as np

from core.algorithms.classifiers.bayes.net.model import BayesNetModel
from core.algorithms.classifiers.bayes.net.tables import Cases
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Paragraph, Table
from core.documents.maths import amount
from core.explain.factors import product_working
from core.explain.hooks import Query, prediction_working
from core.scheme.shapes.factors import Factor
from core.support.errors import listed, shortened

_MOST_CHANGES = 25


@prediction_working.register
def _product(model: BayesNetModel, query: Query) -> Document:
    cases = model.cases(query.row)
    target = cases.class_node
    factors = {node: _factor(model, cases, node) for node in (target, *cases.data.predictors)}
    # A factor that is the same for every class cancels, unless it is 0.
    cancelled = [
        node
        for node in cases.data.predictors
        if target not in model.tables[node].parents and factors[node].likelihoods[0]
    ]
    nodes = [node for node in factors if node not in cancelled]
    titles = [_title(model, cases, node) for node in nodes]
    introduction = "For each class: the entry of each node's table that fits the case, given the values of its parents."
    alpha = model.tables[target].alpha
    remark = f"Every count starts at alpha, {amount(alpha)}." if alpha else "With alpha at 0, a factor can be 0."
    if names := listed([cases.data.attributes[node].name for node in cancelled]):
        remark += f" Left out, as the class is not a parent and so their factors cancel: {names}."
    product = product_working([factors[node] for node in nodes], titles, query, introduction, remark)
    return [*_changes(query.row, cases.data), *product]


def _changes(row: Dataset, labelled: Dataset) -> Document:
    """The values that the network does not take as they are."""
    rows = []
    for index in row.predictors:
        attribute = row.attributes[index]
        value = row.column(index)[0]
        if attribute.is_numeric or np.isnan(value):
            label = shortened(labelled.attributes[index].text(labelled.column(index)[0]), 32)
            rows.append([shortened(attribute.name, 32), attribute.text(value), label])
    if not rows:
        return []
    shown = f" These are the first {_MOST_CHANGES} of {len(rows)}." if len(rows) > _MOST_CHANGES else ""
    return [
        Heading("Values as labels", 3),
        Paragraph(f"A number is replaced by its range, and a missing value by the most frequent label.{shown}"),
        Table(["Attribute", "The case has", "Taken as"], rows[:_MOST_CHANGES]),
    ]


def _factor(model: BayesNetModel, cases: Cases, node: int) -> Factor:
    table = model.tables[node]
    cells = np.broadcast_to(model.cells(cases, node)[0], model.header.class_count)
    counts = table.counts.take(cells), table.totals[cells // cases.sizes[node]]
    return Factor(cases.data.attributes[node], cases.codes[node, 0], table.probabilities().take(cells), counts)


def _title(model: BayesNetModel, cases: Cases, node: int) -> str:
    def term(index: int) -> str:
        attribute = cases.data.attributes[index]
        label = shortened(attribute.labels[cases.codes[index, 0]], 24)
        return shortened(attribute.name, 24) + ("" if index == cases.class_node else f" = {label}")

    given = ", ".join(map(term, model.tables[node].parents))
    return f"P({term(node)}{' | ' if given else ''}{given})"
