"""RemoveFrequentValues: keep the rows of the commonest labels, or of the rarest."""

from functools import partial

import numpy as np

from core.algorithms.filters.relabelling import nominal_index
from core.algorithms.filters.unsupervised.instance.remove_with_values import with_only_labels
from core.compat.hashing import hash_order
from core.dataset.attribute import label_codes
from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter, unchanged
from core.scheme.options import attribute_position, integer, switch
from core.support.storable import storable


class RemoveFrequentValues(Filter):
    """Keeps the rows that have the most frequent labels of one attribute, and removes the others.

    Despite the name, the frequent labels are those that stay. Use it to drop classes that have too few rows to learn
    from. Rows in which the value is missing stay too.

    Labels are taken in the header's order from those that are frequent enough. So where several tie for the last
    place, they can crowd out a more frequent label that is declared after them.
    """

    full_name = "weka.filters.unsupervised.instance.RemoveFrequentValues"
    capabilities = Capabilities(attribute_weights=True)
    heeds_row_weights = False

    attribute_index: str = attribute_position("-C", "last", common=True, help="The nominal attribute, counted from 1.")
    num_values: int = integer("-N", 2, least=0, common=True, help="How many labels to keep. One always stays.")
    use_least_values: bool = switch("-L", common=True, help="Keep the rarest labels, not the most frequent.")
    modify_header: bool = switch("-H", common=True, help="Take the removed labels out of the attribute too.")
    invert_selection: bool = switch("-V", common=True, help="Take numValues as how many labels to remove.")

    def _learn(self, data: Dataset) -> Conversion:
        index, kept = self._kept_labels(data)
        if not self.modify_header:
            return unchanged
        order = hash_order([data.attributes[index].labels[code] for code in kept])  # Weka lists them so
        return partial(_relabelled, index, tuple(kept[place] for place in order))

    def _convert_first(self, conversion: Conversion, data: Dataset) -> Dataset:
        index, kept = self._kept_labels(data)
        values = data.column(index)
        return conversion(data.take(np.isin(values, kept) | np.isnan(values)))

    def _kept_labels(self, data: Dataset) -> tuple[int, list[int]]:
        """The attribute's position, and those of its labels that stay."""
        index = nominal_index(self.short_name(), self.attribute_index, data, least_labels=1)
        labels = len(data.attributes[index].labels)
        wanted = np.clip(labels - self.num_values if self.invert_selection else self.num_values, 1, labels)
        counts = np.bincount(label_codes(data.column(index)) + 1, minlength=labels + 1)[1:]
        ranks = counts if self.use_least_values else -counts
        return index, np.flatnonzero(ranks <= np.sort(ranks)[wanted - 1])[:wanted].tolist()


@storable("only these labels")
def _relabelled(index: int, kept: tuple[int, ...], data: Dataset) -> Dataset:
    return with_only_labels(data, index, list(kept))
