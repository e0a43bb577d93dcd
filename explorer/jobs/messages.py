"""What passes between the window and a worker. Pickle is for this pipe between our own processes, never for files."""

import io
import pickle
from collections.abc import Sequence
from enum import Enum, auto
from typing import Any, Protocol

from core.dataset.table import Dataset

_MOST_HELD = 100_000_000  # bytes


class Pipe(Protocol):
    def send_bytes(self, buf: bytes, /) -> None: ...
    def recv_bytes(self) -> bytes: ...
    def close(self) -> None: ...


class News(Enum):
    PROGRESS = auto()
    PART = auto()
    SUCCESS = auto()
    FAILURE = auto()


def send(pipe: Pipe, message: object, shared: Sequence[Dataset] = ()) -> list[Dataset]:
    """Returns the tables that the message has. `shared` ones, which the far end has already, go as mere numbers.

    So a result refers to the window's own table, and twenty results do not hold twenty copies of it.
    """
    numbers, sent = {id(table): number for number, table in enumerate(shared)}, {}

    class Packer(pickle.Pickler):
        def persistent_id(self, part: object) -> int | None:
            if not isinstance(part, Dataset):
                return None
            sent[id(part)] = part
            return numbers.get(id(part))

    packer = Packer(packed := io.BytesIO(), protocol=5)  # which keeps arrays read-only
    packer.dump(message)
    packer.dump(tables := list(sent.values()))
    pipe.send_bytes(packed.getvalue())
    return tables


def receive(packed: bytes, shared: Sequence[Dataset] = ()) -> tuple[Any, list[Dataset]]:
    """The message, and the tables that came with it."""

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, number: int) -> Dataset:
            return shared[number]

    unpacker = Unpacker(io.BytesIO(packed))
    return unpacker.load(), unpacker.load()


def held(tables: list[Dataset]) -> list[Dataset]:
    """Those of a job's tables that both ends keep for the next job, which is usually about the same data."""
    return tables if sum(table.size for table in tables) <= _MOST_HELD else []
