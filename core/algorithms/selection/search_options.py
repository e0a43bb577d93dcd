"""What the searches share: start sets, and where a ranking is cut."""

import sys
from abc import ABC, abstractmethod
from typing import Generic, TypeVar, cast

import numpy as np

from core.compat.numbers import aligned
from core.dataset.ranges import range_indices
from core.dataset.table import Dataset
from core.scheme.capabilities import Problem
from core.scheme.kinds.selection import Found, Scorer, Search
from core.scheme.options import integer, real
from core.support.arrays import Floats
from core.support.errors import OptionError

NO_THRESHOLD = -sys.float_info.max
_Scorer = TypeVar("_Scorer", bound=Scorer)


class StartSetSearch(Search, ABC, Generic[_Scorer]):
    """A search with a start set, which works with one kind of scorer."""

    start_set: str  # a subclass declares this as an option

    @abstractmethod
    def _search(self, scorer: _Scorer, data: Dataset) -> Found: ...

    def run(self, scorer: Scorer, data: Dataset) -> Found:
        return self._search(cast(_Scorer, scorer), data)

    def problems(self, data: Dataset) -> list[Problem]:
        try:
            self._listed(data)
        except OptionError as error:
            return [Problem(f"startSet does not fit this data. {error}")]
        return []

    def _listed(self, data: Dataset) -> list[int]:
        return range_indices(self.start_set, data)

    def _first_subset(self, data: Dataset, backward: bool) -> list[int]:
        if self.start_set:
            return sorted(set(self._listed(data)) - {data.class_index})
        return data.predictors if backward else []


def threshold() -> float:
    return real("-T", NO_THRESHOLD, common=True, help="Keep only the ranked attributes whose merit is above this.")


def num_to_select() -> int:
    return integer(
        "-N", -1, common=True, help="Keep this many ranked attributes, whatever the threshold. -1 sets no number."
    )


def kept_count(merits: Floats, wanted: int, least_merit: float) -> int:
    return min(wanted, len(merits)) if wanted >= 0 else int(np.count_nonzero(merits > least_merit))


def threshold_line(least_merit: float) -> str:
    if least_merit == NO_THRESHOLD:
        return ""
    return f"\tThreshold for discarding attributes: {aligned(least_merit, 8, 4)}\n"


def merit_line(merit: float) -> str:
    return f"\tMerit of best subset found: {aligned(abs(merit), 8, 3)}\n"


def start_text(listed: list[int], data: Dataset) -> str:
    """Weka means to leave out the class, but leaves out whichever entry has the class's position in the list."""
    entries = [f"{index + 1}," for index in listed[:-1]] + [str(index + 1) for index in listed[-1:]]
    return "".join(entry for place, entry in enumerate(entries) if place != data.class_index)
