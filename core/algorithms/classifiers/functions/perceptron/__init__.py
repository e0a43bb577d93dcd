"""MultilayerPerceptron: a neural network, trained by backpropagation."""

import copy
import math
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.inputs import coded, require_memory, require_table
from core.algorithms.classifiers.functions.perceptron.backpropagation import Network, train
from core.algorithms.classifiers.functions.perceptron.model import NoNetwork, PerceptronModel, Ranges, signals
from core.algorithms.classifiers.meta.iterative import Iterative, Stage, last_model
from core.algorithms.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from core.compat.arithmetic import ratio, total, totals
from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities
from core.scheme.kinds.classifier import Model, certain, prior
from core.scheme.options import integer, real, switch, text
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import DataError, shortened

_NAME = "MultilayerPerceptron"
_LAYER = "([aiot]|0*[1-9][0-9]{0,8})"
_LEAST_RATE = 1e-6
_UPDATES_AT_ONCE = 20_000_000  # of weights, which take some hundredths of a second
_BYTES_PER_WEIGHT = 100  # most of them for its line of the text


class _Examples(NamedTuple):
    """Training examples. Each array is indexed by row."""

    inputs: Floats
    targets: Floats
    weights: Floats

    def part(self, rows: slice) -> "_Examples":
        return _Examples(*(each[rows] for each in self))


class MultilayerPerceptron(Iterative):
    """A neural network: layers of nodes, each of which squashes a weighted sum of the layer before to between 0 and 1.

    The weights start small and random. After each training row, backpropagation moves every weight a little in the
    direction that lessens that row's error. There is an output node for each class, or a linear one for a number.

    Labels become 0/1 columns, and every input is scaled to run from -1 to 1. A missing input counts as 0, the middle.
    The time taken grows with the rows, the epochs and the number of weights.
    """

    full_name = "weka.classifiers.functions.MultilayerPerceptron"
    capabilities = Capabilities(
        attributes=ALL_BUT_STRINGS, classes=ALL_BUT_STRINGS, needs_rows=True, splits_labels=True
    )

    learning_rate: float = real("-L", 0.3, above=0, most=1, common=True, help="How far each row moves the weights.")
    momentum: float = real(
        "-M", 0.2, least=0, most=1, common=True, help="The share of a weight's last change that is made again."
    )
    training_time: int = integer("-N", 500, least=1, common=True, help="The number of epochs: passes over the rows.")
    validation_set_size: int = integer(
        "-V", 0, least=0, most=99, help="The percentage of rows held back, to stop when their error keeps rising."
    )
    seed: int = integer("-S", 0, help="Seeds the order of the rows and the first weights. Below 0 counts as 0.")
    validation_threshold: int = integer(
        "-E", 20, least=1, help="How often the held-back rows' error may rise after its lowest, before training stops."
    )
    hidden_layers: str = text(
        "-H",
        "a",
        common=True,
        help="The nodes in each hidden layer, such as 4 or 5, 3; or 0 for none. "
        "i stands for the number of inputs, o for the outputs, t for their total, and a for half of that.",
    )
    gui: bool = switch("-G", label="GUI", inert=True, help="Pukeko has no window for editing a network by hand.")
    auto_build: bool = switch("-A", True, inert=True, help="Pukeko always builds the network from hiddenLayers.")
    nominal_to_binary_filter: bool = switch(
        "-B", True, help="Give each label an input of its own. Otherwise labels count as the numbers 0, 1, 2 and so on."
    )
    normalize_numeric_class: bool = switch("-C", True, help="While learning, scale a numeric class to -1 to 1.")
    normalize_attributes: bool = switch("-I", True, help="Scale each input to run from -1 to 1.")
    reset: bool = switch("-R", True, help="If the weights run away, start again with half the learning rate.")
    decay: bool = switch("-D", help="Divide the learning rate by the number of the epoch.")
    resume: bool = switch("-resume", inert=True, help="Pukeko always trains a network afresh.")

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "hidden_layers", ", ".join(self._layer_words))

    @property
    def _layer_words(self) -> list[str]:
        return [word.strip() for word in self.hidden_layers.split(",")]

    def conflict(self) -> str | None:
        if re.fullmatch(f"0|{_LAYER}(,{_LAYER})*", ",".join(self._layer_words)):
            return None
        return (
            "hiddenLayers (-H) must be 0, or a list such as 5, 3 whose parts are whole numbers above 0 or the letters "
            f"a, i, o and t, not '{shortened(self.hidden_layers)}'."
        )

    def _learn(self, data: Dataset) -> Model:
        return last_model(self._stages(data, by_epoch=False))

    def _stages(self, data: Dataset, by_epoch: bool = True) -> Iterator[Stage]:
        header = data.header()
        shares = prior(data)
        if not data.predictors:
            yield Stage(NoNetwork(header, shares))
            return
        random = JavaRandom(max(self.seed, 0))
        labelled = data.labelled()
        shuffled = labelled.take(random.shuffled(np.arange(len(labelled))))
        coding, table = coded(_NAME, shuffled, [NominalToBinary()] if self.nominal_to_binary_filter else [])
        require_table(_NAME, len(table), len(table.attributes) + table.class_count)
        columns = table.block(table.predictors)
        is_numeric = table.class_attribute.is_numeric
        input_ranges = Ranges.of(columns, self.normalize_attributes)
        class_range = Ranges.of(table.class_values[np.newaxis], is_numeric and self.normalize_numeric_class)
        targets = table.class_values[:, np.newaxis].copy() if is_numeric else certain(table.classes, table.class_count)
        examples = _Examples(input_ranges.scaled(columns).T.copy(), targets, table.weights)
        sizes = self._sizes(len(columns), table.class_count)
        rate = self.learning_rate
        while True:
            weights = _first_weights(sizes, copy.copy(random))
            centre, half = (float(each[0]) for each in class_range)
            network = Network(np.array(sizes), weights, np.zeros_like(weights), is_numeric, centre, half)
            for layers, is_last in self._trained(network, examples, rate, by_epoch):
                yield Stage(PerceptronModel(header, coding, input_ranges, class_range, layers, shares), is_last)
                if is_last:
                    return
            if not self.reset or rate <= _LEAST_RATE:
                raise DataError(
                    "The network's weights grew without limit. Lower learningRate or momentum, "
                    "and leave normalizeAttributes and normalizeNumericClass on."
                )
            rate /= 2

    def _sizes(self, inputs: int, outputs: int) -> list[int]:
        letters = {"a": (inputs + outputs) // 2, "i": inputs, "o": outputs, "t": inputs + outputs}
        sizes = [inputs, *(letters.get(word) or int(word) for word in self._layer_words if word != "0"), outputs]
        count = sum((sources + 1) * nodes for sources, nodes in pairwise(sizes))
        advice = "Give hiddenLayers smaller numbers, or remove some attributes, such as names and IDs."
        size = max(count * _BYTES_PER_WEIGHT, 16 * math.prod(_padded_shape(sizes)))
        require_memory(size, f"This network would have {count:,} weights", advice)
        return sizes

    def _trained(
        self, network: Network, examples: _Examples, rate: float, by_epoch: bool
    ) -> Iterator[tuple[list[Floats], bool]]:
        """The weights of each layer as training goes on, and whether they are the last. None are, if it diverges."""
        held = self.validation_set_size and max(1, int(self.validation_set_size / 100 * len(examples.weights)))
        validation = examples.part(slice(held))
        inputs, targets, weights = examples.part(slice(held, None))
        epochs = max(1, self.training_time - 1) if held else self.training_time
        at_once = (
            1 if held or self.decay or by_epoch else max(1, _UPDATES_AT_ONCE // (len(inputs) * network.weights.size))
        )
        best = None
        lowest = math.inf
        previous = math.inf
        rises = 0
        for done in range(0, epochs, at_once):
            if by_epoch:
                yield _layers(network), False
            rates = rate * weights / (done + 1 if self.decay else 1)
            if not math.isfinite(train(network, inputs, targets, rates, self.momentum, min(at_once, epochs - done))):
                return
            progress.report(done / epochs)
            if held:
                if (error := _error(network, validation)) < lowest:
                    best = _layers(network)
                    lowest = error
                    rises = 0
                rises = rises + (not error < previous)
                previous = error
                if rises > self.validation_threshold:
                    break
        yield best or _layers(network), True


def _padded_shape(sizes: list[int]) -> tuple[int, int, int]:
    return len(sizes) - 1, max(sizes[:-1]) + 1, max(sizes[1:])


def _first_weights(sizes: list[int], random: JavaRandom) -> Floats:
    """The initial weights: small and random, drawn in Weka's order."""
    weights = np.zeros(_padded_shape(sizes))
    last = len(sizes) - 2
    layers = [weights[layer, : sources + 1, :nodes] for layer, (sources, nodes) in enumerate(pairwise(sizes))]
    parts = [layers[last][0]]
    if last:
        parts += [layers[0][0], *(layer.T for layer in layers[1:last]), layers[0][1:]]
    for part in [*parts, layers[last][1:]]:
        part[...] = (random.fractions(part.size) * 0.1 - 0.05).reshape(part.shape)
    return weights


def _layers(network: Network) -> list[Floats]:
    shapes = enumerate(pairwise(network.sizes))
    return [network.weights[layer, : sources + 1, :nodes].copy() for layer, (sources, nodes) in shapes]


def _error(network: Network, examples: _Examples) -> float:
    outputs = signals(_layers(network), examples.inputs.T, network.is_numeric)[-1].outputs.T
    misses = ratio(examples.targets - (outputs * network.class_range + network.class_centre), network.class_range, 0)
    return float(total(totals(misses**2) / misses.shape[1] * examples.weights))
