"""One run of an experiment: a model for each fold, of which only the figures are kept."""

from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import pairwise
from time import perf_counter, process_time
from typing import NamedTuple

import numpy as np

from core.dataset.table import Dataset
from core.evaluation.answers import Answers, pooled
from core.evaluation.modes import Round
from core.evaluation.predictions import Predictions
from core.experiments.fold_scores import FoldScores
from core.scheme.kinds.classifier import Classifier, Model, prior
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.offering import shape_of

Figure = float | str | None
Figures = dict[str, list[Figure]]
"""By the name of the column, a figure for each fold."""

TRAINING_SIZE, TESTING_SIZE = "Number_of_training_instances", "Number_of_testing_instances"
SUMMARY = "Summary"
_TIMES = [
    f"{kind}_{part}"
    for kind in ("Elapsed_Time", "UserCPU_Time", "UserCPU_Time_millis")
    for part in ("training", "testing")
]
_SIZES_IN_JAVA = [f"Serialized_{name}_Size" for name in ("Model", "Train_Set", "Test_Set")]


def tested(model: Model, training: Dataset, test: Dataset) -> Predictions:
    rows = np.arange(len(test))
    return Predictions(test, rows, np.zeros_like(rows), model.distributions(test), prior(training)[np.newaxis])


def run_figures(classifier: Classifier, data: Dataset, rounds: Iterable[Round], positive_label: int) -> Figures:
    """Each fold is scored by itself. The Explorer pools them, and so has slightly other figures."""
    folds = [_Fold.of(classifier, data, rows) for rows in rounds]
    predictions = pooled(data, [fold.answers for fold in folds])
    with np.errstate(all="ignore"):
        scores = FoldScores(predictions)
        columns = {
            "Date_time": float(datetime.now(UTC).strftime("%Y%m%d.%H%M")),
            TRAINING_SIZE: [fold.training_size for fold in folds],
            TESTING_SIZE: scores.total,
            **(scores.classification(positive_label) if predictions.is_nominal else scores.regression()),
            **dict(zip(_TIMES, np.array([fold.times for fold in folds]).T, strict=True)),
            **dict.fromkeys(_SIZES_IN_JAVA),
            **scores.regions(),
        }
    figures = {name: np.broadcast_to(np.asarray(each), len(folds)).tolist() for name, each in columns.items()}
    measures = dict.fromkeys(name for fold in folds for name in fold.measures)
    return figures | {name: [fold.measures.get(name) for fold in folds] for name in measures}


class _Fold(NamedTuple):
    """What is kept of a model."""

    answers: Answers
    training_size: int
    times: list[float]
    measures: dict[str, Figure]

    @staticmethod
    def of(classifier: Classifier, data: Dataset, rows: Round) -> "_Fold":
        assert rows.training_rows is not None
        training, test = data.take(rows.training_rows), data.take(rows.test_rows)
        clocks = [(perf_counter(), process_time())]
        model = classifier.fit(training)
        clocks.append((perf_counter(), process_time()))
        answers = Answers.of(model, training, test, rows.test_rows)
        clocks.append((perf_counter(), process_time()))
        times = [end[kind] - start[kind] for kind in (0, 1) for start, end in pairwise(clocks)]
        times += [1000 * each for each in times[2:]]
        measures = shape_of(model, Measures) or Measures({})
        own: dict[str, Figure] = {SUMMARY: measures.summary or None}
        own |= {f"measure{name}": float(value) for name, value in measures.figures.items()}
        return _Fold(answers, len(training), times, own)
