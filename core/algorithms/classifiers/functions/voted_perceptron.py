"""VotedPerceptron: every state that a perceptron passes through gets a vote."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from core.algorithms.classifiers.functions.inputs import Coding, coded, in_parts, weighted_sums
from core.algorithms.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from core.algorithms.filters.unsupervised.attribute.replace_missing import ReplaceMissingValues
from core.compat.arithmetic import totals
from core.compat.elementary import exp, power
from core.compat.random import JavaRandom
from core.dataset.sparse import is_sparse
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, NOMINAL, Capabilities
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import integer, real
from core.support import progress
from core.support.arrays import Floats, Ints
from core.support.errors import DataError, counted

_BLOCK = 128  # rows whose outputs are worked out together
_VALUES_AT_ONCE = 60_000  # of the kernel: so many stay in the processor's cache


class VotedPerceptron(Classifier):
    """The perceptron rule, with a vote for every perceptron that it passes through on the way.

    The rows are visited in turn. Each one that is put in the wrong class is added to the weights or taken from them,
    which makes a new perceptron. In a prediction they all vote, each as many times as it survived rows.

    Labels become 0/1 columns, and missing values become means and modes. Nothing is scaled, so attributes with large
    values drown the others: try Normalize first.

    After Y. Freund and R. E. Schapire (1998), "Large margin classification using the perceptron algorithm".
    """

    full_name = "weka.classifiers.functions.VotedPerceptron"
    capabilities = Capabilities(
        attributes=ALL_BUT_STRINGS, classes=NOMINAL, two_classes=True, row_weights=False, splits_labels=True
    )

    num_iterations: int = integer("-I", 1, least=0, common=True, help="The number of passes over the rows.")
    exponent: float = real("-E", 1.0, common=True, help="The power in the kernel. Above 1, the boundary can bend.")
    seed: int = integer("-S", 1, help="Seeds the order of the rows.")
    max_k: int = integer("-M", 10_000, least=1, help="Training stops at this many mistakes.")

    def _learn(self, data: Dataset) -> Model:
        coding, table = coded("VotedPerceptron", data.labelled(), [ReplaceMissingValues(), NominalToBinary()])
        table = table.take(JavaRandom(self.seed).shuffled(np.arange(len(table))))
        visits = self._mistaken_visits(table)
        end = visits[-1] + 1 if len(visits) == self.max_k else self.num_iterations * len(table)
        survivals = np.diff([0, *visits, end])
        mistakes = table.take(np.array(visits, dtype=np.intp) % max(len(table), 1))
        return VotedPerceptronModel(data.header(), coding, mistakes, survivals, self.exponent)

    def _mistaken_visits(self, table: Dataset) -> list[int]:
        """Visits to rows are numbered from 0, through all the passes."""
        visits: list[int] = []
        size = len(table)
        signs = _signs(table)
        outputs = np.zeros(size)
        included = dict.fromkeys(range(0, size, _BLOCK), 0)  # for each block, how many mistakes its outputs include
        for done in range(self.num_iterations):
            for start in included:
                rows = np.arange(start, min(start + _BLOCK, size))
                block = table.take(rows)
                mistakes = table.take(np.array(visits[included[start] :], dtype=np.intp) % size)
                outputs[rows] = totals(np.column_stack([outputs[rows], _terms(block, mistakes, self.exponent)]))
                found, outputs[rows] = self._visit(block, signs[rows], outputs[rows])
                visits += [done * size + start + place for place in found]
                if len(visits) >= self.max_k:
                    return visits[: self.max_k]
                included[start] = len(visits)
                progress.report((done + start / size) / self.num_iterations)
        return visits

    def _visit(self, block: Dataset, signs: Floats, outputs: Floats) -> tuple[list[int], Floats]:
        """The places of the mistakes in one pass over these rows, and their outputs after it."""
        terms = _terms(block, block, self.exponent)
        found = []
        place = 0
        while len(wrong := np.flatnonzero(votes(outputs[place:]) != signs[place:])):
            place += int(wrong[0])
            found.append(place)
            outputs = outputs + terms[:, place]
            place += 1
        if np.isnan(outputs).any():
            raise DataError(
                "The kernel has no value for some rows: a power is too large, or is a fractional power of a negative "
                "number. Choose a small whole exponent, or scale the data with Normalize."
            )
        return found, outputs


def _signs(table: Dataset) -> Floats:
    return np.where(table.classes == 0, -1.0, 1.0)


def votes(outputs: Floats) -> Floats:
    """-1 for the first class, and +1 for the second."""
    return np.where(outputs < 0, -1.0, 1.0)


def _terms(table: Dataset, mistakes: Dataset, exponent: float) -> Floats:
    """What each mistake adds to each row's output: sign × (x·z + 1)^exponent."""
    if is_sparse(table) and is_sparse(mistakes):
        first: Any = table.columns[np.array(table.predictors, dtype=np.intp)]
        products = (first.T.tocsr() @ mistakes.columns[np.array(table.predictors, dtype=np.intp)]).toarray()
    else:
        rows = table.block(table.predictors)
        others = mistakes.block(table.predictors)
        parts = np.array_split(rows, 1 + len(table) * len(mistakes) // _VALUES_AT_ONCE, axis=1)
        products = np.vstack([weighted_sums(np.zeros(part.shape[1]), part, others) for part in parts])
    with np.errstate(divide="ignore"):
        return power(products + 1, exponent) * _signs(mistakes)


@dataclass(frozen=True, eq=False, repr=False)
class VotedPerceptronModel(Model):
    coding: Coding
    mistakes: Dataset
    """In the order in which they were made. Perceptron j consists of the first j."""
    survivals: Ints
    """The votes of each perceptron, from the empty one on."""
    exponent: float

    def outputs(self, table: Dataset) -> Floats:
        """For each coded row, the output of each perceptron."""
        return np.column_stack([np.zeros(len(table)), _terms(table, self.mistakes, self.exponent).cumsum(axis=1)])

    def _distributions(self, data: Dataset) -> Floats:
        parts = in_parts(self.coding.apply(data), len(self.survivals) + len(self.coding.names))
        leads = np.concatenate([votes(self.outputs(part)) @ self.survivals for part in parts])
        second = 1 / (1 + exp(-leads * bool(len(self.mistakes))))  # with no mistake, Weka holds no vote
        return np.column_stack([1 - second, second])

    def size(self) -> str:
        return counted(len(self.mistakes), "perceptron")

    def __str__(self) -> str:
        return f"VotedPerceptron: Number of perceptrons={len(self.mistakes)}"
