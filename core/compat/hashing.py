"""The order in which Java's hash tables list their keys. It settles some of Weka's ties."""

from collections.abc import Sequence
from functools import lru_cache

from core.compat.random import text_hash


def hash_order(texts: Sequence[str]) -> list[int]:
    """The positions of the texts, which are given oldest first, in the order that a table of them lists them."""
    size = 16
    while len(texts) > 0.75 * size:
        size *= 2
    return sorted(range(len(texts)), key=lambda position: _spread(texts[position]) % size)


@lru_cache(maxsize=4096)
def _spread(text: str) -> int:
    code = text_hash(text) % 2**32
    return code ^ (code >> 16)
