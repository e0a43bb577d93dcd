"""Writing a file without risk to the one that it replaces."""

import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from glob import escape
from pathlib import Path

from core.support import libraries
from core.support.errors import DataError

FilePath = str | os.PathLike[str]

_PATIENCE = 0.5  # seconds. On Windows, a file cannot be replaced while another program reads it.
_IN_USE = "Another program, such as Excel, may have it open. Close it there, or choose another name"


def write_text(path: FilePath, pieces: Iterable[str]) -> None:
    write_bytes(path, (piece.encode() for piece in pieces))


def write_bytes(path: FilePath, pieces: Iterable[bytes], durable: bool = False, is_streamed: bool = False) -> None:
    """Write beside the file and then take its place, so that a failure leaves the old file whole.

    If `durable`, so does a power cut, at the cost of waiting for the disk. Unless it `is_streamed`, the content is
    made first, so that Stop during that slow part leaves nothing on the disk.
    """
    try:
        given = Path(path).expanduser()
        if str(path).lower() == os.devnull or (given.exists() and not given.is_file()):  # a device is not replaced
            given.write_bytes(b"".join(pieces))
            return
        target = given.resolve()
        if target.exists() and not (os.access(target, os.W_OK) and target.stat().st_mode & 0o222):
            raise DataError(f"Cannot save {path}: it is read-only. Choose another name, or allow writing to it.")
        content = pieces if is_streamed else list(pieces)
        _remove_abandoned_drafts(target)
        _write_by_draft(target, content, durable)
    except OSError as error:
        is_in_use = sys.platform == "win32" and isinstance(error, PermissionError) and error.filename2
        raise DataError(f"Cannot save {path}: {_IN_USE if is_in_use else error.strerror}.") from None


def _write_by_draft(target: Path, content: Iterable[bytes], durable: bool) -> None:
    draft = target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.writelines(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if target.exists():
            draft.chmod(target.stat().st_mode)
        deadline = time.monotonic() + _PATIENCE
        while time.monotonic() < deadline:
            with suppress(PermissionError):
                draft.replace(target)
                return
            time.sleep(0.02)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(target: Path) -> None:
    """Those of a process that was killed while it wrote."""
    for draft in target.parent.glob(f".{escape(target.name)}.*.part"):
        owner = draft.suffixes[-2][1:]
        if owner.isdecimal() and len(owner) < 10 and not libraries.psutil.pid_exists(int(owner)):
            draft.unlink(missing_ok=True)
