"""The import settings of a CSV file, a workbook or a database, as flags. Two dashes keep them apart from Weka's."""

import re

from core.formats.reading import ImportSettings
from core.scheme.options import Configurable, switch, text
from core.support.errors import OptionError, shortened

_NAMED_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_ANSWERS = {"": None, "yes": True, "no": False}


class ImportFlags(Configurable):
    sheet: str = text("--sheet", help="The sheet of a workbook to read, or the table of a SQLite file.")
    separator: str = text("--separator", help="What parts the cells: one character, or tab, space, comma or semicolon.")
    header_row: str = text("--header-row", help="The line that names the columns, from 1; 0 if none does.")
    decimal_mark: str = text("--decimal-mark", help="A point or a comma.")
    day_first: bool = switch("--day-first", help="01/02/2024 is the first of February.")
    month_first: bool = switch("--month-first", help="01/02/2024 is the second of January.")
    keep_all_rows: bool = switch("--keep-all-rows", help="Keep rows that look like units, totals or footnotes.")
    types: str = text("--types", help="Types of columns, as in zip=nominal,sown=date. Also numeric or string.")
    query: str = text("--query", help="A SELECT statement to run on a SQLite file, in place of reading a table.")
    baskets: bool = switch("--baskets", help="Each line lists the items of one sale.")
    basket_ids: str = text("--basket-ids", help="Whether each of those lines starts with the sale's ID: yes or no.")

    @property
    def import_settings(self) -> ImportSettings:
        """Raises OptionError if a flag's value is not valid."""
        if self.header_row and not self.header_row.isdecimal():
            raise OptionError(f"--header-row is a number from 1, or 0 for none, not '{shortened(self.header_row)}'.")
        if self.day_first and self.month_first:
            raise OptionError("Give --day-first or --month-first, not both.")
        if self.basket_ids not in _ANSWERS:
            raise OptionError(f"--basket-ids is yes or no, not '{shortened(self.basket_ids)}'.")
        return ImportSettings(
            sheet=self.sheet or None,
            separator=_NAMED_SEPARATORS.get(self.separator, self.separator) or None,
            header_row=int(self.header_row) if self.header_row else None,
            decimal_mark={"point": ".", "comma": ","}.get(self.decimal_mark, self.decimal_mark) or None,
            day_first=self.day_first if self.day_first or self.month_first else None,
            keep_all_rows=self.keep_all_rows,
            types=_types(self.types),
            query=self.query or None,
            baskets=self.baskets,
            basket_ids=_ANSWERS[self.basket_ids],
        )


def import_arguments(settings: ImportSettings) -> list[str]:
    """The flags that give these settings."""
    words = {sign: word for word, sign in reversed(_NAMED_SEPARATORS.items())}
    return ImportFlags(
        sheet=settings.sheet or "",
        separator=words.get(settings.separator or "", settings.separator or ""),
        header_row="" if settings.header_row is None else str(settings.header_row),
        decimal_mark=settings.decimal_mark or "",
        day_first=settings.day_first is True,
        month_first=settings.day_first is False,
        keep_all_rows=settings.keep_all_rows,
        types=",".join(f"{name}={kind}" for name, kind in dict(settings.types).items()),
        query=settings.query or "",
        baskets=settings.baskets,
        basket_ids=next(word for word, answer in _ANSWERS.items() if answer is settings.basket_ids),
    ).arguments()


def _types(typed: str) -> dict[str, str]:
    """A name may have a comma in it, but a type has none."""
    pairs = list(re.finditer(r"\s*(.+?)\s*=\s*(\w+)\s*(?:,|$)", typed))
    if "".join(pair[0] for pair in pairs) != typed:
        raise OptionError(f"--types takes pairs such as zip=nominal,sown=date, not '{shortened(typed)}'.")
    return {pair[1]: pair[2].lower() for pair in pairs}
