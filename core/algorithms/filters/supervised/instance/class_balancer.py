"""ClassBalancer: give every class the same total weight."""

from dataclasses import replace

import numpy as np

from core.compat.arithmetic import ratio, total
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL_OR_NUMBER, Capabilities
from core.scheme.kinds.filter import RowFilter
from core.scheme.options import integer
from core.support.arrays import Floats, Ints, tally


class ClassBalancer(RowFilter):
    """Weights the rows so that every class has the same total weight.

    No row is added, dropped or moved. The total weight is shared among all the declared labels, so it shrinks if
    some label has no rows. A numeric class is first cut into ranges of equal width, which stand in for labels.

    Use it inside a FilteredClassifier, so that the test rows keep their own weights.
    """

    full_name = "weka.filters.supervised.instance.ClassBalancer"
    capabilities = Capabilities(classes=NOMINAL_OR_NUMBER, attribute_weights=True)

    num_intervals: int = integer(
        "-num-intervals", 10, least=1, most=1_000_000, help="The number of ranges that a numeric class is cut into."
    )

    def _rows_of(self, data: Dataset) -> Dataset:
        groups, count = self._groups(data)
        group_weights = tally(groups, data.weights, count)
        fair_share = total(group_weights) / count
        return replace(data, weights=ratio(fair_share * data.weights, group_weights[groups], otherwise=0))

    def _groups(self, data: Dataset) -> tuple[Ints, int]:
        """Each row's label or range, and how many there are. Weka counts a row with no class under the first."""
        if data.class_attribute.is_nominal:
            return np.maximum(data.classes, 0), data.class_count
        values = data.class_values
        cuts = self._cuts(values[np.isfinite(values)])
        return np.where(np.isnan(values), 0, cuts.searchsorted(values)), len(cuts) + 1

    def _cuts(self, values: Floats) -> Floats:
        width = np.ptp(values) / self.num_intervals if len(values) else 0
        return values.min() + width * np.arange(1, self.num_intervals) if width > 0 else np.empty(0)
