"""AllFilter: the filter that changes nothing."""

from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter, unchanged


class AllFilter(Filter):
    """Lets all the data through unchanged.

    On the command line it shows how Pukeko reads a file, by printing it as ARFF.
    """

    full_name = "weka.filters.AllFilter"
    capabilities = Capabilities(attribute_weights=True)

    def _learn(self, data: Dataset) -> Conversion:
        return unchanged
