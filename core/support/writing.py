"""Writing a file without risk to the one that it replaces."""

import os
from collections.abc import Iterable
from pathlib import Path

from core.support.errors import DataError

FilePath = str | os.PathLike[str]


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
                draft.chmod(target.stat().st_mode)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise DataError(f"Cannot save {path}: {error.strerror}.") from None
