"""How a learnt network differs from a given one, such as that which the data was drawn from."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from core.algorithms.classifiers.bayes.net.bif import Variable
from core.algorithms.classifiers.bayes.net.tables import MOST_CELLS, ProbabilityTable
from core.compat.arithmetic import total
from core.compat.elementary import log
from core.compat.quoting import quoted
from core.dataset.table import Dataset
from core.support.arrays import Floats
from core.support.errors import DataError, shortened


class NetworkComparison(NamedTuple):
    missing: int
    """The arrows of the given network whose ends the learnt one does not join."""
    extra: int
    turned: int
    divergence: float
    """Σ given · ln(learnt / given), over the combinations of labels. NaN if there are too many to go through."""


def compared(header: Dataset, tables: Sequence[ProbabilityTable], given: dict[str, Variable]) -> NetworkComparison:
    names = _names_in(given, header)
    sizes = [len(attribute.labels) for attribute in header.attributes]
    other_parents = [[names.index(parent) for parent in given[name].parents] for name in names]
    ours = {(parent, node) for node, table in enumerate(tables) for parent in table.parents}
    theirs = {(parent, node) for node, parents in enumerate(other_parents) for parent in parents}
    turned = len({(node, parent) for parent, node in ours} & theirs)
    divergence = math.nan
    if math.prod(sizes) <= MOST_CELLS:
        learnt = _joint(sizes, ((table.parents, table.probabilities()) for table in tables))
        other = _joint(sizes, zip(other_parents, (given[name].probabilities for name in names), strict=True))
        is_possible = (learnt > 0) & (other > 0)
        is_possible[0] = False  # Weka's sum starts at the second combination
        learnt, other = learnt[is_possible], other[is_possible]
        divergence = float(total(other * log(learnt / other)))
    return NetworkComparison(len(theirs - ours) - turned, len(ours - theirs) - turned, turned, divergence)


def _names_in(given: dict[str, Variable], header: Dataset) -> list[str]:
    """What the given network calls each attribute. -g writes a name with its quotes."""
    names = [each.name if each.name in given else quoted(each.name) for each in header.attributes]
    if strangers := sorted(given.keys() ^ set(names)):
        raise DataError(f"Only one of BIFFile (-B) and the data has '{shortened(strangers[0])}'. They must match.")
    for name, attribute in zip(names, header.attributes, strict=True):
        if (size := given[name].probabilities.shape[-1]) != len(attribute.labels):
            raise DataError(
                f"'{shortened(name)}' has {size} values in BIFFile (-B), but {len(attribute.labels)} in the data. "
                "Discretize numeric attributes beforehand, so that every fold has the same ranges."
            )
    return names


def _joint(sizes: list[int], tables: Iterable[tuple[Sequence[int], Floats]]) -> Floats:
    """The probability of every combination of labels. The first node changes fastest."""
    numbers = np.arange(math.prod(sizes))
    joint = np.ones(len(numbers))
    for node, (parents, probabilities) in enumerate(tables):
        cells = np.zeros(len(numbers), dtype=np.intp)
        for each in (*parents, node):
            cells = cells * sizes[each] + numbers // math.prod(sizes[:each]) % sizes[each]
        joint *= probabilities.take(cells)
    return joint
