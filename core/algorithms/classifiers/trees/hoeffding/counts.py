"""A leaf's class counts after each of its rows."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import totals
from core.compat.hashing import hash_order
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints


class RunningCounts(NamedTuple):
    """Each array has an element for the leaf's birth, and then one for after each row."""

    counts: Floats
    """A class that the leaf meets for the first time starts at 1."""
    weights: Floats
    majorities: Ints
    """-1 before any class is met."""
    class_totals: Ints
    """How many classes have been met."""
    classes: list[int]
    """In the order in which they are met."""


def running_counts(data: Dataset, rows: Ints, inherited: dict[int, float]) -> RunningCounts:
    """Weka keeps inherited counts in a hash table. Its order settles ties, and how the sum of the counts rounds."""
    classes = data.classes[rows]
    arrivals = dict.fromkeys(inherited, 0)
    for code, row in first_rows(classes).items():
        arrivals.setdefault(code, row + 1)
    steps = np.zeros((len(rows) + 1, data.class_count))
    steps[np.arange(1, len(steps)), classes] = data.weights[rows]
    for code, arrival in arrivals.items():
        steps[arrival, code] += inherited.get(code, 1)
    counts = steps.cumsum(axis=0)
    weights = np.zeros(len(counts))
    majorities = np.full(len(counts), -1)
    class_totals = np.zeros(len(counts), dtype=np.intp)
    for met, (start, end) in enumerate(pairwise([*arrivals.values(), len(counts)]), 1):
        order = list(arrivals)[:met]
        order = in_hash_order(data, order) if inherited else order
        stretch = counts[start:end, order]
        weights[start:end] = totals(stretch)
        majorities[start:end] = np.take(order, stretch.argmax(axis=1))
        class_totals[start:end] = met
    return RunningCounts(counts, weights, majorities, class_totals, list(arrivals))


def first_rows(codes: Ints) -> dict[int, int]:
    """Where each code first occurs, in the order in which they do."""
    distinct, rows = np.unique(codes, return_index=True)
    order = rows.argsort()
    return dict(zip(distinct[order].tolist(), rows[order].tolist(), strict=True))


def in_hash_order(data: Dataset, classes: list[int]) -> list[int]:
    labels = data.class_attribute.labels
    return [classes[place] for place in hash_order([labels[code] for code in classes])]
