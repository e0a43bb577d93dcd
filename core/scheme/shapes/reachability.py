"""Rows in an order that keeps those of each dense region together."""

from typing import NamedTuple

from core.support.arrays import Floats, Ints


class Reachability(NamedTuple):
    """The distances are in the order of `rows`. An undefined one is infinite."""

    rows: Ints
    core_distances: Floats
    reachabilities: Floats
