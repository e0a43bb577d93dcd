"""Remove: drop attributes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from core.dataset.ranges import range_indices, range_text
from core.dataset.table import Dataset
from core.errors import DataError
from core.filters.base import Conversion, Filter
from core.scheme.capabilities import Capabilities
from core.scheme.options import attribute_range, switch


@dataclass(frozen=True, kw_only=True)
class Remove(Filter):
    """Removes the attributes with the given numbers.

    With invertSelection it keeps just those, in the order in which they are given.
    """

    full_name = "weka.filters.unsupervised.attribute.Remove"
    capabilities = Capabilities(attribute_weights=True)

    invert_selection: bool = switch("-V", common=True, help="Keep the listed attributes, and remove the others.")
    attribute_indices: str = attribute_range("-R", common=True, help="The attributes to remove, counted from 1.")

    @staticmethod
    def of(indices: Iterable[int]) -> "Remove":
        """The filter that removes the attributes at these positions, from 0."""
        return Remove(attribute_indices=range_text(indices))

    def _learn(self, data: Dataset) -> Conversion:
        count = len(data.attributes)
        kept = list(dict.fromkeys(range_indices(self.attribute_indices, count, invert=not self.invert_selection)))
        if not kept:
            raise DataError("That would remove every attribute. Keep at least one.")
        return partial(Dataset.select, attributes=sorted(kept) if len(kept) == count else kept)
