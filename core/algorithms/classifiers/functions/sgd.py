"""SGD: a linear model, learnt by stochastic gradient descent."""

from dataclasses import dataclass, replace

import numpy as np

from core.algorithms.classifiers.functions import descent as shared
from core.algorithms.classifiers.functions.descent import Descent, Loss, shrink, step_size
from core.algorithms.classifiers.functions.inputs import Coding, Rows, coded
from core.algorithms.filters.supervised.attribute.nominal_to_binary import NominalToBinary as RankedNominalToBinary
from core.algorithms.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from core.algorithms.filters.unsupervised.attribute.replace_missing import ReplaceMissingValues
from core.algorithms.filters.unsupervised.attribute.scaling import Normalize
from core.compat.random import JavaRandom
from core.dataset.attribute import Kind
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL_OR_NUMBER, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.filter import Filter
from core.scheme.options import real, switch, word_choice
from core.scheme.seeds import Seeded
from core.support.arrays import Floats, tally
from core.support.compiled import compiled
from core.support.errors import counted


class SGD(Classifier, Seeded):
    """Stochastic gradient descent: learns a weighted sum of the attributes, by a small step for each row in turn.

    The loss decides what kind of model that is. For two classes, hinge loss makes a linear support vector machine
    and log loss a logistic regression. The other three are for a numeric class.

    Labels become 0/1 columns, missing values become means and modes, and every column is scaled to run from 0 to 1.
    As in Weka, the model that the command line prints has had none of that, and just one pass over the rows, unless
    -force-batch-training is given.
    """

    full_name = "weka.classifiers.functions.SGD"
    capabilities = Capabilities(
        attributes=NOMINAL_OR_NUMBER, classes=NOMINAL_OR_NUMBER, two_classes=True, row_weights=False, splits_labels=True
    )

    loss_function: Loss = word_choice(
        "-F", {str(each.code): each for each in Loss}, Loss.HINGE, common=True, help="What a row's error costs."
    )
    learning_rate: float = shared.learning_rate()
    lambda_: float = shared.penalty()
    epochs: int = shared.epochs()
    epsilon: float = real(
        "-C", 0.001, least=0, help="Errors up to this size cost nothing under -F 3, and their square under -F 4."
    )
    dont_normalize: bool = switch("-N", help="Leave the columns unscaled. Large values then need a tiny learningRate.")
    dont_replace_missing: bool = switch("-M", help="Leave missing values out of the sums, and do not fill them in.")
    seed: int = shared.seed()

    def problems(self, data: Dataset) -> list[Problem]:
        kind = Kind.NOMINAL if self.loss_function.is_for_classes else Kind.NUMERIC
        found = replace(self.capabilities, classes=frozenset({kind})).problems(self.short_name(), data)
        if data.class_index is not None and data.class_attribute.kind in NOMINAL_OR_NUMBER - {kind}:
            others = ["hinge loss or log loss (-F 0 or 1)", "one for regression (-F 2, 3 or 4)"][kind is Kind.NOMINAL]
            found[0] = replace(found[0], message=f"{found[0].message} Or set lossFunction to {others}.")
        return found

    def _learn(self, data: Dataset) -> Model:
        labelled = data.labelled()
        if not len(labelled):
            return self._fit_row_by_row(data)
        filters: list[Filter] = [] if self.dont_replace_missing else [ReplaceMissingValues()]
        filters += [RankedNominalToBinary(), *([] if self.dont_normalize else [Normalize()])]
        coding, table = coded("SGD", labelled, filters)
        table = table.take(JavaRandom(self.seed).shuffled(np.arange(len(table))))
        return self._descended(data, coding, table, is_batch=True)

    def _fit_row_by_row(self, data: Dataset) -> Model:
        """Means, ranges and the ranking of labels would need all the rows beforehand, so there are none."""
        self.check(data)
        return self._descended(data, *coded("SGD", data.labelled(), [NominalToBinary()]), is_batch=False)

    def _descended(self, data: Dataset, coding: Coding, table: Dataset, is_batch: bool) -> Model:
        loss = self.loss_function
        descent = Descent(loss.code, self.learning_rate, self.lambda_, self.epsilon, is_batch)
        rows = Rows.of(table, keep_zeros=True)  # so that, as in Weka, weights that diverge all end as NaN
        targets = 2 * table.class_values - 1 if loss.is_for_classes else table.class_values.copy()
        weights = np.zeros(len(coding.names))
        bias = 0.0
        for start, end in shared.epoch_runs(self.epochs if is_batch else 1, len(table) * (3 * len(weights) + 20)):
            bias = _descend(descent, rows, targets, weights, bias, end - start)
        is_normalized = is_batch and not self.dont_normalize
        return SgdModel(data.header(), coding, loss, weights, bias, is_normalized)


@compiled
def _descend(descent: Descent, rows: Rows, targets: Floats, weights: Floats, bias: float, epochs: int) -> float:
    """Change the weights in place, and give the new bias."""
    starts, columns, values = rows
    for _ in range(epochs):
        for row in range(len(targets)):
            output = 0.0
            for cell in range(starts[row], starts[row + 1]):
                output += weights[columns[cell]] * values[cell]
            step = step_size(descent, targets[row], output + bias)
            shrink(descent, weights, len(targets) if descent.is_batch else row + 1)
            if step != 0:
                for cell in range(starts[row], starts[row + 1]):
                    weights[columns[cell]] += step * values[cell]
                bias += step
    return bias


@dataclass(frozen=True, eq=False, repr=False)
class SgdModel(Model):
    coding: Coding
    loss: Loss
    weights: Floats
    bias: float
    is_normalized: bool

    def outputs(self, data: Dataset) -> Floats:
        rows = Rows.of(self.coding.apply(data))
        return tally(rows.owners, self.weights[rows.columns] * rows.values, len(data)) + self.bias

    def _distributions(self, data: Dataset) -> Floats:
        return self.loss.distributions(self.outputs(data))

    def size(self) -> str:
        return counted(len(self.weights), "weight")

    def __str__(self) -> str:
        names = (f"(normalized) {name}" if self.is_normalized else name for name in self.coding.names)
        return self.loss.heading + shared.formula_text(self.header, self.weights, names, self.bias)
