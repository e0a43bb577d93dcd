"""AdaBoostM1: each member concentrates on the rows that those before it got wrong."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.meta.ensemble import Pooling
from core.algorithms.classifiers.meta.iterative import (
    Iterative,
    Stage,
    StagewiseModel,
    heaviest,
    refuse_weightless,
    softmax,
)
from core.algorithms.classifiers.meta.weighted_sample import inner_problems, sampled_by_weight
from core.algorithms.classifiers.rules.zero_r import stand_in
from core.algorithms.classifiers.trees.decision_stump import DecisionStump
from core.compat.arithmetic import EPSILON, round_half_up, total
from core.compat.numbers import java_double
from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Member, Model, predicted_values
from core.scheme.options import integer, switch, wrapped
from core.scheme.seeds import Seeded, with_seed
from core.support import progress
from core.support.arrays import Floats

_MOST_DRAWS = 10  # of a sample, in the hope of a member that makes a mistake


class _Round(NamedTuple):
    model: Model
    choices: Floats
    """The class that it predicts for each training row; NaN for none."""
    error: float


class AdaBoostM1(Iterative, Seeded):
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

    def _stages(self, data: Dataset) -> Iterator[Stage]:
        data = data.labelled()
        header = data.header()
        random = JavaRandom(self.seed)
        yield Stage(stand_in(self.short_name(), data))
        if not data.predictors:
            return
        refuse_weightless(self.short_name(), data)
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
                yield Stage(
                    BoostedModel(header, tuple(members or [Member(model, name)]), tuple(errors)), is_ending=True
                )
                return
            odds = (1 - error) / error
            members.append(Member(model, name, math.log(odds)))
            yield Stage(BoostedModel(header, tuple(members), tuple(errors)))
            weights = np.where(choices == data.classes, data.weights, data.weights * odds)
            data = replace(data, weights=weights * total(data.weights) / total(weights))

    def _round(self, data: Dataset, random: JavaRandom) -> _Round:
        training = heaviest(data, self.weight_threshold)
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


@dataclass(frozen=True, eq=False, repr=False)
class BoostedModel(StagewiseModel):
    errors: tuple[float, ...]
    """The weighted error of each round, even of one that ended the boosting and was left out."""

    @property
    def pooling(self) -> Pooling:
        return Pooling.WEIGHTED_VOTE if len(self.voters) > 1 else Pooling.OTHER

    def first_scores(self) -> Floats:
        return np.zeros(self.header.class_count)

    def _added(self, scores: Floats, answers: Iterator[Floats]) -> Floats:
        scores = scores.copy()
        rows = np.arange(scores.shape[1])
        for member, answer in zip(self.voters, answers, strict=True):
            scores[answer.argmax(axis=1), rows] += member.weight
        return scores

    def from_scores(self, scores: Floats, data: Dataset) -> Floats:
        return self.voters[0].model.distributions(data) if len(self.voters) == 1 else softmax(scores).T

    def _distributions(self, data: Dataset) -> Floats:
        """A single member need not vote first."""
        return self.voters[0].model.distributions(data) if len(self.voters) == 1 else super()._distributions(data)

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
