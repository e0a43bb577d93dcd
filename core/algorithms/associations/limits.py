"""Item sets and rules can multiply without bound as the support falls. Past these limits a search is given up."""

from core.support.errors import DataError
from core.support.memory import available_memory, size_text

MOST_ITEM_SETS = 1_000_000
MOST_CANDIDATES = 200_000_000
"""Item sets to try at one level."""
MOST_SPLITS = 300_000_000
"""Rules to try in one cycle."""
MOST_RULES = 500_000
"""Rules to list."""
MOST_CYCLES = 10_000

_ASSUMED_FREE = 100_000_000  # bytes


class SearchTooLarge(DataError):
    """The message says what there would be too much of. The scheme adds the support and the remedy."""


def check_count(count: int, most: int, what: str) -> None:
    if count > most:
        raise SearchTooLarge(f"there would be more than {most:,} {what}")


def check_memory(needed: int) -> None:
    if needed > _ASSUMED_FREE and needed > (free := available_memory()):
        raise SearchTooLarge(f"the search would need {size_text(needed)} of memory, and {size_text(free)} is free")
