"""For the classifiers that read strings themselves: their options, and the documents that they make of rows."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.algorithms.text.counting import TermCounter, Vocabulary
from core.algorithms.text.stemmers import NullStemmer
from core.algorithms.text.stopwords import Null
from core.algorithms.text.tokenizers import WordTokenizer
from core.compat.arithmetic import ratio
from core.compat.elementary import power
from core.dataset.attribute import Kind
from core.dataset.table import Dataset
from core.scheme.kinds.text import Stemmer, StopwordsHandler, Tokenizer, are_among
from core.scheme.options import Configurable, integer, nested, real, switch
from core.support.arrays import Floats, Ints, tally


class Documents(NamedTuple):
    """The distinct terms of each row: row after row, and within one in the order in which they first appear."""

    vocabulary: Vocabulary
    rows: Ints
    terms: Ints
    """Positions in the vocabulary."""
    occurrences: Ints
    values: Floats

    def within(self, dictionary: Vocabulary) -> "Documents":
        """With the terms of this dictionary only, and numbered by it."""
        terms = dictionary.positions(self.vocabulary.terms)[self.terms]
        known = terms < len(dictionary.terms)
        return Documents(dictionary, self.rows[known], terms[known], self.occurrences[known], self.values[known])


@dataclass(frozen=True, eq=False)
class DocumentReader:
    counter: TermCounter
    stop_words: frozenset[str]
    """The words themselves, since a saved model must do without their file."""
    use_frequencies: bool
    norm: float | None
    """The length that documents are scaled to, if they are."""
    power: float

    def read(self, data: Dataset) -> Documents:
        """A term's value is 1, or with frequencies the row's weight for each time that it occurs."""
        vocabulary, rows, terms = self.counter.occurrences(data)
        kept = ~are_among(vocabulary.terms, self.stop_words)[terms]
        rows = rows[kept]
        terms = terms[kept]
        keys = rows * len(vocabulary.terms) + terms
        _, firsts, which, occurrences = np.unique(keys, return_index=True, return_inverse=True, return_counts=True)
        values = tally(which, data.weights[rows], len(firsts)) if self.use_frequencies else np.ones(len(firsts))
        order = firsts.argsort()
        return Documents(vocabulary, rows[firsts[order]], terms[firsts[order]], occurrences[order], values[order])

    def normalized(self, documents: Documents) -> Documents:
        """Each document scaled to the same length, if that is wanted."""
        if self.norm is None:
            return documents
        lengths = power(tally(documents.rows, power(documents.values, self.power), 0), 1 / self.power)
        return documents._replace(values=documents.values * ratio(self.norm, lengths, 0)[documents.rows])


class TextOptions(Configurable):
    use_word_frequencies: bool = switch("-W", common=True, help="Count how often a word occurs, not just if it does.")
    periodic_pruning: int = integer(
        "-P", 0, help="Drop rare words each time that so many rows have been read; 0 to do so only at the end."
    )
    min_word_frequency: float = real("-M", 3.0, common=True, help="Words whose count is below this are dropped.")
    normalize_doc_length: bool = switch("-normalize", help="Scale each text's values to one length, which is norm.")
    norm: float = real("-norm", 1.0, above=0, help="The length that normalizeDocLength gives each text.")
    l_norm: float = real(
        "-lnorm", 2.0, above=0, label="LNorm", help="How length is measured: 1 adds the values, and 2 is Euclid's."
    )
    lowercase_tokens: bool = switch("-lowercase", common=True, help="Count The and the as one word.")
    stopwords_handler: StopwordsHandler = nested(
        "-stopwords-handler", Null(), base=StopwordsHandler, bare=True, common=True, help="Which words to leave out."
    )
    tokenizer: Tokenizer = nested(
        "-tokenizer", WordTokenizer(), base=Tokenizer, bare=True, common=True, help="How a text is cut into words."
    )
    stemmer: Stemmer = nested(
        "-stemmer", NullStemmer(), base=Stemmer, bare=True, common=True, help="How words are reduced to their stems."
    )

    def _reader(self, data: Dataset) -> DocumentReader:
        strings = tuple(index for index in data.predictors if data.attributes[index].kind is Kind.STRING)
        counter = TermCounter(strings, self.tokenizer, self.lowercase_tokens, self.stemmer)
        stop_words = frozenset(self.stopwords_handler.words())
        norm = self.norm if self.normalize_doc_length else None
        return DocumentReader(counter, stop_words, self.use_word_frequencies, norm, self.l_norm)
