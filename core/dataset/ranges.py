"""Attributes as options give them: by number, as in `1,3-5,last`, or by name."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from core.dataset.table import Dataset
from core.support.errors import OptionError, did_you_mean, shortened

_END = r"(?:[1-9]\d{0,8}|first|last)"
_ITEM = re.compile(rf"{_END}(?:-{_END})?", re.ASCII | re.IGNORECASE)


def tidy_range(text: str, with_names: bool = False) -> str:
    """The range without spaces around its items. Raises ValueError if it is not a range."""
    items = [item.strip() for item in text.split(",") if item.strip()]
    if not all(_ITEM.fullmatch(item) or (with_names and is_range_name(item)) for item in items):
        raise ValueError(text)
    return ",".join(items)


def is_range_name(text: str) -> bool:
    """Whether an attribute of this name can be listed by it."""
    return "," not in text and text == text.strip() and any(map(str.isalpha, text)) and not _ITEM.fullmatch(text)


def range_indices(text: str, among: Dataset | int, invert: bool = False, *, directed: bool = False) -> list[int]:
    """The positions, from 0, that a range picks out of a table's attributes or so many things.

    They come as typed, or rising if inverted. `3-1` means `1-3`, unless the range is `directed` and so runs backwards.
    """
    count = among if isinstance(among, int) else len(among.attributes)
    indices: list[int] = []
    for item in filter(None, tidy_range(text, with_names=True).split(",")):
        if _ITEM.fullmatch(item):
            ends = [{"first": 1, "last": count}.get(end) or int(end) for end in item.lower().split("-")]
        else:
            ends = _named_ends(item, [] if isinstance(among, int) else [each.name for each in among.attributes])
        if max(ends) > count:
            raise OptionError(f"The range '{text}' names number {max(ends)}, but there are only {count}.")
        span = range(min(ends) - 1, max(ends))
        indices += reversed(span) if directed and ends[0] > ends[-1] else span
    return sorted(set(range(count)) - set(indices)) if invert else indices


def _named_ends(item: str, names: list[str]) -> list[int]:
    """From 1. A name may have a hyphen in it, so the whole item is tried first."""
    numbers = {"first": 1, "last": len(names)} | {name: number for number, name in enumerate(names, 1)}
    splits = [[item[:place], item[place + 1 :]] for place, letter in enumerate(item) if letter == "-"]
    for ends in [[item], *splits] if names else []:
        if all(end in numbers or re.fullmatch(_END, end, re.ASCII) for end in ends):
            return [numbers.get(end) or int(end) for end in ends]
    if not names:
        raise OptionError(f"'{shortened(item)}' is not a position. Give a number, first or last.")
    raise OptionError(f"There is no attribute '{shortened(item)}'.{did_you_mean(item, names)}")


def range_text(indices: Iterable[int], in_order: bool = False) -> str:
    """The shortest range that names these positions: `1,3-5`. They are sorted, unless it is to be `in_order`."""
    runs = groupby(enumerate(indices if in_order else sorted(indices)), key=lambda pair: pair[1] - pair[0])
    numbers = ([index + 1 for _, index in run] for _, run in runs)
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in numbers)


def range_by_name(indices: Sequence[int], data: Dataset) -> str:
    """A range that stays right when earlier attributes go. A name that cannot be listed gives way to its number."""
    names = (data.attributes[index].name for index in indices)
    return ",".join(name if is_range_name(name) else str(index + 1) for index, name in zip(indices, names, strict=True))


def single_index(text: str, among: Dataset | int) -> int:
    """The position, from 0, that a number, a name, `first` or `last` stands for."""
    first, *others = range_indices(text, among)
    if others:
        raise OptionError(f"'{shortened(text)}' names {1 + len(others)} attributes, where one is wanted.")
    return first
