"""What the searches share: start sets, and where a ranking is cut."""

import sys

import numpy as np

from core.compat.numbers import aligned
from core.dataset.ranges import range_indices
from core.dataset.table import Dataset
from core.scheme.capabilities import Problem
from core.scheme.options import integer, real
from core.support.arrays import Floats
from core.support.errors import OptionError

NO_THRESHOLD = -sys.float_info.max


def threshold() -> float:
    return real("-T", NO_THRESHOLD, common=True, help="Keep only the ranked attributes whose merit is above this.")


def num_to_select() -> int:
    return integer(
        "-N", -1, common=True, help="Keep this many ranked attributes, whatever the threshold. -1 sets no number."
    )


def kept_count(merits: Floats, wanted: int, least_merit: float) -> int:
    return min(wanted, len(merits)) if wanted >= 0 else int(np.count_nonzero(merits > least_merit))


def threshold_line(least_merit: float) -> str:
    return (
        f"\tThreshold for discarding attributes: {aligned(least_merit, 8, 4)}\n" if least_merit != NO_THRESHOLD else ""
    )


def merit_line(merit: float) -> str:
    return f"\tMerit of best subset found: {aligned(abs(merit), 8, 3)}\n"


def start_problems(start_set: str, data: Dataset) -> list[Problem]:
    try:
        named(start_set, data)
    except OptionError as error:
        return [Problem(f"startSet does not fit this data. {error}")]
    return []


def named(start_set: str, data: Dataset) -> list[int]:
    return range_indices(start_set, len(data.attributes))


def first_subset(start_set: str, data: Dataset, backward: bool) -> list[int]:
    if start_set:
        return sorted(set(named(start_set, data)) - {data.class_index})
    return data.predictors if backward else []


def start_text(listed: list[int], data: Dataset) -> str:
    """Weka means to leave out the class, but leaves out whichever entry has the class's position in the list."""
    last = len(listed) - 1
    return "".join(
        f"{index + 1}{',' if at < last else ''}" for at, index in enumerate(listed) if at != data.class_index
    )
