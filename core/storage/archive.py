"""The zip that holds the records and arrays, and its limits."""

import io
import json
import zipfile
import zlib
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.lib import format as npy

from core.formats.files import LARGEST_FILE
from core.storage.faults import Damaged, OverLimit
from core.storage.migrations import FORMAT_VERSION, migrate
from core.storage.packing import ARRAY_KINDS, Packed
from core.support import progress
from core.support.errors import DataError
from core.support.version import VERSION
from core.support.writing import write_bytes

LARGEST_UNPACKED = 2**31
LARGEST_RECORDS = 2**28
MOST_MEMBERS = 200_000

_HEADER, _RECORDS = "pukeko.json", "records.json"
_LARGEST_HEADER = 4096
_JAVA_MARK, _GZIP_MARK = b"\xac\xed\x00\x05", b"\x1f\x8b"
_WAYS_TO_OPEN = {
    "model": "Load model, in the result list's menu, or -l",
    "workspace": "File, Open workspace...",
    "setup": "Open..., in the Experimenter",
}


class Contents(NamedTuple):
    records: list[Any]
    arrays: list[np.ndarray]


def write_archive(path: Path, kind: str, packed: Packed, compress: bool) -> None:
    content = io.BytesIO()
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    with zipfile.ZipFile(content, "w", method, compresslevel=1) as archive:
        archive.writestr(_HEADER, json.dumps({"kind": kind, "version": FORMAT_VERSION, "release": VERSION}))
        archive.writestr(_RECORDS, "[\n" + ",\n".join(packed.records) + "\n]\n")
        for number, array in enumerate(packed.arrays):
            progress.report(number / len(packed.arrays))
            with archive.open(_array_name(number), "w", force_zip64=True) as member:
                npy.write_array(member, array, version=(1, 0), allow_pickle=False)
            _check_size(content.tell())  # a file that could not be opened again is no use
        _check_members(archive)
    _check_size(content.tell())
    write_bytes(path, [content.getvalue()], durable=True)


def read_archive(file: BinaryIO, name: str, kind: str) -> Contents:
    """A damaged file may raise any exception."""
    _check_size(file.seek(0, io.SEEK_END))
    file.seek(0)
    _check_start(file.read(4096), name, kind)
    with zipfile.ZipFile(file) as archive:
        names = set(archive.namelist())
        if _HEADER not in names:
            raise DataError(f"{name} is not a Pukeko {kind} file.")
        _check_header(header := json.loads(_member(archive, _HEADER, _LARGEST_HEADER)), name, kind)
        _check_members(archive)
        try:
            records = json.loads(_member(archive, _RECORDS))
        except RecursionError:
            raise OverLimit("its parts are nested too deeply") from None
        arrays: list[np.ndarray] = []
        while (member := _array_name(len(arrays))) in names:
            progress.report(len(arrays) / len(names))
            arrays.append(_array(_member(archive, member)))
    migrate(records, header["version"])
    return Contents(records, arrays)


def _array_name(number: int) -> str:
    return f"arrays/{number}.npy"


def _check_start(start: bytes, name: str, kind: str) -> None:
    if start.startswith(_GZIP_MARK):  # Weka compresses a model whose name ends in .gz
        start = zlib.decompressobj(wbits=31).decompress(start, len(_JAVA_MARK))
    if start.startswith(_JAVA_MARK):
        raise DataError(
            f"{name} holds Java objects, as a model saved by Weka does. Only Java can read those. "
            "Train the same classifier on the same data here, and save that model."
        )
    if not start.startswith(b"PK"):
        raise DataError(f"{name} is not a Pukeko {kind} file." if start else f"{name} is empty.")


def _check_header(header: Any, name: str, kind: str) -> None:
    if type(header["version"]) is not int or header["version"] < 1:
        raise Damaged("it has no version")
    if header["version"] > FORMAT_VERSION:
        raise DataError(
            f"{name} was saved by a newer Pukeko, in version {header['version']} of the format. "
            f"This one reads up to version {FORMAT_VERSION}. Update Pukeko to open it."
        )
    if (found := header["kind"]) != kind:
        raise DataError(f"{name} holds a {found}, not a {kind}. Open it with {_WAYS_TO_OPEN[found]}")


def _check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise OverLimit(f"it is larger than {LARGEST_FILE >> 30} GB")


def _check_members(archive: zipfile.ZipFile) -> None:
    """From the zip's directory, before anything large is unpacked."""
    if len(archive.infolist()) > MOST_MEMBERS:
        raise OverLimit(f"it has more than {MOST_MEMBERS:,} arrays")
    if sum(member.file_size for member in archive.infolist()) > LARGEST_UNPACKED:
        raise OverLimit(f"unpacked, it is larger than {LARGEST_UNPACKED >> 30} GB")
    if archive.getinfo(_RECORDS).file_size > LARGEST_RECORDS:
        raise OverLimit(f"unpacked, its text is larger than {LARGEST_RECORDS >> 20} MB")


def _member(archive: zipfile.ZipFile, name: str, most: int = LARGEST_UNPACKED) -> bytes:
    entry = archive.getinfo(name)
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or entry.file_size > most:
        raise Damaged(f"{name} is not packed as Pukeko packs it")
    with archive.open(entry) as member:
        return member.read(entry.file_size)  # no more, in case the directory lies


def _array(content: bytes) -> np.ndarray:
    """Unlike `np.load`, this cannot unpickle, and does not set aside the memory that a header asks for."""
    npy.read_magic(stream := io.BytesIO(content))
    shape, is_fortran, dtype = npy.read_array_header_1_0(stream)
    if dtype.kind not in ARRAY_KINDS:
        raise Damaged("an array holds something other than numbers")
    return np.frombuffer(content, dtype, offset=stream.tell()).reshape(shape, order="F" if is_fortran else "C")
