"""The level-wise search for large item sets: those that enough rows hold.

A set can only be large if all its subsets are. So each level is made from the one before: join two sets that differ
in their last item, prune the candidates with a subset that is not large, and count the rest.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.algorithms.associations.items import Bits, Items, intersections, row_counts
from core.algorithms.associations.limits import MOST_CANDIDATES, MOST_ITEM_SETS, check_count, check_memory
from core.support.arrays import Ints, opens_run, run_lengths, run_starts, spans

PRUNED = -1
"""The count of a candidate that was never counted, and the place of a subset that is not large."""

_BATCH_WORDS = 1 << 17  # of 64 rows each: a batch stays in the processor's cache
_MOST_NOTED = 100


class Level(NamedTuple):
    """Item sets of one size, a line each, in lexicographic order."""

    sets: Ints
    counts: Ints
    subsets: Ints
    """For each item of a set, where the level before has the set without that item."""

    def take(self, lines: np.ndarray | slice) -> "Level":
        return Level(self.sets[lines], self.counts[lines], self.subsets[lines])

    @staticmethod
    def joined(parts: list["Level"]) -> "Level":
        return Level(*map(np.concatenate, zip(*parts, strict=True)))


@dataclass
class LevelTrace:
    """How many of one level's candidates were generated, pruned and large, for the working."""

    joined: int = 0
    pruned: int = 0
    large: int = 0
    first: list[Level] = field(default_factory=list)
    """The first few candidates."""

    def note(self, candidates: Level, needed: int) -> None:
        if self.joined < _MOST_NOTED:
            self.first.append(candidates.take(slice(_MOST_NOTED - self.joined)))
        self.joined += len(candidates.counts)
        self.pruned += int((candidates.counts == PRUNED).sum())
        self.large += int((candidates.counts >= needed).sum())


Trace = list[LevelTrace]


def large_item_sets(items: Items, needed: int, *, among: Bits | None = None, trace: Trace | None = None) -> list[Level]:
    """The sets that at least `needed` rows hold, by size from 1. Only the rows `among` count, if they are given."""
    frequent = np.flatnonzero(items.counts >= needed)
    bits, counts = items.bits(frequent), items.counts.copy()
    if among is not None:
        bits &= among
        counts[frequent] = row_counts(bits)
        rare = np.flatnonzero(items.counts < needed)[: _MOST_NOTED * (trace is not None)]
        counts[rare] = row_counts(items.bits(rare) & among)  # only the working shows these
    check_expected_count(bits, needed)
    singles = np.arange(len(counts))[:, np.newaxis]
    batches: Iterator[Level] = iter([Level(singles, counts, np.zeros_like(singles))])
    levels: list[Level] = []
    total = 0
    while True:
        parts = []
        notes = LevelTrace()
        for candidates in batches:
            parts.append(candidates.take(candidates.counts >= needed))
            total += len(parts[-1].counts)
            check_count(total, MOST_ITEM_SETS, "large item sets")
            if trace is not None:
                notes.note(candidates, needed)
        if trace is not None and notes.joined:
            trace.append(notes)
        if not any(len(part.counts) for part in parts):
            return levels
        check_memory(sum(3 * part.sets.nbytes for part in parts))
        levels.append(Level.joined(parts))
        batches = _candidates(levels[-1], items, bits, frequent)


def check_expected_count(bits: Bits, needed: int, most_items: int = 0) -> None:
    """One large set of k items means 2^k of them. The commonest items are the likeliest to form one."""
    commonest = np.argsort(-row_counts(bits))[: min(most_items or 64, 64)]
    size = int((row_counts(np.bitwise_and.accumulate(bits[commonest])) >= needed).sum())
    check_count(2**size - 1, MOST_ITEM_SETS, "large item sets")


def _candidates(level: Level, items: Items, bits: Bits, frequent: Ints) -> Iterator[Level]:
    """The next level's candidates, a batch at a time. `bits` has a line for each of the `frequent` items."""
    prefixes, last = level.subsets[:, -1], level.sets[:, -1]
    keys = prefixes * len(items.counts) + last  # these rise, so a binary search finds a set
    lines = frequent.searchsorted(level.sets)
    for first, second in _pairs(prefixes, items.attributes[last], max(16, _BATCH_WORDS // max(bits.shape[1], 8))):
        # Without one of its last two items, a candidate is one of the pair. Its other subsets have to be looked up.
        wanted = level.subsets[first, :-1] * len(items.counts) + last[second, np.newaxis]
        places = keys.searchsorted(wanted).clip(max=len(keys) - 1)
        others = np.where(keys[places] == wanted, places, PRUNED)
        kept = (others != PRUNED).all(axis=1)
        is_new = opens_run(first[kept])
        rows = intersections(bits, lines[first[kept][is_new]])[is_new.cumsum() - 1]
        rows &= bits[lines[second[kept], -1]]
        counts = np.full(len(first), PRUNED)
        counts[kept] = row_counts(rows)
        yield Level(
            np.column_stack([level.sets[first], last[second]]), counts, np.column_stack([others, second, first])
        )


def _pairs(prefixes: Ints, attributes: Ints, batch: int) -> Iterator[tuple[Ints, Ints]]:
    """The join step: pairs of sets with the same prefix, whose last items are of different attributes."""
    starts, ends = _run_ends(prefixes * (attributes.max() + 1) + attributes), _run_ends(prefixes)
    partners = ends - starts
    so_far = partners.cumsum()
    check_count(int(so_far[-1]), MOST_CANDIDATES, "candidate item sets of one size")
    cuts = np.unique(so_far.searchsorted(np.arange(0, so_far[-1], batch), side="right"))
    for start, end in pairwise([*cuts.tolist(), len(prefixes)]):
        yield np.arange(start, end).repeat(partners[start:end]), spans(starts[start:end], partners[start:end])


def _run_ends(keys: Ints) -> Ints:
    """For each key, where its run ends."""
    starts = run_starts(keys)
    lengths = run_lengths(starts, len(keys))
    return (starts + lengths).repeat(lengths)
