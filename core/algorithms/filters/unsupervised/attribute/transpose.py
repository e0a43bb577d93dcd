"""Transpose: rows become attributes, and attributes rows."""

from collections import Counter

import numpy as np

from core.algorithms.filters.sampling import MOST_VALUES
from core.dataset.attribute import Attribute, Kind
from core.dataset.sparse import is_sparse
from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities, Problem, Remedy
from core.scheme.kinds.filter import Conversion, Filter
from core.support.errors import DataError, listed
from core.support.storable import storable

MOST_ROWS = 100_000
_IDENTIFIER = "Identifier"


class Transpose(Filter):
    """Turns the table on its side: each row becomes an attribute, and each attribute a row.

    Use it on data that came with one column for each case, as gene expression data often does. The old attributes'
    names go into a new first attribute, Identifier. If the old first attribute is nominal or a string, its values
    name the new attributes; if not, they are numbered.

    All the other attributes must be numeric, and there must be no class. No later data can be converted alike.
    """

    full_name = "weka.filters.unsupervised.attribute.Transpose"
    capabilities = Capabilities(attribute_weights=True)

    def problems(self, data: Dataset) -> list[Problem]:
        found = []
        if data.class_index is not None:
            found.append(Problem("Transpose would turn the class into a row. Choose No class, or leave out -c."))
        if unfit := tuple(index for index, each in enumerate(data.attributes) if index and not each.is_numeric):
            names = listed([data.attributes[index].name for index in unfit])
            message = f"Transpose needs all attributes but the first to be numeric. Remove {names}."
            found.append(Problem(message, Remedy.REMOVE_ATTRIBUTES, unfit))
        if len(data) > MOST_ROWS or (is_sparse(data) and len(data) * len(data.attributes) > MOST_VALUES):
            limits = f"{MOST_ROWS:,} rows, and sparse data of {MOST_VALUES:,} values with its zeros"
            found.append(Problem(f"Transpose takes at most {limits}. Take a sample first."))
        return found

    def _learn(self, data: Dataset) -> Conversion:
        return _refused

    def _convert_first(self, conversion: Conversion, data: Dataset) -> Dataset:
        first = data.attributes[0]
        turned = [index for index, each in enumerate(data.attributes) if each.is_numeric]
        names = map(str, range(1, len(data) + 1)) if first.is_numeric else map(first.text, data.column(0).tolist())
        attributes = [
            Attribute(_IDENTIFIER, Kind.STRING, tuple(data.attributes[index].name for index in turned)),
            *(Attribute(name, weight=weight) for name, weight in zip(names, data.weights.tolist(), strict=True)),
        ]
        if repeated := [name for name, count in Counter(each.name for each in attributes).items() if count > 1]:
            raise DataError(
                f"The values of '{first.name}' are to name the new attributes, but {listed(repeated)} would name more "
                f"than one. Remove '{first.name}' first, and they are numbered."
            )
        columns = np.vstack([np.arange(len(turned)), data.block(turned).T])
        weights = np.array([data.attributes[index].weight for index in turned], dtype=np.float64)
        return Dataset(
            data.relation, tuple(attributes), np.ascontiguousarray(columns), weights, np.zeros(len(turned), bool)
        )


@storable("transposed once")
def _refused(data: Dataset) -> Dataset:
    raise DataError("Transpose made an attribute of each training row, so other data cannot be converted alike.")
