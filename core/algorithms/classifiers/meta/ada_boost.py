"""AdaBoostM1: each member concentrates on the rows that those before it got wrong."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.meta.ensemble import EnsembleModel, Pooling
from core.algorithms.classifiers.meta.weighted_sample import inner_problems, sampled_by_weight
from core.algorithms.classifiers.rules.zero_r import stand_in
from core.algorithms.classifiers.trees.decision_stump import DecisionStump
from core.compat.arithmetic import EPSILON, round_half_up, total, totals
from core.compat.numbers import java_double
from core.compat.random import JavaRandom
from core.compat.sorting import weka_order
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Member, Model, predicted_values
from core.scheme.options import integer, switch, wrapped
from core.scheme.seeds import Seeded, with_seed
from core.support import progress
from core.support.arrays import Floats, Ints, run_starts
from core.support.errors import DataError

_MOST_DRAWS = 10  # of a sample, in the hope of a member that makes a mistake


class _Round(NamedTuple):
    model: Model
    choices: Floats
    """The class that it predicts for each training row; NaN for none."""
    error: float


class AdaBoostM1(Classifier, Seeded):
    """Boosts a simple classifier: it learns many times, each time with more weight on the rows that it got wrong.

    A member whose weighted error is e gets the say ln((1 − e)/e), which is printed as its weight. The rows that it got
    wrong have their weights multiplied by (1 − e)/e for the next round. To classify a row, the members vote.

    Boosting stops early when a member makes no mistake, or is wrong on half of the weight. With many classes a stump
    seldom does better than that, so choose a stronger classifier, such as J48.

    After Y. Freund and R. E. Schapire (1996), "Experiments with a new boosting algorithm".
    """

    full_name = "weka.classifiers.meta.AdaBoostM1"
    capabilities = Capabilities(classes=NOMINAL, attribute_weights=True, needs_rows=True)

    use_resampling: bool = switch("-Q", common=True, help="Give each member a sample drawn by weight, not the weights.")
    weight_threshold: int = integer(
        "-P", 100, least=0, help="Members learn from the heaviest rows only, which hold this percentage of the weight."
    )
    resume: bool = switch("-resume", inert=True, help="Pukeko always starts afresh.")
    seed: int = integer("-S", 1, help="Seeds the samples, or else the members, if they have a seed.")
    num_iterations: int = integer("-I", 10, least=1, common=True, help="The most members to make.")
    classifier: Classifier = wrapped("-W", DecisionStump(), base=Classifier, common=True, help="The one to boost.")

    def problems(self, data: Dataset) -> list[Problem]:
        return super().problems(data) or inner_problems(self.classifier, data)

    @property
    def _resamples(self) -> bool:
        return self.use_resampling or not self.classifier.capabilities.row_weights

    def _learn(self, data: Dataset) -> Model:
        data = data.labelled()
        random = JavaRandom(self.seed)
        if not data.predictors:
            return stand_in(self.short_name(), data)
        if not total(data.weights) > 0:
            raise DataError("AdaBoostM1 has nothing to learn from, since the weights of the rows add up to 0 or less.")
        if self._resamples:
            data = replace(data, weights=data.weights / total(data.weights))
        members: list[Member] = []
        errors: list[float] = []
        name = self.classifier.short_name()
        for done in range(self.num_iterations):
            with progress.stage(done / self.num_iterations, (done + 1) / self.num_iterations):
                model, choices, error = self._round(data, random)
            errors.append(error)
            if not EPSILON <= error <= 0.5 - EPSILON:
                members = members or [Member(model, name)]
                break
            odds = (1 - error) / error
            members.append(Member(model, name, math.log(odds)))
            weights = np.where(choices == data.classes, data.weights, data.weights * odds)
            data = replace(data, weights=weights * total(data.weights) / total(weights))
        return BoostedModel(data.header(), tuple(members), tuple(errors))

    def _round(self, data: Dataset, random: JavaRandom) -> _Round:
        training = data.take(_heaviest(data.weights, self.weight_threshold)) if self.weight_threshold < 100 else data
        if not self._resamples:
            return _fitted_round(with_seed(self.classifier, random.any_integer()), training, data)
        for _ in range(_MOST_DRAWS):
            if (tried := _fitted_round(self.classifier, sampled_by_weight(training, random), data)).error >= EPSILON:
                break
        return tried


def _fitted_round(classifier: Classifier, training: Dataset, data: Dataset) -> _Round:
    with progress.stage(0, 0.8):
        model = classifier.fit(training)
    with progress.stage(0.8, 1):
        choices = predicted_values(model.distributions(data), nominal=True)
    wrong = (choices != data.classes) & ~np.isnan(choices)
    return _Round(model.after_predicting(data), choices, float(total(data.weights[wrong]) / total(data.weights)))


def _heaviest(weights: Floats, percent: int) -> Ints:
    """Enough rows to pass this share of the weight, and any others as heavy as the last."""
    order = weka_order(weights)[::-1]
    sizes = run_starts(weights[order])[1:]
    enough = sizes[weights[order].cumsum()[sizes - 1] > total(weights) * (percent / 100)]
    return order[: enough[0]] if len(enough) else order


@dataclass(frozen=True, eq=False, repr=False)
class BoostedModel(EnsembleModel):
    errors: tuple[float, ...]
    """The weighted error of each round, even of one that ended the boosting and was left out."""

    @property
    def pooling(self) -> Pooling:
        return Pooling.WEIGHTED_VOTE if len(self.voters) > 1 else Pooling.OTHER

    def _distributions(self, data: Dataset) -> Floats:
        if len(self.voters) == 1:
            return self.voters[0].model.distributions(data)
        scores = np.zeros((len(data), data.class_count))
        rows = np.arange(len(data))
        for done, (model, _, weight) in enumerate(self.voters):
            with progress.stage(done / len(self.voters), (done + 1) / len(self.voters)):
                scores[rows, model.distributions(data).argmax(axis=1)] += weight
        powers = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(powers / totals(powers)[:, np.newaxis])

    def __str__(self) -> str:
        if len(self.voters) == 1:
            return f"AdaBoostM1: No boosting possible, one classifier used!\n{self.voters[0].model}\n"
        members = "".join(
            f"{model}\n\nWeight: {java_double(round_half_up(100 * weight) / 100)}\n\n"
            for model, _, weight in self.voters
        )
        return (
            f"AdaBoostM1: Base classifiers and their weights: \n\n{members}"
            f"Number of performed Iterations: {len(self.voters)}\n"
        )
