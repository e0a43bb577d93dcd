"""How the answers to two-class problems become one for many classes."""

from abc import abstractmethod
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.smo.coupling import coupled
from core.algorithms.classifiers.meta.recoded_class import RecodedEnsemble, label_numbers
from core.compat.arithmetic import EPSILON, ratio, totals
from core.compat.elementary import exp, log
from core.dataset.table import Dataset
from core.scheme.kinds.wrapper import WrapperModel
from core.support.arrays import Floats, Mask

_HEADING = "MultiClassClassifier\n\n"


@dataclass(frozen=True, eq=False, repr=False)
class TwoClassModel(WrapperModel):
    def _distributions(self, data: Dataset) -> Floats:
        return self.inner.distributions(data)

    def __str__(self) -> str:
        return f"{_HEADING}Classifier 1\n{self.inner}\n\n"


@dataclass(frozen=True, eq=False, repr=False)
class MultiClassModel(RecodedEnsemble):
    fallback: Floats
    """ZeroR's answer, for a row in which no class scores."""

    @abstractmethod
    def scores(self, data: Dataset) -> Floats:
        """For each row and class."""

    def _distributions(self, data: Dataset) -> Floats:
        scores = self.scores(data)
        sums = totals(scores)[:, np.newaxis]
        return np.where(sums > EPSILON, ratio(scores, sums), self.fallback)


@dataclass(frozen=True, eq=False, repr=False)
class CodeModel(MultiClassModel):
    code: Mask
    """For each member, the classes on its positive side."""
    counts_negatives: bool
    """Whether a member also speaks for the classes on its other side. With 1-against-all it does not."""
    uses_log_loss: bool

    def scores(self, data: Dataset) -> Floats:
        scores = np.full((len(data), data.class_count), float(self.uses_log_loss))
        for is_positive, answer in zip(self.code, self.each_answer(data), strict=True):
            sides = np.where(is_positive, answer[:, 1:], answer[:, :1] * self.counts_negatives)
            scores += log(EPSILON + (1 - 2 * EPSILON) * sides) if self.uses_log_loss else sides
        return exp(scores - scores.max(axis=1, keepdims=True)) if self.uses_log_loss else scores

    def __str__(self) -> str:
        text = _HEADING
        for number, (member, is_positive) in enumerate(zip(self.voters, self.code, strict=True), 1):
            labels = label_numbers(np.flatnonzero(is_positive))
            text += (
                f"Classifier {number}, using indicator values: Strings: {labels.replace(',', ' ')} \n"
                f"Invert: false\nCols: {labels}\n\n{member.model}\n\n"
            )
        return text


class Pair(NamedTuple):
    first: int
    second: int
    weight: float
    """Of the training rows of both classes."""


@dataclass(frozen=True, eq=False, repr=False)
class PairwiseModel(MultiClassModel):
    pairs: tuple[Pair, ...]
    """One for each member."""
    is_coupled: bool

    def scores(self, data: Dataset) -> Floats:
        """The votes; with coupling, the weight that each class wins."""
        scores = np.zeros((len(data), data.class_count))
        for (first, second, weight), answer in zip(self.pairs, self.each_answer(data), strict=True):
            share = answer[:, 0] if self.is_coupled else answer[:, 0] > answer[:, 1]
            vote = weight if self.is_coupled else float(weight > 0)
            scores[:, first] += vote * share
            scores[:, second] += vote * (1 - share)
        return scores

    def _distributions(self, data: Dataset) -> Floats:
        return coupled(self.scores(data), self.pairs) if self.is_coupled else super()._distributions(data)

    def __str__(self) -> str:
        models = {(pair.first, pair.second): member.model for pair, member in zip(self.pairs, self.voters, strict=True)}
        text = _HEADING
        for number, (first, second) in enumerate(combinations(range(self.header.class_count), 2), 1):
            if model := models.get((first, second)):
                text += f"Classifier {number}, {first + 1} vs {second + 1}\n{model}\n\n"
            else:
                text += f"Classifier {number} Skipped (no training examples)\n"
        return text
