"""Sampling rows by weight, which is how a classifier that ignores row weights is made to follow them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.compat.arithmetic import total
from core.compat.random import JavaRandom, text_hash
from core.dataset.table import Dataset
from core.formats.arff_writer import row_text
from core.scheme.capabilities import Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.support.arrays import Floats, Ints
from core.support.errors import DataError


def data_seeded(data: Dataset, seed: int) -> JavaRandom:
    """Weka mixes the text of one row into the seed, so that each fold draws other numbers."""
    if not len(data):
        return JavaRandom(seed)
    return JavaRandom(text_hash(row_text(data, JavaRandom(seed).integer(len(data)))) + seed)


def sampled_by_weight(data: Dataset, random: JavaRandom) -> Dataset:
    """A bootstrap sample drawn by weight. Its rows all have weight 1."""
    return unweighted(data.take(AliasSampler(data.weights).draw(len(data), random)))


class AliasSampler:
    """Draws rows with replacement, each with a probability in proportion to its weight."""

    def __init__(self, weights: Floats) -> None:
        if not (weights.min() >= 0 and 0 < total(weights) < np.inf):
            raise DataError(
                "Rows cannot be drawn by weight when a weight is negative or infinite. Correct the weights."
            )
        self._quotas, self._aliases = _alias_table(len(weights) * (weights / total(weights)))

    def draw(self, count: int, random: JavaRandom) -> Ints:
        spots = len(self._quotas) * random.fractions(count)
        slots = spots.astype(np.intp)
        return np.where(spots < self._quotas[slots] + slots, slots, self._aliases[slots])


def _alias_table(expected_draws: Floats) -> tuple[Floats, Ints]:
    """Walker's method: each row has a slot, keeps its quota of it, and leaves the rest to a heavier row, its alias."""
    quotas, aliases = expected_draws.tolist(), np.arange(len(expected_draws))
    light, heavy = np.flatnonzero(expected_draws < 1).tolist(), np.flatnonzero(expected_draws >= 1)[::-1].tolist()
    donors = iter(heavy if light else [])
    donor = next(donors, None)
    for row in (light + heavy)[:-1]:  # each step changes the quota that the next one reads, hence the loop
        if donor is None:
            break
        aliases[row] = donor
        quotas[donor] += quotas[row] - 1
        if quotas[donor] < 1:
            donor = next(donors, None)
    return np.array(quotas), aliases


def inner_problems(classifier: Classifier, data: Dataset) -> list[Problem]:
    return classifier.problems(data if classifier.capabilities.row_weights else unweighted(data))


def fitted_by_weight(classifier: Classifier, data: Dataset, random: Callable[[], JavaRandom]) -> Model:
    return classifier.fit(as_learnt_by(classifier, data, random))


def as_learnt_by(classifier: Classifier, data: Dataset, random: Callable[[], JavaRandom]) -> Dataset:
    """A classifier that ignores row weights learns from a sample drawn by weight, unless they are all equal."""
    if classifier.capabilities.row_weights:
        return data
    return sampled_by_weight(data, random()) if weights_differ(data) else unweighted(data)


def weights_differ(data: Dataset) -> bool:
    return bool((data.weights != data.weights[:1]).any())


def unweighted(data: Dataset) -> Dataset:
    return replace(data, weights=np.ones(len(data)))
