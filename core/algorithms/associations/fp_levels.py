"""FP-growth's frequent sets, put in the order from which rules are made."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from core.algorithms.associations.fp_tree import FPTrees, Header, PatternBases, fp_growth
from core.algorithms.associations.item_sets import Level, check_expected_count
from core.algorithms.associations.items import Items
from core.algorithms.associations.limits import MOST_ITEM_SETS, check_count, check_memory
from core.support.arrays import Ints


def frequent_levels(items: Items, needed: int, most_items: int = 0) -> list[Level]:
    """The sets that at least `needed` rows hold, by size from 1. With `most_items`, none is larger than that."""
    check_expected_count(items.bits(np.flatnonzero(items.counts >= needed)), needed, most_items)
    tree = FPTrees.of(PatternBases.of_rows(items, needed), needed)
    levels: list[Level] = []
    keys: list[Ints] = []
    for headers in _by_size(fp_growth(tree, needed, most_items)):
        check_memory(sum(4 * header.sets.nbytes for header in headers))
        sets, counts, _ = map(np.concatenate, zip(*headers, strict=True))
        suffixes = np.zeros(len(sets), np.intp)
        for column, known in zip(sets.T[::-1], keys, strict=False):
            suffixes = known.searchsorted(_key(column, suffixes))
        subsets = [suffixes]
        if levels:  # any other subset is the first item and a subset of the suffix
            subsets.append(keys[-1].searchsorted(_key(sets[:, :1], levels[-1].subsets[suffixes])))
        own_keys = _key(sets[:, 0], suffixes)
        order = own_keys.argsort()
        keys.append(own_keys[order])
        levels.append(Level(sets, counts, np.column_stack(subsets)).take(order))
    return levels


def _by_size(headers: Iterable[Header]) -> Iterable[list[Header]]:
    groups = defaultdict(list)
    total = 0
    for header in headers:
        total += len(header.sets)
        check_count(total, MOST_ITEM_SETS, "large item sets")
        groups[header.sets.shape[1]].append(header)
    return groups.values()


def _key(first_items: Ints, suffixes: Ints) -> Ints:
    """A set as one number, from its first item and where the level before has the rest. These sort as the sets do."""
    return first_items << 32 | suffixes
