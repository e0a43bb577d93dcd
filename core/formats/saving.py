"""Saving data in the format that is asked for, or that the file's name asks for."""

import gzip
from collections.abc import Iterable
from pathlib import Path

from core import formats
from core.dataset.attribute import Kind
from core.dataset.table import Dataset
from core.formats.arff_writer import EVERY_DECIMAL, arff_text
from core.support import progress
from core.support.errors import DataError, OptionError, listed
from core.support.writing import FilePath, write_bytes, write_text

FORMATS = ("arff", "csv", "tsv", "xrff", "json", "c45", "libsvm")

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_BY_SUFFIX = {".xrff": "xrff", ".json": "json", ".names": "c45", ".libsvm": "libsvm"}


def is_table_name(path: FilePath) -> bool:
    return Path(path).suffix.lower() in (*_SEPARATORS, ".xlsx", ".xls")


def other_format(path: FilePath) -> str | None:
    """The format, other than ARFF and CSV, that a name stands for."""
    return _BY_SUFFIX.get(Path(Path(path).name.lower().removesuffix(".gz")).suffix)


def c45_paths(path: FilePath) -> tuple[Path, Path]:
    """The names file and the data file, given either of them or their stem."""
    path = Path(path)
    stem = path.stem if path.suffix.lower() in (".names", ".data") else path.name
    return path.parent / f"{stem}.names", path.parent / f"{stem}.data"


def save_data(data: Dataset, path: FilePath, decimals: int = EVERY_DECIMAL, format_name: str | None = None) -> str:
    """Says what the format could not hold. With none named: CSV for .csv and .tsv, and otherwise ARFF."""
    name, suffix = Path(path).name, Path(path).suffix.lower()
    if format_name is None:
        format_name = suffix[1:] if suffix in _SEPARATORS else "arff"
        if format_name == "arff" and (is_table_name(path) or (suffix == ".gz" and is_table_name(Path(path).stem))):
            raise DataError(f"Cannot save {name}: Pukeko writes .arff, .arff.gz, .tsv and .csv, which Excel opens.")
    if format_name not in FORMATS:
        raise OptionError(f"There is no format {format_name!r}. Pukeko writes {listed(FORMATS, len(FORMATS))}.")
    if suffix == ".gz" and format_name in ("csv", "tsv", "c45"):
        raise DataError(f"Cannot save {name}: Pukeko does not compress CSV or C4.5. Leave out .gz.")
    if data.class_index is None and format_name in ("c45", "libsvm"):
        data = data.with_class(-1)
    with progress.stage(0, 1, f"Saving {name}"):
        if separator := _SEPARATORS.get(f".{format_name}"):
            formats.save_csv(data, path, decimals, separator)
        elif format_name == "c45":
            for each, text in zip(c45_paths(path), formats.c45_texts(data), strict=True):
                write_text(each, [text])
        else:
            save_pieces(path, text_in(format_name, data, decimals))
    return losses_in(format_name, data)


def save_pieces(path: FilePath, pieces: Iterable[str]) -> None:
    """Gzipped, if the name ends in .gz."""
    if Path(path).suffix.lower() == ".gz":
        write_bytes(path, [gzip.compress("".join(pieces).encode(), compresslevel=6, mtime=0)])
    else:
        write_text(path, pieces)


def text_in(format_name: str, data: Dataset, decimals: int) -> Iterable[str]:
    match format_name:
        case "xrff":
            return formats.xrff_text(data, decimals)
        case "json":
            return formats.json_text(data, decimals)
        case "libsvm":
            return formats.libsvm_text(data)
    return arff_text(data, decimals)


def losses_in(format_name: str, data: Dataset) -> str:
    """What the format cannot hold of this data, in a sentence; or nothing."""
    match format_name:
        case "csv" | "tsv":
            return formats.csv_losses(data)
        case "xrff":
            title, lost = "XRFF", formats.xrff_losses(data)
        case "c45":
            title, lost = "C4.5", formats.c45_losses(data) + _weights_and_dates(data)
        case "libsvm":
            title, lost = "LibSVM", formats.libsvm_losses(data) + _weights_and_dates(data)
        case _:
            return ""
    return f"{title} does not record {', or '.join(lost)}. To keep everything, save as ARFF." if lost else ""


def _weights_and_dates(data: Dataset) -> list[str]:
    has_weights = (data.weights != 1).any() or any(each.weight != 1 for each in data.attributes)
    has_dates = any(each.kind is Kind.DATE for each in data.attributes)
    return [text for text, applies in (("weights", has_weights), ("dates except as numbers", has_dates)) if applies]
