"""Undoing what spreadsheets and other programs do to CSV text. Every row stays on its line."""

import re
from functools import lru_cache

from core.formats.arff_tokens import unquoted
from core.formats.cell_numbers import is_missing_mark
from core.formats.cell_text import HIDDEN_BREAKS, guarded, in_quotes, is_value
from core.formats.reading import SEPARATORS
from core.formats.separators import DOUBLE_QUOTED, WEKA_QUOTED, first_lines, likely_separator, masked_lines, sample_of

_LINE_START, _LINE_END = r"(?<![^\r\n])", r"(?=[\r\n])"
_WHOLE_LINE_QUOTED = re.compile(rf'{_LINE_START}"((?:[^"\r\n]++|"")++)"{_LINE_END}')
_OPENS_WITH_A_QUOTE = re.compile(r'(?<![^\t\r\n])"[^\t\r\n]*+')
_QUOTED_ON_ITS_LINE = re.compile(r'(?<![^\t\r\n])"(?:[^"\r\n]++|"")*+" *+(?=[\t\r\n])')
_AGREEMENT = 0.9  # of the lines


def mended(text: str, chosen: str | None) -> tuple[str, str, list[str]]:
    """Text that the csv module reads rightly, its separator, and what was assumed. `chosen` is the user's separator."""
    notes = []
    for mend in (_without_tails, _without_quotes_around_lines):
        text, note = mend(text, chosen)
        notes.append(note)
    sample = sample_of(text)
    separator = chosen or likely_separator(sample)
    if chosen is None and separator != "," and (separator in sample or separator == " "):
        notes.append(f"Cells are separated by {SEPARATORS[separator]}.")
    if separator == " ":
        text = text.replace("\t", " ")
    elif separator not in "".join(masked_lines(sample)):  # a single column, in which pandas writes a gap as ""
        text = re.sub(rf'{_LINE_START}""{_LINE_END}', "?", text)
    elif separator == "\t":
        for mend_tabs in (_with_literal_quotes, _with_tabs_between_numbers):
            text, note = mend_tabs(text)
            notes.append(note)
    return _with_standard_quotes(text, separator), separator, list(filter(None, notes))


def _is_even(lines: list[str], separator: str) -> bool:
    """Whether the first line has the separator, and nearly all have it as often."""
    count = lines[0].count(separator) if lines else 0
    return count > 0 and sum(line.count(separator) == count for line in lines) >= _AGREEMENT * len(lines)


def _without_tails(text: str, chosen: str | None) -> tuple[str, str]:
    """A spreadsheet that parts cells by another sign pads the lines with that."""
    lines = masked_lines(sample_of(text))
    for tail in ";,\t":
        if tail == chosen or not lines or not lines[0].endswith(tail) or tail in lines[0].rstrip(tail):
            continue
        shorter = re.sub(rf"(?<!{tail}){tail}++{_LINE_END}", "", text)
        sample = sample_of(_without_quotes_around_lines(shorter, chosen)[0])
        separator = chosen or likely_separator(sample)
        if separator not in (tail, " ") and _is_even(masked_lines(sample), separator):
            return shorter, f"The {SEPARATORS[tail]} at the ends of the lines are left out."
    return text, ""


def _without_quotes_around_lines(text: str, chosen: str | None) -> tuple[str, str]:
    """A spreadsheet that held each line in one cell saves some or all of them in quotes."""
    sample = sample_of(text)
    wrapped = [line for line in first_lines(sample) if _WHOLE_LINE_QUOTED.match(f"{line}\n")]
    if not wrapped or any(is_value(line[1:-1]) for line in wrapped):  # such as "3,5"
        return text, ""
    bare = _WHOLE_LINE_QUOTED.sub(_inside, sample)
    separator = chosen or likely_separator(bare)
    lines = masked_lines(bare)
    if separator == " " or len(lines) < 2 or not _is_even(lines, separator):
        return text, ""
    count = lines[0].count(separator)
    is_list_of_names = count == 1 and all(f"{separator} " in line for line in lines)  # such as "Lovelace, Ada"
    if is_list_of_names or not all(each.count(separator) == count for each in _masked_insides(wrapped)):
        return text, ""
    return _WHOLE_LINE_QUOTED.sub(_inside, text), "Quotes around whole lines are taken off."


def _inside(quoted_line: re.Match[str]) -> str:
    return quoted_line[1].replace('""', '"')


def _masked_insides(wrapped: list[str]) -> list[str]:
    return masked_lines(_WHOLE_LINE_QUOTED.sub(_inside, "\n".join([*wrapped, ""])))


def _with_literal_quotes(text: str) -> tuple[str, str]:
    """If every line has the same number of tabs, no cell goes on to another line, and a stray quote is a letter."""
    if '"' not in text or not _OPENS_WITH_A_QUOTE.search(_QUOTED_ON_ITS_LINE.sub("x", text)):
        return text, ""
    if len({line.count("\t") for line in re.split(r"[\r\n]+", text) if line.strip()}) > 1:
        return text, ""

    def literal(cell: re.Match[str]) -> str:
        return cell[0] if re.fullmatch(DOUBLE_QUOTED, cell[0].rstrip(" ")) else in_quotes(cell[0])

    return _OPENS_WITH_A_QUOTE.sub(literal, text), "A double quote that does not enclose its cell is read as a letter."


def _with_tabs_between_numbers(text: str) -> tuple[str, str]:
    """Numbers may be lined up with spaces, while a tab sets off a name that has spaces in it."""
    rows = [line.split("\t") for line in masked_lines(sample_of(text))]
    if len(rows) < 2 or len(set(map(len, rows))) > 1:
        return text, ""
    packed = [index for index, cells in enumerate(zip(*rows, strict=True)) if _holds_several_numbers(cells)]
    if not packed:
        return text, ""

    def spread(line: re.Match[str]) -> str:
        cells = line[0].split("\t")
        return "\t".join("\t".join(cell.split()) if index in packed else cell for index, cell in enumerate(cells))

    return re.sub(r"[^\r\n]+", spread, text), "Spaces between numbers separate cells too."


def _holds_several_numbers(cells: tuple[str, ...]) -> bool:
    """The first may be as many names."""
    if len(counts := {len(cell.split()) for cell in cells}) > 1 or counts.pop() < 2:
        return False
    words = (word for cell in cells[1:] for word in cell.split())
    return not any(map(is_value, map(str.strip, cells))) and all(is_value(w) or is_missing_mark(w) for w in words)


def _with_standard_quotes(text: str, separator: str) -> str:
    """Mend the quoting that the csv module does not take."""
    edge = re.escape(separator) + r"\r\n"
    start, end = f"(?<![^{edge}])", f"(?![^{edge}])"
    if '"' not in text and "'" not in text:
        return text
    if re.fullmatch(rf"""(?:[^"']++|{start}{DOUBLE_QUOTED}{end}|(?<=[^ {edge}])["'])*+""", text):
        return text
    spaces = "" if separator == " " else " *+"
    quoted_cell = re.compile(
        rf"""{start}{spaces}(?:({DOUBLE_QUOTED})|({WEKA_QUOTED})|("[^"{edge}]*+"[^{edge}]++)){spaces}{end}"""
    )

    @lru_cache(maxsize=1000)
    def standard(as_excel: str | None, as_weka: str | None, starting_with_a_quotation: str) -> str:
        if as_weka:
            # A line break that Weka wrote as \n must not count as a line, so it waits as a stand-in.
            return in_quotes(guarded(unquoted(as_weka)).replace("\0", "").translate(HIDDEN_BREAKS))
        return as_excel or in_quotes(starting_with_a_quotation)

    return quoted_cell.sub(lambda match: standard(*match.groups()), text)
