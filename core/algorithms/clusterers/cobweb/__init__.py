"""Cobweb: a tree of ever narrower concepts, which grows a row at a time."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.algorithms.clusterers.cobweb.growth import Choice, Growth, Move
from core.algorithms.clusterers.cobweb.model import CobwebModel
from core.algorithms.clusterers.cobweb.statistics import Arithmetic
from core.compat.random import JavaRandom
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities
from core.scheme.kinds.clusterer import Clusterer, Clustering
from core.scheme.options import integer, real, switch
from core.scheme.shapes.concept_tree import NORMAL_CONSTANT
from core.support import progress


class Cobweb(Clusterer):
    """Builds a tree of clusters a row at a time, and judges each step by category utility.

    Category utility says how much better a row's values can be guessed once its cluster is known. At each node a row
    goes to the child that suits it best, or becomes a new leaf. The two best children may be merged, or the best one
    split, which makes up a little for the order in which the rows came.

    Every node counts as a cluster. If there are too many, raise the cutoff. Numbers are not scaled, so the acuity
    should suit their units.

    After D. Fisher (1987), "Knowledge acquisition via incremental conceptual clustering".
    """

    full_name = "weka.clusterers.Cobweb"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, splits_labels=True)

    acuity: float = real("-A", 1.0, above=0, common=True, help="The least standard deviation that a number can have.")
    cutoff: float = real(
        "-C", 0.01 * NORMAL_CONSTANT, common=True, help="A node keeps its children only if they have this much utility."
    )
    save_instance_data: bool = switch("-save-data", help="Keep each node's rows, and write them in the graph of -g.")
    seed: int = integer("-S", 42, common=True, help="Seeds the shuffle of the rows. Below 0, they keep their order.")

    def memory_needed(self, rows: int, attributes: int) -> float:
        return 6 * super().memory_needed(rows, attributes)  # up to two nodes a row, with their statistics thrice

    def _learn(self, data: Dataset) -> Clustering:
        growth = self.growth(data)
        for done, _ in enumerate(self.insertions(growth, len(data))):
            progress.report(done / len(data))
        moves = growth.moves[Move.MERGE], growth.moves[Move.SPLIT]
        return CobwebModel.of(data, growth.root, self.acuity, self.cutoff, self.seed, *moves, self.save_instance_data)

    def _fit_row_by_row(self, data: Dataset) -> Clustering:
        return replace(self, seed=-1).fit(data)

    def growth(self, data: Dataset) -> Growth:
        return Growth(Arithmetic(data, self.acuity, len(data)), values_of(data), data.weights, self.cutoff)

    def insertions(self, growth: Growth, count: int) -> Iterator[tuple[int, list[Choice]]]:
        """Grow the tree. Gives each row in its turn, with the moves that were scored for it at the root."""
        rows = np.arange(count)
        for row in (rows if self.seed < 0 else JavaRandom(self.seed).shuffled(rows)).tolist():
            yield row, growth.insert(row)
