"""The forms of naive Bayes that Weka can feed one row at a time."""

from dataclasses import dataclass

import numpy as np

from core.algorithms.classifiers.bayes.estimators import LabelCounts
from core.algorithms.classifiers.bayes.naive_bayes import NaiveBayes, fed_row_by_row
from core.algorithms.classifiers.bayes.naive_bayes_multinomial import MultinomialModel, NaiveBayesMultinomial
from core.compat.arithmetic import total
from core.compat.elementary import log
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Model
from core.scheme.options import switch
from core.support.arrays import Floats


class NaiveBayesUpdateable(NaiveBayes):
    """NaiveBayes in a form that can learn from one row at a time.

    In the Explorer, and in every fold of a cross-validation, it gets all its rows at once and is just NaiveBayes. The
    command line feeds the model of the whole file row by row. It then cannot look ahead to see how precise the numbers
    are, and rounds them all to 0.01. So rescale an attribute whose values are smaller than that.

    After G. H. John and P. Langley (1995), "Estimating continuous distributions in Bayesian classifiers".
    """

    full_name = "weka.classifiers.bayes.NaiveBayesUpdateable"

    use_supervised_discretization: bool = switch("-D", help="Refused, as in Weka. Choose NaiveBayes for that.")

    def conflict(self) -> str | None:
        if self.use_supervised_discretization:
            return (
                "NaiveBayesUpdateable cannot use useSupervisedDiscretization (-D), since discretization needs all the "
                "rows at once. Choose NaiveBayes for that."
            )
        return None

    def _fit_row_by_row(self, data: Dataset) -> Model:
        self.check(data)
        with np.errstate(invalid="ignore", over="ignore"):
            return fed_row_by_row(self, data.labelled())


class NaiveBayesMultinomialUpdateable(NaiveBayesMultinomial):
    """NaiveBayesMultinomial in a form that can learn from one document at a time.

    It only keeps counts, so the order of the documents makes no difference, and it predicts as NaiveBayesMultinomial
    does. Its text shows the count of each class, where the other shows the prior probability.

    After A. McCallum and K. Nigam (1998), "A comparison of event models for naive Bayes text classification".
    """

    full_name = "weka.classifiers.bayes.NaiveBayesMultinomialUpdateable"

    def _learn(self, data: Dataset) -> Model:
        header, data = data.header(), data.labelled()
        by_class, class_totals = self._word_counts(data)
        counts = LabelCounts.of_classes(data).counts
        logs = log(by_class) - log(class_totals)
        return CountingModel(
            header, counts / total(counts), logs, self.num_decimal_places, counts, by_class / class_totals
        )


@dataclass(frozen=True, eq=False, repr=False)
class CountingModel(MultinomialModel):
    class_counts: Floats
    likelihoods: Floats
    """As divided out, not by way of logarithms: that settles how 0.125 is rounded."""

    def __str__(self) -> str:
        heading = f"The class counts (including Laplace correction)\n{'-' * 47}"
        return self._text(heading, self.class_counts, self.likelihoods)
