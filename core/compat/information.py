"""How mixed the classes of some rows are. Each function takes a line for each class and a column for each group."""

import numpy as np

from core.compat.arithmetic import EPSILON, LN2, ratio
from core.support.arrays import Floats


def x_log_x(weights: Floats) -> Floats:
    terms: Floats = np.maximum(weights, EPSILON)
    np.log(terms, out=terms)
    terms *= weights
    return terms


def information(class_weights: Floats, weight: Floats | None = None) -> Floats:
    """Entropy times weight, in bits. `weight` is the sum of the class weights, if that is already known."""
    nats = x_log_x(class_weights.sum(axis=0) if weight is None else weight)
    for terms in x_log_x(class_weights):
        nats -= terms
    nats *= 1 / LN2
    return nats


def entropy(class_weights: Floats) -> Floats:
    return ratio(information(class_weights), class_weights.sum(axis=0), otherwise=0)


def gini(class_weights: Floats) -> Floats:
    return 1 - ratio((class_weights**2).sum(axis=0), class_weights.sum(axis=0) ** 2, otherwise=1)
