"""Clusters that each have values for only some of the attributes."""

import math

import numpy as np

from core.algorithms.generators import shared
from core.algorithms.generators.subspace_definition import (
    GAUSSIAN,
    GRID,
    TYPE_NAMES,
    Definition,
    DefinitionText,
    parse_definition,
)
from core.compat.numbers import java_double
from core.compat.random import JavaRandom
from core.dataset.attribute import Attribute
from core.dataset.ranges import range_indices, range_text, tidy_range
from core.scheme.kinds.generator import Draft
from core.scheme.option_types import Repeated
from core.scheme.options import declared, text
from core.support import progress
from core.support.arrays import Floats, Mask
from core.support.errors import counted

_ONE_CLUSTER = (str(Definition()),)


class SubspaceCluster(shared.ClusterGenerator):
    """Clusters that each use only some of the attributes. In a cluster's rows the others are missing.

    A cluster is a line such as -A 1-2 -D 0,1,5,9 -N 10..20. It starts with its type and its attributes: -A scatters
    the rows evenly at random, -U puts them on a grid, and -G makes them Gaussian. -D gives two numbers for each
    attribute: low and high or, with -G, the mean and the standard deviation. -N gives the limits of the number of
    rows, and -I makes the values whole numbers.

    Every numeric attribute must be in some cluster. A cluster with a boolean or nominal attribute needs -I.
    """

    full_name = "weka.datagenerators.clusterers.SubspaceCluster"

    num_attributes: int = shared.attribute_count("-a", 1, "The number of attributes, not counting the class.")
    boolean_cols: str = text("-b", help="The attributes that are true or false, by number, as in 1,3-5.")
    nominal_cols: str = text("-m", help="The attributes that are nominal, by number.")
    cluster_definitions: tuple[str, ...] = declared(
        Repeated(
            flag="-C",
            default=_ONE_CLUSTER,
            item=DefinitionText(),
            hint="Another cluster, such as -G 1 -D 20,2 -N 30",
            common=True,
            help="A line for each cluster: -A (random), -U (grid) or -G (Gaussian) with its attributes; -D with low,"
            "high or mean,deviation for each of them; -N with the fewest..most rows; and -I for whole numbers.",
        ),
        _ONE_CLUSTER,
    )

    @property
    def _clusters(self) -> list[Definition]:
        return [parse_definition(line) for line in self.cluster_definitions]

    def _listed(self, attributes: str) -> set[int]:
        return set(range_indices(attributes, self.num_attributes))

    def _shape(self) -> tuple[int, int]:
        return sum(max(each.min_rows, each.max_rows) for each in self._clusters), self.num_attributes + self.class_flag

    def conflict(self) -> str | None:
        try:
            booleans, nominals = (self._listed(tidy_range(each)) for each in (self.boolean_cols, self.nominal_cols))
        except ValueError:
            return "booleanCols (-b) and nominalCols (-m) take attribute numbers, such as 1,3-5."
        if both := booleans & nominals:
            return f"booleanCols (-b) and nominalCols (-m) both list {range_text(both)}. An attribute has one type."
        if not self.cluster_definitions:
            return f"Give at least one cluster in clusterDefinitions (-C), such as {Definition()}."
        unused = set(range(self.num_attributes)) - booleans - nominals
        for cluster in self._clusters:
            attributes = cluster.attributes(self.num_attributes)
            if cause := _misfit(cluster, attributes, booleans, nominals):
                return f"In the cluster '{cluster}', {cause}"
            unused -= set(attributes)
        if unused:
            return (
                f"Every numeric attribute must be in a cluster, but clusterDefinitions (-C) omits {range_text(unused)}."
            )
        return super().conflict()

    def _draw(self, random: JavaRandom) -> Draft:
        clusters = self._clusters
        sizes = [_size(cluster, random) for cluster in clusters]
        is_numeric = np.ones(self.num_attributes, dtype=bool)
        is_numeric[list(self._listed(self.boolean_cols) | self._listed(self.nominal_cols))] = False
        rows = np.full((sum(sizes), self.num_attributes), np.nan)
        spare = np.empty(0)
        start = 0
        for cluster, size in zip(clusters, sizes, strict=True):
            attributes = cluster.attributes(self.num_attributes)
            with progress.stage(start / max(len(rows), 1), (start + size) / max(len(rows), 1)):
                if cluster.type_flag == GAUSSIAN:
                    values, spare = _gaussian(cluster, size, spare, random)
                elif cluster.type_flag == GRID:
                    values = (_whole_grid if cluster.is_integer else _grid)(cluster, size)
                else:
                    values = _scattered(cluster, size, is_numeric[attributes], random)
            rows[start : start + size, attributes] = np.floor(values + 0.5) if cluster.is_integer else values
            start += size
        return self._joined(self._attributes(), rows, sizes, self._prologue(sizes))

    def _attributes(self) -> list[Attribute]:
        attributes = [Attribute(f"X{index}") for index in range(self.num_attributes)]
        highest = np.zeros(self.num_attributes)
        for cluster in self._clusters:
            np.maximum.at(highest, cluster.attributes(self.num_attributes), [high for _, high in cluster.pairs])
        for index in self._listed(self.boolean_cols):
            attributes[index] = shared.boolean(f"B{index}")
        for index in self._listed(self.nominal_cols):
            attributes[index] = shared.nominal(f"N{index}", (f"value-{n}" for n in range(int(highest[index]) + 1)))
        return attributes

    def _prologue(self, sizes: list[int]) -> list[str]:
        lines = [""]
        for number, (cluster, size) in enumerate(zip(self._clusters, sizes, strict=True)):
            kind = TYPE_NAMES[cluster.type_flag] + (" / INTEGER" if cluster.is_integer else "")
            layout = "Mean: {} StdDev: {}" if cluster.type_flag == GAUSSIAN else "Range: {} - {}"
            lines += [f"Cluster: c{number}   {kind}", shared.RULER]
            for index, pair in zip(cluster.attributes(self.num_attributes), cluster.pairs, strict=True):
                lines.append(f"Attribute: {index} {layout.format(*map(java_double, pair))}")
            lines += ["", f"Number of Instances:            {cluster.min_rows}..{cluster.max_rows}"]
            lines += [f"Generated Number of Instances:  {size}", ""]
        lines += [shared.RULER, f"Total Number of Instances: {sum(sizes)}"]
        return [*lines, f"{'':27}in {len(sizes)} Cluster(s)", ""]


def _misfit(cluster: Definition, attributes: list[int], booleans: set[int], nominals: set[int]) -> str | None:
    if len(cluster.pairs) != len(attributes):
        have = counted(len(attributes), "attribute")
        return f"-D must give {2 * len(attributes)} numbers for its {have}, not {2 * len(cluster.pairs)}."
    for index, (low, high) in zip(attributes, cluster.pairs, strict=True):
        if index in booleans or index in nominals:
            most = 1 if index in booleans else shared.MOST_PARTS - 1
            if cluster.type_flag == GAUSSIAN or not cluster.is_integer:
                return f"attribute {index + 1} is not numeric, so the cluster needs -I, and cannot be Gaussian."
            if not (low.is_integer() and high.is_integer() and low >= 0 and high <= most):
                return f"attribute {index + 1} is not numeric, so its limits must be whole numbers from 0 to {most}."
        elif cluster.type_flag == GRID and cluster.is_integer and math.ceil(low) > high:
            return f"no whole number lies between the limits of attribute {index + 1}."
    return None


def _size(cluster: Definition, random: JavaRandom) -> int:
    if cluster.max_rows <= cluster.min_rows:
        return cluster.min_rows
    return int(random.fraction() * (cluster.max_rows - cluster.min_rows) + cluster.min_rows)


def _scattered(cluster: Definition, size: int, is_numeric: Mask, random: JavaRandom) -> Floats:
    lows, highs = np.transpose(cluster.pairs)
    is_drawn = is_numeric | (highs > lows)
    bounds = np.where(is_numeric, 0, highs - lows + 1).astype(np.intp)[is_drawn]
    draws = np.zeros((size, len(lows)))
    if len(bounds):
        draws[:, is_drawn] = shared.in_batches(size, len(bounds), lambda count: random.mixed(np.tile(bounds, count)))
    return np.asarray(draws * np.where(is_numeric, highs - lows, 1) + lows)


def _gaussian(cluster: Definition, size: int, spare: Floats, random: JavaRandom) -> tuple[Floats, Floats]:
    """The rows, and the spare draw for the next Gaussian cluster, if there is one: the draws come in pairs."""
    means, deviations = np.transpose(cluster.pairs)
    count = size * len(means)
    pairs = shared.in_batches((count - len(spare) + 1) // 2, 2, lambda some: random.gaussians(2 * some))
    gaussians, spare = np.split(np.append(spare, pairs), [count])
    return means + gaussians.reshape(size, len(means)) * deviations, spare


def _grid(cluster: Definition, size: int) -> Floats:
    """The walk starts again if it runs out of points. A grid of one point has no spacing, and gives missing values."""
    lows, highs = np.transpose(cluster.pairs)
    side = max(1, round(size ** (1 / len(lows))))
    return np.asarray(lows + (highs - lows) * (shared.grid_digits(np.arange(size), [side] * len(lows)) / (side - 1)))


def _whole_grid(cluster: Definition, size: int) -> Floats:
    """The rows are shared out among the whole-numbered points, and the first points get any that are left over."""
    sides = [min(math.floor(high) - math.ceil(low) + 1, size + 1) for low, high in cluster.pairs]
    each, left_over = divmod(size, math.prod(sides))
    points = np.arange(min(math.prod(sides), size))
    digits = shared.grid_digits(points.repeat(each + (points < left_over)), sides)
    return np.asarray(np.ceil([low for low, _ in cluster.pairs]) + digits)
