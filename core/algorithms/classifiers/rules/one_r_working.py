"""The working of OneR."""

import numpy as np

from core.algorithms.classifiers.rules.one_r import OneRule
from core.documents.blocks import Document
from core.explain.hooks import Query, because, prediction_working


@prediction_working.register
def _reason(model: OneRule, query: Query) -> Document:
    values = query.row.column(model.attribute)
    opening = f"OneR looks only at {model.header.attributes[model.attribute].name}."
    line = "?" if np.isnan(values[0]) else model.conditions[model.branches(values)[0]]
    if line == "?" and not model.saw_missing:
        return because(f"{opening} No training row lacked that value, so it names the first class.")
    return because(f"{opening} The first line of its rule that fits is: {line} -> {model.predict(query.row)[0]}")
