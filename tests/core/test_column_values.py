import numpy as np
import pytest

from core.dataset.attribute import Attribute
from core.dataset.sparse import column_values
from core.dataset.table import Dataset


@pytest.mark.parametrize("decimals", [0, 1, 3, 12])
@pytest.mark.parametrize("odd", [np.nan, np.inf, -0.0, 1e300])
def test_a_long_column_is_its_distinct_values_and_their_places(decimals, odd):
    column = np.random.default_rng(decimals).normal(size=12_000).round(decimals)
    column[::97] = odd
    ((values, places),) = column_values(Dataset.from_columns("r", [Attribute("x")], column[np.newaxis]), [0])
    assert np.array_equal(values[places], column, equal_nan=True)
    assert (np.diff(values[~np.isnan(values)]) > 0).all()
