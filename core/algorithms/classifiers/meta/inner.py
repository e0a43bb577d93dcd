"""Handing data to a classifier inside another, which sees to row weights if the inner one cannot."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.algorithms.classifiers.meta.weighted_sample import sampled_by_weight
from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.scheme.capabilities import Problem
from core.scheme.kinds.classifier import Classifier, Model


def inner_problems(classifier: Classifier, data: Dataset) -> list[Problem]:
    return classifier.problems(data if classifier.capabilities.row_weights else _unweighted(data))


def fitted_by_weight(classifier: Classifier, data: Dataset, random: Callable[[], JavaRandom]) -> Model:
    """If it takes no notice of weights, and they differ, it learns from a sample that is drawn by them."""
    if classifier.capabilities.row_weights:
        return classifier.fit(data)
    differ = (data.weights != data.weights[:1]).any()
    return classifier.fit(sampled_by_weight(data, random()) if differ else _unweighted(data))


def _unweighted(data: Dataset) -> Dataset:
    return replace(data, weights=np.ones(len(data)))
