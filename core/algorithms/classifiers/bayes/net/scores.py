"""How well a network fits the data. Each score is a logarithm, and a sum over the lines of the tables.

An arrow and its reverse often score the same on paper, and the text prints every digit. So the terms are added in
Weka's order.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from core.algorithms.classifiers.bayes.net.tables import Cases, ProbabilityTable
from core.compat.arithmetic import ratio, total, totals
from core.support import libraries
from core.support.arrays import Floats, Ints, starts_of, tally

_SEARCH_ALPHA = 0.5
_CELLS_AT_ONCE = 500_000


class Score(Enum):
    BAYES = "BAYES"
    BDEU = "BDeu"
    MDL = "MDL"
    ENTROPY = "ENTROPY"
    AIC = "AIC"

    def terms(self, counts: Floats, line_totals: Floats, alpha: float, line_counts: Floats | int) -> Floats:
        """A line of terms for each line of counts. `line_counts` is the length of the table that it belongs to."""
        size = counts.shape[1]
        if self not in (Score.BAYES, Score.BDEU):
            shares = ratio(counts, line_totals[:, np.newaxis], otherwise=0)
            return np.asarray(libraries.scipy.special.xlogy(counts, shares))
        terms = np.zeros((len(counts), size + 3))
        terms[:, :size] = log_gamma(counts)
        terms[:, size] = -log_gamma(line_totals)
        if self is Score.BDEU:
            terms[:, -2] = -size * log_gamma(1 / (size * line_counts))
            terms[:, -1] = log_gamma(1 / line_counts)
        elif alpha:
            terms[:, -2] = -size * log_gamma(alpha)
            terms[:, -1] = log_gamma(size * alpha)
        return terms

    def penalty(self, free_probabilities: Floats | int, row_count: int) -> Floats | float:
        """The price of a table's size."""
        if self is Score.MDL:
            return 0.5 * free_probabilities * (math.log(row_count) if row_count else -math.inf)
        return free_probabilities if self is Score.AIC else 0


def log_gamma(values: Floats | float) -> Floats:
    """ln Γ, to Weka's last bit. That takes bringing a small value into [2, 3) one step at a time."""
    special = libraries.scipy.special
    values = np.atleast_1d(values)
    result = np.asarray(special.gammaln(values))
    is_awkward = (values < 13) & (np.rint(2 * values) != 2 * values)
    if is_awkward.any():
        x, copies = np.unique(values[is_awkward], return_inverse=True)
        factor = np.ones(len(x))
        while (high := x >= 3).any():
            x[high] -= 1
            factor[high] *= x[high]
        while (low := x < 2).any():
            factor[low] /= x[low]
            x[low] += 1
        result[is_awkward] = (special.xlogy(1, factor) + special.gammaln(x))[copies]
    return result


def network_score(score: Score, tables: Sequence[ProbabilityTable], row_count: int) -> float:
    """As the model's text gives it: from the estimator's counts, which are smoothed and weighted."""
    if not all(table.counts.all() for table in tables):
        return math.nan
    parts = []
    for table in tables:
        lines, size = table.counts.shape
        parts.append(totals(score.terms(table.counts, table.totals, table.alpha, lines)))
        parts.append(np.array([-score.penalty(lines * (size - 1), row_count)]))
    return float(total(np.concatenate(parts)))


@dataclass(frozen=True, eq=False)
class Scorer:
    """A node's score in a search. As in Weka, that counts rows, whatever their weights and the estimator's alpha."""

    cases: Cases
    score: Score

    def of(self, node: int, parents: Sequence[int]) -> float:
        self.cases.check_size(node, parents)
        size = self.cases.sizes[node]
        lines = np.array([self.cases.line_count(parents)])
        counts = np.bincount(self.cases.combinations([*parents, node]), minlength=lines[0] * size)
        return float(self._scores(counts.reshape(-1, size), lines)[0])

    def with_each(self, node: int, parents: Sequence[int], candidates: Sequence[int]) -> Floats:
        """The score with each candidate in turn as one more parent. Their tables are counted end to end."""
        cases = self.cases
        size = cases.sizes[node]
        scores = [np.empty(0)]
        combinations = cases.combinations(parents)
        for batch in self._batches(node, parents, candidates):
            sizes = np.array([cases.sizes[each] for each in batch])
            lines = cases.line_count(parents) * sizes
            cells = np.outer(sizes, combinations) + cases.codes[batch] + starts_of(lines)[:, np.newaxis]
            counts = np.bincount((cells * size + cases.codes[node]).ravel(), minlength=lines.sum() * size)
            scores.append(self._scores(counts.reshape(-1, size), lines))
        return np.concatenate(scores)

    def _batches(self, node: int, parents: Sequence[int], candidates: Sequence[int]) -> Iterator[list[int]]:
        if candidates:
            widest = [*parents, max(candidates, key=self.cases.sizes.__getitem__)]
            self.cases.check_size(node, widest)
            step = max(1, _CELLS_AT_ONCE // (len(self.cases.data) + self.cases.line_count([*widest, node])))
            yield from (list(candidates[start : start + step]) for start in range(0, len(candidates), step))

    def _scores(self, rows: Ints, lines: Ints) -> Floats:
        """Of tables that are laid end to end, and have so many lines each."""
        size = rows.shape[1]
        owners = np.arange(len(lines)).repeat(lines)
        line_counts = lines[owners].astype(np.float64)
        counts = rows.astype(np.float64)
        if self.score is Score.BAYES:
            counts += _SEARCH_ALPHA
        elif self.score is Score.BDEU:
            counts += 1 / (size * line_counts[:, np.newaxis])
        terms = self.score.terms(counts, totals(counts), _SEARCH_ALPHA, line_counts)
        sums = tally(owners.repeat(terms.shape[1]), terms.ravel(), len(lines))
        return sums - self.score.penalty(lines * (size - 1.0), len(self.cases.data))
