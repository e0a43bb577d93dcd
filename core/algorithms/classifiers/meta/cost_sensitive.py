"""CostSensitiveClassifier: making a classifier heed what each kind of mistake costs."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np

from core.algorithms.classifiers.meta.inner_folds import command_of
from core.algorithms.classifiers.meta.weighted_sample import data_seeded, fitted_by_weight, inner_problems
from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.compat.arithmetic import total, totals
from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.formats.cost_matrix import CostMatrix, read_costs
from core.scheme.capabilities import NOMINAL, Capabilities, Problem
from core.scheme.cost_option import cost_option
from core.scheme.kinds.classifier import Classifier, Model, certain
from core.scheme.kinds.wrapper import WrapperModel
from core.scheme.options import file_name, integer, switch, wrapped
from core.scheme.seeds import Seeded
from core.support.arrays import Floats, tally
from core.support.errors import DataError


class CostSensitiveClassifier(Classifier, Seeded):
    """Makes a classifier heed a cost matrix, so that it avoids the mistakes that cost most.

    By default it reweights the training rows: the more it costs to get a class wrong, the heavier its rows become.
    With minimizeExpectedCost, the classifier learns from the data as it is, and each prediction is then the class
    with the lowest expected cost, given the classifier's probabilities. That needs good probabilities.

    Accuracy usually falls, since cheap mistakes are accepted to avoid dear ones. To see the total cost, give the same
    matrix to Cost-sensitive evaluation, under More options.
    """

    full_name = "weka.classifiers.meta.CostSensitiveClassifier"
    capabilities = Capabilities(classes=NOMINAL, attribute_weights=True)

    cost_matrix: CostMatrix | None = cost_option(
        "-cost-matrix", "-C", common=True, help="What it costs to classify each class as each other one."
    )
    on_demand_directory: str = file_name(
        "-N", help="Without a costMatrix, it is read from this folder's file named after the relation, with .cost."
    )
    minimize_expected_cost: bool = switch(
        "-M", common=True, help="Predict the class with the lowest expected cost, instead of reweighting the rows."
    )
    seed: int = integer("-S", 1, help="Seeds the sample for a classifier that cannot use row weights.")
    classifier: Classifier = wrapped(
        "-W", ZeroR(), base=Classifier, common=True, help="The classifier that is to heed the costs."
    )

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data):
            return found
        try:
            self._costs(data)
        except DataError as error:
            found.append(Problem(str(error)))
        return found + inner_problems(self.classifier, data)

    def _costs(self, data: Dataset) -> CostMatrix:
        costs = self.cost_matrix or self._costs_on_demand(data.relation)
        if misfit := costs.misfit(data.class_attribute):
            raise DataError(f"{misfit} Change costMatrix in the options of {self.short_name()}.")
        if not self.minimize_expected_cost and (_extra_costs(costs) < 0).any():
            raise DataError(
                "Rows cannot be reweighted when a mistake costs less than the right answer in the same column of the "
                "cost matrix. Change the costs, or turn on minimizeExpectedCost (-M)."
            )
        return costs

    def _costs_on_demand(self, relation: str) -> CostMatrix:
        path = Path(self.on_demand_directory).expanduser() / f"{relation}.cost"
        with suppress(OSError):  # filters can make a relation's name too long for a file
            if path.is_file():
                return read_costs(path)
        if self.on_demand_directory:
            raise DataError(f"There is no file {path}. Set costMatrix, or correct onDemandDirectory (-N).")
        raise DataError(f"{self.short_name()} needs a cost matrix. Set costMatrix (-cost-matrix) in its options.")

    def _learn(self, data: Dataset) -> Model:
        data, costs = data.labelled(), self._costs(data)
        if self.minimize_expected_cost:
            factors = None
            random = partial(data_seeded, data, self.seed)
        else:
            factors = _weight_factors(costs, data)
            random = partial(JavaRandom, self.seed)
        inner = fitted_by_weight(self.classifier, _reweighted(data, factors), random)
        return CostSensitiveModel(data.header(), inner, self.classifier.settled(data), costs, factors)

    def settled(self, data: Dataset) -> Self:
        return replace(self, classifier=self.classifier.settled(data))

    def reweighted(self, data: Dataset) -> Dataset:
        """What a classifier that heeds row weights learns from."""
        data = data.labelled()
        return _reweighted(data, None if self.minimize_expected_cost else _weight_factors(self._costs(data), data))


def _extra_costs(costs: CostMatrix) -> Floats:
    """Each column of the cost matrix, less its diagonal entry."""
    return np.asarray(costs.array - costs.array.diagonal())


def _weight_factors(costs: CostMatrix, data: Dataset) -> Floats:
    """For each class, in proportion to the costs of its mistakes, and such that the total weight stays."""
    by_class, class_weights = totals(_extra_costs(costs)), tally(data.classes, data.weights, data.class_count)
    if not (total_cost := total(by_class * class_weights)) > 0:
        raise DataError(
            "By this cost matrix no mistake on the training rows costs anything, so none would have weight."
        )
    return np.asarray(by_class * total(class_weights) / total_cost)


def _reweighted(data: Dataset, factors: Floats | None) -> Dataset:
    return data if factors is None else replace(data, weights=data.weights * factors[data.classes])


@dataclass(frozen=True, eq=False, repr=False)
class CostSensitiveModel(WrapperModel):
    classifier: Classifier
    costs: CostMatrix
    factors: Floats | None
    """What the weights of each class were multiplied by. None if it minimises the expected cost instead."""

    def _distributions(self, data: Dataset) -> Floats:
        answers = self.inner.distributions(data)
        if self.factors is not None:
            return answers
        return certain(self.expected_costs(answers).argmin(axis=1), data.class_count)

    def expected_costs(self, probabilities: Floats) -> Floats:
        """For each row, the expected cost of predicting each class."""
        expected = np.zeros_like(probabilities)
        for actual, costs in enumerate(self.costs.array):
            expected += np.outer(probabilities[:, actual], costs)
        return expected

    def __str__(self) -> str:
        way = "minimized expected misclasification cost" if self.factors is None else "reweighted training instances"
        return (
            f"CostSensitiveClassifier using {way}\n\n{command_of(self.classifier, self.inner)}\n\n"
            f"Classifier Model\n{self.inner}\n\nCost Matrix\n{self.costs.report_text()}"
        )
