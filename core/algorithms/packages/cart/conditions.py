"""The two kinds of test in a CART tree."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from core.extend import Dataset, Floats, Mask, TwoWayTest, java_double


@dataclass(frozen=True)
class CartTest(TwoWayTest):
    @abstractmethod
    def printed(self, header: Dataset) -> tuple[str, str]:
        """The conditions as the report has them."""


@dataclass(frozen=True)
class BelowTest(CartTest):
    threshold: float

    def passes(self, values: Floats) -> Mask:
        return np.asarray(values[0] < self.threshold)

    def conditions(self, header: Dataset) -> tuple[str, str]:
        return f"< {self.threshold:.12g}", f">= {self.threshold:.12g}"

    def printed(self, header: Dataset) -> tuple[str, str]:
        return f" < {java_double(self.threshold)}", f" >= {java_double(self.threshold)}"


@dataclass(frozen=True)
class AmongTest(CartTest):
    codes: tuple[int, ...]

    def passes(self, values: Floats) -> Mask:
        is_among = np.zeros(max(self.codes) + 2, dtype=bool)  # the last stands for all the later labels
        is_among[list(self.codes)] = True
        return np.asarray(is_among.take(values[0].astype(np.intp), mode="clip"))

    def conditions(self, header: Dataset) -> tuple[str, str]:
        labels = ", ".join(self._labels(header))
        return (f"= {labels}", f"!= {labels}") if len(self.codes) == 1 else (f"in {{{labels}}}", f"not in {{{labels}}}")

    def printed(self, header: Dataset) -> tuple[str, str]:
        labels = "|".join(f"({label})" for label in self._labels(header))
        return f"={labels}", f"!={labels}"

    def _labels(self, header: Dataset) -> list[str]:
        return [header.attributes[self.attributes[0]].labels[code] for code in self.codes]
