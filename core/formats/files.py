"""Opening and saving files."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from core import progress
from core.dataset.table import Dataset
from core.errors import DataError, did_you_mean
from core.formats.arff_reader import Reading, read_arff
from core.formats.arff_writer import arff_text
from core.formats.samples import SAMPLE_FOLDER, sample_names

FilePath = str | os.PathLike[str]

LARGEST_FILE = 2**30
"""In bytes. Reading takes about four times a file's size in memory."""


def locate(name: FilePath) -> Path:
    """The file of that name or, failing that, the sample that it names: `iris`, `iris.arff`, `data/iris.arff`."""
    path = Path(name).expanduser()
    if os.path.exists(path):  # noqa: PTH110 - unlike Path.exists, it never raises
        return path
    stem = path.name.removesuffix(".arff")
    # A missing file in any other folder is a mistake, and a sample must not silently stand in for it.
    if path.parent not in (Path(), Path("data")):
        raise DataError(f"There is no file {path}.")
    if stem not in sample_names():
        raise DataError(f"There is no file or sample named {path}.{did_you_mean(stem, sample_names())}")
    return SAMPLE_FOLDER / f"{stem}.arff"


def read_file(name: FilePath) -> Reading:
    path = locate(name)
    with progress.stage(0, 1, f"Reading {path.name}"):
        return read_arff(read_text(path), path.name)


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise DataError(f"{path.name} is too large: Pukeko opens files of up to {LARGEST_FILE >> 30} GB.")
        return decoded(path.read_bytes())
    except OSError as error:
        raise DataError(f"Cannot open {path}: {error.strerror}.") from None


def decoded(content: bytes) -> str:
    from bs4.dammit import UnicodeDammit  # slow to import

    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def save_arff(data: Dataset, path: FilePath) -> None:
    with progress.stage(0, 1, f"Saving {Path(path).name}"):
        write_text(path, arff_text(data))


def write_text(path: FilePath, pieces: Iterable[str]) -> None:
    write_bytes(path, (piece.encode() for piece in pieces))


def write_bytes(path: FilePath, pieces: Iterable[bytes], durable: bool = False) -> None:
    """Write beside the file and then take its place, so that a failure leaves the old file whole.

    If `durable`, so does a power cut, at the cost of waiting for the disk.
    """
    target = Path(path).expanduser().resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        if target.exists() and not target.is_file():  # a device such as /dev/null must not be replaced
            target.write_bytes(b"".join(pieces))
            return
        try:
            with draft.open("wb") as file:
                file.writelines(pieces)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise DataError(f"Cannot save {path}: {error.strerror}.") from None
