"""Finding files and samples, and reading their bytes and text."""

import io
import os
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from core.formats.decoding import decoded
from core.formats.samples import is_data_file, sample_paths
from core.support.errors import DataError, did_you_mean
from core.support.writing import FilePath

LARGEST_FILE = 2**30
"""In bytes. Reading takes about four times a file's size in memory."""
SQLITE_START = b"SQLite format 3\0"
_MOST_IN_FOLDER = 500


def locate(name: FilePath) -> Path:
    """The file of that name or, failing that, the sample that it names: `iris`, `iris.arff`, `data/iris.arff`."""
    path = Path(name).expanduser()
    if os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it never raises
        return path
    stem = path.name.removesuffix(".arff")
    # A missing file in any other folder is a mistake, and a sample must not silently stand in for it.
    if path.parent not in (Path(), Path("data")):
        raise DataError(f"There is no file {path}.")
    samples = sample_paths()
    known = {each.name: each for each in samples.values()} | samples  # ours come last, and so prevail
    if path.name not in known:
        raise DataError(f"There is no file or sample named {path}.{did_you_mean(stem, samples)}")
    return known[path.name]


def data_files_in(path: Path) -> list[Path]:
    """The data files in a folder and below it. For a file, just that."""
    if not path.is_dir():
        return [path]
    found = list(islice(filter(is_data_file, path.rglob("*")), _MOST_IN_FOLDER + 1))
    if not 0 < len(found) <= _MOST_IN_FOLDER:
        raise DataError(
            f"The folder {path} has {f'over {_MOST_IN_FOLDER}' if found else 'no'} ARFF, CSV, TSV or xlsx files."
        )
    return sorted(found)


def is_database(path: Path) -> bool:
    with suppress(OSError):
        if path.is_file():  # a pipe can be read only once
            with path.open("rb") as file:
                return file.read(len(SQLITE_START)) == SQLITE_START
    return False


def read_text(path: Path) -> str:
    return decoded(read_bytes(path))


def read_bytes(path: Path) -> bytes:
    try:
        _check_size(path.stat().st_size, path.name)
        with path.open("rb") as file:
            return read_stream(file, path.name)
    except OSError as error:
        raise DataError(f"Cannot open {path}: {error.strerror}.") from None


def read_stream(stream: BinaryIO, source: str) -> bytes:
    """A pipe does not tell its size beforehand."""
    content = io.BytesIO()
    while piece := stream.read(2**24):
        _check_size(content.tell() + len(piece), source)
        content.write(piece)
    return content.getvalue()


def _check_size(size: int, source: str) -> None:
    if size > LARGEST_FILE:
        raise DataError(f"{source} is too large: Pukeko opens files of up to {LARGEST_FILE >> 30} GB.")
