"""exp, log and powers of arrays, with the same last bit on every processor.

Where there is AVX-512, NumPy uses quick approximations, and one exp in twenty gets another last bit. That is enough to
tip a tie, and so to change a model. These use the system's maths library, as `math` and the machine code do.
"""

import numpy as np
from numpy.typing import ArrayLike

from core.compat.arithmetic import LN2
from core.support.arrays import Floats


def exp(values: ArrayLike) -> Floats:
    return _one_by_one(np.exp, np.asarray(values))


def log(values: ArrayLike) -> Floats:
    return _one_by_one(np.log, np.asarray(values))


def log2(values: ArrayLike) -> Floats:
    """As Weka works it out, which rounds otherwise than `np.log2`."""
    return log(values) / LN2


def power(base: Floats, exponent: float) -> Floats:
    """`**` is quick and exact for these few exponents. `float_power` has no approximation."""
    return np.asarray(base**exponent if exponent in (0.5, 1, 2) else np.float_power(base, exponent))


def _one_by_one(function: np.ufunc, values: Floats) -> Floats:
    """NumPy takes one value at a time if its output overlaps its input, so each result is put one place to the left."""
    if values.flags.fnc:  # the layout decides the order of later sums
        return _one_by_one(function, values.T).T
    line = np.empty(values.size + 2)
    line[1:-1], line[-1] = values.ravel(), 1  # with one more at the end, even a single value overlaps
    function(line[1:], out=line[:-1])
    return line[:-2].reshape(values.shape)[()]
