"""Filters that change whether rows are stored with their zeros or without."""

from dataclasses import replace
from functools import partial

import numpy as np

from core.algorithms.filters.sampling import MOST_VALUES
from core.dataset.sparse import is_sparse, stored_cells, values_of
from core.dataset.table import Data, Dataset, sparse_columns
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter, FittedFilter
from core.scheme.options import switch
from core.support.errors import DataError
from core.support.storable import storable


class NonSparseToSparse(Filter):
    """Stores each row in sparse form, which lists only the values that are not 0.

    A nominal attribute's first label counts as 0. The data means the same, but a file that is mostly zeros, such as
    word counts or shopping baskets, gets much smaller.
    """

    full_name = "weka.filters.unsupervised.instance.NonSparseToSparse"
    capabilities = Capabilities(attribute_weights=True)

    treat_missing_values_as_zero: bool = switch(
        "-M", common=True, help="Turn each missing value into 0 or the first label, in the class too."
    )

    def fit(self, data: Data) -> FittedFilter:
        """With -M it changes values, so unlike other instance filters it is a step for a file that is predicted."""
        return replace(super().fit(data), name=self.full_name if self.treat_missing_values_as_zero else "")

    def _learn(self, data: Dataset) -> Conversion:
        has_zero = [each.is_numeric or (each.is_nominal and bool(each.labels)) for each in data.attributes]
        filled = np.flatnonzero(has_zero).tolist() if self.treat_missing_values_as_zero else []
        return partial(_as_sparse, tuple(filled))


@storable("to sparse")
def _as_sparse(filled: tuple[int, ...], data: Dataset) -> Dataset:
    """The missing values of the `filled` attributes are left out, as zeros are."""
    lines, rows, values = stored_cells(data, range(len(data.attributes)))
    kept = ~(np.isnan(values) & np.isin(lines, filled))
    columns = sparse_columns(lines[kept], rows[kept], values[kept], (len(data.attributes), len(data)))
    return replace(data, columns=columns, sparse_rows=np.ones(len(data), dtype=bool))


class SparseToNonSparse(Filter):
    """Stores each row in full, with its zeros written out.

    The data means the same. Use it for a program that cannot read sparse rows, or to read the file yourself.
    """

    full_name = "weka.filters.unsupervised.instance.SparseToNonSparse"
    capabilities = Capabilities(attribute_weights=True)

    def _learn(self, data: Dataset) -> Conversion:
        return _as_dense


@storable("to dense")
def _as_dense(data: Dataset) -> Dataset:
    if is_sparse(data) and (count := len(data) * len(data.attributes)) > MOST_VALUES:
        raise DataError(
            f"With its zeros the data would hold {count:,} values, and Pukeko's limit is {MOST_VALUES:,}. "
            "Keep it sparse, or remove rows or attributes first."
        )
    return replace(data, columns=values_of(data), sparse_rows=np.zeros(len(data), dtype=bool))
