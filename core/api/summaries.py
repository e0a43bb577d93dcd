"""What Preprocess says about an attribute."""

from core.dataset import summary
from core.dataset.arguments import as_dataset, expect
from core.dataset.table import Data, Dataset
from core.figures.pictures import HistogramsPicture
from core.support.errors import DataError, OptionError


def summarize(data: Data, attribute: int | str) -> summary.AttributeSummary:
    """The figures of the selected attribute."""
    data = as_dataset(data)
    return summary.summarize(data, data.index_of(attribute))


def cross_table(data: Data, attribute: int | str, *, bins: int | None = None) -> Dataset:
    """How many rows of each class have each label of the attribute, or lie in each bar of its histogram."""
    data = as_dataset(data)
    return required_histogram(data, attribute, bins).cross_table()


def required_histogram(data: Dataset, attribute: int | str, bins: int | None) -> summary.Histogram:
    expect("bins", bins, int | None, "a whole number")
    if bins is not None and not 1 <= bins <= summary.MOST_BARS:
        raise OptionError(f"bins must be from 1 to {summary.MOST_BARS}, not {bins}.")
    index = data.index_of(attribute)
    if (found := summary.histogram(data, index, bins)) is None:
        raise DataError(HistogramsPicture(data, ()).why_empty(index))
    return found
