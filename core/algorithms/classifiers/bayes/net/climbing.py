"""Hill climbing over networks. A move changes the score of one node or two, so only those are scored again."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.bayes.net.graphs import ancestry
from core.algorithms.classifiers.bayes.net.scores import Scorer
from core.algorithms.classifiers.bayes.net.tables import Structure
from core.support import progress
from core.support.arrays import Floats


class Move(NamedTuple):
    gain: float
    toggled: tuple[tuple[int, int], ...]
    """Each (child, parent) whose arrow is deleted if it is there, and otherwise added."""


def climb(structure: Structure, scorer: Scorer, most_parents: int, reverses: bool) -> None:
    size = len(structure)
    gains = np.empty((size, size))
    for node in range(size):
        gains[node] = _gains(scorer, node, structure[node], most_parents)
        progress.report(node / size / 2)
    visited = set()  # rounding could make a round trip look like a gain
    while (state := hash(tuple(map(tuple, structure)))) not in visited:
        visited.add(state)
        best = max(_moves(structure, gains, reverses), key=lambda move: move.gain)
        if not best.gain > 0:
            break
        for child, parent in best.toggled:
            parents = structure[child]
            structure[child] = _without(parents, parent) if parent in parents else [*parents, parent]
            gains[child] = _gains(scorer, child, structure[child], most_parents)
        progress.report(1 - size / (size + len(visited)) / 2)


def _gains(scorer: Scorer, node: int, parents: list[int], most_parents: int) -> Floats:
    """What a node gains by losing each of its parents, or by taking each other node as one."""
    scores = np.full(len(scorer.cases.sizes), -np.inf)
    if len(parents) < most_parents:
        candidates = [each for each in range(len(scores)) if each != node and each not in parents]
        scores[candidates] = scorer.with_each(node, parents, candidates)
    for parent in parents:
        scores[parent] = scorer.of(node, _without(parents, parent))
    scores -= scorer.of(node, parents)
    return scores


def _moves(structure: Structure, gains: Floats, reverses: bool) -> Iterator[Move]:
    """The best addition, and then every deletion and reversal. None closes a cycle."""
    ancestors = ancestry(structure)
    arrows = [(child, parent) for child, parents in enumerate(structure) for parent in parents]
    additions = np.where(ancestors.T, -np.inf, gains)
    for arrow in arrows:
        additions[arrow] = -np.inf
    yield Move(additions.max(), (divmod(int(additions.argmax()), len(gains)),))
    yield from (Move(gains[arrow], (arrow,)) for arrow in arrows)
    for child, parent in arrows if reverses else ():
        if not any(ancestors[other, parent] for other in structure[child]):
            yield Move(gains[child, parent] + gains[parent, child], ((child, parent), (parent, child)))


def _without(parents: list[int], parent: int) -> list[int]:
    return [each for each in parents if each != parent]
