"""Numbers as people and spreadsheets write them."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from core.support.arrays import Floats

CELL_END = "\0"
"""A column is held as one text, with this between its cells: a tenth of the memory of a list."""

_MARKS = "? NA N/A N.A. NaN NULL None - -- – — . #N/A #DIV/0! #VALUE! #REF! #NUM! #NAME? #NULL!".split()  # noqa: SIM905
_AS_NAN = dict.fromkeys(["", *_MARKS, *map(str.lower, _MARKS)], "nan")
del _AS_NAN["none"]  # as in {none,1,2}: an amount, not the lack of one
_UNIT = "[$€£¥₹%]"
_LONGEST = 400
_WIDE_POINT = "\N{FULLWIDTH FULL STOP}"  # as East Asian keyboards type it


def _pattern(mark: str, other: str) -> re.Pattern[str]:
    whole = rf"(?!0)\d{{1,3}}(?:[{other} \xa0\u202f'’]\d{{3}})+|\d{{1,2}}(?:[{other}]\d\d)+[{other}]\d{{3}}|\d+"
    digits = rf"(?:(?:{whole})(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    return re.compile(rf"(\()?([-+−–])?({_UNIT})?\s?([-−])?({digits})\s?({_UNIT})?(-)?(?(1)\))")


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_ONLY_DIGITS = {mark: str.maketrans(mark, ".", f"{other} \xa0\u202f'’") for mark, other in (".,", ",.")}
_SURELY_DECIMAL = {
    mark: re.compile(rf"[{mark}](?:(?!\d{{3}}(?!\d))|(?<!\d.)|(?<=(?<!\d)0.)|(?<=\d{{4}}.))") for mark in ".,"
}


@dataclass(frozen=True, eq=False)
class Numbers:
    values: Floats
    remark: str = ""
    """What was assumed, beyond the decimal mark."""


def is_missing_mark(text: str) -> bool:
    """Whether this stands for a missing value when it is among numbers or dates."""
    return text in _AS_NAN


def is_number(text: str, marks: str = ".,") -> bool:
    if len(text) > _LONGEST:
        return False
    text = text.replace(_WIDE_POINT, ".")
    return any(_PATTERNS[mark].fullmatch(text) for mark in marks) or text.lstrip("+-").lower() in ("inf", "infinity")


def number_readings(column: str) -> dict[str, Numbers]:
    """The column's values under each decimal mark that fits all its cells; under "" if it shows no mark.

    There are two readings only for the likes of 1,234 and 1.234.
    """
    column = column.replace(_WIDE_POINT, ".")
    marks = [mark for mark in ".," if mark in column]
    has_lone_comma = marks == [","] and f"{CELL_END},{CELL_END}" in f"{CELL_END}{column}{CELL_END}"
    if len(marks) < 2 and not has_lone_comma and (plain := _plain(column.replace(",", "."))) is not None:
        if not marks:
            return {"": Numbers(plain)}
        mark, other = ".," if marks == ["."] else ",."
        grouped = None if _SURELY_DECIMAL[mark].search(column) else _plain(column.replace(mark, ""))
        return {mark: Numbers(plain)} | ({} if grouped is None else {other: Numbers(grouped)})
    cells = column.split(CELL_END)
    found = {mark: numbers for mark in ".," if (numbers := _formatted(cells, mark))}
    is_same = len(found) == 2 and np.array_equal(found["."].values, found[","].values, equal_nan=True)
    return {"": found["."]} if is_same else found


def _plain(column: str) -> Floats | None:
    """The quick way, for cells that `float` takes."""
    if "_" in column:
        return None
    cells = column.split(CELL_END)
    for words in (cells, map(_AS_NAN.get, cells, cells)):
        with suppress(ValueError):
            return np.fromiter(map(float, words), dtype=np.float64, count=len(cells))
    return None


def _formatted(cells: list[str], mark: str) -> Numbers | None:
    """Numbers with separators between thousands, a currency or percent sign, or an accountant's minus."""
    values: dict[str, float] = {}
    units = set()
    has_late_minus = False
    has_positive = False
    for cell in cells:
        if cell in values:
            continue
        text = cell.strip()
        if is_missing_mark(text):
            values[cell] = math.nan
        elif len(text) <= _LONGEST and (match := _PATTERNS[mark].fullmatch(text)):
            bracket, sign, unit, inner_sign, digits, late_unit, late_sign = match.groups()
            minuses = sum(map(bool, [bracket, sign and sign != "+", inner_sign, late_sign]))
            if minuses > 1:
                return None
            values[cell] = float(digits.translate(_ONLY_DIGITS[mark])) * (-1 if minuses else 1)
            units.add(unit or late_unit)
            has_late_minus = has_late_minus or bool(bracket or late_sign)
            has_positive = has_positive or not minuses
        elif is_number(text, ""):
            values[cell] = float(text[0].strip("iI") + "inf")
        else:
            return None
    units.discard(None)
    if len(units) > 1 or (has_late_minus and not has_positive):  # dollars and euros; (1), (2) and (3)
        return None
    remarks = [f"The sign {unit} is left off the numbers" for unit in units]
    if has_late_minus:
        remarks.append("Numbers such as (5) or 5- are read as negative")
    return Numbers(np.fromiter(map(values.__getitem__, cells), np.float64, len(cells)), "".join(remarks[:1]))
