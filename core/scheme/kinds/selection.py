"""The base classes of attribute selection. An evaluator fits a scorer to data, and a search asks that for merits."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

import numpy as np

from core.dataset.table import Dataset
from core.scheme.base import DataScheme, Scheme
from core.scheme.kinds.filter import FittedFilter
from core.support import progress
from core.support.arrays import Floats, Ints


class Scorer(ABC):
    """What an evaluator has worked out about one table."""

    @property
    @abstractmethod
    def text(self) -> str:
        """How the report describes the evaluator."""


class AttributeScorer(Scorer):
    @abstractmethod
    def merits(self) -> Floats:
        """Of each attribute on its own, by position. That of the class means nothing."""


class SubsetScorer(Scorer):
    @abstractmethod
    def merit(self, subset: Ints) -> float:
        """Of the attributes at these positions, which rise."""

    def merits_after(self, subset: Ints, moves: Ints) -> Floats:
        """The merit after each single move. A move adds an attribute, or removes it if it is in the subset."""
        merits = np.empty(len(moves))
        for done, move in enumerate(moves):
            progress.report(done / len(moves))
            merits[done] = self.merit(np.setxor1d(subset, [move]))
        return merits

    def additions(self, subset: Ints) -> list[int]:
        """Attributes to be selected as well, once the search has settled on this subset."""
        return []


class Evaluator(DataScheme, ABC):
    judges_subsets: ClassVar[bool] = False

    def fit(self, data: Dataset) -> Scorer:
        """Raises DataError, with the reason, if the data does not suit this evaluator."""
        self.check(data)
        with np.errstate(invalid="ignore", over="ignore"):
            return self._learn(data)

    @abstractmethod
    def _learn(self, data: Dataset) -> Scorer: ...


class TransformingScorer(AttributeScorer):
    """Its merits are those of the attributes that its transformation makes."""

    transformation: FittedFilter


class Transformer(Evaluator, ABC):
    """An evaluator that makes new attributes, and ranks those. It needs no class."""

    @abstractmethod
    def _learn(self, data: Dataset) -> TransformingScorer: ...


class Move(NamedTuple):
    """How a search's best subset changed, and its merit after that."""

    added: tuple[int, ...]
    removed: tuple[int, ...]
    merit: float


class Ranking(NamedTuple):
    """Best first, and with the attributes that were not kept."""

    attributes: Ints
    merits: Floats


@dataclass(frozen=True, eq=False)
class Found:
    text: str
    """How the report describes the search."""
    attributes: tuple[int, ...]
    """Rising; or, of a ranking, those that lead it."""
    ranking: Ranking | None = None
    trail: tuple[Move, ...] = ()
    """Of a search among subsets. Its first move makes the start set."""


class Search(Scheme, ABC):
    needs_subsets: ClassVar[bool] = True

    @abstractmethod
    def run(self, scorer: Scorer, data: Dataset) -> Found:
        """The scorer is known to be of the kind that this search needs."""


def positions(attributes: Sequence[int]) -> Ints:
    return np.array(attributes, dtype=np.intp)
