"""ChiSquaredAttributeEval: how far an attribute is from being independent of the class."""

from dataclasses import dataclass

import numpy as np

from core.extend import (
    AttributeScorer,
    Capabilities,
    ClassTables,
    Dataset,
    Evaluator,
    Floats,
    Kind,
    class_tables,
    ratio,
    switch,
    totals,
)

NEGLIGIBLE = 1e-6  # rows


def expected_counts(tables: Floats) -> Floats:
    """What independence would give. Each table has a row for each value, and a column for each class."""
    by_value = totals(tables)[:, :, np.newaxis]
    by_class = totals(tables.swapaxes(1, 2))[:, np.newaxis, :]
    whole = totals(tables.reshape(len(tables), -1))[:, np.newaxis, np.newaxis]
    expected = ratio(by_class * by_value, whole, otherwise=0)
    return np.where((by_value > NEGLIGIBLE) & (by_class > NEGLIGIBLE) & (expected >= NEGLIGIBLE), expected, 0)


def contributions(tables: Floats) -> Floats:
    expected = expected_counts(tables)
    return ratio((tables - expected) ** 2, expected, otherwise=0)


def chi_squared(tables: Floats) -> Floats:
    return totals(contributions(tables).reshape(len(tables), -1))


class ChiSquaredAttributeEval(Evaluator):
    """Scores an attribute by the chi-squared statistic of its values against the class.

    Each count of a value with a class is set against the count that would be expected if the two were independent. A
    score of 0 means that they are. The score grows with the number of rows, and favours attributes with many values.
    Numbers are first cut into ranges by supervised discretization, and one with no worthwhile cut scores 0.
    """

    full_name = "weka.attributeSelection.ChiSquaredAttributeEval"
    capabilities = Capabilities(
        attributes=frozenset(Kind) - {Kind.STRING}, classes=frozenset({Kind.NOMINAL}), needs_rows=True
    )

    missing_merge: bool = switch(
        "-M", True, common=True, help="Share missing values among the others. If off, they are a value of their own."
    )
    binarize_numeric_attributes: bool = switch("-B", help="Treat a number as just 0 or not 0, in place of ranges.")

    def _learn(self, data: Dataset) -> AttributeScorer:
        tables = class_tables(data, missing_merge=self.missing_merge, binarize=self.binarize_numeric_attributes)
        return ChiSquaredScorer(self, tables)


@dataclass(frozen=True, eq=False)
class ChiSquaredScorer(AttributeScorer):
    evaluator: ChiSquaredAttributeEval
    tables: ClassTables

    @property
    def text(self) -> str:
        missing = "" if self.evaluator.missing_merge else "\tMissing values treated as seperate\n"  # Weka's spelling
        numbers = "\tNumeric attributes are just binarized\n" if self.evaluator.binarize_numeric_attributes else ""
        return f"\tChi-squared Ranking Filter\n{missing}{numbers}"

    def merits(self) -> Floats:
        return self.tables.measured(chi_squared)
