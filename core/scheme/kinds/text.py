"""The base classes of the parts that turn a text into terms."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence

import numpy as np

from core.scheme.base import Scheme
from core.support.arrays import Mask

BLANKS = "".join(map(chr, range(ord(" ") + 1)))
"""What Weka trims from the ends of a term."""


class Tokenizer(Scheme, ABC):
    @abstractmethod
    def tokens(self, text: str) -> list[str]: ...


class Stemmer(Scheme, ABC):
    @abstractmethod
    def stems(self, words: list[str]) -> list[str]: ...


class StopwordsHandler(Scheme, ABC):
    @abstractmethod
    def words(self) -> set[str]: ...

    def stops(self, terms: Sequence[str]) -> Mask:
        """Which terms are stop words, in whatever case they are written."""
        return are_among(terms, self.words())


def are_among(terms: Sequence[str], stop_words: Collection[str]) -> Mask:
    if not stop_words:
        return np.zeros(len(terms), dtype=bool)
    return np.array([term.strip(BLANKS).lower() in stop_words for term in terms], dtype=bool)
