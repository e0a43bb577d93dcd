"""Gradient descent over a dictionary that grows, and is pruned, during the first epoch."""

from typing import Any, NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.descent import Descent, shrink, step_size
from core.algorithms.classifiers.functions.inputs import Rows
from core.support.arrays import Floats, Ints
from core.support.compiled import compiled


class Examples(NamedTuple):
    """The rows whose class is known."""

    rows: Rows
    scaled: Floats
    """The values of `rows`, normalized. They make the output, but as in Weka a step follows the plain ones."""
    occurrences: Ints
    signs: Floats
    weights: Floats
    size: int
    """The number of rows, with a class or without."""


class Pruning(NamedTuple):
    period: int
    least_count: float
    least_weight: float


class State(NamedTuple):
    weights: Floats
    counts: Floats
    entries: Ints
    """For each term, when it entered the dictionary, or -1 if it is not in it."""
    second_weight: Floats
    """That of the second model, whose only input is the output of the first. It is empty if there is none."""
    biases: Floats
    """Of both models."""

    @staticmethod
    def initial(terms: int, has_second: bool) -> "State":
        return State(np.zeros(terms), np.zeros(terms), np.full(terms, -1), np.zeros(int(has_second)), np.zeros(2))


@compiled
def descend(descent: Descent, pruning: Pruning, examples: Examples, state: State, start: int, end: int) -> None:
    """Go through these epochs."""
    starts, terms, values = examples.rows
    weights, counts, entries, second_weight, biases = state
    signs = examples.signs
    for epoch in range(start, end):
        for row in range(len(signs)):
            cells = range(starts[row], starts[row + 1])
            updates = epoch * len(signs) + row + 1
            if epoch == 0:
                for cell in cells:
                    if entries[terms[cell]] < 0:
                        entries[terms[cell]] = cell
                    for _ in range(examples.occurrences[cell]):
                        counts[terms[cell]] += examples.weights[row]
                if pruning.period > 0 and updates % pruning.period == 0:
                    for term in range(len(weights)):
                        if not is_active(pruning, counts[term], weights[term]):
                            weights[term], counts[term], entries[term] = 0.0, 0.0, -1

            output = 0.0
            for cell in cells:
                if is_active(pruning, counts[terms[cell]], weights[terms[cell]]):
                    output += examples.scaled[cell] * weights[terms[cell]]
            output += biases[0]

            if len(second_weight):
                step = step_size(descent, signs[row], second_weight[0] * output + biases[1])
                shrink(descent, second_weight, updates)
                second_weight[0] += step * output
                biases[1] += step

            step = step_size(descent, signs[row], output)
            shrink(descent, weights, examples.size if descent.is_batch else updates)
            if step != 0:
                for cell in cells:
                    if entries[terms[cell]] >= 0:
                        weights[terms[cell]] += step * values[cell]
                biases[0] += step


@compiled
def is_active(pruning: Pruning, count: Any, weight: Any) -> Any:
    """Only such terms enter the output. Uncompiled, it takes arrays too."""
    return (count >= pruning.least_count) & (abs(weight) >= pruning.least_weight)
