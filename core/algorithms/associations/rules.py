"""How rules come from large item sets."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import numpy as np

from core.algorithms.associations.item_sets import Level
from core.algorithms.associations.items import Items
from core.algorithms.associations.limits import MOST_RULES, MOST_SPLITS, check_count
from core.scheme.shapes.association_rules import Counts, Rules, Side
from core.support.arrays import Floats, Ints, Mask, starts_of

_BATCH = 1 << 16  # rules


def chi_squared(counts: Counts, n: int) -> Floats:
    """Of the 2 × 2 table of premise against consequence. It is 0 if all rows hold one of them."""
    a, b, c = (each.astype(np.float64) for each in counts)
    return n * (n * c - a * b) ** 2 / np.maximum(a * (n - a) * b * (n - b), 1)


class CandidateRules(NamedTuple):
    """Rules whose premises and consequences are indices of item sets."""

    premises: Ints
    consequences: Ints
    counts: Counts

    def take(self, lines: Ints | Mask) -> "CandidateRules":
        return CandidateRules(
            self.premises[lines], self.consequences[lines], Counts(*(each[lines] for each in self.counts))
        )

    @staticmethod
    def joined(parts: list["CandidateRules"]) -> "CandidateRules":
        lines = [np.stack([part.premises, part.consequences, *part.counts]) for part in parts]
        premises, consequences, *counts = np.hstack([np.empty((5, 0), dtype=np.intp), *lines])
        return CandidateRules(premises, consequences, Counts(*counts))


def candidate_rules(levels: list[Level], by_consequence: bool) -> Iterator[CandidateRules]:
    """Each way to cut each large set into two sides, in batches. A side's number is its place among all the sets.

    A set's premises count up in binary, its first item being the lowest bit; or its consequences go from short to long.
    """
    if len(levels) < 2:
        return
    sizes = np.array([len(level.counts) for level in levels])
    check_count(sum(size * (2**k - 2) for k, size in enumerate(sizes.tolist(), 1)), MOST_SPLITS, "rules to try")
    starts, counts = starts_of(sizes), np.concatenate([level.counts for level in levels])
    links = np.concatenate([(level.subsets + starts[max(k - 1, 0)]).ravel() for k, level in enumerate(levels)])
    first_link = starts_of(np.arange(1, len(levels) + 1).repeat(sizes))
    for size in range(2, len(levels) + 1):
        premises = _by_consequence(size) if by_consequence else np.arange(1, 2**size - 1)
        wholes = starts[size - 1] + np.arange(sizes[size - 1])
        step = max(1, _BATCH >> size)
        for start in range(0, len(wholes), step):
            subsets = wholes[start : start + step, np.newaxis]
            for place in reversed(range(size)):  # each item doubles the subsets: without it, and with it
                without = links[first_link[subsets] + place]
                subsets = np.stack([without, subsets], axis=-1).reshape(len(subsets), -1)
            left, right = subsets[:, premises].ravel(), subsets[:, 2**size - 1 - premises].ravel()
            yield CandidateRules(
                left, right, Counts(counts[left], counts[right], counts[subsets[:, -1]].repeat(len(premises)))
            )


def _by_consequence(size: int) -> Ints:
    """Premises as binary numbers, by the length of the consequence that they leave, then by its items."""
    premises = np.arange(1, 2**size - 1)
    backwards = np.zeros_like(premises)
    for place in range(size):
        backwards = backwards << 1 | premises >> place & 1
    return premises[np.lexsort((backwards, size - np.bitwise_count(premises)))]


def best_of(
    batches: Iterable[CandidateRules], most: int, keys: Callable[[Counts], list[Floats | Ints]]
) -> tuple[CandidateRules, int]:
    """The rules with the highest keys, the earlier winning a tie, and how many there were. Only the best are held."""

    def best(parts: list[CandidateRules]) -> CandidateRules:
        rules = CandidateRules.joined(parts)
        return rules.take(np.lexsort([-key for key in reversed(keys(rules.counts))])[:most])

    parts: list[CandidateRules] = []
    found = 0
    waiting = 0
    floor = -np.inf
    for batch in batches:
        found += len(batch.premises)
        check_count(min(found, most), MOST_RULES, "rules to list")
        parts.append(batch.take(keys(batch.counts)[0] >= floor))
        waiting += len(parts[-1].premises)
        if waiting > most + _BATCH:
            parts, waiting = [best(parts)], 0
            floor = keys(parts[0].counts)[0][-1]
    return best(parts), found


def sides_named(numbers: Ints, levels: list[Level], items: Items) -> list[Side]:
    """The item sets with these places among all the sets."""
    distinct, places = np.unique(numbers, return_inverse=True)
    names: list[Side] = []
    for level in levels:
        names += items.named(level.sets[distinct[(distinct >= 0) & (distinct < len(level.sets))]])
        distinct = distinct - len(level.sets)
    return [names[place] for place in places.tolist()]


def rules_named(splits: CandidateRules, found: int, levels: list[Level], items: Items) -> Rules:
    premises, consequences = (sides_named(side, levels, items) for side in (splits.premises, splits.consequences))
    return Rules(premises, consequences, splits.counts, len(items.data), found)
