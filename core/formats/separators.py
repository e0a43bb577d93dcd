"""Finding what parts the cells of a text file."""

import re
from collections import Counter
from itertools import islice

from core.formats.cell_numbers import is_missing_mark
from core.formats.cell_text import is_value
from core.formats.reading import SEPARATORS

DOUBLE_QUOTED = r'"(?:[^"]++|"")*+"'
WEKA_QUOTED = r"'(?:[^'\\\n]++|\\[^\n])*+'"
SAMPLE_CHARACTERS = 2_000_000

_SAMPLE_LINES = 100
_MOST_JUDGED = 99  # columns
_FEWEST_LINES = 4  # in which words can be seen to repeat
_ANY_QUOTED = re.compile(rf"(?<![^\n\t;|, ])(?:{DOUBLE_QUOTED}|{WEKA_QUOTED})(?![^\n\t;|, ])")
_DECIMAL_COMMA = re.compile(r"-?\d+(,\d+)?")


def sample_of(text: str) -> str:
    """Its start, with one kind of line end."""
    return re.sub(r"\r\n?", "\n", text[:SAMPLE_CHARACTERS])


def first_lines(sample: str) -> list[str]:
    """Those that are not blank."""
    return list(islice(filter(str.strip, sample.split("\n")), _SAMPLE_LINES))


def masked_lines(sample: str) -> list[str]:
    """The first lines, with an x for each quoted cell."""
    return first_lines(_ANY_QUOTED.sub("x", sample))


def likely_separator(sample: str) -> str:
    """The one that cuts the most lines into the same number of cells. For a single column, one that is not there."""
    lines = masked_lines(sample)
    if lines and not re.search(r"[,;\t|]", lines[0]) and all(map(_DECIMAL_COMMA.fullmatch, lines[1:])):
        return ";" if "," in "".join(lines) else ","  # a single column, perhaps with decimal commas
    agreeing = {}
    for separator in list(SEPARATORS)[:-1]:
        counts = Counter(line.count(separator) for line in lines)
        without = counts.pop(0, 0)
        if counts and (len(lines) >= 2 * without or separator in lines[0] or _ends_evenly(lines, separator)):
            agreeing[separator] = max(counts.values())
    best = max(agreeing, key=agreeing.__getitem__, default=None)
    is_uneven_tabs = best == "\t" and agreeing[best] < len(lines)
    if (best is None or is_uneven_tabs) and _is_table_of_words([line.split() for line in lines]):
        return " "
    return best or next((each for each in ",;\t|" if not any(each in line for line in lines)), ",")


def _ends_evenly(lines: list[str], separator: str) -> bool:
    """Whether a short table lies below a long preamble."""
    return len(lines) > 3 and {line.count(separator) for line in lines[-3:]} == {lines[-1].count(separator) or -1}


def _is_table_of_words(rows: list[list[str]]) -> bool:
    """Whether spaces part cells, and not just the words of one cell, as in a column of full names."""
    if len(set(map(len, rows))) != 1 or len(last := rows[-1][:_MOST_JUDGED]) < 2:
        return False
    if 2 * sum(map(is_value, last)) > len(last):
        return True
    names, *body = (row[:_MOST_JUDGED] for row in rows)
    columns = list(zip(*body, strict=True))
    if len(body) > 1 and any(
        not is_value(name) and all(is_value(cell) or is_missing_mark(cell) for cell in column)
        for name, column in zip(names, columns, strict=True)
    ):
        return True
    # In "deep shade" and "full sun", one word gives the other. Columns vary apart from each other.
    variety = [len(set(column)) for column in columns]
    repeating = [count for count in variety if 1 < count <= 0.7 * len(body)]
    different_rows = len(set(map(tuple, body)))
    return len(body) >= _FEWEST_LINES and 2 * len(repeating) >= len(columns) and different_rows > min(repeating)
