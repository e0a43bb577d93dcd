"""AdditiveRegression: each member learns what those before it left unexplained."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from core.algorithms.classifiers.meta.iterative import Iterative, Stage, StagewiseModel, fitted_regression, with_targets
from core.algorithms.classifiers.meta.recoded_class import RecodedEnsemble
from core.algorithms.classifiers.rules.zero_r import ZeroRModel
from core.algorithms.classifiers.trees.decision_stump import DecisionStump
from core.compat.arithmetic import EPSILON, total
from core.compat.numbers import java_double
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, prior
from core.scheme.options import integer, real, switch, wrapped
from core.scheme.shapes.measures import Measures
from core.support import progress
from core.support.arrays import Floats


class AdditiveRegression(Iterative):
    """Boosting for a numeric class: it starts from the mean, and each member learns the errors that remain.

    A prediction is the mean plus all the members' corrections. The error on the training rows falls with every
    round, so only a test on other rows shows when to stop. A shrinkage below 1, with more rounds, usually does better.

    After J. H. Friedman (2002), "Stochastic gradient boosting".
    """

    full_name = "weka.classifiers.meta.AdditiveRegression"
    capabilities = Capabilities(classes=frozenset({Kind.NUMERIC, Kind.DATE}), needs_rows=True)

    shrinkage: float = real("-S", 1.0, common=True, help="Each member's prediction is multiplied by this.")
    minimize_absolute_error: bool = switch(
        "-A", help="Start from the median, and stop by the absolute error. It suits members that minimize that too."
    )
    resume: bool = switch("-resume", inert=True, help="Pukeko always starts afresh.")
    num_iterations: int = integer("-I", 10, least=0, common=True, help="The most members to make.")
    classifier: Classifier = wrapped("-W", DecisionStump(), base=Classifier, common=True, help="The one to boost.")

    def problems(self, data: Dataset) -> list[Problem]:
        return super().problems(data) or self.classifier.problems(data)

    def _stages(self, data: Dataset) -> Iterator[Stage]:
        data = data.labelled()
        start = _lower_middle(data.class_values) if self.minimize_absolute_error else float(prior(data)[0])
        if not data.predictors:
            yield Stage(ConstantModel(data.header(), np.array([start])))
            return
        model = AdditiveModel(data.header(), (), start, self.classifier.full_name)
        residuals = data.class_values - start
        error = self._error(residuals, data)
        yield Stage(model)
        for done in range(self.num_iterations):
            table = _with_residuals(data, residuals)
            with progress.stage(done / self.num_iterations, (done + 1) / self.num_iterations):
                member, predicted = fitted_regression(self.short_name(), self.classifier, table, table)
            model = replace(model, voters=(*model.voters, member._replace(weight=self.shrinkage)))
            yield Stage(model)
            residuals = residuals - predicted * self.shrinkage
            previous = error
            error = self._error(residuals, data)
            if not previous - error > EPSILON:
                return

    def _error(self, residuals: Floats, data: Dataset) -> float:
        weighted = data.weights * residuals
        return float(total(np.abs(weighted) if self.minimize_absolute_error else weighted * residuals))


def _lower_middle(values: Floats) -> float:
    """Weka's median: of 6 or 7 values, the third."""
    return float(np.sort(values)[max(len(values) // 2 - 1, 0)])


def _with_residuals(data: Dataset, residuals: Floats) -> Dataset:
    """Those of a date are plain numbers."""
    return with_targets(data, Attribute(data.class_attribute.name), residuals)


@dataclass(frozen=True, eq=False, repr=False)
class AdditiveModel(StagewiseModel, RecodedEnsemble):
    """A member's weight is the shrinkage."""

    start: float
    learner: str

    def first_scores(self) -> Floats:
        return np.array([self.start])

    def _added(self, scores: Floats, answers: Iterator[Floats]) -> Floats:
        return sum((answer.T * member.weight for member, answer in zip(self.voters, answers, strict=True)), scores)

    def from_scores(self, scores: Floats, data: Dataset) -> Floats:
        return scores.T

    def _shapes(self) -> Iterable[object]:
        return [*super()._shapes(), Measures({"NumIterations": len(self.voters)})]

    def __str__(self) -> str:
        members = "".join(f"\nModel number {number}\n\n{each.model}\n" for number, each in enumerate(self.voters))
        return (
            f"Additive Regression\n\nInitial prediction: {java_double(self.start)}\n\n"
            f"Base classifier {self.learner}\n\n{len(self.voters)} models generated.\n{members}"
        )


class ConstantModel(ZeroRModel):
    """For a table that has only the class."""

    def __str__(self) -> str:
        return (
            "AdditiveRegression\n==================\n\n"
            f"Warning: Non-trivial model could not be built, initial prediction is: {java_double(self.prediction[0])}"
        )
