"""LogitBoost: boosting as logistic regression, with a regression model for each class in each round."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from core.algorithms.classifiers.meta.iterative import (
    Iterative,
    Stage,
    StagewiseModel,
    fitted_regression,
    heaviest,
    refuse_weightless,
    softmax,
    with_targets,
)
from core.algorithms.classifiers.meta.logistic_round import (
    LARGEST_RESPONSE,
    log_losses,
    score_steps,
    working_responses,
)
from core.algorithms.classifiers.meta.recoded_class import RecodedEnsemble
from core.algorithms.classifiers.meta.weighted_sample import inner_problems, sampled_by_weight
from core.algorithms.classifiers.rules.zero_r import stand_in
from core.algorithms.classifiers.trees.decision_stump import DecisionStump
from core.compat.arithmetic import total
from core.compat.elementary import log
from core.compat.numbers import rounded
from core.compat.random import JavaRandom
from core.compat.sorting import LARGEST
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Member, prior
from core.scheme.options import integer, real, switch, wrapped
from core.scheme.seeds import Seeded
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import shortened

_RESPONSE = Attribute("'pseudo class'")
_MIRRORED = (
    "Two-class case: second classifier predicts additive inverse of first classifier and is not explicitly computed."
)


class LogitBoost(Iterative, Seeded):
    """Builds up a score for each class from many small regression models, and turns the scores into probabilities.

    In each round, a member for each class learns what that class's probabilities still get wrong, and its
    predictions are added to the class's score. So the members predict numbers, although the class is nominal. With
    two classes one member a round is enough.

    A shrinkage below 1, with more rounds, often does better on new data.

    After J. Friedman, T. Hastie and R. Tibshirani (2000), "Additive logistic regression: a statistical view of
    boosting".
    """

    full_name = "weka.classifiers.meta.LogitBoost"
    capabilities = Capabilities(classes=NOMINAL, needs_rows=True)

    use_resampling: bool = switch("-Q", help="Give each member a sample drawn by weight, not the weights.")
    weight_threshold: int = integer(
        "-P",
        100,
        least=0,
        listed=lambda scheme: not scheme.use_resampling,
        help="Members learn from the heaviest rows only, which hold this percentage of the weight.",
    )
    use_estimated_priors: bool = switch("-use-estimated-priors", help="Start from the class shares, not equal odds.")
    likelihood_threshold: float = real(
        "-L", -LARGEST, help="Stop when a round changes the mean log-likelihood by less than this."
    )
    shrinkage: float = real("-H", 1.0, common=True, help="Each member's prediction is multiplied by this.")
    z_max: float = real("-Z", LARGEST_RESPONSE, above=0, label="ZMax", help="The limit on what a member must predict.")
    pool_size: int = integer("-O", 1, inert=True, help="Pukeko predicts whole tables at once.")
    num_threads: int = integer("-E", 1, inert=True, help="Pukeko shares slow work among the cores by itself.")
    resume: bool = switch("-resume", inert=True, help="Pukeko always starts afresh.")
    seed: int = integer("-S", 1, help="Seeds the samples, if any are drawn.")
    num_iterations: int = integer("-I", 10, least=0, common=True, help="The number of rounds.")
    classifier: Classifier = wrapped(
        "-W", DecisionStump(), base=Classifier, common=True, help="The one to boost. It must take a numeric class."
    )

    def conflict(self) -> str | None:
        if self.use_resampling and self.weight_threshold != LogitBoost.weight_threshold:
            return "useResampling (-Q) and weightThreshold (-P) are two ways to choose a member's rows. Use only one."
        return None

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data):
            return found
        if (kinds := self.classifier.capabilities.classes) is not None and _RESPONSE.kind not in kinds:
            fault = f"LogitBoost's members must predict numbers, and {self.classifier.short_name()} cannot"
            return [Problem(f"{fault}. Choose one that can, such as DecisionStump or REPTree.")]
        return inner_problems(self.classifier, with_targets(data, _RESPONSE, np.zeros(len(data))))

    def _stages(self, data: Dataset) -> Iterator[Stage]:
        data = data.labelled()
        if not data.predictors:
            yield Stage(stand_in(self.short_name(), data))
            return
        refuse_weightless(self.short_name(), data)
        random = JavaRandom(self.seed)
        model = LogitBoostModel(data.header(), (), _centred_logs(prior(data)) if self.use_estimated_priors else None)
        scores = model.scores(data)
        probabilities = softmax(scores) if model.start is None else prior(data)[:, np.newaxis].repeat(len(data), axis=1)
        loss = _mean_loss(probabilities, data)
        yield Stage(model)
        for done in range(self.num_iterations):
            with progress.stage(done / self.num_iterations, (done + 1) / self.num_iterations):
                members, predictions = zip(*self._round(data, probabilities, model.per_round, random), strict=True)
            model = replace(model, voters=model.voters + members)
            scores = scores + _steps(self.shrinkage * np.array(predictions))
            probabilities = softmax(scores)
            previous = loss
            loss = _mean_loss(probabilities, data)
            yield (stage := Stage(model, is_ending=abs(previous - loss) < self.likelihood_threshold))
            if stage.is_ending:
                return

    def _round(
        self, data: Dataset, probabilities: Floats, count: int, random: JavaRandom
    ) -> list[tuple[Member, Floats]]:
        """So many members, each with its predictions for the training rows."""
        responses, factors = working_responses(probabilities, data.classes, self.z_max)
        fitted = []
        for code, label in enumerate(data.class_attribute.labels[:count]):
            weights = data.weights * factors[code]
            if total(weights) > 0:  # if not, every row is already certain, and there is nothing to learn
                weights *= total(data.weights) / total(weights)
            table = replace(with_targets(data, _RESPONSE, responses[code]), weights=weights)
            training = heaviest(table, self.weight_threshold)
            if self.use_resampling or not self.classifier.capabilities.row_weights:
                training = sampled_by_weight(training, random)
            with progress.stage(code / count, (code + 1) / count):
                member, predicted = fitted_regression(self.short_name(), self.classifier, training, table)
            fitted.append(
                (Member(member.model, f"{member.name} for {shortened(label, 24)}", self.shrinkage), predicted)
            )
        return fitted


def _centred_logs(probabilities: Floats) -> Floats:
    logs = log(probabilities)
    return np.asarray(logs - total(logs) / len(logs))


def _mean_loss(probabilities: Floats, data: Dataset) -> float:
    return float(total(log_losses(probabilities, data.classes) * data.weights) / total(data.weights))


def _steps(predictions: Floats) -> Floats:
    """A round with a single member is for two classes, and the second gets the opposite of the first."""
    return score_steps(np.vstack([predictions, -predictions]) if len(predictions) == 1 else predictions)


@dataclass(frozen=True, eq=False, repr=False)
class LogitBoostModel(StagewiseModel, RecodedEnsemble):
    """A member's weight is the shrinkage."""

    start: Floats | None
    """The first scores, if they come from the class shares."""

    @property
    def per_round(self) -> int:
        """The number of members."""
        return 1 if self.header.class_count == 2 else self.header.class_count

    def first_scores(self) -> Floats:
        return np.zeros(self.header.class_count) if self.start is None else self.start

    def steps(self, answers: Iterator[Floats]) -> Iterator[Floats]:
        """What each round adds to the scores, given the members' distributions."""
        shrunk = (member.weight * answer[:, 0] for member, answer in zip(self.voters, answers, strict=True))
        while predictions := list(islice(shrunk, self.per_round)):
            yield _steps(np.array(predictions))

    def _added(self, scores: Floats, answers: Iterator[Floats]) -> Floats:
        return sum(self.steps(answers), start=scores)

    def from_scores(self, scores: Floats, data: Dataset) -> Floats:
        return np.nan_to_num(softmax(scores)).T  # a member with no answer leaves the row unclassified

    def __str__(self) -> str:
        attribute = self.header.class_attribute
        classes = [f"\n\tClass {code} ({attribute.name}={label})" for code, label in enumerate(attribute.labels, 1)]
        text = ""
        if self.start is not None:
            scores = "".join(f"{name}: {rounded(score, 2)}\n" for name, score in zip(classes, self.start, strict=True))
            text = f"Initial Fs: \n{scores}\n"
        if not self.voters:
            return f"{text}LogitBoost: No model built yet."
        text += "LogitBoost: Base classifiers and their weights: \n"
        for place, member in enumerate(self.voters):
            done, code = divmod(place, self.per_round)
            text += "" if code else f"\nIteration {done + 1}"
            text += f"{classes[code]}\n\n{member.model}\n" + (f"{_MIRRORED}\n\n" if self.per_round == 1 else "")
        return f"{text}Number of performed iterations: {len(self.voters) // self.per_round}\n"
