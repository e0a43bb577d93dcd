"""All that a package of extra schemes needs to import. Like the names in `core`, these will keep working."""

from core.arrays import Floats, Ints
from core.classifiers.base import Classifier, Model
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.errors import DataError
from core.filters.base import Conversion, Filter
from core.progress import report as report_progress
from core.scheme.capabilities import Capabilities
from core.scheme.options import integer, real, switch, text, word_choice
from core.scheme.packages import Entry, Package
from core.storable import storable

__all__ = [
    "Attribute",
    "Capabilities",
    "Classifier",
    "Conversion",
    "DataError",
    "Dataset",
    "Entry",
    "Filter",
    "Floats",
    "Ints",
    "Kind",
    "Model",
    "Package",
    "integer",
    "real",
    "report_progress",
    "storable",
    "switch",
    "text",
    "word_choice",
]
