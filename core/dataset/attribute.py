"""The description of one column."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from enum import Enum
from functools import cached_property

import numpy as np

from core.compat.dates import ISO_PATTERN, date_pattern
from core.compat.numbers import parse_number, rounded
from core.support.arrays import Floats, Ints
from core.support.errors import DataError, did_you_mean, listed, shortened

TRUTH_LABELS = ("False", "True")
"""Those of a column of booleans."""


class Kind(Enum):
    NOMINAL = "nominal"
    NUMERIC = "numeric"
    DATE = "date"
    STRING = "string"

    @property
    def short(self) -> str:
        """`Nom`, `Num`, `Dat` or `Str`, as in the class lists."""
        return self.value[:3].capitalize()


@dataclass(frozen=True)
class Attribute:
    """A column's name and type.

    Every value is stored as a float: a number as itself, a date as milliseconds since 1970, and a label or a string
    as its position in `labels`. A missing value is NaN.
    """

    name: str
    kind: Kind = Kind.NUMERIC
    labels: tuple[str, ...] = ()
    date_format: str = ISO_PATTERN
    weight: float = 1.0
    is_guessed: bool = field(default=False, compare=False, repr=False)
    """Whether the type was worked out from the cells, as in a CSV file. A test set may then be retyped."""
    notation: str = field(default="", compare=False, repr=False)
    """How its file wrote it: a decimal mark, or `day` or `month` first. That settles a test file's doubtful cells."""
    stray_word: str = field(default="", compare=False, repr=False)
    """What kept a test file's column from being the numbers of the training data, such as `'old' on line 7`."""

    @property
    def is_nominal(self) -> bool:
        return self.kind is Kind.NOMINAL

    @property
    def is_numeric(self) -> bool:
        """True for dates too: learners treat them as numbers."""
        return self.kind in (Kind.NUMERIC, Kind.DATE)

    def encode(self, text: str) -> float:
        """The stored value that `text` stands for."""
        if not self.is_numeric:
            if text not in self._codes:
                raise DataError(
                    f"'{shortened(text)}' is not a declared value of attribute '{self.name}', "
                    f"which allows {listed(self.labels, 12) or 'no value'}.{did_you_mean(text, self.labels)}"
                )
            return self._codes[text]
        try:
            return date_pattern(self.date_format).parse(text) if self.kind is Kind.DATE else parse_number(text)
        except (ValueError, OverflowError):
            wanted = f"a real date of the form {self.date_format}" if self.kind is Kind.DATE else "a number"
            raise DataError(
                f"'{shortened(text)}' is not {wanted}, but attribute '{self.name}' is declared {self.kind.value}. "
                "Write ? for a missing value."
            ) from None

    def text(self, value: float, decimals: int = 6) -> str:
        """A stored value as a person would write it."""
        if math.isnan(value):
            return "?"
        if self.kind is Kind.DATE:
            return date_pattern(self.date_format).format(value)
        return rounded(value, decimals) if self.is_numeric else self.labels[int(value)]

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {label: code for code, label in enumerate(self.labels)}

    def __getstate__(self) -> dict[str, object]:
        """A worker is not sent what has only been cached."""
        return {each.name: getattr(self, each.name) for each in fields(self)}


def label_codes(values: Floats) -> Ints:
    """Stored labels as integers, with -1 for a missing value."""
    return np.nan_to_num(values, nan=-1).astype(np.intp)


def label_values(labels: Sequence[str]) -> list[bool] | list[int] | list[str]:
    """The labels as pandas and scikit-learn would have them: booleans, whole numbers, or else text."""
    if tuple(labels) == TRUTH_LABELS:
        return [False, True]
    are_whole = all(re.fullmatch(r"0|-?[1-9][0-9]{0,15}", label) for label in labels)
    return [int(label) for label in labels] if are_whole else list(labels)
