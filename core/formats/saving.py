"""Saving data in the format that the file's name asks for."""

import gzip
from pathlib import Path

from core import formats
from core.dataset.table import Dataset
from core.formats.arff_writer import EVERY_DECIMAL, arff_text
from core.formats.files import save_arff
from core.support import progress
from core.support.errors import DataError
from core.support.writing import FilePath, write_bytes

_SEPARATORS = {".csv": ",", ".tsv": "\t"}


def is_table_name(path: FilePath) -> bool:
    return Path(path).suffix.lower() in (*_SEPARATORS, ".xlsx", ".xls")


def save_data(data: Dataset, path: FilePath, decimals: int = EVERY_DECIMAL) -> str:
    """CSV for .csv and .tsv, gzipped ARFF for .gz, and otherwise ARFF. Says what the format could not hold."""
    name, suffix = Path(path).name, Path(path).suffix.lower()
    with progress.stage(0, 1, f"Saving {name}"):
        if suffix in _SEPARATORS:
            formats.save_csv(data, path, decimals, _SEPARATORS[suffix])
            return formats.csv_losses(data)
        if is_table_name(path) or (suffix == ".gz" and is_table_name(Path(path).stem)):
            raise DataError(f"Cannot save {name}: Pukeko writes .arff, .arff.gz, .tsv and .csv, which Excel opens.")
        if suffix == ".gz":
            write_bytes(path, [gzip.compress("".join(arff_text(data, decimals)).encode(), compresslevel=6, mtime=0)])
        else:
            save_arff(data, path, decimals)
    return ""
