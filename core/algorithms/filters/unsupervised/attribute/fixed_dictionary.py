"""FixedDictionaryStringToWordVector: the bag of words, with the words from a file."""

from pathlib import Path

import numpy as np

from core.algorithms.filters import shared_options as shared, word_options as words
from core.algorithms.filters.word_vectors import WordVectorizer, has_text
from core.algorithms.text.dictionary import Dictionary, read_dictionary
from core.algorithms.text.stopwords import Null
from core.algorithms.text.vectors import Weighting
from core.compat.elementary import log
from core.dataset.table import Dataset
from core.scheme.capabilities import Problem
from core.scheme.kinds.filter import Conversion, unchanged
from core.scheme.kinds.text import Stemmer, StopwordsHandler, Tokenizer
from core.scheme.options import file_name, nested, switch
from core.support.errors import DataError

_SAVE_ONE = "Save one with StringToWordVector, by its option dictionaryFileToSaveTo (-dictionary)"


class FixedDictionaryStringToWordVector(WordVectorizer):
    """Turns text into a numeric attribute for each word of a dictionary file.

    Nothing is learnt from the data, so two files that are converted apart get the same attributes. The dictionary can
    be one that StringToWordVector has saved, or your own list with a word on each line.

    Use the tokenizer, the stemmer and lowerCaseTokens that the dictionary was made with, or few words will match.
    """

    full_name = "weka.filters.unsupervised.attribute.FixedDictionaryStringToWordVector"

    idf_transform: bool = words.idf_transform()
    tf_transform: bool = words.tf_transform()
    attribute_indices: str = words.attribute_indices()
    attribute_name_prefix: str = words.attribute_name_prefix()
    dictionary_file: str = file_name("-dictionary", common=True, help="The file that lists the words.")
    dictionary_is_binary: bool = switch("-binary-dict", inert=True, help="Pukeko's dictionaries are always text.")
    invert_selection: bool = shared.invert_selection()
    lower_case_tokens: bool = words.lower_case_tokens()
    normalize_doc_length: bool = switch(
        "-N", common=True, help="Scale each row's vector to the average length that the dictionary gives."
    )
    output_word_counts: bool = words.output_word_counts()
    stemmer: Stemmer = words.stemmer()
    stopwords_handler: StopwordsHandler = nested(
        "-stopwords-handler",
        Null(),
        base=StopwordsHandler,
        inert=True,
        help="As in Weka, every word of the dictionary counts, even a stop word.",
    )
    tokenizer: Tokenizer = words.tokenizer()

    def problems(self, data: Dataset) -> list[Problem]:
        """The file is not read until the filter is applied."""
        if self.dictionary_file:
            return super().problems(data)
        return [Problem(f"{self.short_name()} needs a dictionaryFile. {_SAVE_ONE}, or list a word on each line.")]

    def _learn(self, data: Dataset) -> Conversion:
        dictionary = read_dictionary(Path(self.dictionary_file).expanduser())
        if not has_text(data):
            return unchanged
        return self._vectors(data, dictionary.terms, self._weighting(dictionary))

    def _weighting(self, dictionary: Dictionary) -> Weighting:
        rarities = np.ones(len(dictionary.terms))
        if self.idf_transform:
            if not dictionary.text_count or dictionary.texts_with_term is None or not dictionary.texts_with_term.all():
                fault = f"IDFTransform (-I) needs to know how many texts have each word, and {self.dictionary_file}"
                raise DataError(f"{fault} does not say. {_SAVE_ONE}.")
            rarities = log(dictionary.text_count / dictionary.texts_with_term)
        if self.normalize_doc_length and dictionary.average_length is None:
            fault = f"normalizeDocLength (-N) needs the average length of a text, and {self.dictionary_file}"
            raise DataError(f"{fault} does not give it. {_SAVE_ONE}, with normalizeDocLength on.")
        length = dictionary.average_length if self.normalize_doc_length else None
        return Weighting(self.output_word_counts, self.tf_transform, rarities, length)
