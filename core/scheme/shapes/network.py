"""A model as a directed graph without cycles, such as a Bayesian network or a perceptron."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from core.support.arrays import Floats, Ints


class NodeTable(NamedTuple):
    """What a node holds, such as its probabilities or its weights."""

    title: str
    headings: Sequence[str]
    """Those of the texts that start each row, and then those of the figures."""
    row_names: Sequence[Sequence[str]]
    figures: Floats


@dataclass(frozen=True, eq=False)
class Network:
    names: Sequence[str]
    sources: Ints
    """With `targets`, the two ends of each arrow."""
    targets: Ints
    table: Callable[[int], NodeTable | None]
    """Of the node at this position. It is worked out only when asked for."""
    weights: Floats | None = None
    """Of the arrows. A network that has them is drawn from left to right."""
