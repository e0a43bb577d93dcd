"""The working of a wrapper: what it does to the data or the answer, and then the working of its inner classifier."""

import numpy as np

from core.algorithms.classifiers.meta.attribute_selected import AttributeSelectedClassifier, SelectedModel
from core.algorithms.classifiers.meta.cost_sensitive import CostSensitiveClassifier, CostSensitiveModel
from core.algorithms.classifiers.meta.filtered_classifier import FilteredClassifier, FilteredModel
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph, Table
from core.documents.maths import amount, figure, joined
from core.explain.hooks import Query, prediction_working, tree_growth
from core.explain.prediction import values_paragraph
from core.explain.tree.growth import Growth
from core.support.arrays import Floats
from core.support.errors import shortened

_MOST_CLASSES = 10


@tree_growth.register
def _filtered_growth(scheme: FilteredClassifier, data: Dataset) -> Growth | None:
    used, _, training = scheme.prepared_for(data)
    return tree_growth(used.classifier, training)


@prediction_working.register
def _after_filter(model: FilteredModel, query: Query) -> Document:
    if not len(row := model.inner_data(query.row)):
        return [Paragraph("The filter removes this row, so the classifier never sees it.")]
    heading = Heading(f"After the filter {model.scheme.filter.short_name()}", 3)
    return [heading, values_paragraph(row), *prediction_working(model.inner, query._replace(row=row))]


@tree_growth.register
def _selected_growth(scheme: AttributeSelectedClassifier, data: Dataset) -> Growth | None:
    return tree_growth(scheme.classifier, scheme.selected(data)[1])


@prediction_working.register
def _after_selection(model: SelectedModel, query: Query) -> Document:
    row = model.inner_data(query.row)
    heading = Heading("With just the selected attributes", 3)
    return [heading, values_paragraph(row), *prediction_working(model.inner, query._replace(row=row))]


@tree_growth.register
def _cost_sensitive_growth(scheme: CostSensitiveClassifier, data: Dataset) -> Growth | None:
    inner = scheme.classifier
    return tree_growth(inner, scheme.reweighted(data)) if inner.capabilities.row_weights else None


@prediction_working.register
def _with_costs(model: CostSensitiveModel, query: Query) -> Document:
    answer = model.inner.distributions(query.row)[0]
    return [*_costs(model, answer), *prediction_working(model.inner, query._replace(distribution=answer))]


def _costs(model: CostSensitiveModel, probabilities: Floats) -> Document:
    """Given the inner model's answer."""
    labels = [shortened(label, 24) for label in model.header.class_attribute.labels]
    name = model.classifier.short_name()
    if model.factors is not None:
        rows = [[label, figure(factor)] for label, factor in zip(labels, model.factors, strict=True)]
        return [
            Heading("Costs", 3),
            Paragraph(
                f"{name} learnt from reweighted rows, and its answer is used as it is. Each class's factor is in "
                "proportion to the costs of getting it wrong, and the total weight stays the same."
            ),
            Table(["Class", "Weights multiplied by"], rows[:_MOST_CLASSES]),
        ]
    expected = model.expected_costs(probabilities[np.newaxis])[0]
    document: Document = [
        Heading("Expected costs", 3),
        Paragraph(f"The probabilities are those of {name}. The class that is cheapest to predict wins outright."),
    ]
    for place, code in enumerate(np.argsort(expected, kind="stable")[:_MOST_CLASSES]):
        pairs = zip(probabilities, model.costs.array[:, code], strict=True)
        terms = joined(" + ", (f"{figure(probability)} × {amount(cost)}" for probability, cost in pairs))
        formula = "" if place else "Σ probability of a class × cost if it is the true one"
        document.append(Equation(f"Predicting {labels[code]}", formula, terms, figure(expected[code])))
    return document
