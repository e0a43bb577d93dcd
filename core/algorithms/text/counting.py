"""How often each term occurs in each row's text."""

from __future__ import annotations

import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, TypeAlias, cast

import numpy as np

from core.dataset.table import Dataset
from core.scheme.kinds.text import Stemmer, Tokenizer
from core.support import libraries, progress
from core.support.arrays import Ints, spans

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Matrix: TypeAlias = "csr_array[np.float64, tuple[int, int]]"


@dataclass(frozen=True, eq=False)
class Vocabulary:
    terms: list[str]
    """A counter gives them in Weka's alphabetical order."""

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {term: position for position, term in enumerate(self.terms)}

    def positions(self, terms: Sequence[str]) -> Ints:
        """Where each term is; one past the end if it is not here."""
        found = map(self._positions.get, terms, itertools.repeat(len(self.terms)))
        return np.fromiter(found, np.intp, len(terms))


@dataclass(frozen=True)
class TermCounter:
    """Makes terms of the string attributes at `sources`: each text is cut into tokens, lower-cased and stemmed."""

    sources: tuple[int, ...]
    tokenizer: Tokenizer
    lower_case: bool
    stemmer: Stemmer

    def count(self, data: Dataset) -> tuple[Vocabulary, Matrix]:
        """A line for each row, and a column for each term. The last column is empty, to stand for any other term."""
        vocabulary, by_text = _count_texts(self, self._texts(data))
        parts = [by_text[lines] for lines in self._lines(data)]
        return vocabulary, sum(parts[1:], parts[0]) if parts else by_text[np.zeros(len(data), dtype=np.intp)]

    def occurrences(self, data: Dataset) -> tuple[Vocabulary, Ints, Ints]:
        """The row and the term of every token, in the order of reading."""
        vocabulary, terms, ends = _read_texts(self, self._texts(data))
        lines = self._lines(data).T.ravel()
        lengths = np.diff(ends)[lines]
        rows = np.arange(len(data)).repeat(len(self.sources)).repeat(lengths)
        return vocabulary, rows, terms[spans(ends[lines], lengths)]

    def _texts(self, data: Dataset) -> tuple[tuple[str, ...], ...]:
        return tuple(data.attributes[index].labels for index in self.sources)

    def _lines(self, data: Dataset) -> Ints:
        """By source and row, the position of the text among those of all the sources. A missing one comes last."""
        firsts = np.cumsum([0, *map(len, self._texts(data))])
        lines = np.nan_to_num(data.block(self.sources) + firsts[:-1, np.newaxis], nan=firsts[-1])
        return np.asarray(lines, dtype=np.intp)


# The folds of a cross-validation share their string attributes, so each text is read once and not once a fold.
@lru_cache(maxsize=2)
def _read_texts(counter: TermCounter, texts: tuple[tuple[str, ...], ...]) -> tuple[Vocabulary, Ints, Ints]:
    """The term of each token, and the bounds of the texts among them. An empty text at the end is the missing one."""
    numbers: dict[str, int] = defaultdict(itertools.count().__next__)  # a new token takes the next number
    every_text = [*itertools.chain(*texts), ""]
    occurrences = list[int]()
    ends = [0]
    for done, text in enumerate(every_text):
        occurrences += map(numbers.__getitem__, counter.tokenizer.tokens(text))
        ends.append(len(occurrences))
        progress.report(done / len(every_text))
    terms = counter.stemmer.stems([token.lower() for token in numbers] if counter.lower_case else list(numbers))
    vocabulary = Vocabulary(sorted(set(terms), key=_as_java_compares))
    return vocabulary, vocabulary.positions(terms).take(np.array(occurrences, dtype=np.intp)), np.array(ends)


@lru_cache(maxsize=2)
def _count_texts(counter: TermCounter, texts: tuple[tuple[str, ...], ...]) -> tuple[Vocabulary, Matrix]:
    """A line for each text that `_read_texts` gives."""
    vocabulary, terms, ends = _read_texts(counter, texts)
    shape = len(ends) - 1, len(vocabulary.terms) + 1
    counts = cast(Matrix, libraries.scipy.sparse.csr_array((np.ones(len(terms)), terms.copy(), ends.copy()), shape))
    counts.sum_duplicates()  # in place, hence the copies
    return vocabulary, counts


def _as_java_compares(term: str) -> bytes:
    return term.encode("utf-16-be", "surrogatepass")
