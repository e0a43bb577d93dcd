"""The impurity of a node, written out: entropy, the Gini index and squared error."""

import numpy as np

from core.compat.arithmetic import EPSILON
from core.compat.information import entropy_of, gini
from core.documents.blocks import Document, Equation, Table
from core.documents.maths import LOG2, Fraction, Rich, Sup, Var, amount, figure, joined, share
from core.scheme.shapes.tree import Tree
from core.support.arrays import Floats

_P = Var("p")
_SQUARED_ERROR: Rich = ("Σ (", Var("y"), " − mean)", Sup("2"))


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


def squared_error(tree: Tree, node: int) -> float:
    return tree.variance(node) * float(tree.weights[node])


def spread_working(tree: Tree, node: int) -> Document:
    """The mean of the class at a node, and how far the rows there are from it."""
    rows = amount(tree.weights[node])
    variance = max(0.0, tree.variance(node))
    figures = [rows, figure(tree.probabilities[node, 0]), figure(variance**0.5)]
    numbers = Fraction(figure(squared_error(tree, node)), rows)
    return [
        Table(["Rows", "Mean", "Standard deviation"], [figures]),
        Equation("Mean squared error", Fraction(_SQUARED_ERROR, "rows"), numbers, figure(variance)),
    ]
