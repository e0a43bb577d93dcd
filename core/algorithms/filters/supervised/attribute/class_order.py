"""ClassOrder: list the class labels by frequency, or at random."""

from dataclasses import replace
from functools import partial
from typing import cast

import numpy as np

from core.compat.random import JavaRandom
from core.compat.sorting import weka_order
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, Capabilities
from core.scheme.kinds.filter import Conversion, Filter
from core.scheme.options import integer
from core.support.arrays import Ints, tally
from core.support.storable import storable

_RISING, _FALLING, _RANDOM = range(3)


class ClassOrder(Filter):
    """Lists the class labels from the rarest to the most frequent, the other way round, or at random.

    Every row keeps its class. The order decides the lines of the confusion matrix, and which class wins a tie.
    Labels that are equally frequent are ordered at random.
    """

    full_name = "weka.filters.supervised.attribute.ClassOrder"
    capabilities = Capabilities(classes=NOMINAL, attribute_weights=True)

    seed: int = integer("-R", 1, help="Seeds the random order, which also settles ties.")
    class_order: int = integer(
        "-C",
        _RISING,
        least=_RISING,
        most=_RANDOM,
        common=True,
        help="0 puts the rarest label first, 1 the most frequent, and 2 shuffles them.",
    )

    def _learn(self, data: Dataset) -> Conversion:
        order = JavaRandom(self.seed).shuffled(np.arange(data.class_count))
        if self.class_order != _RANDOM:
            known = data.classes >= 0
            weights = tally(data.classes[known], data.weights[known], data.class_count)
            order = order[weka_order(weights[order])]
        return partial(_reordered, order[::-1].copy() if self.class_order == _FALLING else order)


@storable("class order")
def _reordered(order: Ints, data: Dataset) -> Dataset:
    old = data.class_attribute
    attribute = replace(old, labels=tuple(old.labels[code] for code in order.tolist()), weight=1.0)
    codes = np.append(order.argsort(), np.nan)[data.classes]
    return data.with_replaced([cast(int, data.class_index)], lambda _: [(attribute, codes)])
