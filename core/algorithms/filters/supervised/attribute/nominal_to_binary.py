"""Supervised NominalToBinary: with a numeric class, labels are ranked before they become 0 and 1."""

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.indicators import Binarizer, Indicator
from core.compat.arithmetic import ratio, total
from core.compat.sorting import weka_order
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities
from core.support.arrays import Floats, tally


class NominalToBinary(Binarizer):
    """Replaces each nominal attribute by 0/1 attributes, ordered by the class if that is numeric.

    With a numeric class, the labels are ranked by their mean class value, and k labels give k − 1 attributes: each
    is 1 for the labels above one point of the ranking. With a nominal class there is one attribute for each label,
    as in the unsupervised filter.

    After L. Breiman, J. H. Friedman, R. A. Olshen and C. J. Stone (1984), "Classification and Regression Trees".
    """

    full_name = "weka.filters.supervised.attribute.NominalToBinary"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS, attribute_weights=True)

    binary_attributes_nominal: bool = shared.binary_attributes_nominal()
    transform_all_values: bool = shared.transform_all_values()
    spread_attribute_weight: bool = shared.spread_attribute_weight()

    def chosen(self, data: Dataset) -> list[int]:
        needed = [index for index in data.predictors if self._needs_change(data.attributes[index])]
        if needed and data.class_attribute.is_numeric:  # if any attribute is ranked, all are
            return [index for index in data.predictors if data.attributes[index].is_nominal]
        return needed

    def _indicators(self, data: Dataset, index: int) -> list[Indicator]:
        if data.class_attribute.is_nominal:
            return super()._indicators(data, index)
        attribute = data.attributes[index]
        ranking = ranked_labels(data, index)[0]
        higher = (ranking[start:] for start in range(1, len(ranking)))
        return [(f"{attribute.name}={','.join(attribute.labels[code] for code in codes)}", codes) for codes in higher]


def ranked_labels(data: Dataset, index: int) -> tuple[list[int], Floats]:
    """The codes by rising mean class value, and each code's mean. A label that no row has counts as average."""
    column = data.column(index)
    targets = data.class_values
    labels = len(data.attributes[index].labels)
    known = ~np.isnan(column) & ~np.isnan(targets)
    codes, weights = column[known].astype(np.intp), data.weights[known]
    with np.errstate(invalid="ignore"):  # the class may hold Infinity
        sums, counts = tally(codes, weights * targets[known], labels), tally(codes, weights, labels)
        means = ratio(sums, counts, otherwise=float(ratio(total(sums), total(counts))))
    return [int(code) for code in weka_order(means)], means
