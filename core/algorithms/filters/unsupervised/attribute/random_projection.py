"""RandomProjection: a few random sums of the attributes take their place."""

import math
from dataclasses import replace
from enum import Enum
from functools import partial

import numpy as np

from core.algorithms.filters.sampling import MOST_VALUES
from core.algorithms.filters.supervised.attribute import nominal_to_binary as supervised
from core.algorithms.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from core.algorithms.filters.unsupervised.attribute.replace_missing import ReplaceMissingValues
from core.compat.random import JavaRandom
from core.dataset.attribute import Attribute
from core.dataset.sparse import stored_cells
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.filter import Conversion, Filter, FittedFilter
from core.scheme.options import if_changed, integer, real, switch, word_choice
from core.scheme.seeds import Seeded
from core.support import progress
from core.support.arrays import Floats, tally
from core.support.storable import storable


class Distribution(Enum):
    SPARSE1 = "Sparse1"
    SPARSE2 = "Sparse2"
    GAUSSIAN = "Gaussian"


_MOST_SUMS = 100_000
_FACES = {Distribution.SPARSE1: (-math.sqrt(3), math.sqrt(3), 0, 0, 0, 0), Distribution.SPARSE2: (-1.0, 1.0)}
"""The factors that are drawn from, all equally likely."""


class RandomProjection(Filter, Seeded):
    """Replaces the attributes by a few sums of them, each with its own random factors.

    Rows that were near each other mostly stay so. That makes it a cheap way to shrink very wide data, though
    PrincipalComponents keeps more in as many attributes. Labels become 0 and 1 first, and a missing value counts as 0.
    Nothing is scaled, so an attribute with large numbers dominates every sum: apply Standardize before it.

    After D. Achlioptas (2001), "Database-friendly random projections".
    """

    full_name = "weka.filters.unsupervised.attribute.RandomProjection"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, splits_labels=True)

    replace_missing_values: bool = switch("-M", help="Fill in missing values with means and modes, not with 0.")
    number_of_attributes: int = integer(
        "-N", 10, least=1, common=True, listed=lambda scheme: not scheme.percent, help="How many sums to make."
    )
    percent: float = real(
        "-P", 0.0, least=0, common=True, listed=if_changed, help="If above 0, that number as a percentage of those now."
    )
    seed: int = integer("-R", 42, help="Seeds the factors.")
    distribution: Distribution = word_choice(
        "-D",
        {each.value: each for each in Distribution},
        Distribution.SPARSE1,
        common=True,
        help="The factors. Sparse1: −√3 or √3, but two in three are 0. Sparse2: −1 or 1. Gaussian: normal.",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.percent:  # it takes the place of the number, also on the command line
            object.__setattr__(self, "number_of_attributes", RandomProjection.number_of_attributes)

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data) or self._preparations(data)[-1].problems(data):
            return found
        if not (count := self._count(data)):
            return [Problem(f"{self.percent:g}% of these attributes is less than one. Raise percent (-P).")]
        width = sum(max(1, len(attribute.labels)) for attribute in data.attributes)
        if count > (most := min(_MOST_SUMS, MOST_VALUES // max(len(data), width))):
            return [
                Problem(f"So many sums would fill the memory. Of this data, RandomProjection makes {most:,} at most.")
            ]
        return []

    def _count(self, data: Dataset) -> int:
        """As in Weka, one attribute is left out of the percentage, even if none is the class."""
        return int((len(data.attributes) - 1) * (self.percent / 100)) if self.percent else self.number_of_attributes

    def _preparations(self, data: Dataset) -> list[Filter]:
        binarizer = NominalToBinary() if data.class_index is None else supervised.NominalToBinary()
        return [ReplaceMissingValues(), binarizer] if self.replace_missing_values else [binarizer]

    def _learn(self, data: Dataset) -> Conversion:
        count = self._count(data)
        steps = []
        for each in self._preparations(data):
            step, data = each.fit_and_apply(data)
            steps.append(step)
        # As in Weka, factors are also drawn for the class, though it takes no part.
        factors = self._factors(count * len(data.attributes)).reshape(count, -1)
        return partial(_projected, tuple(steps), factors[:, data.predictors])

    def _factors(self, count: int) -> Floats:
        random = JavaRandom(self.seed)
        if self.distribution is Distribution.GAUSSIAN:
            return random.gaussians(count)
        faces = np.array(_FACES[self.distribution])
        return np.asarray(faces[(len(faces) * random.fractions(count)).astype(np.intp)])

    def _relation(self, data: Dataset) -> str:
        for each in self._preparations(data):
            data = replace(data, relation=each._relation(data))
        return super()._relation(data)


@storable("random projection")
def _projected(steps: tuple[FittedFilter, ...], factors: Floats, data: Dataset) -> Dataset:
    """`factors` has a line for each new attribute. The result is dense."""
    for step in steps:
        data = step.apply(data)
    lines, rows, values = stored_cells(data, data.predictors)
    values = np.where(np.isnan(values), 0, values)
    columns = []
    for done, line in enumerate(factors):
        progress.report(done / len(factors))
        with np.errstate(all="ignore"):  # Infinity is a legal value
            columns.append((Attribute(f"K{done + 1}"), tally(rows, line[lines] * values, len(data))))
    if data.class_index is not None:
        columns.append((data.class_attribute, data.class_values))
    dense = replace(data, columns=np.empty((0, len(data))), sparse_rows=np.zeros(len(data), dtype=bool))
    return dense.with_columns(columns)
