"""FP-growth one suffix at a time, and the notation in which textbooks write each step."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np

from core.algorithms.associations.fp_tree import FPTrees, PatternBases, fp_growth
from core.figures.fp_tree import FPTreePicture
from core.support.arrays import Ints

_LONGEST_PATH = 20  # items
_EXAMPLES = 4


@dataclass(frozen=True, eq=False)
class Step:
    """One suffix, with its pattern base and the tree that is made from that. The first step has the whole FP-tree."""

    base: PatternBases
    names: Sequence[str]
    """Of all the items."""
    needed: int
    most_items: int
    rows: int
    """How many hold the suffix."""

    @cached_property
    def tree(self) -> FPTrees:
        return FPTrees.of(self.base, self.needed)

    @property
    def suffix(self) -> list[str]:
        return self.named(self.base.suffixes[0])

    @property
    def item_count(self) -> int:
        """In the header table."""
        return len(self.tree.header.sets)

    @property
    def node_count(self) -> int:
        return len(self.tree.nodes.items) - 1

    @property
    def can_grow(self) -> bool:
        """Whether the sets of this header table may be given a further item."""
        return len(self.suffix) + 1 != self.most_items

    @cached_property
    def leaves(self) -> Ints:
        return np.flatnonzero(np.bincount(self.tree.nodes.parents[1:], minlength=self.node_count + 1)[1:] == 0) + 1

    def named(self, items: Iterable[int]) -> list[str]:
        return [self.names[item] for item in items]

    def step_of(self, line: int) -> "Step":
        """For the item on this line of the header table."""
        rows = int(self.tree.header.counts[line])
        return Step(self.tree.pattern_bases(line, line + 1), self.names, self.needed, self.most_items, rows)

    def later_steps(self) -> Iterator["Step"]:
        """Depth first, from the foot of each header table. Nothing is above the item at the top, so it has no step."""
        for line in reversed(range(1, self.item_count if self.can_grow else 0)):
            yield (step := self.step_of(line))
            yield from step.later_steps()

    def picture(self) -> FPTreePicture:
        _, header, nodes = self.tree
        items = header.sets[:, 0]
        table = list(zip(self.named(items), header.counts.tolist(), strict=True))
        lines = np.concatenate([[-1], items.searchsorted(nodes.items[1:])])
        return FPTreePicture.of(table, lines, nodes.counts.astype(np.intp), nodes.parents)

    def base_text(self, most: int) -> str:
        """Each path as {bread, jam: 2} or, if there are over `most`, a few with the highest counts."""
        paths = np.flatnonzero(np.bincount(self.base.paths))  # a node just below the root has none
        most = most if len(paths) <= most else _EXAMPLES
        counts = self.base.counts.astype(np.intp)
        busiest = paths[np.argsort(-counts[paths], kind="stable")[:most]]
        shown = sorted((sorted(self.base.items[self.base.paths == path].tolist()), counts[path]) for path in busiest)
        return _some((_with_count(self.named(items), count) for items, count in shown), len(paths), most)

    def tree_text(self, most: int) -> str:
        """Each branch from the root to a leaf, as ⟨bread: 4, jam: 2⟩."""
        nodes = self.tree.nodes

        def branch(node: int) -> list[tuple[int, int]]:
            upwards = []
            while node:
                upwards.append((nodes.items[node], int(nodes.counts[node])))
                node = nodes.parents[node]
            return upwards[::-1]

        branches = sorted(map(branch, self.leaves[:most]))
        texts = (joined([f"{self.names[item]}: {count}" for item, count in each]) for each in branches)
        return _some((f"⟨{text}⟩" for text in texts), len(self.leaves), most)

    def sets_text(self, most: int, with_later: bool = True) -> str:
        """The frequent sets that this header table gives, and perhaps those of the later steps, the smallest first."""
        found = self._all_sets if with_later else self._all_sets[: self.item_count]
        return _some((_with_count(self.named(items), count) for items, count in found), len(found), most)

    @cached_property
    def _all_sets(self) -> list[tuple[list[int], int]]:
        headers = fp_growth(self.tree, self.needed, self.most_items)
        found = [pair for each in headers for pair in zip(each.sets.tolist(), each.counts.tolist(), strict=True)]
        return sorted(found, key=lambda pair: (len(pair[0]), pair[0]))


def joined(names: Sequence[str]) -> str:
    return _some(names, len(names), _LONGEST_PATH)


def _with_count(names: Sequence[str], count: int) -> str:
    return f"{{{joined(names)}: {count}}}"


def _some(texts: Iterable[str], total: int, most: int) -> str:
    return (", ".join(islice(texts, most)) or "none") + (f" and {total - most} more" if total > most else "")
