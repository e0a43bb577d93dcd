"""The searches for which Weka builds a tree. A tree changes only the speed, so Pukeko builds none."""

from enum import Enum
from typing import ClassVar, Self

from core.algorithms.distances.linear_search import ExactSearch
from core.dataset.table import Dataset
from core.scheme.capabilities import Problem, Remedy
from core.scheme.options import integer, real, switch, text, word_choice
from core.support.errors import listed

_NO_TREE = "It shapes Weka's tree. Pukeko finds the same neighbours without one."
_BALL_TREES = "weka.core.neighboursearch.balltrees."
_CONSTRUCTORS = ("TopDownConstructor", "BottomUpConstructor", "MiddleOutConstructor")


class TreeSearch(ExactSearch):
    """It refuses what Weka's refuses, so that a configuration works in both programs or in neither."""

    takes_missing_values: ClassVar[bool] = False

    def conflict(self) -> str | None:
        if self.distance.is_euclidean:
            return None
        return f"{self.short_name()} needs EuclideanDistance. For {self.distance.short_name()}, choose LinearNNSearch."

    def problems(self, data: Dataset) -> list[Problem]:
        gaps = tuple(index for index in data.predictors if data.has_missing[index])
        if self.takes_missing_values or not gaps:
            return []
        names = listed([data.attributes[index].name for index in gaps])
        fault = f"{self.short_name()} cannot handle missing values, which occur in {names}."
        return [
            Problem(f"{fault} Choose LinearNNSearch, or fill them in with ReplaceMissingValues.", Remedy.FILL_IN, gaps)
        ]


class NodeSplitter(Enum):
    K_MEANS = "KMeansInpiredMethod"  # Weka's spelling
    MEDIAN = "MedianOfWidestDimension"
    MID_POINT = "MidPointOfWidestDimension"
    SLIDING_MID_POINT = "SlidingMidPointOfWidestSide"


class KDTree(TreeSearch):
    """Finds the same neighbours as LinearNNSearch, by Euclidean distance, in data with no missing values.

    A k-d tree halves the rows along one attribute after another, so that a search can pass over whole boxes of them.
    Pukeko passes over distant rows in another way, so the options of the tree have no effect.
    """

    full_name = "weka.core.neighboursearch.KDTree"

    node_splitter: NodeSplitter = word_choice(
        "-S",
        {f"weka.core.neighboursearch.kdtrees.{each.value}": each for each in NodeSplitter},
        NodeSplitter.SLIDING_MID_POINT,
        inert=True,
        help=_NO_TREE,
    )
    min_box_rel_width: float = real("-W", 0.01, inert=True, help=_NO_TREE)
    max_inst_in_leaf: int = integer("-L", 40, inert=True, help=_NO_TREE)
    normalize_node_width: bool = switch("-N", inert=True, help=_NO_TREE)

    @classmethod
    def as_chosen(cls) -> Self:
        return cls(normalize_node_width=True)


class BallTree(TreeSearch):
    """Finds the same neighbours as LinearNNSearch, by Euclidean distance.

    A ball tree groups the rows in spheres within spheres, so that a search can pass over a whole sphere that is too far
    away. Pukeko passes over distant rows in another way, so the options of the tree have no effect.
    """

    full_name = "weka.core.neighboursearch.BallTree"
    takes_missing_values = True

    ball_tree_constructor: str = text(
        "-C",
        f"{_BALL_TREES}{_CONSTRUCTORS[0]} -S {_BALL_TREES}PointsClosestToFurthestChildren -N 40",
        inert=True,
        help=_NO_TREE,
    )

    def conflict(self) -> str | None:
        if self.ball_tree_constructor.strip().partition(" ")[0].removeprefix(_BALL_TREES) not in _CONSTRUCTORS:
            return f"ballTreeConstructor (-C) must start with one of {', '.join(_CONSTRUCTORS)}."
        return super().conflict()


class CoverTree(TreeSearch):
    """Finds the same neighbours as LinearNNSearch, by Euclidean distance, in data with no missing values.

    A cover tree keeps the rows in levels, each of which covers the next with a smaller radius. Pukeko passes over
    distant rows in another way, so the base has no effect.
    """

    full_name = "weka.core.neighboursearch.CoverTree"

    base: float = real("-B", 1.3, inert=True, help=_NO_TREE)
