"""The large item sets of an associator's last cycle, and the rules that any one of them gives."""

from collections.abc import Sequence
from typing import NamedTuple

from core.dataset.table import Dataset
from core.documents.blocks import Document
from core.explain.hooks import Hook
from core.scheme.kinds.associator import Associations, Associator
from core.support.errors import OptionError

MOST_SETS = 20_000


class LargeSet(NamedTuple):
    items: tuple[str, ...]
    rows: int


@Hook
def large_sets(scheme: Associator, data: Dataset, found: Associations) -> list[LargeSet]:
    """By size, up to MOST_SETS of them."""
    raise OptionError(f"{scheme.short_name()} does not list its item sets.")


@Hook
def item_set_working(scheme: Associator, data: Dataset, found: Associations, names: Sequence[str]) -> Document:
    """Each rule that can be cut from the set of these items."""
    raise OptionError(f"{scheme.short_name()} does not list its item sets.")


def braced(names: Sequence[str]) -> str:
    return "{" + ", ".join(names) + "}"
