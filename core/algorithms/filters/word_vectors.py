"""Replacing text by an attribute for each word. The two word vector filters differ in where the words come from."""

from abc import ABC
from dataclasses import replace
from functools import lru_cache
from typing import Self

from core.algorithms.filters.by_column import of_kind
from core.algorithms.text.counting import TermCounter
from core.algorithms.text.vectors import Weighting, WordVectors
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Filter
from core.scheme.kinds.text import Stemmer, Tokenizer
from core.support.errors import DataError, listed


class WordVectorizer(Filter, ABC):
    capabilities = Capabilities(attribute_weights=True)

    # A subclass declares these as options, in its own order.
    attribute_indices: str
    invert_selection: bool
    attribute_name_prefix: str
    lower_case_tokens: bool
    stemmer: Stemmer
    tokenizer: Tokenizer

    def _sources(self, data: Dataset) -> tuple[int, ...]:
        return tuple(of_kind(data, Kind.STRING, self.attribute_indices, self.invert_selection))

    def _counter(self, data: Dataset) -> TermCounter:
        return TermCounter(self._sources(data), self.tokenizer, self.lower_case_tokens, self.stemmer)

    def _vectors(self, data: Dataset, terms: list[str], weighting: Weighting) -> WordVectors:
        counter = self._counter(data)
        names = [self.attribute_name_prefix + term for term in terms]
        others = {attribute.name for index, attribute in enumerate(data.attributes) if index not in counter.sources}
        if clashes := sorted(others.intersection(names)):
            raise DataError(
                f"A word in the text would get the name of an attribute that is already there: {listed(clashes)}. "
                "Set attributeNamePrefix (-P) to something like w_, or rename the attribute."
            )
        if not names and not others:
            raise DataError("No word is kept, so no attribute would be left. Lower minTermFreq (-M), or add text.")
        return WordVectors(counter, terms, tuple(map(_word_attribute, names)), weighting)

    def settled(self, data: Dataset) -> Self:
        """Once it has seen the data, Weka's filter lists just the string attributes that it converts."""
        if not has_text(data):
            return self
        sources = self._sources(data)
        named = [index for index in range(len(data.attributes)) if (index in sources) != self.invert_selection]
        return replace(self, attribute_indices=",".join(str(index + 1) for index in named))

    def _relation(self, data: Dataset) -> str:
        settled = self.settled(data)
        options = "".join(argument.strip() for argument in settled.arguments())
        return f"{data.relation}-{self.full_name}{'' if settled.attribute_indices else '-R'}{options}"


_word_attribute = lru_cache(maxsize=20_000)(Attribute)  # the folds of a cross-validation keep mostly the same words


def has_text(data: Dataset) -> bool:
    return any(attribute.kind is Kind.STRING for attribute in data.attributes)
