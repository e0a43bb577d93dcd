"""Each attribute's values counted against the class, for evaluators that judge an attribute by that table."""

from abc import abstractmethod
from collections.abc import Callable
from typing import NamedTuple, cast

from core.dataset.table import Dataset
from core.scheme.kinds.selection import AttributeScorer, Evaluator
from core.scheme.registry import built_in
from core.support.arrays import Floats


class ClassTable(NamedTuple):
    values: list[str]
    classes: list[str]
    counts: Floats
    """A row for each value, and a column for each class."""
    remark: str
    """What became of numbers and of missing values, if there are any."""


class ClassTables(AttributeScorer):
    @abstractmethod
    def measured(self, measure: Callable[[Floats], Floats]) -> Floats:
        """For each attribute, what `measure` makes of its counts. It is given many tables of one shape at a time."""

    @abstractmethod
    def table(self, attribute: int) -> ClassTable: ...


def class_tables(data: Dataset, *, missing_merge: bool = True, binarize: bool = False) -> ClassTables:
    """The tables that InfoGainAttributeEval counts, with its two options."""
    options = {"missing_merge": missing_merge, "binarize_numeric_attributes": binarize}
    return cast(ClassTables, built_in("InfoGainAttributeEval", Evaluator, **options).fit(data))
