"""Models whose members predict something else in the place of the class, such as whether a row has one label."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import cast

from core.algorithms.classifiers.meta.class_column import class_hidden, with_class_attribute
from core.algorithms.classifiers.meta.ensemble import EnsembleModel
from core.algorithms.filters.unsupervised.attribute.nominal_to_binary import MakeIndicator
from core.dataset.table import Dataset


def class_number(data: Dataset) -> str:
    """As a filter's option names the class."""
    return str(cast(int, data.class_index) + 1)


def label_numbers(codes: Iterable[int]) -> str:
    return ",".join(str(code + 1) for code in codes)


def indicated(data: Dataset, codes: Sequence[int], numeric: bool) -> Dataset:
    """With a class that says whether the row has one of these labels."""
    indicator = MakeIndicator(attribute_index=class_number(data), value_indices=label_numbers(codes), numeric=numeric)
    return indicator.apply(data)


@dataclass(frozen=True, eq=False, repr=False)
class RecodedEnsemble(EnsembleModel):
    def member_data(self, data: Dataset) -> Iterable[Dataset]:
        hidden = class_hidden(data)
        return (with_class_attribute(hidden, member.model.header.class_attribute) for member in self.voters)
