"""The LED display problem of Breiman, Friedman, Olshen and Stone (1984)."""

import numpy as np

from core.algorithms.generators.shared import RowGenerator, in_batches, nominal
from core.compat.random import JavaRandom
from core.scheme.kinds.generator import Draft
from core.scheme.options import real
from core.support.arrays import Ints

_DIGITS = "1110111", "0010010", "1011101", "1011011", "0111010", "1101011", "1101111", "1010010", "1111111", "1111011"
_LIT = np.array([list(map(int, digit)) for digit in _DIGITS])
_SEGMENTS, _IRRELEVANT = 7, 17
_ATTRIBUTES = _SEGMENTS + _IRRELEVANT


class LED24(RowGenerator):
    """Digits on a faulty seven-segment display, with 17 more attributes that mean nothing.

    att1 to att7 say which segments are lit, and the class is the digit that was meant. The other attributes are
    tosses of a coin, so this data shows how a learner or an attribute selection copes with irrelevant attributes.
    """

    full_name = "weka.datagenerators.classifiers.classification.LED24"

    noise_percent: float = real(
        "-N", 10.0, least=0, most=100, common=True, help="The chance, in percent, that a segment is wrong."
    )

    def _shape(self) -> tuple[int, int]:
        return self.num_examples, _ATTRIBUTES + 1

    def _draw(self, random: JavaRandom) -> Draft:
        def rows(count: int) -> Ints:
            bounds = np.tile([len(_DIGITS)] + [100] * _SEGMENTS + [2] * _IRRELEVANT, count)
            digits, faults, tosses = np.split(random.integers(bounds).reshape(count, -1), [1, 1 + _SEGMENTS], axis=1)
            return np.hstack([_LIT[digits[:, 0]] ^ (faults + 1 <= self.noise_percent), tosses, digits])

        attributes = [nominal(f"att{number + 1}", range(2)) for number in range(_ATTRIBUTES)]
        return Draft([*attributes, nominal("class", range(len(_DIGITS)))], in_batches(*self._shape(), rows).T)
