"""Training a network one row at a time. Each row sees the weights that the last one left, hence a compiled loop."""

import math
from typing import NamedTuple

import numpy as np

from core.support.arrays import Floats, Ints
from core.support.compiled import compiled

SATURATED = 45
"""Beyond this sum, a sigmoid node gives exactly 0 or 1."""


class Network(NamedTuple):
    sizes: Ints
    """How many inputs there are, then how many nodes in each layer. The outputs come last."""
    weights: Floats
    """By layer, source and node, padded to one shape. Source 0 is the threshold, whose input is always 1."""
    changes: Floats
    """The last change of each weight."""
    is_numeric: bool
    """Whether the output is linear. It is then stretched by `class_range` and shifted by `class_centre`."""
    class_centre: float
    class_range: float


@compiled
def train(network: Network, inputs: Floats, targets: Floats, rates: Floats, momentum: float, passes: int) -> float:
    """Train for `passes` epochs. Gives the sum of the squared errors over all of them."""
    sizes = network.sizes
    weights = network.weights
    changes = network.changes
    last = len(network.sizes) - 2
    widest = max(weights.shape[1], weights.shape[2] + 1)
    squared_error = 0.0
    values = np.empty((last + 2, widest))
    deltas = np.empty((last + 1, widest))
    steps = np.empty(widest)
    for layer in range(last + 1):
        values[layer, 0] = 1.0
    for visit in range(passes * len(inputs)):
        row = visit % len(inputs)
        for source in range(sizes[0]):
            values[0, source + 1] = inputs[row, source]

        # Forwards: each node's output is the sigmoid of the weighted sum of the layer before.
        for layer in range(last + 1):
            for node in range(sizes[layer + 1]):
                values[layer + 1, node + 1] = 0.0
            for source in range(sizes[layer] + 1):
                value = values[layer, source]
                for node in range(sizes[layer + 1]):
                    values[layer + 1, node + 1] += value * weights[layer, source, node]
            if layer < last or not network.is_numeric:
                for node in range(sizes[layer + 1]):
                    values[layer + 1, node + 1] = _sigmoid(values[layer + 1, node + 1])

        # Backwards: each node's delta is its backpropagated error, times the slope of its sigmoid.
        for node in range(sizes[-1]):
            output = values[last + 1, node + 1]
            if network.is_numeric:
                miss = targets[row, node] - (output * network.class_range + network.class_centre)
                deltas[last, node] = error = miss / network.class_range if network.class_range else 0.0
            else:
                error = targets[row, node] - output
                deltas[last, node] = error * (output * (1 - output))
            squared_error += error * error
        for layer in range(last - 1, -1, -1):
            for node in range(sizes[layer + 1]):
                error = 0.0
                output = values[layer + 1, node + 1]
                for later in range(sizes[layer + 2]):
                    error += deltas[layer + 1, later] * weights[layer + 1, node + 1, later]
                deltas[layer, node] = error * (output * (1 - output))

        # Only now do the weights change.
        for layer in range(last + 1):
            for node in range(sizes[layer + 1]):
                steps[node] = rates[row] * deltas[layer, node]
            for source in range(sizes[layer] + 1):
                value = values[layer, source]
                for node in range(sizes[layer + 1]):
                    change = steps[node] * value + momentum * changes[layer, source, node]
                    changes[layer, source, node] = change
                    weights[layer, source, node] += change
    return squared_error


@compiled
def _sigmoid(total: float) -> float:
    return 0.0 if total < -SATURATED else 1.0 if total > SATURATED else 1 / (1 + math.exp(-total))
