"""Figures about a model that an experiment records beside its scores, such as the size of a tree."""

from typing import NamedTuple


class Measures(NamedTuple):
    figures: dict[str, float]
    """By the name of their column without its `measure`: `TreeSize` gives `measureTreeSize`."""
    summary: str = ""
