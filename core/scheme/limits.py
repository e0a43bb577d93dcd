"""Refusing an ID or a name before it fills the memory. A table for each of its labels would grow as rows × rows."""

from core.dataset.table import Dataset

MANY_LABELS = 1_000
MOST_CELLS = 25_000_000
"""In a table that has a line or a column for each of over `MANY_LABELS` labels. That many take 200 MB."""


def has_too_many_classes(data: Dataset) -> bool:
    """A classifier gives each row a probability for each class, and counts the classes for each label."""
    if data.class_index is None or data.class_count <= MANY_LABELS:
        return False
    labels = sum(len(attribute.labels) for attribute in data.attributes if attribute.is_nominal)
    return data.class_count * max(len(data), labels) > MOST_CELLS


def too_wide_as_columns(data: Dataset, attributes: list[int]) -> tuple[int, ...]:
    """Those of the attributes that have too many labels for each to become a column."""
    counts = {index: len(data.attributes[index].labels) for index in attributes if data.attributes[index].is_nominal}
    many = tuple(index for index, count in counts.items() if count > MANY_LABELS)
    return many if sum(counts[index] for index in many) * len(data) > MOST_CELLS else ()
