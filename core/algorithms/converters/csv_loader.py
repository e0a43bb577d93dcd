"""CSV by Weka's rules and flags. Opening a file in any other way works its layout out instead."""

import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from core.compat.dates import ISO_PATTERN
from core.compat.numbers import parse_number
from core.dataset.attribute import Attribute
from core.dataset.ranges import range_indices
from core.dataset.table import Dataset
from core.formats.arff_tokens import LineError, unquoted
from core.formats.decoding import decoded_with_notes
from core.formats.files import locate, read_bytes
from core.formats.opening import plain_name
from core.formats.reading import ImportSettings, Reading
from core.formats.text_rows import RowCollector, Text, declared
from core.scheme import option_types
from core.scheme.kinds.converter import Loader
from core.scheme.options import attribute_range, if_changed, integer, repeated, switch, text
from core.support.errors import DataError, OptionError, counted, shortened


def _columns(flag: str, kind: str) -> str:
    return attribute_range(flag, listed=if_changed, help=f"Columns to read as {kind}.")


class CSVLoader(Loader):
    """Prints a CSV file as ARFF, by Weka's rules: nothing is trimmed, and no date or separator is worked out.

    A column of numbers is numeric. One that starts with a word is nominal, with its labels in order of appearance.
    One that starts with a number and later has a word is a string. To have Pukeko work out the layout and the types,
    as Open file... does, use ArffSaver -i FILE instead.
    """

    full_name = "weka.core.converters.CSVLoader"

    no_header_row_present: bool = switch("-H", help="The first line is data. The columns are att1, att2 and so on.")
    nominal_attributes: str = _columns("-N", "labels")
    string_attributes: str = _columns("-S", "strings")
    date_attributes: str = _columns("-D", "dates")
    date_format: str = text("-format", ISO_PATTERN, help="How those dates are written.")
    numeric_attributes: str = _columns("-R", "numbers")
    missing_value: str = text("-M", "?", help="What stands for a missing value, besides an empty cell.")
    buffer_size: int = integer("-B", 100, least=1, inert=True, help="Pukeko types a column by all of its rows.")
    enclosure_characters: str = text("-E", "\",'", help="The characters that quote a value, with commas between them.")
    field_separator: str = text("-F", ",", help="The character that parts the values. \\t is a tab.")
    nominal_label_specs: tuple[str, ...] = repeated(
        "-L",
        option_types.Text(),
        "1,3:low,high",
        help="Columns, a colon, and the labels that they start with, as in 1,3:low,high.",
    )

    def read(self, name: str, settings: ImportSettings) -> Reading:
        if settings != ImportSettings():  # Pukeko's own flags ask for Pukeko's own reader
            return super().read(name, settings)
        path = locate(self._given(name))
        content, notes = decoded_with_notes(read_bytes(path))
        try:
            rows = list(self._rows(content))
            if not rows:
                raise DataError("It is empty.")
            first = rows[0][1] if self.no_header_row_present else rows.pop(0)[1]
            names = [f"att{n}" if self.no_header_row_present or not each else each for n, each in enumerate(first, 1)]
            missing = self.missing_value
            values = [[None if each == missing or not each.strip() else each for each in row] for _, row in rows]
            for number, row in rows:
                if len(row) != len(names):
                    raise LineError(number, f"This row has {counted(len(row), 'value')}, not {len(names)}.")
            collector = RowCollector(self._attributes(names, values))
            for (number, _), texts in zip(rows, values, strict=True):
                collector.add(number, texts)
            return Reading(collector.table(plain_name(path.name)).with_class(-1), notes)
        except LineError as error:
            raise DataError(f"{path.name}, line {error.line}: {error.cause}") from None
        except DataError as error:
            raise DataError(f"{path.name}: {error}") from None

    def _rows(self, content: str) -> Iterator[tuple[int, list[str]]]:
        separator = self.field_separator.replace("\\t", "\t")
        if len(separator) != 1:
            raise OptionError(f"fieldSeparator (-F) is one character, or \\t, but it is {self.field_separator!r}.")
        end = re.escape(separator)
        quotes = map(re.escape, self.enclosure_characters.replace(",", ""))
        enclosed = "|".join(rf"{each}(?:[^{each}\\]|\\.|{each}{each})*+{each}" for each in quotes) or "(?!)"
        cell = re.compile(rf"(?:({enclosed})|([^{end}]*+)){end}")
        for number, line in enumerate(re.split(r"\r\n?|\n", content), 1):
            if line:
                yield (
                    number,
                    [_unenclosed(quoted) if quoted else bare for quoted, bare in cell.findall(line + separator)],
                )

    def _attributes(self, names: list[str], rows: list[list[Text]]) -> list[Attribute]:
        header = Dataset.from_columns("", map(Attribute, names), np.empty((len(names), 0)))
        forced = {
            index: kind
            for kind, columns in (
                ("date", self.date_attributes),
                ("string", self.string_attributes),
                ("nominal", self.nominal_attributes),
            )
            for index in range_indices(columns, header)
        }
        given: dict[int, tuple[str, ...]] = {}
        for spec in self.nominal_label_specs:
            columns, colon, labels = spec.partition(":")
            if not colon:
                raise OptionError(f"-L takes columns, a colon and labels, as in 1,3:low,high, not '{shortened(spec)}'.")
            given |= dict.fromkeys(range_indices(columns, header), tuple(map(str.strip, labels.split(","))))
        attributes = []
        for index, name in enumerate(names):
            found = [each for each in dict.fromkeys(row[index] for row in rows) if each is not None]
            kind = "nominal" if index in given else forced.get(index) or _kind(found)
            all_labels = list(dict.fromkeys([*given.get(index, ()), *found])) or ["*unknown*"]
            attributes.append(declared(name, kind, all_labels, self.date_format))
        return attributes


def _unenclosed(cell: str) -> str:
    return unquoted(f"'{cell[1:-1].replace(2 * cell[0], cell[0])}'")


def _kind(texts: list[str]) -> str:
    if texts and not _is_number(texts[0]):
        return "nominal"
    return "numeric" if texts and all(map(_is_number, texts)) else "string"


def _is_number(text: str) -> bool:
    with suppress(ValueError, OverflowError):
        parse_number(text)
        return True
    return False
