"""Error-correcting codes. A code has a line for each member, which is true for the classes on its positive side."""

import numpy as np

from core.compat.random import JavaRandom
from core.support.arrays import Mask

_MOST_DRAWS = 101


def exhaustive_code(classes: int) -> Mask:
    """Every way to part the classes in two. They are the binary numbers that start with 1, but for all ones."""
    numbers = np.arange(2 ** (classes - 1), 2**classes - 1)
    return np.asarray(numbers[:, np.newaxis] >> np.arange(classes)[::-1] & 1, dtype=bool)


def random_code(members: int, classes: int, random: JavaRandom) -> Mask:
    """It is drawn again while a member has all the classes on one side, or a class is on the same side for all."""
    for _ in range(_MOST_DRAWS):
        code = random.fractions(members * classes).reshape(members, classes) >= 0.5
        if _has_both_sides(code) and _has_both_sides(code.T):
            break
    return code


def _has_both_sides(code: Mask) -> bool:
    return bool((code.any(axis=1) & ~code.all(axis=1)).all())
