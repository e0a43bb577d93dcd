"""BestFirst: hill climbing that can go back to an earlier subset."""

import math
from bisect import insort
from enum import Enum

import numpy as np

from core.algorithms.selection import search_options as shared
from core.dataset.table import Dataset
from core.scheme.kinds.selection import Found, Move, SubsetScorer, positions
from core.scheme.options import attribute_range, if_changed, integer, word_choice
from core.support import progress
from core.support.arrays import Ints

LEAST_GAIN = 1e-5
"""What one more attribute must add to the merit."""

Bits = int
"""A subset, with a bit for each attribute."""


class Direction(Enum):
    BACKWARD = "Backward"
    FORWARD = "Forward"
    BOTH = "Bi-directional"


class BestFirst(shared.StartSetSearch[SubsetScorer]):
    """Looks for the best subset by adding or removing one attribute at a time, and goes back when it is stuck.

    It keeps a short list of the most promising subsets. It takes the best from the list, tries every subset that
    is one attribute away, and lists those in turn. It stops when several such expansions in a row have found nothing
    better. It goes with the evaluators whose names end in SubsetEval.
    """

    full_name = "weka.attributeSelection.BestFirst"

    start_set: str = attribute_range("-P", help="The attributes to start from.")
    direction: Direction = word_choice(
        "-D",
        {"0": Direction.BACKWARD, "1": Direction.FORWARD, "2": Direction.BOTH},
        Direction.FORWARD,
        common=True,
        help="Forward starts from no attribute and adds; backward starts from all and removes.",
    )
    search_termination: int = integer(
        "-N", 5, least=1, common=True, help="Stop after this many expansions in a row that find nothing better."
    )
    lookup_cache_size: int = integer(
        "-S",
        1,
        least=0,
        listed=if_changed,
        help="Subsets to remember, for each attribute. One that is forgotten is counted again in the report.",
    )

    def _search(self, scorer: SubsetScorer, data: Dataset) -> Found:
        backward = self.direction is Direction.BACKWARD
        candidates = positions(data.predictors)
        start = self._first_subset(data, backward)
        best, best_merit = sum(1 << index for index in start), scorer.merit(positions(start))
        trail = [Move(tuple(start), (), best_merit)]
        promising = [(best_merit, best)]
        capacity = self.lookup_cache_size * len(data.attributes)
        cache = _MeritCache(scorer, {best: best_merit}, capacity, counts_start=backward or bool(self.start_set))
        stale = expansions = 0
        while promising and stale < self.search_termination:
            _, parent = promising.pop(0)
            stale += 1
            expansions += 1
            moves = self._moves(_members(parent), candidates)
            previous_best = best
            with progress.stage(1 - 0.9 ** (expansions - 1), 1 - 0.9**expansions):  # nobody knows how many will come
                merits = cache.merits_after(parent, moves)
            for child, merit in merits.items():
                if child > parent:
                    is_better = merit - best_merit > LEAST_GAIN
                else:
                    is_better = child.bit_count() < best.bit_count() if merit == best_merit else merit > best_merit
                if is_better and child != best:
                    best, best_merit = child, merit
                    stale = 0
                if len(promising) < self.search_termination or merit > promising[-1][0]:
                    insort(promising, (merit, child), key=lambda entry: -entry[0])
                    del promising[self.search_termination :]
            if best != previous_best:
                trail.append(Move(_tuple(best & ~previous_best), _tuple(previous_best & ~best), best_merit))
        return Found(self._text(data, cache.count, best_merit), _tuple(best), trail=tuple(trail))

    def _moves(self, members: Ints, candidates: Ints) -> Ints:
        if self.direction is Direction.BACKWARD:
            return members
        additions = np.setdiff1d(candidates, members, assume_unique=True)
        return np.concatenate([additions, members]) if self.direction is Direction.BOTH else additions

    def _text(self, data: Dataset, count: int, merit: float) -> str:
        listed = self._listed(data) or ([*data.predictors, 0] if self.direction is Direction.BACKWARD else [])
        return (
            f"\tBest first.\n\tStart set: {shared.start_text(listed, data) if listed else 'no attributes'}\n"
            f"\tSearch direction: {self.direction.value.lower()}\n"
            f"\tStale search after {self.search_termination} node expansions\n"
            f"\tTotal number of subsets evaluated: {count}\n{shared.merit_line(merit)}"
        )


class _MeritCache:
    """As in Weka, only the subsets that it lacks are evaluated and counted, and it is emptied when it is full.

    Just which ones matters to a scorer that draws random numbers, as DecisionTable's does.
    """

    def __init__(self, scorer: SubsetScorer, start: dict[Bits, float], capacity: int, counts_start: bool) -> None:
        self._scorer = scorer
        self._merits = start
        self._stored = 0
        self._capacity = capacity
        self.count = int(counts_start)

    def merits_after(self, parent: Bits, moves: Ints) -> dict[Bits, float]:
        """By the subset that each move makes, in the order of the moves."""
        merits: dict[Bits, float] = {}
        new: dict[Bits, int] = {}
        for move in moves.tolist():
            if (child := parent ^ (1 << move)) not in self._merits:
                self._make_room()
                new[child] = move
            merits[child] = self._merits.setdefault(child, math.nan)
        if new:
            found = self._scorer.merits_after(_members(parent), positions(list(new.values())))
            merits.update(zip(new, found.tolist(), strict=True))
            self._merits.update({child: merits[child] for child in new if child in self._merits})
        self.count += len(new)
        return merits

    def _make_room(self) -> None:
        if self._stored > self._capacity:
            self._merits = {}
            self._stored = 0
        self._stored += 1


def _members(subset: Bits) -> Ints:
    packed = np.frombuffer(subset.to_bytes(subset.bit_length() // 8 + 1, "little"), dtype=np.uint8)
    return np.flatnonzero(np.unpackbits(packed, bitorder="little"))


def _tuple(subset: Bits) -> tuple[int, ...]:
    return tuple(_members(subset).tolist())
