"""Rows sampled from a random Bayesian network."""

import numpy as np

from core.algorithms.generators import shared
from core.compat.random import JavaRandom
from core.scheme.irregular_options import Restated
from core.scheme.kinds.generator import Draft
from core.scheme.limits import MANY_LABELS, MOST_CELLS
from core.scheme.options import declared, integer
from core.support import progress
from core.support.arrays import Floats, Ints
from core.support.errors import OptionError

_PARTS = 1_000  # probabilities are drawn in thousandths
_PRIOR = 0.5
_MOST_ARCS = 100_000
_SEED_HELP = "The same seed and options always give the same data. Weka writes it twice, and the last counts."


class BayesNet(shared.RowGenerator):
    """Nominal data, sampled from a Bayesian network whose arcs and probabilities are random.

    Every arc leads from an earlier attribute to a later one. The attribute named class is the first, so choose it in
    the class list: as for any data, the last attribute is chosen at the start.
    """

    full_name = "weka.datagenerators.classifiers.classification.BayesNet"

    seed: int = declared(Restated(flag="-S", default=1, common=True, help=_SEED_HELP), 1)
    num_attributes: int = shared.attribute_count("-N", 10, "The number of attributes, the class among them.", least=2)
    num_arcs: int = integer("-A", 20, least=1, most=_MOST_ARCS, common=True, help="The number of arcs in the network.")
    cardinality: int = integer("-C", 2, least=1, most=MANY_LABELS, help="The number of labels of each attribute.")

    @property
    def prints_header(self) -> bool:
        return False

    def _shape(self) -> tuple[int, int]:
        return self.num_examples, self.num_attributes

    def conflict(self) -> str | None:
        fewest = self.num_attributes - 1
        most = self.num_attributes * fewest // 2
        if not fewest <= self.num_arcs <= most:
            return (
                f"With {self.num_attributes} attributes, numArcs (-A) must be from {fewest}, which just connects them, "
                f"to {most}, which joins every pair. It is {self.num_arcs}."
            )
        return super().conflict()

    def _arguments(self, only_changed: bool, span_decimals: int) -> list[str]:
        """Weka heeds only a second seed."""
        words = super()._arguments(only_changed, span_decimals)
        return words if only_changed else [*words[:-4], "-S", str(self.seed), *words[-4:]]

    def _draw(self, random: JavaRandom) -> Draft:
        parents = self._structure(random)
        if sum(self.cardinality ** (len(each) + 1) for each in parents) > MOST_CELLS:
            raise OptionError(
                f"An attribute of this network has {max(map(len, parents))} parents, and the tables would hold over "
                f"{MOST_CELLS:,} probabilities. Lower numArcs (-A) or cardinality (-C)."
            )
        tables = [self._table(random, self.cardinality ** len(each)) for each in parents]
        width = self.num_attributes

        def rows(count: int) -> Ints:
            draws = random.integers(np.full(count * width, _PARTS)).reshape(count, width)
            chances = (draws / _PARTS).astype(np.float32).astype(np.float64)
            values = np.empty_like(draws)
            for node, table in enumerate(tables):
                lines = values[:, parents[node]] @ self.cardinality ** np.arange(len(parents[node]))[::-1]
                values[:, node] = _sampled(table, lines, chances[:, node])
            return values

        with progress.stage(0.1, 1):
            columns = shared.in_batches(self.num_examples, width, rows).T
        labels = [f"Value{number + 1}" for number in range(self.cardinality)]
        names = ["class", *(f"Node{number + 1}" for number in range(1, width))]
        return Draft([shared.nominal(name, labels) for name in names], columns)

    def _structure(self, random: JavaRandom) -> list[list[int]]:
        """Each node's parents: first a tree, so that all are connected, and then any other arcs."""
        count = self.num_attributes
        arcs = {_random_arc(random, count): None}  # a set that keeps its order
        order = np.roll(np.arange(count), -1)
        is_connected = np.isin(np.arange(count), next(iter(arcs)))
        for _ in range(count - 2):
            eligible = order[is_connected[order]], order[~is_connected[order]]
            old, new = (int(nodes[random.integer(count) % len(nodes)]) for nodes in eligible)
            arcs[min(old, new), max(old, new)] = None
            is_connected[new] = True
        while len(arcs) < self.num_arcs:
            arcs[_random_arc(random, count)] = None
        parents: list[list[int]] = [[] for _ in range(count)]
        for parent, child in arcs:
            parents[child].append(parent)
        return parents

    def _table(self, random: JavaRandom, lines: int) -> Floats:
        """For each combination of the parents' values, the probability of each label."""
        cuts = random.integers(np.full(lines * (self.cardinality - 1), _PARTS)).reshape(lines, self.cardinality - 1)
        counts = np.diff(np.sort(cuts), prepend=0, append=_PARTS).astype(np.float64)
        return np.asarray((counts + _PRIOR) / (_PARTS + _PRIOR * self.cardinality))


def _random_arc(random: JavaRandom, count: int) -> tuple[int, int]:
    first = random.integer(count)
    second = random.integer(count)
    if first == second:
        second = (first + 1) % count
    return min(first, second), max(first, second)


def _sampled(table: Floats, lines: Ints, chances: Floats) -> Ints:
    """Each chance is spent on the labels in turn, and the label that it cannot pay for is taken."""
    values = np.zeros(len(lines), dtype=np.intp)
    for probabilities in table.T[:-1]:
        chances = chances - probabilities[lines]
        values += chances > 0
    return values
