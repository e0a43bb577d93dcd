"""Round clusters, like those on which Zhang, Ramakrishnan and Livny (1996) tried BIRCH."""

import math
from enum import Enum

import numpy as np

from core.algorithms.generators import shared
from core.compat.numbers import rounded
from core.compat.random import JavaRandom
from core.dataset.attribute import Attribute
from core.scheme.irregular_options import end
from core.scheme.kinds.generator import Draft
from core.scheme.option_types import FlagChoice, Integer, Real
from core.scheme.options import declared, flag_choice, integer, real
from core.support.arrays import Floats

_GRID_SPACING = 4.0
_CYCLES = 4


class CentrePattern(Enum):
    GRID = "Grid"
    SINE = "Sine"
    RANDOM = "Random"


class InputOrder(Enum):
    ORDERED = "ordered"


class BIRCHCluster(shared.ClusterGenerator):
    """Round Gaussian clusters, at random places or on a grid.

    Each cluster draws its number of rows and its radius between the limits that you give. Its standard deviation is
    the radius divided by the square root of 2. The comments before the data give the true centres.

    With 2 attributes and classFlag on, you can see the clusters in Visualize, and judge a clusterer by Classes to
    clusters evaluation.
    """

    full_name = "weka.datagenerators.clusterers.BIRCHCluster"

    num_clusters: int = integer("-k", 4, least=1, most=shared.MOST_PARTS, common=True, help="The number of clusters.")
    min_inst_num: int = end("-N", 1, Integer(least=0), common=True, help="The fewest rows in a cluster.")
    max_inst_num: int = end(
        "-N",
        50,
        Integer(least=0),
        "min_inst_num",
        common=True,
        help="Unless it is the minimum, a cluster has fewer rows.",
    )
    min_radius: float = end("-R", 0.1, Real(least=0), help="The least radius of a cluster.")
    max_radius: float = end("-R", math.sqrt(2), Real(least=0), "min_radius", help="The greatest radius of a cluster.")
    pattern: CentrePattern = flag_choice(
        {"-G": CentrePattern.GRID, "-I": CentrePattern.SINE},
        CentrePattern.RANDOM,
        common=True,
        help="Where the centres lie. As in Weka, Sine gives the same data as Random.",
    )
    dist_mult: float = real(
        "-M",
        _GRID_SPACING,
        listed=lambda scheme: scheme.pattern is CentrePattern.GRID,
        help="For the pattern Grid, how far apart the centres are, as a multiple of the middling radius.",
    )
    num_cycles: int = integer(
        "-C",
        _CYCLES,
        inert=True,
        listed=lambda scheme: scheme.pattern is CentrePattern.SINE,
        help="It is meant for the pattern Sine, and changes nothing in Weka either.",
    )
    input_order: InputOrder = declared(
        FlagChoice(
            flag="-O",
            members={"-O": InputOrder.ORDERED},
            default=InputOrder.ORDERED,
            inert=True,
            help="The rows always come cluster by cluster. To shuffle them, apply the filter Randomize.",
        ),
        InputOrder.ORDERED,
    )

    def _shape(self) -> tuple[int, int]:
        return self.num_clusters * max(self.min_inst_num, self.max_inst_num, 1), self.num_attributes + self.class_flag

    def conflict(self) -> str | None:
        if self.dist_mult != _GRID_SPACING and self.pattern is not CentrePattern.GRID:
            return "distMult (-M) is the spacing of a grid, so it needs the pattern Grid (-G)."
        if self.num_cycles != _CYCLES and self.pattern is not CentrePattern.SINE:
            return "numCycles (-C) needs the pattern Sine (-I)."
        return shared.too_many_centres("numClusters (-k)", self.num_clusters, self.num_attributes) or super().conflict()

    def _draw(self, random: JavaRandom) -> Draft:
        width = self.num_attributes
        is_grid = self.pattern is CentrePattern.GRID
        each_draws = 2 if is_grid else 2 + width
        draws = random.fractions(self.num_clusters * each_draws).reshape(-1, each_draws)
        sizes = (draws[:, 0] * (self.max_inst_num - self.min_inst_num) + self.min_inst_num).astype(np.intp)
        deviations = (draws[:, 1] * (self.max_radius - self.min_radius) + self.min_radius) / math.sqrt(2)
        centres = self._grid() if is_grid else draws[:, 2:] * self.num_clusters
        rows = shared.in_batches(int(sizes.sum()), width, lambda count: random.gaussians(count * width))
        rows *= deviations.repeat(sizes)[:, np.newaxis]
        rows += centres.repeat(sizes, axis=0)
        attributes = [Attribute(f"X{index}") for index in range(width)]
        return self._joined(attributes, rows, sizes.tolist(), self._prologue(sizes.tolist(), deviations, centres))

    def _grid(self) -> Floats:
        root = math.pow(self.num_clusters, 1 / self.num_attributes)
        side = int(root if root.is_integer() else root + 1)  # Weka's ceiling, by which 64 in 3 dimensions need 5
        spacing = (self.max_radius + self.min_radius) / 2 * self.dist_mult
        return (shared.grid_digits(np.arange(self.num_clusters), [side] * self.num_attributes) + 1.0) * spacing

    def _prologue(self, sizes: list[int], deviations: Floats, centres: Floats) -> list[str]:
        lines = [""]
        for number, (size, deviation, centre) in enumerate(zip(sizes, deviations, centres, strict=True)):
            lines += [f"Cluster: c{number}", shared.RULER, f"StandardDeviation: {rounded(deviation, 2)}"]
            lines += [f"Number of instances: {size}", ", ".join(rounded(each, 2) for each in centre), ""]
        spacing = f", distance multiplier = {rounded(self.dist_mult, 2)}" if self.pattern is CentrePattern.GRID else ""
        lines += [shared.RULER, f"Total number of instances: {sum(sizes)}", f"{'':27}in {len(sizes)} clusters"]
        return [*lines, f"Pattern chosen           : {self.pattern.name}{spacing}"]
