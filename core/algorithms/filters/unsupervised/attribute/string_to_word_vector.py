"""StringToWordVector: the bag of words."""

from dataclasses import replace
from enum import Enum
from functools import lru_cache
from typing import Self

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.by_column import of_kind
from core.algorithms.text.counting import Matrix, TermCounter
from core.algorithms.text.stemmers import NullStemmer
from core.algorithms.text.stopwords import Null
from core.algorithms.text.tokenizers import WordTokenizer
from core.algorithms.text.vectors import Weighting, WordVectors, vector_lengths
from core.compat.arithmetic import round_half_up, total
from core.compat.numbers import java_double
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter, unchanged
from core.scheme.kinds.text import Stemmer, StopwordsHandler, Tokenizer
from core.scheme.options import attribute_range, file_name, integer, nested, real, switch, text, word_choice
from core.support.arrays import Floats, Ints, Mask
from core.support.errors import DataError, listed
from core.support.writing import write_text


class Normalization(Enum):
    NONE = "No normalization"
    ALL = "Normalize all data"
    TEST = "Normalize test data only"


class StringToWordVector(Filter):
    """Turns text into a numeric attribute for each word, which says whether the word occurs, or how often.

    The words come from the data that the filter learns from, and other words in later data are ignored. To use a
    separate test set, put the filter inside a FilteredClassifier, so that both sets get the same attributes.

    Attributes that are not text come first in the result. A class that was last is then first, and stays the class.

    With a nominal class, the most frequent words of each class are kept, and so are all that tie for the last place.
    There can therefore be many more attributes than wordsToKeep.
    """

    full_name = "weka.filters.unsupervised.attribute.StringToWordVector"
    capabilities = Capabilities(attribute_weights=True)

    attribute_indices: str = attribute_range(
        "-R", "first-last", help="The attributes to convert. Those that are not strings stay as they are."
    )
    invert_selection: bool = shared.invert_selection()
    attribute_name_prefix: str = text("-P", help="Put this before each word to name its attribute.")
    words_to_keep: int = integer("-W", 1000, least=1, common=True, help="How many words to keep for each class.")
    periodic_pruning: float = real(
        "-prune-rate", -1.0, help="Forget words below minTermFreq each time this percentage of the rows has been read."
    )
    output_word_counts: bool = switch("-C", common=True, help="Give how often a word occurs, not just 1 if it does.")
    tf_transform: bool = switch(
        "-T", label="TFTransform", common=True, help="Replace each value v by ln(1 + v), so that repeats count less."
    )
    idf_transform: bool = switch(
        "-I",
        label="IDFTransform",
        common=True,
        help="Multiply by ln(texts / texts with the word), to favour rare words.",
    )
    normalize_doc_length: Normalization = word_choice(
        "-N",
        {str(number): member for number, member in enumerate(Normalization)},
        Normalization.NONE,
        common=True,
        help="Scale each row's vector to the average length. As in Weka, both ways scale the training data too.",
    )
    lower_case_tokens: bool = switch("-L", common=True, help="Count The and the as one word.")
    stemmer: Stemmer = nested(
        "-stemmer", NullStemmer(), base=Stemmer, bare=True, common=True, help="How words are reduced to their stems."
    )
    stopwords_handler: StopwordsHandler = nested(
        "-stopwords-handler",
        Null(),
        base=StopwordsHandler,
        bare=True,
        common=True,
        help="Which words to leave out. This replaces useStoplist: where a handout turns that on, choose Rainbow.",
    )
    min_term_freq: int = integer("-M", 1, common=True, help="Keep only words that occur this often within a class.")
    do_not_operate_on_per_class_basis: bool = switch(
        "-O", help="Apply wordsToKeep and minTermFreq to all rows together, not class by class."
    )
    tokenizer: Tokenizer = nested(
        "-tokenizer", WordTokenizer(), base=Tokenizer, bare=True, common=True, help="How a text is cut into words."
    )
    dictionary_file_to_save_to: str = file_name(
        "-dictionary", help="Save the words that are kept to this file, each with the number of texts that have it."
    )
    save_dictionary_in_binary_form: bool = switch(
        "-binary-dict", inert=True, help="Pukeko always saves the dictionary as text."
    )

    def _learn(self, data: Dataset) -> Conversion:
        if not _has_text(data):
            return unchanged
        sources = self._sources(data)
        counter = TermCounter(sources, self.tokenizer, self.lower_case_tokens, self.stemmer)
        vocabulary, counts = counter.count(data)
        allowed = np.append(~self.stopwords_handler.stops(vocabulary.terms), False)
        groups = self._groups(data)
        kept, texts_with_term = self._dictionary(counts, groups, allowed)
        terms = [vocabulary.terms[position] for position in kept.tolist()]
        text_count = int((groups >= 0).sum())

        idf = np.log(text_count / texts_with_term) if self.idf_transform else np.ones(len(terms))
        weighting = Weighting(self.output_word_counts, self.tf_transform, idf)
        if self.normalize_doc_length is not Normalization.NONE:
            lengths = vector_lengths(weighting.values(counts[:, kept]))
            weighting = replace(weighting, average_length=float(total(lengths)) / max(1, len(data)))
        if self.dictionary_file_to_save_to:
            self._save_dictionary(terms, texts_with_term, text_count, weighting.average_length)
        return WordVectors(counter, terms, self._attributes(data, sources, terms), weighting)

    def _sources(self, data: Dataset) -> tuple[int, ...]:
        return tuple(of_kind(data, Kind.STRING, self.attribute_indices, self.invert_selection))

    def _groups(self, data: Dataset) -> Ints:
        """Words are chosen within each group of rows. Rows in group -1 are ignored."""
        if data.class_index is None or not data.class_attribute.is_nominal or self.do_not_operate_on_per_class_basis:
            return np.zeros(len(data), dtype=np.intp)
        return data.classes

    def _dictionary(self, counts: Matrix, groups: Ints, allowed: Mask) -> tuple[Ints, Floats]:
        """The terms to keep, group by group, and how many texts have each, in the groups that keep it."""
        period = round_half_up(min(self.periodic_pruning, 100) / 100 * len(groups))
        periods = ((groups >= 0).cumsum() - 1) // period if period > 0 else np.zeros_like(groups)
        kept = [np.empty(0, dtype=np.intp)]
        texts_with_term = np.zeros(len(allowed))
        for group in np.unique(groups[groups >= 0]):
            occurrences, texts = np.zeros((2, len(allowed)))
            for each in np.unique(periods[groups == group]):
                read = counts[np.flatnonzero((groups == group) & (periods == each))]
                occurrences += np.bincount(read.indices, read.data, len(allowed))
                texts += np.bincount(read.indices, minlength=len(allowed))
                stays = allowed & (occurrences >= self.min_term_freq)
                occurrences *= stays
                texts *= stays
            last_place = np.sort(occurrences)[-self.words_to_keep :][0]
            is_kept = occurrences >= max(last_place, 1)
            kept.append(np.flatnonzero(is_kept & (texts_with_term == 0)))
            texts_with_term += texts * is_kept
        order = np.concatenate(kept)
        return order, texts_with_term[order]

    def _attributes(self, data: Dataset, sources: tuple[int, ...], terms: list[str]) -> tuple[Attribute, ...]:
        names = [self.attribute_name_prefix + term for term in terms]
        others = {attribute.name for index, attribute in enumerate(data.attributes) if index not in sources}
        if clashes := sorted(others.intersection(names)):
            raise DataError(
                f"A word in the text would get the name of an attribute that is already there: {listed(clashes)}. "
                "Set attributeNamePrefix (-P) to something like w_, or rename the attribute."
            )
        if not names and not others:
            raise DataError("No word is kept, so no attribute would be left. Lower minTermFreq (-M), or add text.")
        return tuple(map(_word_attribute, names))

    def _save_dictionary(self, terms: list[str], texts: Floats, text_count: int, average_length: float | None) -> None:
        lines = [f"@@@numDocs={text_count}@@@\n"]
        if average_length is not None:
            lines.append(f"@@@{java_double(average_length)}@@@\n")
        lines += [f"{term},{count:.0f}\n" for term, count in zip(terms, texts.tolist(), strict=True)]
        write_text(self.dictionary_file_to_save_to, lines)

    def settled(self, data: Dataset) -> Self:
        """Once it has seen the data, Weka's filter lists just the string attributes that it converts."""
        if not _has_text(data):
            return self
        sources = self._sources(data)
        named = [index for index in range(len(data.attributes)) if (index in sources) != self.invert_selection]
        return replace(self, attribute_indices=",".join(str(index + 1) for index in named))

    def _relation(self, data: Dataset) -> str:
        settled = self.settled(data)
        options = "".join(argument.strip() for argument in settled.arguments())
        return f"{data.relation}-{self.full_name}{'' if settled.attribute_indices else '-R'}{options}"


_word_attribute = lru_cache(maxsize=20_000)(Attribute)  # the folds of a cross-validation keep mostly the same words


def _has_text(data: Dataset) -> bool:
    return any(attribute.kind is Kind.STRING for attribute in data.attributes)
