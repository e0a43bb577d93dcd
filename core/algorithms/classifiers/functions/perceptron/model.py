"""A trained network: its predictions, its graph and its text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.functions.inputs import Coding, in_parts, weighted_sums
from core.algorithms.classifiers.functions.perceptron.backpropagation import SATURATED
from core.algorithms.classifiers.rules.zero_r import ZeroRModel, stand_in_preface
from core.compat.arithmetic import ratio, totals
from core.compat.elementary import exp
from core.compat.numbers import java_double
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Model
from core.scheme.shapes.network import Network, NodeTable
from core.support.arrays import Floats
from core.support.errors import counted


class Ranges(NamedTuple):
    """The middle of each column's range, and half its width."""

    centres: Floats
    halves: Floats

    @staticmethod
    def of(columns: Floats, is_wanted: bool) -> "Ranges":
        """If scaling is not wanted, ranges that leave the values as they are."""
        if not is_wanted:
            return Ranges(np.zeros(len(columns)), np.ones(len(columns)))
        least, most = np.fmin.reduce(columns, axis=1), np.fmax.reduce(columns, axis=1)
        return Ranges(np.nan_to_num((most + least) / 2), np.nan_to_num((most - least) / 2))

    def scaled(self, columns: Floats) -> Floats:
        """From -1 to 1, with 0 for a missing value."""
        halves = np.where(self.halves == 0, 1, self.halves)
        return np.where(np.isnan(columns), 0, (columns - self.centres[:, np.newaxis]) / halves[:, np.newaxis])


class Signals(NamedTuple):
    """One layer's weighted sums and activations, by node and row."""

    sums: Floats
    outputs: Floats


def signals(layers: list[Floats], inputs: Floats, is_numeric: bool) -> list[Signals]:
    found = []
    for layer in layers:
        sums = weighted_sums(layer[0], layer[1:], inputs)
        is_linear = is_numeric and layer is layers[-1]
        inputs = sums if is_linear else np.where(sums < -SATURATED, 0, 1 / (1 + exp(-sums.clip(min=-SATURATED))))
        found.append(Signals(sums, inputs))
    return found


@dataclass(frozen=True, eq=False, repr=False)
class PerceptronModel(Model):
    coding: Coding
    input_ranges: Ranges
    class_range: Ranges
    layers: list[Floats]
    """The weights of each, by source and node, with the thresholds first. The last layer is the outputs."""
    prior: Floats
    """The answer if every output is 0."""

    def inputs(self, data: Dataset) -> Floats:
        return self.input_ranges.scaled(self.coding.columns(data))

    def signals(self, data: Dataset) -> list[Signals]:
        return signals(self.layers, self.inputs(data), self.header.class_attribute.is_numeric)

    def _distributions(self, data: Dataset) -> Floats:
        parts = in_parts(data, sum(len(layer) for layer in self.layers))
        outputs = np.concatenate([self.signals(part)[-1].outputs.T for part in parts])
        if self.header.class_attribute.is_numeric:
            return np.asarray(outputs * self.class_range.halves + self.class_range.centres)
        sums = totals(outputs)[:, np.newaxis]
        return np.where(sums > 0, ratio(outputs, sums), self.prior)

    def node_numbers(self, layer: int) -> range:
        """The outputs are numbered first, and then the hidden nodes."""
        counts = [each.shape[1] for each in self.layers]
        first = 0 if layer == len(counts) - 1 else counts[-1] + sum(counts[:layer])
        return range(first, first + counts[layer])

    def source_names(self, layer: int) -> tuple[str, ...]:
        """What feeds a layer: the columns, or the nodes of the layer before."""
        return tuple(f"Node {number}" for number in self.node_numbers(layer - 1)) if layer else self.coding.names

    def _shapes(self) -> Iterable[object]:
        """The graph's nodes are the inputs, and then the layers in turn."""
        attribute = self.header.class_attribute
        names = [name for layer in range(len(self.layers)) for name in self.source_names(layer)]
        names += [f"Node {number}: {label}" for number, label in enumerate(attribute.labels or [attribute.name])]
        starts = np.cumsum([0, *(len(layer) - 1 for layer in self.layers)])
        ends = [
            np.indices(layer[1:].shape).reshape(2, -1) + starts[place : place + 2, np.newaxis]
            for place, layer in enumerate(self.layers)
        ]

        def table(node: int) -> NodeTable | None:
            if (layer := int(starts.searchsorted(node, side="right")) - 2) < 0:
                return None
            sources = [[name] for name in ("Threshold", *self.source_names(layer))]
            weights = self.layers[layer][:, [node - starts[layer + 1]]]
            return NodeTable(f"The weights into {names[node]}", ["Input", "Weight"], sources, weights)

        sources, targets = np.hstack(ends)
        yield Network(names, sources, targets, table, np.concatenate([layer[1:].ravel() for layer in self.layers]))

    def size(self) -> str:
        return counted(sum(layer.size for layer in self.layers), "weight")

    def __str__(self) -> str:
        attribute = self.header.class_attribute
        last = len(self.layers) - 1
        lines = []
        for layer in [last, *range(last)]:
            kind = "Linear" if attribute.is_numeric and layer == last else "Sigmoid"
            sources = [name if layer else f"Attrib {name}" for name in self.source_names(layer)]
            for number, weights in zip(self.node_numbers(layer), self.layers[layer].T.tolist(), strict=True):
                lines += [f"{kind} Node {number}", "    Inputs    Weights"]
                pairs = zip(["Threshold", *sources], weights, strict=True)
                lines += [f"    {source}    {java_double(weight)}" for source, weight in pairs]
        for number, label in enumerate(attribute.labels or [""]):
            lines += [f"Class {label}", "    Input", f"    Node {number}"]
        return "\n".join(lines) + "\n"


class NoNetwork(ZeroRModel):
    """For data that has only a class."""

    def __str__(self) -> str:
        return stand_in_preface("MultilayerPerceptron") + super().__str__()
