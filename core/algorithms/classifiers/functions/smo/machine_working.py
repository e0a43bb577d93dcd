"""The working of one machine's output: its terms, and one kernel value in full."""

import numpy as np

from core.algorithms.classifiers.functions import sums
from core.algorithms.classifiers.functions.smo.kernels import Formula
from core.algorithms.classifiers.functions.smo.machine import Machine
from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Paragraph
from core.documents.maths import Fraction, Rich, Sup, amount, figure, joined, root, significant
from core.support.arrays import Floats
from core.support.errors import shortened


def machine_working(machine: Machine, names: tuple[str, ...], table: Dataset, noun: str = "support vector") -> Document:
    """For a table of one coded row."""
    values = machine.terms(table)[0]
    output = machine.outputs(table)[0]
    if machine.formula.is_linear:
        return sums.sum_working("Output", sums.terms_of(names, machine.coefficients, values), -machine.bias, output)
    order = np.argsort(-abs(machine.coefficients * values), kind="stable")
    vectors = machine.vectors.take(order[: sums.MOST_TERMS]).block(machine.vectors.predictors).T
    shown = [shortened(f"<{' '.join(map(amount, vector[:12]))}>", 40) for vector in vectors]
    terms = sums.terms_of((*shown, *[""] * (len(order) - len(shown))), machine.coefficients[order], values[order])
    document = sums.sum_working("Output", terms, -machine.bias, output)
    if not len(order):
        return document
    remark = (
        f"There is a term for each {noun}, the weightiest first. Its value is the kernel's, K: how alike this row, x, "
        "and that one, y, are. For the first term:"
    )
    row = table.block(table.predictors)[:, 0]
    return [Paragraph(remark), *_kernel_working(machine.formula, row, vectors[0], values[order[0]]), *document]


def _kernel_working(formula: Formula, x: Floats, y: Floats, value: float) -> Document:
    square = Sup("2")
    power = Sup(amount(formula.exponent)) if formula.exponent != 1 else ""
    if formula.is_radial:
        pairs = zip(x[x != y], y[x != y], strict=True)
        parts = joined(" + ", ((f"({figure(first)} − {sums.signed(second)})", square) for first, second in pairs))
        squared = figure(((x - y) ** 2).sum())
        start = Equation(("d", square), ("Σ (x − y)", square), parts, squared)
        if formula.is_pearson:
            width: Rich = ("4 × (2", Sup("1 / omega"), " − 1) / sigma", square)
            words: Rich = Fraction("1", ("(1 + ", width, " × d", square, ")", Sup("omega")))
            numbers: Rich = Fraction("1", (f"(1 + {amount(formula.gamma**2)} × {squared})", power))
        else:
            words = ("e", Sup("−gamma × d²"))
            numbers = ("e", Sup(figure(-formula.gamma * ((x - y) ** 2).sum())))
    else:
        pairs = zip(x[x * y != 0], y[x * y != 0], strict=True)
        parts = joined(" + ", (f"{sums.signed(first)} × {sums.signed(second)}" for first, second in pairs))
        across, x_square, y_square = map(float, (x @ y, x @ x, y @ y))
        start = Equation("x·y", "Σ x × y", parts, figure(across))
        words = _from_products(formula, "x·y", "x·x", "y·y", power)
        numbers = _from_products(formula, sums.signed(across), figure(x_square), figure(y_square), power)
    return [start, Equation("K", words, numbers, significant(value))]


def _from_products(formula: Formula, across: str, first: str, second: str, power: Rich) -> Rich:
    if formula.offset:
        across, first, second = f"{across} + 1", f"({first} + 1)", f"({second} + 1)"
    base = Fraction(across, root(f"{first} × {second}")) if formula.is_normalized else across
    return ("(", base, ")", power) if power else base
