"""Association rules, their metrics, and their table."""

from enum import Enum
from typing import NamedTuple

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.support.arrays import Floats, Ints

Side = tuple[str, ...]
"""The items of a premise or a consequence, by name."""


class Counts(NamedTuple):
    """For each of some rules, how many rows hold its premise, its consequence, and both."""

    premise: Ints
    consequence: Ints
    both: Ints


class Metric(Enum):
    CONFIDENCE = "Confidence"
    LIFT = "Lift"
    LEVERAGE = "Leverage"
    CONVICTION = "Conviction"

    @property
    def word(self) -> str:
        return self.value.lower()

    @property
    def short(self) -> str:
        return "lev" if self is Metric.LEVERAGE else self.word[:4]

    def of(self, counts: Counts, n: int) -> Floats:
        """The order of the operations is Weka's: ties and thresholds are compared exactly."""
        a, b, c = counts
        match self:
            case Metric.CONFIDENCE:
                return c / a
            case Metric.LIFT:
                return (c / a) / (b / n)
            case Metric.LEVERAGE:
                return c / n - (a / n) * (b / n)
            case Metric.CONVICTION:
                return (a * (n - b) / n) / (a - c + 1)


COUNT_COLUMNS = ("Rows with premise", "Rows with consequence", "Rows with both")
COLUMNS = ("No.", "Premise", "Consequence", "Support", *(metric.value for metric in Metric), *COUNT_COLUMNS)


class Rules(NamedTuple):
    """The rules that are listed, the best first."""

    premises: list[Side]
    consequences: list[Side]
    counts: Counts
    rows: int
    found: int
    """How many qualified, listed or not."""

    def table(self) -> Dataset:
        """A row for each rule. The two sides are labels, declared in alphabetical order."""
        attributes, columns = [Attribute(name) for name in COLUMNS], [np.arange(1.0, len(self.premises) + 1)]
        for index, sides in enumerate((self.premises, self.consequences), 1):
            texts = [", ".join(side) for side in sides]
            codes = {text: code for code, text in enumerate(sorted(dict.fromkeys(texts), key=str.casefold))}
            attributes[index] = Attribute(COLUMNS[index], Kind.NOMINAL, tuple(codes))
            columns.append(np.array([codes[text] for text in texts]))
        metrics = [metric.of(self.counts, self.rows) for metric in Metric]
        values = np.vstack([*columns, self.counts.both / self.rows, *metrics, *self.counts])
        return Dataset.from_columns("rules", attributes, values)
