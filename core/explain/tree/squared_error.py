"""The figures of a regression tree's nodes, written out."""

from core.documents.blocks import Document, Equation, Table
from core.documents.maths import Fraction, Rich, Sup, Var, amount, figure
from core.scheme.shapes.tree import Tree

_FORMULA: Rich = ("Σ (", Var("y"), " − mean)", Sup("2"))


def squared_error(tree: Tree, node: int) -> float:
    return tree.variance(node) * float(tree.weights[node])


def spread_working(tree: Tree, node: int) -> Document:
    """The mean of the class at a node, and how far the rows there are from it."""
    rows, variance = amount(tree.weights[node]), max(0.0, tree.variance(node))
    figures = [rows, figure(tree.probabilities[node, 0]), figure(variance**0.5)]
    numbers = Fraction(figure(squared_error(tree, node)), rows)
    return [
        Table(["Rows", "Mean", "Standard deviation"], [figures]),
        Equation("Mean squared error", Fraction(_FORMULA, "rows"), numbers, figure(variance)),
    ]
