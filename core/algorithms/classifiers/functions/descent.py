"""What SGD and SGDText share: the losses, one step of gradient descent, and the model's answer and text."""

import math
from collections.abc import Iterable, Iterator
from enum import Enum
from typing import NamedTuple

import numpy as np

from core.compat.elementary import exp
from core.compat.numbers import aligned
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import certain
from core.scheme.options import integer, real
from core.support import progress
from core.support.arrays import Floats
from core.support.compiled import compiled

_PRODUCTS_AT_ONCE = 100_000_000  # which take a tenth of a second at most
HINGE, LOG, SQUARED, INSENSITIVE, HUBER = range(5)


class Loss(Enum):
    HINGE = "Hinge loss (SVM)"
    LOG = "Log loss (logistic regression)"
    SQUARED = "Squared loss (regression)"
    INSENSITIVE = "Epsilon-insensitive loss (SVM regression)"
    HUBER = "Huber loss (robust regression)"

    @property
    def code(self) -> int:
        """Its number on a command line, and in compiled code."""
        return list(Loss).index(self)

    @property
    def is_for_classes(self) -> bool:
        return self in (Loss.HINGE, Loss.LOG)

    @property
    def heading(self) -> str:
        names = {
            Loss.SQUARED: "Squared loss (linear regression)",
            Loss.INSENSITIVE: "Epsilon insensitive loss (SVM regression)",
        }
        return f"Loss function: {names.get(self, self.value)}\n\n"

    def distributions(self, outputs: Floats) -> Floats:
        if not self.is_for_classes:
            return outputs[:, np.newaxis]
        favoured = certain(np.where(outputs <= 0, 0, 1), 2)
        if self is Loss.HINGE:
            return favoured
        probabilities = 1 / (1 + exp(-abs(outputs[:, np.newaxis])))
        return np.asarray(np.where(favoured, probabilities, 1 - probabilities))


def learning_rate() -> float:
    return real("-L", 0.01, least=0, common=True, help="How far each row moves the weights.")


def penalty() -> float:
    return real("-R", 1e-4, least=0, common=True, help="The cost of large weights. More shrinks them further.")


def epochs() -> int:
    return integer("-E", 500, least=0, common=True, help="The number of passes over the rows.")


def seed() -> int:
    return integer("-S", 1, help="Seeds the order of the rows.")


class Descent(NamedTuple):
    loss: int
    rate: float
    penalty: float
    epsilon: float
    is_batch: bool
    """Whether the number of rows is known. If not, the number seen so far stands in for it."""


@compiled
def step_size(descent: Descent, target: float, output: float) -> float:
    """The learning rate, times the slope at which the loss falls as the output rises. A class's target is -1 or +1."""
    margin = target * output
    miss = target - output
    if descent.loss == HINGE:
        slope = target if margin < 1 else 0.0
    elif descent.loss == LOG:
        power = math.exp(-abs(margin))  # which cannot overflow
        slope = target * ((1 if margin < 0 else power) / (power + 1))
    elif descent.loss == INSENSITIVE:
        slope = math.copysign(1.0, miss) if abs(miss) > descent.epsilon else 0.0
    elif descent.loss == HUBER and abs(miss) > descent.epsilon:
        slope = math.copysign(descent.epsilon, miss)
    else:
        slope = miss
    return descent.rate * slope


@compiled
def shrink(descent: Descent, weights: Floats, rows: int) -> None:
    """One row's share of the penalty."""
    factor = 1 - descent.rate * descent.penalty / rows
    for column in range(len(weights)):
        weights[column] *= factor


def epoch_runs(count: int, products_each: int) -> Iterator[tuple[int, int]]:
    """The start and the end of each run of epochs that is done at one go. Progress is reported between them."""
    at_once = max(1, _PRODUCTS_AT_ONCE // max(products_each, 1))
    for start in range(0, count, at_once):
        yield start, (end := min(start + at_once, count))
        progress.report(end / count)


def formula_text(header: Dataset, weights: Floats, names: Iterable[str], bias: float) -> str:
    lines = [f"{aligned(weight, 12, 4)} {name}\n" for weight, name in zip(weights.tolist(), names, strict=True)]
    constant = f" + {aligned(bias, 12, 4)}" if bias > 0 else f" - {aligned(-bias, 12, 4)}"
    return f"{header.class_attribute.name} = \n\n{'   ' if lines else ''}{' + '.join(lines)}{constant}"
