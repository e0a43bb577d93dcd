"""Entropy and the Gini index, written out."""

import numpy as np

from core.compat.arithmetic import EPSILON
from core.compat.information import entropy_of, gini
from core.documents.blocks import Equation
from core.documents.maths import LOG2, Rich, Sup, Var, figure, joined, share
from core.support.arrays import Floats

_P = Var("p")


def entropy_terms(weights: Floats) -> Rich:
    """− 9/14 log₂ 9/14 − 5/14 log₂ 5/14"""
    shares = [share(weight, weights.sum()) for weight in weights if weight > EPSILON]
    return "− ", joined(" − ", ((each, " ", LOG2, each) for each in shares))


def entropy_equation(class_weights: Floats, name: Rich = "Entropy") -> Equation:
    bits = f"{figure(entropy_of(class_weights))} bits"
    return Equation(name, ("− Σ ", _P, " ", LOG2, _P), entropy_terms(class_weights), bits)


def gini_equation(class_weights: Floats) -> Equation:
    squares = (("(", share(each, class_weights.sum()), ")", Sup("2")) for each in class_weights if each > EPSILON)
    index = figure(gini(class_weights[:, np.newaxis])[0])
    return Equation("Gini index", ("1 − Σ ", _P, Sup("2")), ("1 − ", joined(" − ", squares)), index)
