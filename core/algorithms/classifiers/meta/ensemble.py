"""The base of models that combine the predictions of several members."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum, auto

from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Ensemble, Member, Model
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import Tree
from core.support.errors import counted


class Pooling(Enum):
    """How the members' answers become one. The working of a prediction follows it."""

    AVERAGE = auto()
    """The mean of the probabilities, or of the numbers, of the members that answer."""
    WEIGHTED_VOTE = auto()
    """Each member adds its weight to the class that it predicts. Probabilities go as e to the power of those sums."""
    OTHER = auto()
    """The scheme's own working says how."""


@dataclass(frozen=True, eq=False, repr=False)
class EnsembleModel(Model):
    voters: tuple[Member, ...]

    @property
    def pooling(self) -> Pooling:
        return Pooling.OTHER

    def after_predicting(self, data: Dataset) -> Model:
        voters = tuple(each._replace(model=each.model.after_predicting(data)) for each in self.voters)
        return replace(self, voters=voters)

    def _shapes(self) -> Iterable[object]:
        return [Ensemble(self.voters)]

    def size(self) -> str:
        trees = [tree for member in self.voters if (tree := shape_of(member.model, Tree)) is not None]
        if len(trees) < len(self.voters):
            return counted(len(self.voters), "member")
        return f"{counted(len(trees), 'tree')}, {counted(sum(map(len, trees)), 'node')}"
