"""The checks of the contract suite that are for associators."""

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.scheme.kinds.associator import Associator
from core.scheme.shapes.association_rules import COUNT_COLUMNS


def baskets() -> Dataset:
    """Made-up rows that any associator accepts, with good rules in them."""
    random = np.random.default_rng(1)
    columns = (random.random(40) < 0.6) ^ (random.random((5, 40)) < 0.1)
    attributes = [Attribute(f"attribute{number}", Kind.NOMINAL, ("no", "yes")) for number in range(5)]
    return Dataset.from_columns("contract", attributes, columns.astype(np.float64)).with_class(-1)


def counts_its_rules_rightly(scheme: Associator) -> None:
    data = baskets()
    rules = scheme.fit(data).rules

    def holding(side: str, line: int) -> np.ndarray:
        text = rules.attributes[rules.index_of(side)].text(rules.column(side)[line])
        items = [item.split("=") for item in text.split(", ")]
        return np.asarray(np.all([data.column(name) == (label == "yes") for name, label in items], axis=0))

    assert len(rules), "no rule was found"
    for line in range(len(rules)):
        left, right = holding("Premise", line), holding("Consequence", line)
        assert [rules.column(name)[line] for name in COUNT_COLUMNS] == [left.sum(), right.sum(), (left & right).sum()]


def ignores_row_order_and_the_class(scheme: Associator) -> None:
    data = baskets()
    assert scheme.fit(data.take(np.arange(len(data))[::-1]).with_class(0)).text == scheme.fit(data).text


CHECKS = (counts_its_rules_rightly, ignores_row_order_and_the_class)
