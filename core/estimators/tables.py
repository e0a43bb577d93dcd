"""X, y and sample_weight as one table."""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils import assert_all_finite, check_consistent_length, column_or_1d
from sklearn.utils.multiclass import check_classification_targets

from core.dataset.arguments import is_frame
from core.dataset.attribute import Attribute, Kind
from core.dataset.frames import from_frame
from core.dataset.preparation import as_texts
from core.dataset.table import Column, Dataset, unused_name
from core.scheme.capabilities import Capabilities
from core.support import libraries
from core.support.arrays import Ints
from core.support.errors import DataError


def is_labelled(inputs: Any) -> bool:
    """Whether its columns have types of their own, or it holds text."""
    if isinstance(inputs, Dataset):
        raise DataError("An estimator takes X and y. Get them from data.to_pandas().")
    if is_frame(inputs) or libraries.scipy.sparse.issparse(inputs):
        return is_frame(inputs)
    cells = np.asarray(inputs)
    return cells.dtype.kind == "U" or (cells.dtype == object and str in set(map(type, cells.flat)))


def table_of(inputs: Any, names: list[str], capabilities: Capabilities, reads_text: bool) -> Dataset:
    if is_labelled(inputs):
        frame = inputs if is_frame(inputs) else pd.DataFrame(np.array(inputs, dtype=object))
        data = from_frame(frame.set_axis(names, axis=1)).with_class(None)
        if reads_text and all(each.kind is not Kind.STRING for each in data.attributes):  # the texts are short
            data = replace(data, attributes=tuple(map(_as_string, data.attributes)))
    elif isinstance(inputs, np.ndarray):
        data = Dataset.from_columns("data", map(Attribute, names), inputs.T.copy())
    else:
        columns, rows = libraries.scipy.sparse.csr_array(inputs.T, copy=True), inputs.shape[0]
        columns.sum_duplicates()
        columns.eliminate_zeros()
        data = Dataset("data", tuple(map(Attribute, names)), columns, np.ones(rows), np.ones(rows, dtype=bool))
    return data if Kind.NUMERIC in capabilities.attributes else _codes_as_labels(data)


def _as_string(attribute: Attribute) -> Attribute:
    has_words = attribute.is_guessed and any(" " in label for label in attribute.labels)
    return replace(attribute, kind=Kind.STRING) if has_words else attribute


def _codes_as_labels(data: Dataset) -> Dataset:
    """For a scheme such as Id3, whole numbers are the codes of labels, as OrdinalEncoder gives them."""

    def labelled(index: int) -> list[Column]:
        labels, codes = as_texts((data.attributes[index], data.column(index)))
        return [(Attribute(data.attributes[index].name, Kind.NOMINAL, labels), codes)]

    numeric = [index for index, each in enumerate(data.attributes) if each.kind is Kind.NUMERIC]
    return data.with_replaced([index for index in numeric if not (data.column(index) % 1 > 0).any()], labelled)


def checked_target(target: Any) -> Any:
    if target is None:
        raise DataError("This estimator requires y to be passed, but the target y is None.")
    if hasattr(target, "isna") and np.any(target.isna()):
        raise DataError("y has missing values. Leave those rows out.")
    values = column_or_1d(target, warn=True)
    assert_all_finite(values, input_name="y")
    return values


def class_column(target: Any) -> tuple[Column, Any, Ints]:
    """The column; the classes that occur, sorted as scikit-learn has them; and the position of each among the labels.

    The labels are in Weka's order, which settles ties: that of the categories, or that in which texts first appear.
    """
    values = checked_target(target)
    check_classification_targets(values)
    classes, firsts, codes = np.unique(values, return_index=True, return_inverse=True)
    if (categories := getattr(getattr(target, "dtype", None), "categories", None)) is not None:
        labels, places = list(categories), categories.get_indexer(classes)
    else:
        order = firsts.argsort() if isinstance(classes[0], str) else np.arange(len(classes))
        labels, places = list(classes[order]), order.argsort()
    if len(labels) < 2:
        raise DataError("y has only one class, and a classifier needs two or more.")
    attribute = Attribute(_name(target), Kind.NOMINAL, tuple(map(str, labels)))
    return (attribute, places[codes].astype(np.float64)), classes, places


def number_column(target: Any) -> Column:
    return Attribute(_name(target)), checked_target(target).astype(np.float64)


def _name(target: Any) -> str:
    name = getattr(target, "name", None)
    return name if isinstance(name, str) else "class"


def with_target(data: Dataset, target: Column) -> Dataset:
    attribute, values = target
    check_consistent_length(data.weights, values)
    attribute = replace(attribute, name=unused_name(attribute.name, data, "_"))
    return data.with_inserted(len(data.attributes), [(attribute, values)]).with_class(-1)


def weighted(data: Dataset, weights: Any) -> Dataset:
    """A row of weight 0 is as good as absent.

    Weka counts a weight as so many rows. So weights that are all below 1, such as AdaBoost's, are taken as shares.
    """
    if weights is None:
        return data
    data = data.with_weights(np.full(len(data), weights) if np.isscalar(weights) else weights)
    if not data.weights.any():
        raise DataError("Every sample weight is zero.")
    data = data.take(data.weights > 0)
    return data.with_weights(data.weights / data.weights.mean()) if data.weights.max() < 1 else data
