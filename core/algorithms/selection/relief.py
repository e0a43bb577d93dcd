"""ReliefFAttributeEval: a good attribute differs between neighbours only when their classes do."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from core.algorithms.selection.relief_neighbours import Differences, nearest
from core.compat.arithmetic import ratio, total
from core.compat.elementary import exp
from core.compat.random import JavaRandom
from core.compat.sorting import weka_order
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.selection import AttributeScorer, Evaluator, positions
from core.scheme.limits import MOST_CELLS
from core.scheme.options import integer, switch
from core.support import progress
from core.support.arrays import Floats, Ints

MOST_PAIRS = 10_000_000
"""Of a probe and one of its neighbours. That many take about 1 GB."""


class ReliefFAttributeEval(Evaluator):
    """Scores an attribute by how well it tells a row from its nearest neighbours of other classes.

    Each row in turn is a probe. An attribute loses for differing between the probe and its nearest rows of the same
    class, the hits, and gains for differing between it and the nearest of each other class, the misses. Since nearness
    takes in all the attributes, it finds those that only matter together, which InfoGain cannot. Merits run from -1 to
    1, and one near 0 or below marks a useless attribute. Time grows with the square of the rows, unless you set
    sampleSize.

    After I. Kononenko (1994), "Estimating attributes: analysis and extensions of RELIEF"; and for a numeric class
    M. Robnik-Šikonja and I. Kononenko (1997), "An adaptation of Relief for attribute estimation in regression".
    """

    full_name = "weka.attributeSelection.ReliefFAttributeEval"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=ALL_BUT_STRINGS, needs_rows=True)

    weight_by_distance: bool = switch("-W", common=True, help="Let the nearer neighbours count for more.")
    sample_size: int = integer("-M", -1, common=True, help="How many probes to draw at random, or -1 for every row.")
    seed: int = integer("-D", 1, help="Seeds the drawing of probes.")
    num_neighbours: int = integer("-K", 10, least=1, common=True, help="The neighbours to take from each class.")
    sigma: int = integer(
        "-A",
        2,
        least=1,
        listed=lambda scheme: scheme.weight_by_distance,
        help="With weightByDistance, the neighbour that has j nearer ones counts exp(−(j / sigma)²).",
    )

    @classmethod
    def implied(cls, chosen: Mapping[str, Any]) -> dict[str, Any]:
        return {"weight_by_distance": True} if "sigma" in chosen else {}

    def conflict(self) -> str | None:
        if self.sample_size == 0:
            return "sampleSize (-M) must be 1 or more, or -1 for every row."
        if self.sigma != ReliefFAttributeEval.sigma and not self.weight_by_distance:
            return "sigma (-A) only works together with weightByDistance (-W). Turn that on, or set sigma back to 2."
        return None

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data):
            return found
        if len(data.labelled()) < 2:
            return [Problem("ReliefFAttributeEval compares rows, so it needs at least two whose class is known.")]
        if not isinstance(data.columns, np.ndarray) and len(data) * len(data.attributes) > MOST_CELLS:
            fault = f"ReliefFAttributeEval takes sparse data of up to {MOST_CELLS:,} rows × attributes"
            return [Problem(f"{fault}. Cut down the attributes with InfoGainAttributeEval first.")]
        if self.probe_count(data) * min(self.num_neighbours * data.class_count, len(data)) > MOST_PAIRS:
            fault = f"ReliefFAttributeEval keeps up to {MOST_PAIRS:,} neighbours, over all probes and classes"
            return [Problem(f"{fault}. Lower sampleSize or numNeighbours.")]
        return []

    def probe_count(self, data: Dataset) -> int:
        return self.sample_size if 0 < self.sample_size < len(data) else len(data)

    def _learn(self, data: Dataset) -> "ReliefScorer":
        return ReliefScorer(self, data)


class Pairs(NamedTuple):
    """Probes with their neighbours. A pair's share among the neighbours of its class is its weight ÷ its divisor."""

    places: Ints
    """Of the probe, among the probes."""
    neighbours: Ints
    distances: Floats
    weights: Floats
    divisors: Floats


class ReliefScorer(AttributeScorer):
    def __init__(self, evaluator: ReliefFAttributeEval, data: Dataset) -> None:
        self.evaluator = evaluator
        self.data = data
        self.probe_count = evaluator.probe_count(data)
        self._differences = [Differences(data, index) for index in range(len(data.attributes))]
        self._probes = self._drawn_probes()
        self.pairs = self._all_pairs()
        self.probes = self._probes[self.pairs.places]
        """For each pair."""
        self.factors = self._class_factors()

    def _drawn_probes(self) -> Ints:
        """One that has no class is passed over, but is counted all the same."""
        rows = np.arange(len(self.data))
        if self.probe_count < len(rows):
            random = JavaRandom(self.evaluator.seed)
            rows = positions([abs(random.any_integer()) % len(rows) for _ in range(self.probe_count)])
        return rows[~np.isnan(self.data.class_values[rows])]

    def _all_pairs(self) -> Pairs:
        """In the order of Weka's sums: probe by probe, the hits and then the misses class by class."""
        data = self.data
        classes = data.classes if data.class_attribute.is_nominal else np.zeros(len(data), dtype=np.intp)
        ends = np.bincount(classes[classes >= 0]).cumsum() / np.count_nonzero(classes >= 0)
        parts = []
        for label in np.unique(classes[classes >= 0]).tolist():
            with progress.stage(ends[label - 1] if label else 0, ends[label]):
                parts.append(self._pairs_among(np.flatnonzero(classes == label)))
        pairs = Pairs(*map(np.concatenate, zip(*parts, strict=True)))
        is_miss = classes[pairs.neighbours] != classes[self._probes[pairs.places]]
        order = np.argsort(2 * pairs.places + is_miss, kind="stable")
        return Pairs._make(each[order] for each in pairs)

    def _pairs_among(self, rows: Ints) -> Pairs:
        count = min(self.evaluator.num_neighbours, len(rows))
        attributes = [self._differences[index] for index in self.data.predictors]
        neighbours, distances = nearest(attributes, self._probes, rows, count)
        places, slots = np.isfinite(distances).nonzero()
        filled = np.bincount(places, minlength=len(self._probes))
        neighbours = neighbours[places, slots]
        distances = distances[places, slots]
        if not self.evaluator.weight_by_distance:
            return Pairs(places, neighbours, distances, np.ones(len(places)), filled[places].astype(np.float64))
        order = weka_order(distances, edges=np.append(0, filled.cumsum()))
        by_rank = exp(-((np.arange(count) / self.evaluator.sigma) ** 2))
        weights = by_rank[slots] / by_rank.cumsum()[filled[places] - 1]
        return Pairs(places, neighbours[order], distances[order], weights, np.ones(len(places)))

    def _class_factors(self) -> Floats:
        """For each pair of a nominal class: -1 for a hit. A miss counts as much as its class does among the others."""
        data = self.data
        if not data.class_attribute.is_nominal:
            return np.ones(len(self.probes))
        own = data.classes[self.probes]
        other = data.classes[self.pairs.neighbours]
        priors = np.bincount(data.classes[data.classes >= 0]) / len(data)
        return np.where(own == other, -1, ratio(priors[other], 1 - priors[own]) if data.class_count > 2 else 1)

    def differences(self, index: int) -> Floats:
        """In this attribute, for each pair."""
        return self._differences[index].between(self.probes, self.pairs.neighbours)

    def terms(self, index: int) -> Floats:
        """With a nominal class, what each pair adds to the attribute's total."""
        return self.differences(index) * self.pairs.weights / self.pairs.divisors * self.factors

    def sums(self, index: int) -> tuple[float, float, float]:
        """With a numeric class, the weighted sums of the differences in the attribute, in the class, and in both."""
        assert self.data.class_index is not None
        shares = self.pairs.weights / self.pairs.divisors
        own = self.differences(index)
        target = self.differences(self.data.class_index)
        return total(own * shares), total(target * shares), total(own * target * shares)

    def merits(self) -> Floats:
        return np.array([self._merit(index) for index in range(len(self.data.attributes))])

    def _merit(self, index: int) -> float:
        if self.data.class_attribute.is_nominal:
            return total(self.terms(index)) * (1 / self.probe_count)
        own, target, both = self.sums(index)
        if not target:  # no probe's class differs from a neighbour's, so there is nothing to tell apart
            return 0
        return float(both / target - ratio(own - both, self.probe_count - target, 0))

    @property
    def text(self) -> str:
        evaluator = self.evaluator
        sampled = "all" if evaluator.sample_size == -1 else evaluator.sample_size
        influence = "Equal influence nearest neighbours"
        if evaluator.weight_by_distance:
            influence = "Exponentially decreasing (with distance) influence for\n\tnearest neighbours. "
            influence += f"Sigma: {evaluator.sigma}"
        return (
            f"\tReliefF Ranking Filter\n\tInstances sampled: {sampled}\n"
            f"\tNumber of nearest neighbours (k): {evaluator.num_neighbours}\n\t{influence}\n"
        )
