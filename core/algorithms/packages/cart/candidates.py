"""Every two-way test that the rows at a node allow, with its gain in the Gini index.

Class weights lie along the first axis. Many attributes are scored at once, so a table of gains has a line for each
attribute and a column for each of its tests.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.algorithms.packages.cart.conditions import AmongTest, BelowTest, CartTest
from core.extend import Dataset, Floats, Ints, Mask

MOST_TRIED_IN_FULL = 4
"""With more labels than this at a node, the heuristic puts them in order."""
_MOST_CELLS = 1_000_000  # in the tables of one batch of attributes


def gini(class_weights: Floats) -> Floats:
    """1 − Σ p²"""
    shares = class_weights / class_weights.sum(axis=0)
    return np.asarray(1 - (shares * shares).sum(axis=0))


def gini_gain(parent: Floats, left: Floats, right: Floats) -> Floats:
    whole = parent.sum(axis=0)
    return np.asarray(gini(parent) - left.sum(axis=0) / whole * gini(left) - right.sum(axis=0) / whole * gini(right))


class Batch(NamedTuple):
    attributes: Ints
    gains: Floats
    """-inf where an attribute has no such test."""
    test: Callable[[int, int], CartTest]
    """Given a line and a column of the gains."""

    def only(self, line: int) -> "Batch":
        return Batch(self.attributes[[line]], self.gains[[line]], lambda _, place: self.test(line, place))


class Candidates:
    def __init__(self, data: Dataset, heuristic: bool) -> None:
        self._data = data
        self._heuristic = heuristic
        label_counts = np.array([len(attribute.labels) for attribute in data.attributes])
        predictors = np.array(data.predictors, dtype=np.intp)
        self._numeric = predictors[label_counts[predictors] == 0]
        self._nominal = predictors[label_counts[predictors] > 0]
        self._width = int(label_counts[self._nominal].max(initial=0))
        self._numbers = data.block(self._numeric)
        self._codes = np.nan_to_num(data.block(self._nominal), nan=self._width).astype(np.intp)
        self._has_gaps = bool(data.has_missing.any())

    def at(self, rows: Ints, weights: Floats) -> Iterator[Batch]:
        classes = self._data.classes[rows]
        present = np.bincount(classes).nonzero()[0]
        by_class = (classes == present[:, np.newaxis]) * weights
        size = max(1, _MOST_CELLS // by_class.size)
        for start in range(0, len(self._numeric), size):
            yield self._thresholds(slice(start, start + size), rows, by_class)
        if self._width > 1:
            yield from self._sets(rows, weights, present)

    def _gains(self, whole: Floats, known: Floats, left: Floats, is_test: Mask) -> Floats:
        """Rows that lack the value join both sides, in proportion to the weight of those that have it."""
        whole = whole[:, np.newaxis, np.newaxis]
        with np.errstate(divide="ignore", invalid="ignore"):
            if self._has_gaps:
                left = left + left.sum(axis=0) / known.sum(axis=0) * (whole - known)
            gains = gini_gain(whole, left, whole - left)
        return np.where(is_test & np.isfinite(gains), gains, -np.inf)

    def _thresholds(self, lines: slice, rows: Ints, by_class: Floats) -> Batch:
        """Midway between each two unequal neighbours."""
        attributes = self._numeric[lines]
        values = self._numbers[lines].take(rows, axis=1)
        ordered = by_class.take(values.argsort(axis=1), axis=1)
        values.sort(axis=1)
        if self._has_gaps:
            ordered *= ~np.isnan(values)
        below = ordered.cumsum(axis=2)

        def test(line: int, place: int) -> CartTest:
            low, high = values[line, place : place + 2].tolist()
            middle = (low + high) / 2
            return BelowTest((int(attributes[line]),), middle if low < middle <= high else high)

        gains = self._gains(by_class.sum(axis=1), below[..., -1:], below[..., :-1], values[:, :-1] < values[:, 1:])
        return Batch(attributes, gains, test)

    def _sets(self, rows: Ints, weights: Floats, classes: Ints) -> Iterator[Batch]:
        """Of the labels that occur at the node."""
        table = self._table(self._codes.take(rows, axis=1), self._data.classes[rows], weights)[classes]
        whole = table[:, 0].sum(axis=1)
        table = table[..., :-1]
        occurs = table.sum(axis=0) > 0
        counts = occurs.sum(axis=1)
        in_full = (self._data.class_count > 2) & ((counts <= MOST_TRIED_IN_FULL) | (not self._heuristic))
        if len(lines := ((counts > 1) & in_full).nonzero()[0]):
            # The sets count up in binary, with the last label as the lowest bit. The first is never in one.
            most = counts[lines].max()
            order = np.where(occurs[lines], -np.arange(self._width), 1).argsort(axis=1, kind="stable")[:, :most]
            numbers = np.arange(1, 2 ** (most - 1))
            members = (numbers >> np.arange(most)[:, np.newaxis]) & 1
            ordered = table[:, lines[:, np.newaxis], order]
            is_test = numbers < 2 ** (counts[lines, np.newaxis] - 1)
            gains = self._gains(whole, ordered.sum(axis=2, keepdims=True), ordered @ members, is_test)
            yield self._batch(lines, gains, lambda line, place: order[line, members[:, place] > 0])
        if len(lines := ((counts > 1) & ~in_full).nonzero()[0]):
            ranked = np.where(occurs[lines], self._label_scores(lines, rows, occurs), np.inf).argsort(kind="stable")
            so_far = table[:, lines[:, np.newaxis], ranked].cumsum(axis=2)
            is_test = np.arange(1, self._width) < counts[lines, np.newaxis]
            gains = self._gains(whole, so_far[..., -1:], so_far[..., :-1], is_test)
            yield self._batch(lines, gains, lambda line, place: ranked[line, : place + 1])

    def _batch(self, lines: Ints, gains: Floats, codes: Callable[[int, int], Ints]) -> Batch:
        attributes = self._nominal[lines]
        return Batch(attributes, gains, lambda *at: AmongTest((int(attributes[at[0]]),), tuple(codes(*at).tolist())))

    def _table(self, codes: Ints, classes: Ints, weights: Floats | None = None) -> Floats:
        """The weight by class, attribute and label. The last label stands for a missing value."""
        shape = self._data.class_count, len(codes), self._width + 1
        cells = (classes * shape[1] + np.arange(shape[1])[:, np.newaxis]) * shape[2] + codes
        repeated = None if weights is None else np.concatenate([weights] * len(codes))
        return np.bincount(cells.ravel(), repeated, shape[0] * shape[1] * shape[2]).astype(np.float64).reshape(shape)

    def _label_scores(self, lines: Ints, rows: Ints, occurs: Mask) -> Floats:
        """An order for the labels, so that only the cuts in it need be tried. With two classes, the best is one."""
        if self._data.class_count == 2:
            counts = self._table(self._codes[lines].take(rows, axis=1), self._data.classes[rows])[..., :-1]
            return np.asarray(counts[0] / np.maximum(counts.sum(axis=0), 1))
        scores = np.zeros((len(lines), self._width))
        for place, line in enumerate(lines.tolist()):
            counts = self._whole_table[:, line, occurs[line]]
            counts[:, 0] += self._whole_table[:, line, ~occurs[line]].sum(axis=1)
            scores[place, occurs[line]] = _principal_scores(counts)
        return scores

    @cached_property
    def _whole_table(self) -> Floats:
        """As in Weka, the heuristic goes by all the training rows, and takes a missing value for the first label."""
        return self._table(self._codes % self._width, self._data.classes)[..., :-1]


def _principal_scores(counts: Floats) -> Floats:
    """Where each label's class shares lie along the direction in which those of all the labels differ most."""
    sizes = counts.sum(axis=0)
    shares = counts / sizes
    deviations = shares - counts.sum(axis=1, keepdims=True) / sizes.sum()
    axis = np.linalg.eigh((deviations * sizes) @ deviations.T).eigenvectors[:, -1]
    return np.asarray((axis[:, np.newaxis] * shares).sum(axis=0))
