"""Filters that append attributes made from others: copies, or all the combinations of labels."""

import math
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np

from core.algorithms.filters.by_column import of_kind
from core.dataset.attribute import Attribute, Kind
from core.dataset.ranges import range_indices
from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities
from core.scheme.kinds.filter import Conversion, Filter, unchanged
from core.scheme.options import attribute_range, switch
from core.support.errors import DataError, listed
from core.support.storable import storable

MOST_COMBINATIONS = 100_000


class Copy(Filter):
    """Adds copies of attributes, after all the others. The copy of age is called Copy of age.

    Use it to keep an attribute that another filter is about to change, or to see what a repeated attribute does to
    NaiveBayes, which counts its evidence twice. The last attribute is then a copy, so check which is the class.
    """

    full_name = "weka.filters.unsupervised.attribute.Copy"
    capabilities = Capabilities(attribute_weights=True)

    invert_selection: bool = switch("-V", help="Copy the attributes that are not listed.")
    attribute_indices: str = attribute_range("-R", common=True, help="The attributes to copy, counted from 1.")

    def _learn(self, data: Dataset) -> Conversion:
        return partial(_with_copies, range_indices(self.attribute_indices, data, self.invert_selection))


@storable("add copies")
def _with_copies(indices: list[int], data: Dataset) -> Dataset:
    originals = ((data.attributes[index], data.column(index)) for index in indices)
    copies = ((replace(attribute, name=f"Copy of {attribute.name}"), values) for attribute, values in originals)
    return data.with_inserted(len(data.attributes), copies)


class CartesianProduct(Filter):
    """Adds a nominal attribute with a label for each combination of the labels of others, such as sunny_x_TRUE.

    It lets a learner that takes attributes one at a time, such as OneR or NaiveBayes, see how they act together. The
    value is missing if any of its parts is. The new attribute comes last, so check which is the class.

    Its weight is the number of its parts. NaiveBayes counts it that many times, and most other classifiers refuse it,
    until you choose Set attribute weight under Edit, and make it 1.
    """

    full_name = "weka.filters.unsupervised.attribute.CartesianProduct"
    capabilities = Capabilities()
    heeds_row_weights = False

    attribute_indices: str = attribute_range(
        "-R", common=True, help="The attributes to combine. The class and those that are not nominal are left out."
    )

    def _learn(self, data: Dataset) -> Conversion:
        indices = [index for index in of_kind(data, Kind.NOMINAL, self.attribute_indices) if index != data.class_index]
        if not indices:
            return unchanged
        return partial(_with_product, indices, _combined([data.attributes[index] for index in indices]))


def _combined(parts: list[Attribute]) -> Attribute:
    names = [part.name for part in parts]
    if len(parts) < 2:
        raise DataError(
            f"A product takes two nominal attributes or more, besides the class, and attributeIndices (-R) has only "
            f"'{names[0]}'. List another."
        )
    if math.prod(len(part.labels) for part in parts) > MOST_COMBINATIONS:
        raise DataError(
            f"The labels of {listed(names)} have more than {MOST_COMBINATIONS:,} combinations, which is Pukeko's "
            "limit. List fewer attributes in attributeIndices (-R)."
        )
    labels = tuple(map("_x_".join, product(*(part.labels for part in parts))))
    if len(set(labels)) < len(labels):
        raise DataError(f"Two combinations of {listed(names)} would have the same name. Rename the labels with _x_.")
    return Attribute("_x_".join(names), Kind.NOMINAL, labels, weight=sum(part.weight for part in parts))


@storable("add product")
def _with_product(indices: list[int], combined: Attribute, data: Dataset) -> Dataset:
    codes = np.zeros(len(data))
    for index in indices:
        codes = codes * len(data.attributes[index].labels) + data.column(index)
    return data.with_inserted(len(data.attributes), [(combined, codes)])
