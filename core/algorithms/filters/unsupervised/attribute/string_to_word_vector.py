"""StringToWordVector: the bag of words."""

from dataclasses import replace
from enum import Enum

import numpy as np

from core.algorithms.filters import shared_options as shared, word_options as words
from core.algorithms.filters.word_vectors import WordVectorizer, has_text
from core.algorithms.text.counting import Matrix
from core.algorithms.text.dictionary import save_dictionary
from core.algorithms.text.stopwords import Null
from core.algorithms.text.vectors import Weighting, vector_lengths
from core.compat.arithmetic import round_half_up, total
from core.compat.elementary import log
from core.dataset.table import Dataset
from core.scheme.kinds.filter import Conversion, unchanged
from core.scheme.kinds.text import Stemmer, StopwordsHandler, Tokenizer
from core.scheme.options import file_name, integer, nested, real, switch, word_choice
from core.support.arrays import Floats, Ints, Mask


class Normalization(Enum):
    NONE = "No normalization"
    ALL = "Normalize all data"
    TEST = "Normalize test data only"


class StringToWordVector(WordVectorizer):
    """Turns text into a numeric attribute for each word, which says whether the word occurs, or how often.

    The words come from the data that the filter learns from, and other words in later data are ignored. To use a
    separate test set, put the filter inside a FilteredClassifier, so that both sets get the same attributes.

    Attributes that are not text come first in the result. A class that was last is then first, and stays the class.

    With a nominal class, the most frequent words of each class are kept, and so are all that tie for the last place.
    There can therefore be many more attributes than wordsToKeep.
    """

    full_name = "weka.filters.unsupervised.attribute.StringToWordVector"

    attribute_indices: str = words.attribute_indices()
    invert_selection: bool = shared.invert_selection()
    attribute_name_prefix: str = words.attribute_name_prefix()
    words_to_keep: int = integer("-W", 1000, least=1, common=True, help="How many words to keep for each class.")
    periodic_pruning: float = real(
        "-prune-rate", -1.0, help="Forget words below minTermFreq each time this percentage of the rows has been read."
    )
    output_word_counts: bool = words.output_word_counts()
    tf_transform: bool = words.tf_transform()
    idf_transform: bool = words.idf_transform()
    normalize_doc_length: Normalization = word_choice(
        "-N",
        {str(number): member for number, member in enumerate(Normalization)},
        Normalization.NONE,
        common=True,
        help="Scale each row's vector to the average length. As in Weka, both ways scale the training data too.",
    )
    lower_case_tokens: bool = words.lower_case_tokens()
    stemmer: Stemmer = words.stemmer()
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
    tokenizer: Tokenizer = words.tokenizer()
    dictionary_file_to_save_to: str = file_name(
        "-dictionary", help="Save the words that are kept to this file, each with the number of texts that have it."
    )
    save_dictionary_in_binary_form: bool = switch(
        "-binary-dict", inert=True, help="Pukeko always saves the dictionary as text."
    )

    def _learn(self, data: Dataset) -> Conversion:
        if not has_text(data):
            return unchanged
        vocabulary, counts = self._counter(data).count(data)
        allowed = np.append(~self.stopwords_handler.stops(vocabulary.terms), False)
        groups = self._groups(data)
        kept, texts_with_term = self._dictionary(counts, groups, allowed)
        terms = [vocabulary.terms[position] for position in kept.tolist()]
        text_count = self.text_count(data)

        idf = log(text_count / texts_with_term) if self.idf_transform else np.ones(len(terms))
        weighting = Weighting(self.output_word_counts, self.tf_transform, idf)
        if self.normalize_doc_length is not Normalization.NONE:
            lengths = vector_lengths(weighting.values(counts[:, kept]))
            weighting = replace(weighting, average_length=float(total(lengths)) / max(1, len(data)))
        if self.dictionary_file_to_save_to:
            save_dictionary(
                self.dictionary_file_to_save_to, terms, texts_with_term, text_count, weighting.average_length
            )
        return self._vectors(data, terms, weighting)

    def text_count(self, data: Dataset) -> int:
        """How many rows the words are chosen from."""
        return int((self._groups(data) >= 0).sum())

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
