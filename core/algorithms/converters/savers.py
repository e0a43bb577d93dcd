"""Savers, which write data in one format each."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from core.compat.quoting import quoted
from core.dataset.attribute import Attribute
from core.dataset.ranges import single_index
from core.dataset.table import Dataset
from core.formats.arff_tokens import Tokens
from core.formats.arff_writer import EVERY_DECIMAL, WEKA_DECIMALS, cell_texts, header_text, row_texts
from core.formats.saving import losses_in, save_data, save_pieces, text_in
from core.formats.text_rows import dense_rows
from core.scheme.kinds.converter import Saver
from core.scheme.options import attribute_position, integer, switch, text
from core.support.arrays import Floats
from core.support.errors import OptionError


def _decimals() -> int:
    return integer("-decimal", WEKA_DECIMALS, least=0, most=EVERY_DECIMAL, help="The most decimals of a number.")


def _compress() -> bool:
    return switch("-compress", help="Gzip the file that -o names, and add .gz to its name.")


def _class(flag: str) -> str:
    return attribute_position(flag, "last", help="The class attribute.")


class ArffSaver(Saver):
    """Writes data as ARFF, which keeps everything: types, labels, weights and sparse rows."""

    full_name = "weka.core.converters.ArffSaver"

    compress_output: bool = _compress()
    max_decimal_places: int = _decimals()

    def write(self, data: Dataset, path: str) -> tuple[str, str]:
        pieces = [header_text(data), "" if path else "\n", *row_texts(data, self.max_decimal_places)]
        return _saved_or_joined(pieces, path, self.compress_output), ""


class CSVSaver(Saver):
    """Writes data as Weka's kind of CSV, in which text is quoted as in ARFF, with apostrophes.

    For a spreadsheet, standard CSV is better: give any filter's -o a name that ends in .csv, or use Save...
    """

    full_name = "weka.core.converters.CSVSaver"

    field_separator: str = text("-F", ",", help="What parts the values. \\t is a tab.")
    missing_value: str = text("-M", "?", help="What to write for a missing value.")
    no_header_row: bool = switch("-N", help="Leave out the line of names.")
    max_decimal_places: int = _decimals()

    def write(self, data: Dataset, path: str) -> tuple[str, str]:
        separator = self.field_separator.replace("\\t", "\t")
        names = [_kept_whole(quoted(each.name), separator) if path else each.name for each in data.attributes]
        rows = [*([] if self.no_header_row else [names]), *dense_rows(data, partial(self._cells, separator))]
        return _saved_or_joined((separator.join(row) + "\n" for row in rows), path), losses_in("csv", data)

    def _cells(self, separator: str, attribute: Attribute, values: Floats) -> Tokens:
        tokens = cell_texts(attribute, values, self.max_decimal_places).tolist()
        cells = {token: _kept_whole(token, separator) for token in set(tokens)} | {"?": self.missing_value}
        return np.array(list(map(cells.__getitem__, tokens)), dtype=object)


class XRFFSaver(Saver):
    """Writes data as XRFF, which is ARFF in XML. It also marks the class."""

    full_name = "weka.core.converters.XRFFSaver"

    class_index: str = _class("-C")
    compress_output: bool = _compress()

    def write(self, data: Dataset, path: str) -> tuple[str, str]:
        return _written("xrff", _with_class(data, self.class_index), path, self.compress_output)


class JSONSaver(Saver):
    """Writes data as Weka's JSON: a header that declares the attributes, and then the rows."""

    full_name = "weka.core.converters.JSONSaver"

    class_index: str = _class("-C")
    compress_output: bool = _compress()

    def write(self, data: Dataset, path: str) -> tuple[str, str]:
        return _written("json", _with_class(data, self.class_index), path, self.compress_output)


class LibSVMSaver(Saver):
    """Writes data for LibSVM: on each line the class, and then index:value for each value that is not 0.

    A label becomes its position, from 0. There is no place for strings or missing values.
    """

    full_name = "weka.core.converters.LibSVMSaver"

    class_index: str = _class("-c")

    def write(self, data: Dataset, path: str) -> tuple[str, str]:
        return _written("libsvm", _with_class(data, self.class_index), path)


class C45Saver(Saver):
    """Writes data as C4.5's pair of files, NAME.names and NAME.data. The class must be nominal, and goes last."""

    full_name = "weka.core.converters.C45Saver"

    class_index: str = _class("-c")

    def write(self, data: Dataset, path: str) -> tuple[str, str]:
        if not path:
            raise OptionError("C4.5 has two files, so they need a name, as in: -o weather.names")
        return "", save_data(_with_class(data, self.class_index), path, format_name="c45")


def _with_class(data: Dataset, position: str) -> Dataset:
    return data.with_class(single_index(position, data))


def _written(format_name: str, data: Dataset, path: str, compress: bool = False) -> tuple[str, str]:
    return _saved_or_joined(text_in(format_name, data, WEKA_DECIMALS), path, compress), losses_in(format_name, data)


def _saved_or_joined(pieces: Iterable[str], path: str, compress: bool = False) -> str:
    if not path:
        return "".join(pieces)
    save_pieces(f"{path}.gz" if compress and not path.lower().endswith(".gz") else path, pieces)
    return ""


def _kept_whole(token: str, separator: str) -> str:
    return f"'{token}'" if separator in token and not token.startswith("'") else token
