"""NaiveBayesMultinomial: naive Bayes for counts of words."""

from dataclasses import dataclass

import numpy as np

from core.algorithms.classifiers.bayes.estimators import LabelCounts
from core.compat.arithmetic import total, totals
from core.compat.elementary import exp, log
from core.compat.numbers import rounded
from core.dataset.attribute import Kind
from core.dataset.sparse import stored_cells
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, Capabilities
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import if_changed, integer
from core.scheme.shapes.factors import Factor
from core.support.arrays import Floats, tally
from core.support.errors import DataError, listed


class NaiveBayesMultinomial(Classifier):
    """Naive Bayes for text: treats a document as words drawn one by one from its class's bag of words.

    Each attribute counts one word, as StringToWordVector makes them. The probability of a word within a class is its
    share of all the words of that class, with every count started at 1. Unlike in NaiveBayes, a word that is absent
    from a document says nothing about it, and a word that occurs twice counts twice.

    After A. McCallum and K. Nigam (1998), "A comparison of event models for naive Bayes text classification".
    """

    full_name = "weka.classifiers.bayes.NaiveBayesMultinomial"
    capabilities = Capabilities(attributes=frozenset({Kind.NUMERIC}), classes=NOMINAL, missing_values=False)

    num_decimal_places: int = integer(
        "-num-decimal-places",
        2,
        least=0,
        most=300,
        listed=if_changed,
        help="Decimals in the model's probabilities. With many words, most show as 0 unless this is raised.",
    )

    def _learn(self, data: Dataset) -> Model:
        header, data = data.header(), data.labelled()
        by_class, class_totals = self._word_counts(data)
        log_likelihoods = log(by_class) - log(class_totals)
        priors = LabelCounts.of_classes(data).counts
        return MultinomialModel(header, priors / total(priors), log_likelihoods, self.num_decimal_places)

    def _word_counts(self, data: Dataset) -> tuple[Floats, Floats]:
        """A line for each class: how often it has each word, and in a second table of one column, all words."""
        words, rows, counts = stored_cells(data, data.predictors)
        if negative := [data.attributes[data.predictors[word]].name for word in np.unique(words[counts < 0])]:
            raise DataError(
                f"{self.short_name()} takes values as counts, but there are negative ones in {listed(negative)}. "
                "Use NaiveBayes, or scale them with the Normalize filter."
            )
        classes, counts = data.classes[rows], counts * data.weights[rows]
        by_class = np.ones((data.class_count, len(data.predictors)))
        np.add.at(by_class.ravel(), classes * len(data.predictors) + words, counts)
        by_row = rows.argsort(kind="stable") if (counts % 1).any() else slice(None)  # Weka's order, where it matters
        class_totals = tally(classes[by_row], counts[by_row], data.class_count) + max(1, len(data.predictors))
        return by_class, class_totals[:, np.newaxis]


@dataclass(frozen=True, eq=False, repr=False)
class MultinomialModel(Model):
    priors: Floats
    log_likelihoods: Floats
    """ln P(word | class): a line for each class, a column for each attribute but the class."""
    decimals: int

    def _distributions(self, data: Dataset) -> Floats:
        words, rows, counts = stored_cells(data, data.predictors)
        counts = np.where(np.isnan(counts), 0, counts)
        scores = np.array([tally(rows, counts * line[words], len(data)) for line in self.log_likelihoods]).T
        products = exp(scores - scores.max(axis=1, keepdims=True)) * self.priors
        return np.asarray(products / totals(products)[:, np.newaxis])

    def factors(self, case: Dataset) -> list[Factor]:
        words, _, counts = stored_cells(case, case.predictors)
        return [Factor(None, 0, self.priors)] + [
            Factor(case.attributes[case.predictors[word]], count, exp(self.log_likelihoods[:, word]), power=count)
            for word, count in zip(words, np.nan_to_num(counts), strict=True)
            if count
        ]

    def __str__(self) -> str:
        return self._text(f"The independent probability of a class\n{'-' * 38}", self.priors, exp(self.log_likelihoods))

    def _text(self, heading: str, class_figures: Floats, likelihoods: Floats) -> str:
        def line(*cells: str) -> str:
            return "\t".join(cells) + "\t\n"

        labels = self.header.class_attribute.labels
        probabilities = likelihoods.T.tolist()
        text = f"{heading}\n"
        for label, figure in zip(labels, class_figures, strict=True):
            text += f"{label}\t{rounded(figure, self.decimals)}\n"
        text += f"\nThe probability of a word given the class\n{'-' * 41}\n{line('', *labels)}"
        return text + "".join(
            line(self.header.attributes[index].name, *(rounded(each, self.decimals) for each in by_class))
            for index, by_class in zip(self.header.predictors, probabilities, strict=True)
        )
