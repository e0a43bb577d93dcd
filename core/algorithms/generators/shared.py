"""What several generators have in common."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.scheme.kinds.generator import Draft, Generator
from core.scheme.options import integer, switch
from core.support import progress
from core.support.arrays import Floats, Ints

MOST_PARTS = 10_000
"""Of attributes, labels, centroids or clusters."""

RULER = "-" * 46
_MOST_COORDINATES = 1_000_000  # of all centres; the comments list each
_BATCH_CELLS = 250_000


class RowGenerator(Generator):
    """One that is told how many rows to make."""

    num_examples: int = integer("-n", 100, least=0, common=True, help="The number of rows.")


class ClusterGenerator(Generator):
    """One that makes its rows cluster by cluster."""

    num_attributes: int = integer(
        "-a", 10, least=1, most=MOST_PARTS, common=True, help="The number of attributes, not counting the class."
    )
    class_flag: bool = switch("-c", common=True, help="Add a class attribute that names each row's cluster.")

    @property
    def prints_header(self) -> bool:
        return False

    def _joined(self, attributes: list[Attribute], rows: Floats, sizes: Sequence[int], prologue: list[str]) -> Draft:
        if not self.class_flag:
            return Draft(attributes, rows.T, prologue)
        clusters = np.arange(len(sizes)).repeat(sizes)
        return Draft([*attributes, class_attribute(len(sizes))], np.vstack([rows.T, clusters]), prologue)


def attribute_count(flag: str, default: int, help: str, least: int = 1) -> int:
    return integer(flag, default, least=least, most=MOST_PARTS, common=True, help=help)


def class_count() -> int:
    return integer("-c", 2, least=1, most=MOST_PARTS, common=True, help="The number of classes.")


def too_many_centres(option: str, centres: int, attributes: int) -> str | None:
    if centres * attributes > _MOST_COORDINATES:
        return f"{option} times numAttributes (-a) can be at most {_MOST_COORDINATES:,}."
    return None


def nominal(name: str, labels: Iterable[object]) -> Attribute:
    return Attribute(name, Kind.NOMINAL, tuple(map(str, labels)))


def boolean(name: str) -> Attribute:
    return nominal(name, ("false", "true"))


def class_attribute(count: int) -> Attribute:
    return nominal("class", (f"c{number}" for number in range(count)))


def in_batches(rows: int, width: int, draw: Callable[[int], Floats | Ints]) -> Floats:
    """A table whose rows `draw` makes, so many at a time. That keeps the memory in bounds, and the progress moving.

    Each batch but the last has an even number of rows, since Gaussian draws come in pairs.
    """
    table = np.empty((rows, width))
    step = 2 * max(1, _BATCH_CELLS // width // 2)
    for start in range(0, rows, step):
        count = min(step, rows - start)
        table[start : start + count] = draw(count).reshape(count, width)
        progress.report((start + count) / rows)
    return table


def grid_digits(numbers: Ints, bases: Sequence[int]) -> Ints:
    """A row for each number: its place on a grid with so many points along each axis. The first axis runs fastest."""
    digits = np.empty((len(numbers), len(bases)), dtype=np.intp)
    for axis, base in enumerate(bases):
        numbers, digits[:, axis] = np.divmod(numbers, base)
    return digits
