"""What the two linear regressions share: a prediction that is a sum of terms, and the table of statistics."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.compat.numbers import aligned, rounded
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Model
from core.support.arrays import Floats
from core.support.errors import DataError


class Term(NamedTuple):
    name: str
    coefficient: float
    value: float
    is_filled_in: bool = False
    """Whether the value is the training mean, in place of a missing one."""


class LinearModel(Model, ABC):
    @abstractmethod
    def terms(self, case: Dataset) -> tuple[list[Term], float]:
        """For a table of one row: the products that are added up, and the constant."""


def refuse_weights(data: Dataset) -> None:
    if (data.weights != 1).any():
        raise DataError(
            "The additional statistics are only defined for rows of weight 1. Turn outputAdditionalStats off."
        )


def analysis_text(
    names: Sequence[str], values: Floats, targets: Floats, coefficients: Floats, decimals: tuple[int, int]
) -> str:
    """The textbook's standard errors and tests. `values` has a line for each name.

    The last coefficient is the constant. `decimals` is for the coefficients, and then for the statistics.
    """
    design = np.vstack([values, np.ones(len(targets))])
    count = len(design)
    freedom = len(targets) - len(design)
    error, spread = ((coefficients @ design - targets) ** 2).sum(), ((targets - targets.mean()) ** 2).sum()
    with np.errstate(all="ignore"):
        errors = np.sqrt(_inverse_diagonal(design @ design.T) * error / freedom)
        explained = 1 - error / spread
        is_defined = count > 1 and freedom != 0
        adjusted = 1 - (1 - explained) * (len(targets) - 1) / freedom if is_defined else math.nan
        f_statistic = explained / (count - 1) / ((1 - explained) / freedom) if is_defined else math.nan
        rows = zip([*names, "const"], coefficients, errors, coefficients / errors, strict=True)
    width = 3 + max([8, *map(len, names)])
    first, other = decimals
    table = "".join(
        f"\n{name:{width}}{aligned(size, 12, first)}   {aligned(standard_error, 12, other)}   {aligned(t, 12, other)}"
        for name, size, standard_error, t in rows
    )
    return (
        f"\n\nRegression Analysis:\n\n{'Variable':{width}}  Coefficient     SE of Coef        t-Stat{table}"
        f"\n\nDegrees of freedom = {freedom}\nR^2 value = {rounded(explained, other)}"
        f"\nAdjusted R^2 = {rounded(adjusted, 5)}\nF-statistic = {rounded(f_statistic, other)}"
    )


def _inverse_diagonal(products: Floats) -> Floats:
    try:
        return np.asarray(np.linalg.inv(products).diagonal(), dtype=np.float64)
    except np.linalg.LinAlgError:
        return np.full(len(products), np.nan)
