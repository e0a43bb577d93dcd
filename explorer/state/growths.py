"""How the latest trees were grown, so that a node's working need not wait for its tree to be grown again."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

if TYPE_CHECKING:  # the window starts without them
    from core.evaluation.classification import Evaluation
    from core.explain.tree.growth import Growth

_MOST_KEPT = 4  # each can be as large as its table


class Growths:
    """One goes when its result does. None is saved with the workspace."""

    def __init__(self) -> None:
        self._kept: WeakKeyDictionary[Evaluation, Growth] = WeakKeyDictionary()

    def of(self, evaluation: Evaluation) -> Growth | None:
        return self._kept.get(evaluation)

    def keep(self, evaluation: Evaluation, growth: Growth | None) -> None:
        if growth:
            self._kept[evaluation] = growth
        for older in list(self._kept)[:-_MOST_KEPT]:
            del self._kept[older]
