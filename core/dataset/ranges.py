"""Attributes named by number, as options give them: `1,3-5,last`."""

import re
from collections.abc import Iterable
from itertools import groupby

from core.support.errors import OptionError

_END = r"(?:[1-9]\d{0,8}|first|last)"
_ITEM = re.compile(rf"{_END}(?:-{_END})?", re.ASCII | re.IGNORECASE)


def tidy_range(text: str) -> str:
    """The range without spaces around its items. Raises ValueError if it is not a range."""
    items = [item.strip() for item in text.split(",") if item.strip()]
    if not all(map(_ITEM.fullmatch, items)):
        raise ValueError(text)
    return ",".join(items)


def range_indices(text: str, count: int, invert: bool = False, *, directed: bool = False) -> list[int]:
    """The positions, from 0, that a range picks out of `count`: as typed, or rising if inverted.

    `3-1` means `1-3`, unless the range is `directed`, when it runs backwards.
    """
    indices: list[int] = []
    for item in filter(None, tidy_range(text).lower().split(",")):
        ends = [{"first": 1, "last": count}.get(end) or int(end) for end in item.split("-")]
        if max(ends) > count:
            raise OptionError(f"The range '{text}' names number {max(ends)}, but there are only {count}.")
        span = range(min(ends) - 1, max(ends))
        indices += reversed(span) if directed and ends[0] > ends[-1] else span
    return sorted(set(range(count)) - set(indices)) if invert else indices


def range_text(indices: Iterable[int], in_order: bool = False) -> str:
    """The shortest range that names these positions: `1,3-5`. They are sorted, unless it is to be `in_order`."""
    runs = groupby(enumerate(indices if in_order else sorted(indices)), key=lambda pair: pair[1] - pair[0])
    numbers = ([index + 1 for _, index in run] for _, run in runs)
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in numbers)


def single_index(text: str, count: int) -> int:
    """The position, from 0, that a number, `first` or `last` names."""
    return range_indices(text, count)[0]
