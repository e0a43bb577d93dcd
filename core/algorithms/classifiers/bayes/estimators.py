"""Estimators of P(value | class): label counts, a normal distribution, or a kernel density."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.compat.arithmetic import is_near_a_half, ratio, total
from core.compat.elementary import exp
from core.dataset.sparse import distinct_values, stored_cells
from core.dataset.table import Dataset
from core.support import libraries
from core.support.arrays import Floats, Ints, cross_tally, distinct, tally

DEFAULT_PRECISION = 0.01
"""For an attribute whose values are all the same, or are yet to be seen."""
LEAST_LIKELIHOOD = 1e-75
_KERNEL_TOLERANCE = 0.01


def precision_of(values: Floats) -> float:
    """The mean gap between neighbouring distinct values. Every value is rounded to a multiple of it."""
    gaps = np.diff(distinct(values))
    return float(total(gaps) / len(gaps)) if len(gaps) else DEFAULT_PRECISION


def rescale(products: Floats) -> None:
    """Raise a row's products of likelihoods, one for each class, before they all vanish. Only their ratios matter."""
    products[:, products.max(axis=0) < LEAST_LIKELIHOOD] *= 1e75


class Sample(NamedTuple):
    """An attribute's known values, with the class and the weight of each row. They are added up in this order."""

    values: Floats
    classes: Ints
    weights: Floats
    class_count: int

    def sums(self, terms: Floats) -> list[float]:
        """The sum of the terms for each class."""
        return list(tally(self.classes, terms, self.class_count).tolist())


def to_precision(values: Floats, precision: Floats | float) -> Floats:
    return np.rint(values / precision) * precision


def normal_mass(offsets: Floats, precision: float, deviation: Floats | float) -> Floats:
    """The area under a normal curve, over an interval one precision wide at each offset from its mean."""
    area_below = libraries.scipy.special.ndtr
    return np.asarray(
        area_below((offsets + precision / 2) / deviation) - area_below((offsets - precision / 2) / deviation)
    )


@dataclass(frozen=True, eq=False)
class LabelCounts:
    counts: Floats
    """Unless they are plain, each starts at 1 (Laplace's correction), so that no label is impossible."""
    total: float

    @staticmethod
    def of_classes(data: Dataset, start: float = 1) -> "LabelCounts":
        """The priors."""
        every_row = Sample(data.class_values, np.zeros(len(data), dtype=np.intp), data.weights, class_count=1)
        return LabelCounts.by_class(every_row, data.class_count, start)[0]

    @staticmethod
    def by_class(sample: Sample, label_count: int, start: float = 1) -> list["LabelCounts"]:
        counts = np.full(sample.class_count * label_count, float(start))
        totals = np.full(sample.class_count, float(start * label_count))
        np.add.at(counts, sample.classes * label_count + sample.values.astype(np.intp), sample.weights)
        np.add.at(totals, sample.classes, sample.weights)
        return list(map(LabelCounts, counts.reshape(sample.class_count, label_count), totals.tolist()))

    def likelihoods(self, values: Floats) -> Floats:
        if not self.total:  # with nothing counted, no label is likelier than another
            return np.ones(len(values)) / len(self.counts)
        return self.counts[values.astype(np.intp)] / self.total


@dataclass(frozen=True)
class NormalCurve:
    mean: float
    deviation: float
    weight: float
    precision: float

    @staticmethod
    def by_class(sample: Sample, precision: float) -> list["NormalCurve"]:
        values, weights = to_precision(sample.values, precision), sample.weights
        sums = map(sample.sums, (weights, values * weights, values * values * weights))
        return [
            NormalCurve.of_sums(weight, first, second, precision) for weight, first, second in zip(*sums, strict=True)
        ]

    @staticmethod
    def of_sums(weight: float, sum_of_values: float, sum_of_squares: float, precision: float) -> "NormalCurve":
        narrowest = precision / 6  # so that even a constant attribute allows for rounding
        if weight <= 0:
            return NormalCurve(0, narrowest, weight, precision)
        mean = sum_of_values / weight
        deviation = math.sqrt(abs(sum_of_squares - mean * sum_of_values) / weight)
        return NormalCurve(mean, max(narrowest, deviation if deviation > 1e-10 else 0), weight, precision)

    def likelihoods(self, values: Floats) -> Floats:
        return (
            normal_mass(to_precision(values, self.precision) - self.mean, self.precision, self.deviation)
            / self.precision
        )


@dataclass(frozen=True)
class PlainNormalCurve(NormalCurve):
    """As worked by hand: no rounding, the sample deviation, and the density itself."""

    @staticmethod
    def by_class(sample: Sample, precision: float) -> list[NormalCurve]:
        """The precision only gives a width to a class whose values do not vary."""
        weights = np.array(sample.sums(sample.weights))
        means = ratio(np.array(sample.sums(sample.values * sample.weights)), weights, otherwise=0)
        squares = np.array(sample.sums((sample.values - means[sample.classes]) ** 2 * sample.weights))
        deviations = np.sqrt(ratio(squares, np.maximum(weights - 1, 0), otherwise=0))
        deviations = np.where(deviations > 1e-10 * precision, deviations, precision / 6)
        curves = zip(means.tolist(), deviations.tolist(), weights.tolist(), strict=True)
        return [PlainNormalCurve(*each, precision) for each in curves]

    def likelihoods(self, values: Floats) -> Floats:
        offsets = (values - self.mean) / self.deviation
        return exp(-offsets * offsets / 2) / (math.sqrt(2 * math.pi) * self.deviation)


@dataclass(frozen=True, eq=False)
class Kernels:
    """A normal curve on each distinct value, all of the same width."""

    centres: Floats
    weights: Floats
    deviation: float
    weight: float
    precision: float
    all_single: bool
    """Whether each kernel stands for one row of weight 1."""

    @staticmethod
    def by_class(sample: Sample, precision: float) -> list["Kernels"]:
        members = (sample.classes == label for label in range(sample.class_count))
        return [Kernels.of(sample.values[rows], sample.weights[rows], precision) for rows in members]

    @staticmethod
    def of(values: Floats, weights: Floats, precision: float) -> "Kernels":
        precision = max(precision, 1e-6)
        values, weights = to_precision(values[weights > 0], precision), weights[weights > 0]
        _, firsts, kernels = np.unique(values, return_index=True, return_inverse=True)
        centres = values[firsts]  # the first to arrive says whether 0 prints as -0
        weight = float(total(weights))
        spread = (centres[-1] - centres[0]) / math.sqrt(weight) if len(centres) else 0
        all_single = len(centres) == len(values) and bool((weights == 1).all())
        deviation = max(spread, precision / 6)
        return Kernels(centres, tally(kernels, weights, len(centres)), deviation, weight, precision, all_single)

    def likelihoods(self, values: Floats) -> Floats:
        """Add up kernels outwards from each value, upwards first, until the rest could add less than 1%."""
        values = to_precision(values, self.precision)
        if not len(self.centres):
            return normal_mass(values, self.precision, self.deviation)
        values, copies = np.unique(values, return_inverse=True)
        sums, weight_seen = np.zeros(len(values)), np.zeros(len(values))
        nearest_above = self.centres.searchsorted(values)
        for kernels, step in ((nearest_above, 1), (nearest_above - 1, -1)):
            active = np.arange(len(values))
            while (inside := (kernels >= 0) & (kernels < len(self.centres))).any():
                active, kernels = active[inside], kernels[inside]
                mass = normal_mass(self.centres[kernels] - values[active], self.precision, self.deviation)
                sums[active] += mass * self.weights[kernels]
                weight_seen[active] += self.weights[kernels]
                worth_more = ~(mass * (self.weight - weight_seen[active]) < _KERNEL_TOLERANCE * sums[active])
                active, kernels = active[worth_more], kernels[worth_more] + step
        return (sums / (self.weight * self.precision))[copies]


Estimator = LabelCounts | NormalCurve | Kernels


def hang_on_the_last_bit(estimators: list[Estimator]) -> bool:
    """Whether an attribute's rows, added in another order, could change a printed figure or tip a tie of classes."""
    curves = [each for each in estimators if isinstance(each, NormalCurve) and each.weight]
    if not curves or curves[0].precision.is_integer():  # whole numbers add up exactly, while they are small
        return any(each.weight * (each.mean**2 + each.deviation**2) > 2**52 for each in curves)
    means, deviations, weights, precisions = np.array([list(vars(each).values()) for each in curves]).T
    size = np.abs(means) + deviations
    error = np.sqrt(weights) * size * 1e-15  # of a mean: ten times the usual rounding error of so long a sum
    deviation_error = error * size / deviations
    is_clamped = deviations == precisions / 6
    spread = np.sort(deviations[~is_clamped])
    return bool(
        is_near_a_half(means, 4, error).any()
        or is_near_a_half(deviations, 4, deviation_error)[~is_clamped].any()
        or (deviation_error > np.where(is_clamped, 1e-3, 1e-9) * deviations).any()
        or (np.diff(spread) <= 1e-9 * spread[1:]).any()  # curves of one width can cross exactly at a value
    )


def sparse_curves(data: Dataset, attributes: list[int]) -> dict[int, list[Estimator]]:
    """Each class's normal curve for many attributes at once. None may lack a value.

    A zero adds nothing to a sum of values or of squares, so only the stored cells are read.
    """
    lines, rows, values = stored_cells(data, attributes)
    precisions = _precisions(lines, values, len(attributes), len(data))
    in_order = rows.argsort(kind="stable")
    lines, rows, values = lines[in_order], rows[in_order], to_precision(values, precisions[lines])[in_order]
    sums, squares = (
        cross_tally(lines, data.classes[rows], terms * data.weights[rows], (len(attributes), data.class_count)).tolist()
        for terms in (values, values * values)
    )
    weights = tally(data.classes, data.weights, data.class_count).tolist()
    return {
        index: list(map(NormalCurve.of_sums, weights, sums[line], squares[line], [precision] * len(weights)))
        for line, (index, precision) in enumerate(zip(attributes, precisions.tolist(), strict=True))
    }


def _precisions(lines: Ints, values: Floats, line_count: int, row_count: int) -> Floats:
    """`precision_of` each line, given its stored cells."""
    with_zero = np.flatnonzero(np.bincount(lines, minlength=line_count) < row_count)
    lines, values, _ = distinct_values(np.append(lines, with_zero), np.append(values, np.zeros(len(with_zero))))
    is_gap = lines[1:] == lines[:-1]
    owners, gaps = lines[1:][is_gap], np.diff(values)[is_gap]
    return ratio(tally(owners, gaps, line_count), tally(owners, np.ones(len(gaps)), line_count), DEFAULT_PRECISION)
