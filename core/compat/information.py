"""Entropy and the Gini index.

Weka writes entropy in more than one way, and the last bit settles ties between splits. So there are three forms:

- C4.5's, for J48, PART and the working. Its arrays have a line for each class and a column for each group of rows.
- That of contingency tables, for Discretize and the attribute evaluators. The last two axes are values and classes.
- The same for a single table, compiled, for DecisionStump, RandomTree and REPTree.
"""

import math

import numpy as np

from core.compat.arithmetic import EPSILON, LN2, ratio, totals
from core.compat.elementary import log
from core.support.arrays import Floats
from core.support.compiled import compiled

_WHOLE_X_LN_X = np.array([0.0, *(count * math.log(count) for count in range(1, 2048))])


def x_log_x(weights: Floats) -> Floats:
    """C4.5's x·ln x, which takes the logarithm of nothing below EPSILON."""
    terms = log(np.maximum(weights, EPSILON))
    terms *= weights
    return terms


def information(class_weights: Floats, weight: Floats | None = None) -> Floats:
    """Entropy times weight, in bits. `weight` is the sum of the class weights, if that is already known."""
    nats = x_log_x(class_weights.sum(axis=0) if weight is None else weight)
    for terms in x_log_x(class_weights):
        nats -= terms
    nats *= 1 / LN2
    return nats


def split_information(branch_terms: Floats, known_weight: Floats, weight: Floats) -> Floats:
    """Times weight, given Σ `x_log_x` of the branch weights. The rows with a missing value are one more branch."""
    return (x_log_x(weight) - branch_terms - x_log_x(weight - known_weight)) / LN2


def entropy(class_weights: Floats) -> Floats:
    return ratio(information(class_weights), class_weights.sum(axis=0), otherwise=0)


def entropy_of(weights: Floats) -> float:
    """The entropy of a single distribution."""
    return float(entropy(weights[:, np.newaxis])[0])


def gini(class_weights: Floats) -> Floats:
    return 1 - ratio((class_weights**2).sum(axis=0), class_weights.sum(axis=0) ** 2, otherwise=1)


def x_ln_x(counts: Floats) -> Floats:
    """The x·ln x of contingency tables, which is exact for every count above 0."""
    return np.asarray(counts * log(np.where(counts > 0, counts, 1)))


def class_nats(counts: Floats) -> Floats:
    """Entropy times weight, in nats, of the counts along the last axis."""
    return x_ln_x(totals(counts)) - totals(x_ln_x(counts))


def conditional_nats(tables: Floats) -> Floats:
    """The class's entropy given the value, times weight, in nats. It is one running sum over all the values."""
    terms = np.concatenate([x_ln_x(tables), -x_ln_x(totals(tables))[..., np.newaxis]], axis=-1)
    return -totals(terms.reshape(*tables.shape[:-2], -1))


@compiled
def _one_x_ln_x(x: float) -> float:
    if x < len(_WHOLE_X_LN_X) and x == int(x):  # most weights are counts, and a logarithm is slow
        return float(_WHOLE_X_LN_X[max(0, int(x))])
    return x * math.log(x) if x > 0 else 0.0


@compiled
def class_entropy(table: Floats) -> float:
    """The entropy before a split, in bits. The table has a line for each branch and a column for each class."""
    nats = whole = 0.0
    for column in range(table.shape[1]):
        weight = 0.0
        for branch in range(len(table)):
            weight += table[branch, column]
        nats -= _one_x_ln_x(weight)
        whole += weight
    return 0.0 if abs(whole) < EPSILON else (nats + _one_x_ln_x(whole)) / (whole * LN2)


@compiled
def conditional_entropy(table: Floats) -> float:
    """The entropy after the split: the weighted mean over the branches."""
    nats = whole = 0.0
    for branch in range(len(table)):
        weight = 0.0
        for column in range(table.shape[1]):
            nats += _one_x_ln_x(table[branch, column])
            weight += table[branch, column]
        nats -= _one_x_ln_x(weight)
        whole += weight
    return 0.0 if abs(whole) < EPSILON else -nats / (whole * LN2)
