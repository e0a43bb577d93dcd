"""Dealing rows into folds, in exactly Weka's order."""

import numpy as np

from core.compat.random import swapped
from core.dataset.table import Dataset
from core.support.arrays import Ints


def stratified(data: Dataset, rows: Ints, folds: int) -> Ints:
    """The rows, ordered so that each consecutive fold has about the same mix of classes."""
    if not data.class_attribute.is_nominal:
        return rows
    grouped = 0
    while grouped < len(rows):  # once for each class: swap its rows up behind those already grouped
        classes = data.classes[rows[grouped:]]
        members = grouped + np.flatnonzero(classes == classes[0])
        rows = swapped(rows, grouped + np.arange(len(members)), members)
        grouped += len(members)
    return rows[np.argsort(np.arange(len(rows)) % folds, kind="stable")]


def held_out(rows: Ints, folds: int, fold: int) -> tuple[Ints, Ints]:
    """The rows outside one of the consecutive folds, and those in it. The first folds take any odd rows."""
    size, odd = divmod(len(rows), folds)
    start = fold * size + min(fold, odd)
    end = start + size + (fold < odd)
    return np.concatenate([rows[:start], rows[end:]]), rows[start:end]
