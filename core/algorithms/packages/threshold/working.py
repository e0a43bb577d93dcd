"""The working of ThresholdSelector: how it moves a probability, and then the working of its classifier."""

import numpy as np

from core.algorithms.packages.threshold.threshold_selector import ThresholdModel, ThresholdSelector
from core.extend import (
    Dataset,
    Document,
    Equation,
    Growth,
    Heading,
    Paragraph,
    Query,
    prediction_working,
    tree_growth,
)


@tree_growth.register
def _growth(scheme: ThresholdSelector, data: Dataset) -> Growth | None:
    return tree_growth(scheme.classifier, data)


@prediction_working.register
def _prediction(model: ThresholdModel, query: Query) -> Document:
    answer = model.inner.distributions(query.row)[0]
    given = answer[model.designated]
    label = model.header.class_attribute.labels[model.designated]
    name = model.scheme.classifier.short_name()
    p, threshold, low, high = (f"{each:.4f}" for each in (given, model.threshold, model.low, model.high))
    if given > model.threshold:
        place = "above"
        formula = "0.5 + 0.5 × (p − threshold) / (highest − threshold)"
        numbers = f"0.5 + 0.5 × ({p} − {threshold}) / ({high} − {threshold})"
    else:
        place = "not above"
        formula = "0.5 × (p − lowest) / (threshold − lowest)"
        numbers = f"0.5 × ({p} − {low}) / ({threshold} − {low})"
    return [
        Heading("The threshold", 3),
        Paragraph(
            f"{name} gives {label} the probability p = {p}, which is {place} the threshold of {threshold}. "
            "It is rescaled so that the threshold lands on one half, and kept between 0 and 1."
        ),
        Equation(f"P({label})", formula, numbers, f"{model.stretched(np.array([given]))[0]:.4f}"),
        *prediction_working(model.inner, query._replace(distribution=answer)),
    ]
