"""Dates as people and spreadsheets write them."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

import numpy as np

from core.compat.dates import CENTURY_TURN, ISO_PATTERN, month_number, zone_offset
from core.formats.cell_numbers import is_missing_mark
from core.support.arrays import Floats

_TIME = (
    r"(?:(?:T|,? +)(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?P<fraction>\.\d{1,9})?)?"
    r"(?:\s?(?P<half>[ap])\.?m\.?)? ?(?P<zone>Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?)?"
)
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_NAME = r"(?P<month>sep(?=t\b)|[a-z]{3,9})t?\.?"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_FORMS = [
    re.compile(_WEEKDAY + form + _TIME, re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4})(?P<gap>[-/.])(?P<month>\d\d?|[a-z]{3})(?P=gap)(?P<day>\d\d?)",
        # 1.2.10 is more likely a version than a date
        rf"(?!\d[-.]\d\d?[-.]\d\d$|\d\d[-.]\d[-.]\d\d$)(?P<one>\d\d?)(?P<gap>[-/.])(?P<two>\d\d?)(?P=gap){_YEAR}",
        rf"{_DAY}[- /]{_NAME},?[- /]{_YEAR}",
        rf"{_NAME}[- ]{_DAY},?[- ]{_YEAR}",
    )
]
_YEAR_MONTH = re.compile(r"(?P<year>(?:1[5-9]|2[01])\d\d)[-/M](?P<month>\d\d)")
_MONTH_YEAR = re.compile(rf"(?:(?P<number>\d\d?)[-/.]|{_NAME}[- /])(?P<year>(?:1[5-9]|2[01])\d\d)", re.IGNORECASE)
_TIME_OF_DAY = re.compile(r"\d\d?:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?(?: ?[ap]\.?m\.?)?", re.IGNORECASE)
_EPOCH = datetime(1970, 1, 1)
_MILLISECOND = timedelta(milliseconds=1)
_DAY_LENGTH = 86_400_000
_FIRST, _LAST = ((moment - _EPOCH) / _MILLISECOND for moment in (datetime.min, datetime(9999, 12, 31, 23, 59, 59)))


def is_date(text: str, orders: tuple[bool, ...] = (True, False)) -> bool:
    return any(_milliseconds(text, day_first) is not None for day_first in orders)


def date_readings(cells: list[str]) -> dict[bool | None, Floats]:
    """The values with the day first (True) and the month first (False), as far as either fits every cell.

    If the order makes no difference, the one reading is under None.
    """
    distinct = dict.fromkeys(cells)
    if _are_seasons(distinct):
        return {}
    has_order = any(map(_FORMS[1].fullmatch, map(str.strip, distinct)))
    found: dict[bool | None, Floats] = {}
    for order in (True, False) if has_order else (None,):
        values = {}
        for cell in distinct:
            value = math.nan if is_missing_mark(cell.strip()) else _milliseconds(cell.strip(), bool(order))
            if value is None:
                break
            values[cell] = value
        else:
            found[order] = np.fromiter(map(values.__getitem__, cells), np.float64, len(cells))
    if len(found) == 2 and np.array_equal(found[True], found[False], equal_nan=True):
        return {None: found[True]}
    return found


def _are_seasons(cells: Iterable[str]) -> bool:
    """Such as 2009-10 and 2010-11."""
    matches = [_YEAR_MONTH.fullmatch(cell.strip()) for cell in cells if not is_missing_mark(cell.strip())]
    return bool(matches) and all(each and int(each["month"]) == (int(each["year"]) + 1) % 100 for each in matches)


def months_of(cells: list[str]) -> Floats | None:
    """The first day of each month, if all are written like Jan-2021 or 01/2021."""
    days = {cell: _MONTH_YEAR.sub(_first_day, cell.strip()) for cell in dict.fromkeys(cells)}
    return date_readings([days[cell] for cell in cells]).get(None)


def _first_day(month: re.Match[str]) -> str:
    return f"{month['year']}-{month['number']}-01" if month["number"] else f"1 {month['month']} {month['year']}"


def is_time_of_day(text: str) -> bool:
    return _TIME_OF_DAY.fullmatch(text) is not None


def from_day_numbers(values: Floats) -> Floats | None:
    """A spreadsheet's dates that have lost their format, if that is what these can be: 45352 is 1 March 2024."""
    return None if ((values < 10_000) | (values > 80_000)).any() else np.round((values - 25_569) * _DAY_LENGTH)


def plain_pattern(values: Floats) -> str:
    """The shortest ISO pattern that loses nothing of these dates."""
    known = values[np.isfinite(values)]
    return ISO_PATTERN + (".SSS" if (known % 1000).any() else "") if (known % _DAY_LENGTH).any() else "yyyy-MM-dd"


def _milliseconds(text: str, day_first: bool) -> float | None:
    if _YEAR_MONTH.fullmatch(text):
        text = f"{text[:4]}-{text[5:]}-01"
    for form in _FORMS:
        if match := form.fullmatch(text):
            with suppress(ValueError):
                value = _moment(match.groupdict(""), day_first)
                return value if _FIRST <= value <= _LAST else None
    return None


def _moment(parts: dict[str, str], day_first: bool) -> float:
    """Raises ValueError for a date that does not exist."""
    if "one" in parts:
        parts["day"], parts["month"] = (parts["one"], parts["two"]) if day_first else (parts["two"], parts["one"])
    year, month, hour = int(parts["year"]), parts["month"], int(parts["hour"] or 0)
    if len(parts["year"]) == 2:
        year += 1900 if year >= CENTURY_TURN else 2000
    if parts["half"] and hour <= 12:
        hour = hour % 12 + 12 * (parts["half"].lower() == "p")
    time = hour, int(parts["minute"] or 0), int(parts["second"] or 0)
    since = datetime(year, int(month) if month.isdigit() else month_number(month), int(parts["day"]), *time) - _EPOCH
    if parts["zone"]:
        since -= zone_offset(parts["zone"])
    return since / _MILLISECOND + round(float(parts["fraction"] or 0) * 1000)
