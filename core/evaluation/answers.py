"""What a model says about the test rows of one round."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import ratio
from core.dataset.table import Dataset
from core.evaluation.density import KernelEstimator
from core.evaluation.predictions import REGION_PROBABILITY, Predictions
from core.scheme.kinds.classifier import Model, prior
from core.scheme.shapes.densities import Densities
from core.scheme.shapes.offering import shape_of
from core.support.arrays import Floats, Ints, tally


class Answers(NamedTuple):
    rows: Ints
    distributions: Floats
    prior: Floats
    densities: Floats | None

    @staticmethod
    def of(model: Model, training: Dataset, test: Dataset, rows: Ints) -> "Answers":
        return Answers(rows, model.distributions(test), prior(training), density_figures(model, training, test))


def pooled(data: Dataset, rounds: Sequence[Answers]) -> Predictions:
    rows, distributions, priors, densities = zip(*rounds, strict=True)
    folds = np.arange(len(rounds)).repeat([len(each) for each in rows])
    known = None if any(each is None for each in densities) else np.vstack(densities)
    return Predictions(data, np.concatenate(rows), folds, np.vstack(distributions), np.array(priors), known)


def density_figures(model: Model, training: Dataset | None, test: Dataset) -> Floats | None:
    """As in `Predictions.densities`."""
    if model.header.class_attribute.is_nominal or (shape := shape_of(model, Densities)) is None:
        return None
    actual = np.nan_to_num(test.class_values)
    rows, lower, upper = shape.intervals(test, REGION_PROBABILITY)
    is_covered = np.isin(np.arange(len(test)), rows[(lower <= actual[rows]) & (actual[rows] <= upper)])
    by_prior = sizes = np.full(len(test), np.nan)
    if training is not None and (known := training.labelled()).weights.any():
        by_prior = KernelEstimator(known.class_values, known.weights).log_densities(actual)
        sizes = ratio(tally(rows, upper - lower, len(test)), float(np.ptp(known.class_values)))
    return np.column_stack([by_prior, shape.log_densities(test, actual), is_covered, sizes])
