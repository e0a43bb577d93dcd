"""NaiveBayesMultinomialText: multinomial naive Bayes that reads the strings itself."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.algorithms.classifiers.bayes.estimators import LabelCounts
from core.algorithms.classifiers.functions.inputs import refuse_unusable_weights
from core.algorithms.text.counting import Vocabulary
from core.algorithms.text.documents import DocumentReader, Documents, TextOptions
from core.compat.arithmetic import totals
from core.compat.elementary import exp, log
from core.compat.hashing import hash_order
from core.compat.numbers import java_double
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, Capabilities
from core.scheme.kinds.classifier import Classifier, Model
from core.support import progress
from core.support.arrays import Floats, Ints, run_starts, tally
from core.support.errors import counted

_CELL_WIDTH = 11
_MOST_LISTED = 150_000


class NaiveBayesMultinomialText(Classifier, TextOptions):
    """Multinomial naive Bayes that cuts string attributes into words itself, so that no filter is needed.

    Each class counts its words, with every count started at 1, and drops those whose count ends below
    minWordFrequency. A text's words then multiply the class's prior by their shares of its count.

    Attributes that are not strings are ignored.
    """

    full_name = "weka.classifiers.bayes.NaiveBayesMultinomialText"
    capabilities = Capabilities(classes=NOMINAL)

    def _learn(self, data: Dataset) -> Model:
        labelled = data.labelled()
        refuse_unusable_weights(self.short_name(), labelled)
        reader = self._reader(data)
        documents = reader.normalized(reader.read(labelled))
        counts, entries = self._counts(documents, labelled)
        classes, terms = counts.nonzero()
        listed = terms[np.lexsort((entries[classes, terms], classes))]
        kept = np.array(list(dict.fromkeys(listed.tolist())), dtype=np.intp)
        dictionary = Vocabulary([documents.vocabulary.terms[term] for term in kept.tolist()])
        class_counts = LabelCounts.of_classes(labelled).counts
        return MultinomialTextModel(data.header(), reader, dictionary, class_counts, counts[:, kept])

    def _counts(self, documents: Documents, data: Dataset) -> tuple[Floats, Ints]:
        """By class and term: the count, or 0 if the class has dropped the term, and when the term last entered."""
        counts = np.zeros((data.class_count, len(documents.vocabulary.terms)))
        entries = np.zeros(counts.shape, dtype=np.intp)
        periods = documents.rows // (self.periodic_pruning if self.periodic_pruning > 0 else max(len(data), 1))
        for start, end in pairwise([*run_starts(periods).tolist(), len(periods)]):
            terms = documents.terms[start:end]
            met, firsts = np.unique(terms, return_index=True)  # no other term can change, or be pruned
            is_new = counts[:, met] == 0
            entries[:, met] = np.where(is_new, start + firsts, entries[:, met])
            counts[:, met] += is_new
            np.add.at(counts, (data.classes[documents.rows[start:end]], terms), documents.values[start:end])
            counts[:, met] *= counts[:, met] >= self.min_word_frequency
            progress.report(end / len(periods))
        return counts, entries


@dataclass(frozen=True, eq=False, repr=False)
class MultinomialTextModel(Model):
    reader: DocumentReader
    dictionary: Vocabulary
    class_counts: Floats
    counts: Floats
    """By class and term. It is 0 where the class has dropped the term, which then counts as 1."""

    @property
    def word_totals(self) -> Floats:
        """What each class divides its counts by."""
        return totals(self.counts).clip(min=1)

    def documents(self, data: Dataset) -> Documents:
        return self.reader.normalized(self.reader.read(data).within(self.dictionary))

    def _distributions(self, data: Dataset) -> Floats:
        _, rows, terms, _, values = self.documents(data)
        scores = np.tile(log(self.class_counts), (len(data), 1))
        np.add.at(scores, rows, values[:, np.newaxis] * log(self.counts.clip(min=1)).T[terms])
        scores -= np.outer(tally(rows, values, len(data)), log(self.word_totals))
        powers = exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(powers / totals(powers)[:, np.newaxis])

    def size(self) -> str:
        return counted(len(self.dictionary.terms), "word")

    def __str__(self) -> str:
        def cells(texts: list[str] | tuple[str, ...]) -> str:
            return "".join(f"{text[:_CELL_WIDTH]:>{_CELL_WIDTH}}\t" for text in texts)

        terms = self.dictionary.terms
        labels = self.header.class_attribute.labels
        text = f"Dictionary size: {len(terms)}\n\nThe independent frequency of a class\n{'-' * 38}\n"
        for label, count in zip(labels, self.class_counts, strict=True):
            text += f"{label}\t{java_double(count)}\n"
        if len(terms) > _MOST_LISTED:
            return f"{text}\nFrequency table ommitted due to size\n"
        text += f"\nThe frequency of a word given the class\n{'-' * 41}\n{cells(labels)}\n"
        by_term = self.counts.T.tolist()
        return text + "".join(
            f"{cells([java_double(count) if count else '<laplace=1>' for count in by_term[place]])}{terms[place]}\n"
            for place in hash_order(terms)
        )
