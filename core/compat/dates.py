"""Dates in the patterns that ARFF files use (those of Java), held as milliseconds since 1970 in UTC."""

import re
from datetime import UTC, datetime, timedelta
from functools import cache

ISO_PATTERN = "yyyy-MM-dd'T'HH:mm:ss"

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# Spelt out because the standard library's names follow the machine's language, and a file's meaning must not.
_MONTHS = "January February March April May June July August September October November December".split()  # noqa: SIM905
_WEEKDAYS = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split()  # noqa: SIM905
_PIECE = re.compile(r"'((?:[^']|'')*)'|(([A-Za-z])\3*)|(.)", re.DOTALL)
_NUMBER_LETTERS = "yMdHkhKmsSu"
_ZONE = r"Z|(?:GMT|UTC)?[+-]\d\d(?::?\d\d)?|GMT|UTC"
_WORD_PATTERNS = {"M": "[a-z]+", "E": "[a-z]+", "a": "[ap]m", "Z": _ZONE, "X": _ZONE, "z": _ZONE}
CENTURY_TURN = 47  # two-digit years from this one on are in the 1900s
_CALENDAR_CYCLE = 146_097 * 86_400_000  # the milliseconds of 400 years, after which dates and weekdays repeat


class DatePattern:
    """A pattern such as `dd/MM/yyyy HH:mm`. Raises ValueError for a letter that it does not know."""

    def __init__(self, pattern: str) -> None:
        self._pieces: list[tuple[str, str]] = []  # (field such as "yyyy", "") or ("", literal text)
        for match in _PIECE.finditer(pattern):
            quoted, field, letter, other = match.groups()
            if field and letter not in _NUMBER_LETTERS and letter not in _WORD_PATTERNS:
                raise ValueError(f"the letter {letter} has no meaning in a date pattern")
            self._pieces.append((field, "") if field else ("", other or quoted.replace("''", "'") or "'"))
        self._fields = [field for field, _ in self._pieces if field]
        following = [field for field, _ in self._pieces[1:]] + [""]
        self._regex = re.compile("".join(map(_regex_for, self._pieces, following)), re.IGNORECASE | re.ASCII)

    def parse(self, text: str) -> float:
        """Raises ValueError if the text does not fit the pattern or names an impossible date."""
        match = self._regex.match(text.strip())
        if not match:
            raise ValueError(text)
        words = {field[0]: word for field, word in zip(self._fields, match.groups(), strict=True)}
        number = {letter: int(word) for letter, word in words.items() if word.isdigit()}
        year = number.get("y", 1970)
        if len(words.get("y", "")) == 2 and {"y", "yy"} & set(self._fields):
            year += 1900 if year >= CENTURY_TURN else 2000
        month = number["M"] if "M" in number else month_number(words.get("M", "jan"))
        clock_hour = number.get("h", number.get("K", 0))
        if clock_hour > 12 or number.get("k", 0) > 24:
            raise ValueError(text)
        hour = number.get("H", number.get("k", clock_hour % 12 + 12 * (words.get("a", "").lower() == "pm")) % 24)
        time = hour, number.get("m", 0), number.get("s", 0), min(number.get("S", 0), 1000) * 1000
        moment = datetime(year, month, number.get("d", 1), *time, tzinfo=UTC)
        if "d" not in words and {"E", "u"} & words.keys():  # the first such weekday of the month
            weekday = number["u"] if "u" in words else _name_number(words["E"], _WEEKDAYS)
            moment += timedelta(days=(weekday - moment.isoweekday()) % 7)
        zone = words.get("Z") or words.get("X") or words.get("z", "")
        return (moment - _EPOCH - zone_offset(zone)) / timedelta(milliseconds=1)

    def format(self, milliseconds: float) -> str:
        # A formula can put a date far past the years that datetime holds. Java's dates end with its longest integer.
        cycles, rest = divmod(int(max(-(2**63), min(milliseconds, 2**63 - 1))), _CALENDAR_CYCLE)
        moment = _EPOCH + timedelta(milliseconds=rest)
        year = moment.year + 400 * cycles
        return "".join(_field_text(field, moment, year) if field else literal for field, literal in self._pieces)


@cache
def date_pattern(pattern: str) -> DatePattern:
    return DatePattern(pattern)


def _is_number(field: str) -> bool:
    return bool(field) and field[0] in _NUMBER_LETTERS and not field.startswith("MMM")


def _regex_for(piece: tuple[str, str], next_field: str) -> str:
    field, literal = piece
    if not field:
        return re.escape(literal)
    if not _is_number(field):
        return f" *({_WORD_PATTERNS[field[0]]})"
    # Numbers that touch, as in yyyyMMdd, can only be told apart by their widths.
    return rf" *(\d{{{len(field)}}})" if _is_number(next_field) else r" *(\d{1,9})"


def month_number(word: str) -> int:
    return _name_number(word, _MONTHS)


def _name_number(word: str, names: list[str]) -> int:
    for number, name in enumerate(names, 1):
        if word.capitalize() in (name, name[:3]):
            return number
    raise ValueError(word)


def zone_offset(zone: str) -> timedelta:
    digits = re.sub(r"\D", "", zone).ljust(4, "0")
    return timedelta(hours=int(digits[:2]), minutes=int(digits[2:])) * (-1 if "-" in zone else 1)


def _field_text(field: str, moment: datetime, year: int) -> str:
    letter = field[0]
    hour = moment.hour
    if _is_number(field):
        year = year % 100 if field == "yy" else year
        hours = hour, hour or 24, hour % 12 or 12, hour % 12
        time = *hours, moment.minute, moment.second, moment.microsecond // 1000
        numbers = year, moment.month, moment.day, *time, moment.isoweekday()
        return str(numbers[_NUMBER_LETTERS.index(letter)]).zfill(len(field))
    if letter in "ME":
        name = _MONTHS[moment.month - 1] if letter == "M" else _WEEKDAYS[moment.weekday()]
        return name if len(field) > 3 else name[:3]
    return {"a": "PM" if hour >= 12 else "AM", "Z": "+0000", "X": "Z", "z": "UTC"}[letter]
