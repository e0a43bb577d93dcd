"""Laying a network out in layers, so that every arrow runs one way and passes between the nodes."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.compat.arithmetic import ratio
from core.figures.colours import FAINT, SCALE, Key
from core.figures.scales import one_line
from core.scheme.shapes.network import Network
from core.support.arrays import Floats, Ints, tally
from core.support.errors import shortened

FONT_SIZE, NODE_HEIGHT = 12, 26
_MOST_NODES, _MOST_ARROWS = 250, 6000
_LETTER_WIDTH, _PADDING, _GAP = 7.4, 22, 12
_WIDEST_ROW = 1000
_SWEEPS = 4


def why_not_drawn(network: Network) -> str:
    if len(network.names) > _MOST_NODES or len(network.sources) > _MOST_ARROWS:
        return f"A network of over {_MOST_NODES} nodes or {_MOST_ARROWS:,} arrows is too large to draw."
    ends = np.concatenate([network.sources, network.targets])
    if not ((ends >= 0) & (ends < len(network.names))).all() or _layers(network).max() >= len(network.names):
        return "This network is damaged: its arrows lead nowhere, or in a circle."
    return ""


@dataclass(frozen=True, eq=False)
class NetworkPicture:
    """Its lengths are in points, and y runs down."""

    names: Sequence[str]
    centres: Floats
    widths: Floats
    arrows: Sequence[Floats]
    """The corners of each."""
    weights: Floats | None

    @staticmethod
    def of(network: Network) -> "NetworkPicture":
        names = [shortened(one_line(name), 28) for name in network.names]
        widths = np.array([_PADDING + _LETTER_WIDTH * sum(1 + (ord(each) > 0x2E7F) for each in name) for name in names])
        layers, routes = _with_waypoints(_layers(network), network)
        is_sideways = network.weights is not None or tally(layers[: len(names)], widths + _GAP, 1).max() > _WIDEST_ROW
        sizes = np.zeros((len(layers), 2))
        sizes[: len(names)] = np.column_stack([widths, np.full(len(names), NODE_HEIGHT)])
        breadths, depths = sizes.T[:: -1 if is_sideways else 1]
        across = _across(layers, routes, breadths + _GAP)
        step = depths.max() + (max(90, np.ptp(across) / 5) if is_sideways else 56)
        places = np.column_stack([across, layers * step])
        depths[len(names) :] = depths.max()  # a waypoint leads straight through its layer
        reaches = np.column_stack([np.zeros(len(layers)), depths / 2])
        crossings = np.stack([places - reaches, places + reaches], axis=1)
        arrows = [crossings[route].reshape(-1, 2)[1:-1] for route in routes]
        axes = slice(None, None, -1 if is_sideways else 1)
        return NetworkPicture(
            names, places[: len(names), axes], widths, [each[:, axes] for each in arrows], network.weights
        )

    @property
    def bounds(self) -> tuple[Floats, Floats]:
        """The top left corner and the bottom right."""
        halves = np.column_stack([self.widths, np.full(len(self.widths), NODE_HEIGHT)]) / 2
        points = np.vstack([self.centres - halves, self.centres + halves, *self.arrows])
        return points.min(axis=0) - _GAP, points.max(axis=0) + _GAP

    @property
    def pens(self) -> list[tuple[str, float]]:
        """Each arrow's colour and thickness."""
        if self.weights is None:
            return [(FAINT, 1.3)] * len(self.arrows)
        sizes = ratio(np.abs(self.weights), float(np.abs(self.weights).max(initial=0)), otherwise=0)
        return [
            (SCALE[0 if weight > 0 else -1], 0.3 + 4 * size) for weight, size in zip(self.weights, sizes, strict=True)
        ]

    @property
    def heads(self) -> list[Floats]:
        """The three corners of each arrowhead. Weighted lines have none."""
        heads = []
        for start, tip in (each[-2:] for each in self.arrows if self.weights is None):
            along = (tip - start) / np.hypot(*(tip - start))
            side = along[::-1] * [3.5, -3.5]
            heads.append(np.array([tip, tip - 10 * along + side, tip - 10 * along - side]))
        return heads

    @property
    def key(self) -> Key:
        if self.weights is None:
            return []
        return [("positive weight", SCALE[0]), ("negative weight; thicker is larger", SCALE[-1])]


def _layers(network: Network) -> Ints:
    """The length of the longest path to each node."""
    layers = np.zeros(len(network.names), dtype=np.intp)
    for _ in network.names:
        np.maximum.at(layers, network.targets, layers[network.sources] + 1)
    return layers


def _with_waypoints(layers: Ints, network: Network) -> tuple[Ints, list[list[int]]]:
    """An arrow gets a place of its own in each layer that it skips."""
    every, routes = layers.tolist(), []
    for source, target in zip(network.sources.tolist(), network.targets.tolist(), strict=True):
        skipped = range(every[source] + 1, every[target])
        routes.append([source, *range(len(every), len(every) + len(skipped)), target])
        every += skipped
    return np.array(every), routes


def _across(layers: Ints, routes: list[list[int]], breadths: Floats) -> Floats:
    """Each layer is sorted by where its neighbours are, downwards and upwards in turn, which undoes most crossings."""
    pairs = np.array([pair for route in routes for pair in pairwise(route)], dtype=np.intp).reshape(-1, 2)
    across = np.zeros(len(layers))
    for sweep in range(_SWEEPS + 1):
        way = -1 if sweep % 2 else 1
        others, own = pairs.T[::way]
        for layer in range(layers.max() + 1)[::way]:
            members = np.flatnonzero(layers == layer)
            counts = np.bincount(own, minlength=len(layers))
            pulls = np.where(counts, ratio(tally(own, across[others], len(layers)), counts.astype(np.float64)), across)
            members = members[pulls[members].round(6).argsort(kind="stable")]
            ends = breadths[members].cumsum()
            across[members] = ends - (breadths[members] + ends[-1]) / 2
    return across
