"""SGDText: stochastic gradient descent that reads the strings itself."""

from enum import Enum
from inspect import unwrap

import numpy as np

from core.algorithms.classifiers.functions import descent as shared
from core.algorithms.classifiers.functions.descent import Descent, Loss
from core.algorithms.classifiers.functions.inputs import Rows, refuse_unusable_weights
from core.algorithms.classifiers.functions.sgd_text.model import SgdTextModel
from core.algorithms.classifiers.functions.sgd_text.training import Examples, Pruning, State, descend, is_active
from core.algorithms.text.counting import Vocabulary
from core.algorithms.text.documents import TextOptions
from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, Capabilities
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.option_types import Option
from core.scheme.options import real, switch, word_choice
from core.scheme.seeds import Seeded


class TextLoss(Enum):
    HINGE = Loss.HINGE.value
    LOG = Loss.LOG.value


class SGDText(Classifier, TextOptions, Seeded):
    """SGD for two classes that cuts string attributes into words itself, and learns a weight for each word.

    Hinge loss makes a linear support vector machine, and log loss a logistic regression. A word counts only once it
    has occurred minWordFrequency times. Attributes that are not strings are ignored.

    As in Weka, the model that the command line prints has had just one pass over the rows, unless
    -force-batch-training is given.
    """

    full_name = "weka.classifiers.functions.SGDText"
    capabilities = Capabilities(classes=NOMINAL, two_classes=True)
    draws_rows_with_no_class = True

    loss_function: TextLoss = word_choice(
        "-F", {"0": TextLoss.HINGE, "1": TextLoss.LOG}, TextLoss.HINGE, common=True, help="What a row's error costs."
    )
    output_probs_for_svm: bool = switch(
        "-output-probs",
        label="outputProbsForSVM",
        help="With hinge loss, let a second model decide from the output. As in Weka, it too gives only 0 and 1: "
        "for probabilities, choose log loss.",
    )
    learning_rate: float = shared.learning_rate()
    lambda_: float = shared.penalty()
    epochs: int = shared.epochs()
    min_absolute_coefficient_value: float = real(
        "-min-coeff", 0.001, help="Words whose weight is nearer to 0 than this are dropped."
    )
    seed: int = shared.seed()

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        """Weka lists two of its own among those for text."""
        options = list(super().options())
        for flag, predecessor in ("-min-coeff", "-M"), ("-S", "-stemmer"):
            moved = options.pop([each.flag for each in options].index(flag))
            options.insert([each.flag for each in options].index(predecessor) + 1, moved)
        return tuple(options)

    def _learn(self, data: Dataset) -> Model:
        return self._descended(data.take(JavaRandom(self.seed).shuffled(np.arange(len(data)))), is_batch=True)

    def _fit_row_by_row(self, data: Dataset) -> Model:
        self.check(data)
        return self._descended(data, is_batch=False)

    def _descended(self, data: Dataset, is_batch: bool) -> Model:
        labelled = data.labelled()
        refuse_unusable_weights(self.short_name(), labelled)
        reader = self._reader(data)
        documents = reader.read(labelled)
        rows = Rows(documents.rows.searchsorted(np.arange(len(labelled) + 1)), documents.terms, documents.values)
        examples = Examples(
            rows,
            reader.normalized(documents).values,
            documents.occurrences,
            signs=2 * labelled.class_values - 1,
            weights=labelled.weights.copy(),
            size=len(data),
        )
        loss = Loss(self.loss_function.value)
        descent = Descent(loss.code, self.learning_rate, self.lambda_, 0.0, is_batch)
        pruning = Pruning(self.periodic_pruning, self.min_word_frequency, self.min_absolute_coefficient_value)
        has_second = self.output_probs_for_svm and loss is Loss.HINGE
        state = State.initial(len(documents.vocabulary.terms), has_second)
        products = len(labelled) * (len(state.weights) + 20) + 4 * len(rows.values)
        for start, end in shared.epoch_runs(self.epochs if is_batch else 1, products):
            descend(descent, pruning, examples, state, start, end)
        kept = np.flatnonzero((state.entries >= 0) & unwrap(is_active)(pruning, state.counts, state.weights))
        kept = kept[state.entries[kept].argsort()]
        dictionary = Vocabulary([documents.vocabulary.terms[term] for term in kept.tolist()])
        bias, second_bias = state.biases.tolist()
        second = (float(state.second_weight[0]), second_bias) if has_second else None
        return SgdTextModel(
            data.header(), reader, dictionary, loss, state.weights[kept], state.counts[kept], bias, second
        )
