"""Testing a classifier within the training data, for a scheme that tunes it."""

from collections.abc import Iterable
from time import perf_counter

import numpy as np

from core.dataset.table import Dataset
from core.evaluation.classification import Evaluation
from core.evaluation.modes import Mode
from core.evaluation.predictions import Predictions
from core.scheme.kinds.classifier import Classifier, prior
from core.support import progress
from core.support.arrays import Ints


def tested_on(classifier: Classifier, data: Dataset, splits: Iterable[tuple[Ints | None, Ints]]) -> Evaluation:
    """Each split has the rows to learn from, or None for all, and the rows to test. The predictions are pooled."""
    started = perf_counter()
    rounds = []
    for training_rows, test_rows in splits:
        training = data if training_rows is None else data.take(training_rows)
        with progress.watched(lambda *_: None):  # or each small model would run the whole length of the bar
            rounds.append((test_rows, classifier.fit(training).distributions(data.take(test_rows)), prior(training)))
    rows, distributions, priors = zip(*rounds, strict=True)
    folds = np.arange(len(rows)).repeat([len(each) for each in rows])
    predictions = Predictions(data, np.concatenate(rows), folds, np.vstack(distributions), np.array(priors))
    return Evaluation(Mode(), predictions, perf_counter() - started, ())
