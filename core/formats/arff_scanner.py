"""Splitting plain ARFF rows in machine code, which is ten times as quick as NumPy's parser."""

import numpy as np
from numpy.typing import NDArray

from core.support.arrays import Floats, Ints
from core.support.compiled import compiled

_COMMA, _LINE_END, _MINUS, _POINT, _ZERO, _QUESTION_MARK = b",\n-.0?"
_MOST_DIGITS = 15  # they make an exact float, as does a power of ten, so that one division rounds correctly
_POWERS = np.array([float(10**power) for power in range(_MOST_DIGITS + 1)])


@compiled
def scan(text: NDArray[np.uint8], label_edges: Ints, numbers: Floats, labels: NDArray[np.uint8]) -> bool:
    """Fill in `numbers` by attribute and row, and copy labels to each row of `labels`, between their attribute's edges.

    False unless every line is short decimals, labels and `?`, parted by commas alone. `text` ends with a line end.
    """
    at = 0
    for row in range(len(labels)):
        for attribute in range(len(numbers)):
            start, first, end = at, label_edges[attribute], label_edges[attribute + 1]
            if first < end:
                while text[at] != _COMMA and text[at] != _LINE_END and first + at - start < end:
                    labels[row, first + at - start] = text[at]
                    at += 1
            elif text[at] == _QUESTION_MARK:
                numbers[attribute, row] = np.nan
                at += 1
            else:
                at += text[at] == _MINUS
                whole = digits = 0
                point = -1
                while _ZERO <= text[at] <= _ZERO + 9 or (text[at] == _POINT and point < 0):
                    if text[at] == _POINT:
                        point = digits
                    else:
                        whole = 10 * whole + text[at] - _ZERO
                        digits += 1
                    at += 1
                if not 0 < digits <= _MOST_DIGITS:
                    return False
                size = whole / _POWERS[0 if point < 0 else digits - point]
                numbers[attribute, row] = -size if text[start] == _MINUS else size
            if text[at] != (_COMMA if attribute < len(numbers) - 1 else _LINE_END):
                return False
            at += 1
    return True
