"""Growing a CART tree: at each node, the test that lowers the Gini index most."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from core.algorithms.packages.cart.candidates import Batch, Candidates, gini_gain
from core.algorithms.packages.cart.conditions import AmongTest, CartTest
from core.extend import Dataset, Floats, Ints, TwoWayNode, TwoWayTree, totals

_ROUNDING = 1e-12  # gains as close as this may differ only by the order of their sums


class Part(NamedTuple):
    """The training rows at a node. One that lacked a value further up has only part of its weight here."""

    rows: Ints
    weights: Floats
    class_weights: Floats
    share: float = 1.0


class Split(NamedTuple):
    test: CartTest
    gain: float
    left: Part
    right: Part


class Stop(Enum):
    """Why a node is a leaf."""

    ONE_CLASS = auto()
    TOO_LIGHT = auto()
    NO_GAIN = auto()
    SMALL_BRANCH = auto()


class Grower:
    def __init__(self, data: Dataset, least_rows: float, heuristic: bool) -> None:
        self._data = data
        self._least_rows = least_rows
        self.candidates = Candidates(data, heuristic)
        self._has_gaps = bool(data.has_missing.any())

    def tree(self) -> TwoWayTree:
        data = self._data
        pending = deque([Part(np.arange(len(data)), data.weights, self._tally(data.classes, data.weights))])
        nodes = []
        while pending:
            part = pending.popleft()
            split = self.choice(part)
            nodes.append(TwoWayNode(part.class_weights, part.share, None if isinstance(split, Stop) else split.test))
            if not isinstance(split, Stop):
                pending += split.left, split.right
        return TwoWayTree.of_nodes(data.header(), nodes)

    def choice(self, part: Part) -> Split | Stop:
        classes = self._data.classes[part.rows]
        if not (classes != classes[:1]).any():
            return Stop.ONE_CLASS
        if totals(part.class_weights) < 2 * self._least_rows:
            return Stop.TOO_LIGHT
        split = self.best(part, self.candidates.at(part.rows, part.weights))
        if split is None or not split.gain > 0:
            return Stop.NO_GAIN
        return Stop.SMALL_BRANCH if min(len(split.left.rows), len(split.right.rows)) < self._least_rows else split

    def best(self, part: Part, batches: Iterable[Batch]) -> Split | None:
        """Of equal tests, the first attribute's first."""
        contenders = []
        for attributes, gains, test in batches:
            if (top := gains.max(initial=-np.inf)) > -np.inf:
                places = np.flatnonzero(gains >= top - _ROUNDING).tolist() if self._has_gaps else [int(gains.argmax())]
                for line, place in (divmod(each, gains.shape[1]) for each in places):
                    contenders.append((attributes[line], place, gains[line, place], test(line, place)))
        if not contenders:
            return None
        contenders.sort(key=lambda each: each[:2])
        least = max(gain for _, _, gain, _ in contenders) - _ROUNDING * self._has_gaps
        tied = [(test, gain) for _, _, gain, test in contenders if gain >= least]
        if self._has_gaps:
            split = max((self._shared_split(part, test) for test, _ in tied), key=lambda each: each.gain)
        else:
            split = self._whole_split(part, *tied[0])
        return self._with_absent_labels(part, split)

    def _whole_split(self, part: Part, test: CartTest, gain: float) -> Split:
        passes = test.passes(self._values(test, part.rows)[np.newaxis])
        sides = []
        for rows in (part.rows[passes], part.rows[~passes]):
            weights = part.weights[: len(rows)]  # which are all 1
            sides.append(Part(rows, weights, self._tally(self._data.classes[rows], weights), len(rows) / len(passes)))
        return Split(test, gain, *sides)

    def _shared_split(self, part: Part, test: CartTest) -> Split:
        """Rows that lack the value go both ways. As in Weka they are added last, since rounding settles ties."""
        values = self._values(test, part.rows)
        lacks = np.isnan(values)
        order = lacks.argsort(kind="stable")
        passes = test.passes(np.where(lacks, 0, values)[np.newaxis]) & ~lacks
        classes = self._data.classes[part.rows]
        branches = passes, ~passes & ~lacks
        known = totals(np.array([self._tally(classes, part.weights * takes) for takes in branches]))
        sides = []
        for takes, share in zip(branches, (known / known.sum()).tolist(), strict=True):
            weights = part.weights * np.where(lacks, share, takes)
            class_weights = self._tally(classes[order], weights[order])
            sides.append(Part(part.rows[takes | lacks], weights[takes | lacks], class_weights, share))
        tables = self._tally(classes[order], part.weights[order]), sides[0].class_weights, sides[1].class_weights
        # With two columns, NumPy adds the classes up from left to right.
        return Split(test, gini_gain(*(np.column_stack([each, each]) for each in tables))[0], *sides)

    def _with_absent_labels(self, part: Part, split: Split) -> Split:
        """Labels that no row here has go the way of most rows."""
        test = split.test
        if not isinstance(test, AmongTest) or split.left.share < split.right.share:
            return split
        present = set(self._values(test, part.rows).tolist())
        labels = self._data.attributes[test.attributes[0]].labels
        absent = (code for code in range(len(labels)) if code not in present)
        return split._replace(test=replace(test, codes=(*test.codes, *absent)))

    def _values(self, test: CartTest, rows: Ints) -> Floats:
        return self._data.column(test.attributes[0])[rows]

    def _tally(self, classes: Ints, weights: Floats) -> Floats:
        return np.bincount(classes, weights, self._data.class_count).astype(np.float64, copy=False)
