"""Filters that replace each number by another: within limits, or by a function."""

import math
import numbers
import sys
from collections.abc import Callable
from functools import partial
from typing import Any, Unpack

import numpy as np

from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.by_column import ColumnFilter, Recipe, numeric_in_range
from core.compat.numbers import java_double, parse_number
from core.dataset.attribute import Attribute
from core.dataset.table import Column, Dataset
from core.scheme.option_types import TypedOption
from core.scheme.options import Details, declared, integer, switch, text
from core.support.arrays import Floats
from core.support.errors import did_you_mean, listed, shortened
from core.support.storable import storable

_LARGEST = sys.float_info.max


class _AnyNumber(TypedOption):
    """A number that may be infinite or missing. NaN is held as None, so that a filter stays equal to its copy."""

    accepts = "a number, or NaN for a missing value"

    def _read(self, text: str) -> float:
        return math.nan if text.strip().lower() in ("nan", "?") else parse_number(text)

    def _valid(self, value: Any) -> float | None:
        if isinstance(value, bool) or not isinstance(value, numbers.Real | None):
            raise ValueError(value)
        return None if value is None or math.isnan(value) else float(value)

    def text(self, value: float | None) -> str:
        return java_double(_as_float(value))


def _any_number(flag: str, default: float, **details: Unpack[Details]) -> float | None:
    return declared(_AnyNumber(flag=flag, default=default, **details), default)


def _as_float(value: float | None) -> float:
    return math.nan if value is None else value


class NumericCleaner(ColumnFilter):
    """Replaces numbers that are too small, too large or very near a given number, and can round the rest.

    Give each threshold its replacement too, or the huge default is written into the data. The replacement NaN makes
    the value missing. So minThreshold 0.1 with minDefault NaN marks the impossible zeros of the diabetes data.

    Only the first rule that fits a value applies: the minimum, then the maximum, then closeTo. Rounding comes last.
    """

    full_name = "weka.filters.unsupervised.attribute.NumericCleaner"

    min_threshold: float | None = _any_number("-min", -_LARGEST, common=True, help="Replace the values below this.")
    min_default: float | None = _any_number(
        "-min-default", -_LARGEST, common=True, help="What replaces a value below minThreshold. NaN means missing."
    )
    max_threshold: float | None = _any_number("-max", _LARGEST, common=True, help="Replace the values above this.")
    max_default: float | None = _any_number(
        "-max-default", _LARGEST, common=True, help="What replaces a value above maxThreshold. NaN means missing."
    )
    close_to: float | None = _any_number("-closeto", 0.0, help="Replace the values near this, but not equal to it.")
    close_to_default: float | None = _any_number(
        "-closeto-default", 0.0, help="What replaces a value near closeTo. NaN means missing."
    )
    close_to_tolerance: float | None = _any_number(
        "-closeto-tolerance", 1e-6, help="A value is near closeTo if it differs by less than this."
    )
    attribute_indices: str = shared.attribute_indices("numeric")
    invert_selection: bool = shared.invert_selection()
    include_class: bool = switch("-include-class", help="Clean the class too, like any other attribute.")
    decimals: int = integer("-decimals", -1, least=-1, most=300, common=True, help="Decimals to round to; -1 for all.")

    def chosen(self, data: Dataset) -> list[int]:
        return numeric_in_range(data, self.attribute_indices, self.invert_selection, with_class=self.include_class)

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        return partial(self._cleaned)

    @storable("clean numbers")
    def _cleaned(self, attribute: Attribute, values: Floats) -> list[Column]:
        distances = np.abs(values - _as_float(self.close_to))
        rules = [
            values < _as_float(self.min_threshold),
            values > _as_float(self.max_threshold),
            (distances > 0) & (distances < _as_float(self.close_to_tolerance)),
        ]
        replacements = [_as_float(each) for each in (self.min_default, self.max_default, self.close_to_default)]
        cleaned = np.select(rules, replacements, values)
        return [(attribute, cleaned if self.decimals < 0 else _rounded(cleaned, self.decimals))]


def _rounded(values: Floats, decimals: int) -> Floats:
    """Halves go up. As in Java, the rounded number has to fit a 64-bit integer, which has no -0."""
    factor = 10.0**decimals
    scaled = np.clip(values * factor, -(2.0**63), 2.0**63)
    whole = np.floor(scaled)
    return np.asarray((whole + (scaled - whole >= 0.5)) / factor)


_MATH_CLASSES = ("java.lang.Math", "java.lang.StrictMath")
_SAME_IN_NUMPY = "abs sqrt cbrt exp expm1 log log10 log1p floor ceil rint sin cos tan asin acos atan sinh cosh tanh"
_FUNCTIONS: dict[str, Callable[[Floats], Floats]] = {
    **{name: getattr(np, name) for name in _SAME_IN_NUMPY.split()},
    "signum": lambda values: np.copysign(np.sign(values), values),
    "toRadians": np.radians,
    "toDegrees": np.degrees,
    "nextUp": lambda values: np.nextafter(values, np.inf),
    "nextDown": lambda values: np.nextafter(values, -np.inf),
    "ulp": lambda values: np.spacing(np.abs(values)),
}


class NumericTransform(ColumnFilter):
    """Replaces each number by a function of it, such as its logarithm or its square root.

    No attribute is converted until you list some in attributeIndices. The class is converted like any other. A
    result that is undefined or infinite, such as the logarithm of 0, becomes missing.

    The functions have the names that Java gives them: abs, sqrt, cbrt, exp, expm1, log, log10, log1p, floor, ceil,
    rint, signum, sin, cos, tan, asin, acos, atan, sinh, cosh, tanh, toRadians, toDegrees, nextUp, nextDown and ulp.
    For a formula of your own, use MathExpression.
    """

    full_name = "weka.filters.unsupervised.attribute.NumericTransform"

    invert_selection: bool = shared.invert_selection()
    attribute_indices: str = shared.attribute_indices("numeric", "")
    class_name: str = text("-C", _MATH_CLASSES[0], help="Where Weka finds the function. Pukeko has this one set.")
    method_name: str = text("-M", "abs", common=True, help="The function, such as log, log10, sqrt, floor or rint.")

    def conflict(self) -> str | None:
        if self.class_name not in _MATH_CLASSES:
            return (
                f"className (-C) must be {_MATH_CLASSES[0]}, not '{shortened(self.class_name)}': Pukeko runs no Java. "
                "For a formula of your own, use MathExpression."
            )
        if self.method_name in _FUNCTIONS:
            return None
        advice = did_you_mean(self.method_name, _FUNCTIONS) or f" The functions are {listed(list(_FUNCTIONS), 30)}."
        if self.method_name == "round":
            advice = " To round, use rint."
        return f"methodName (-M) names no function that NumericTransform has: '{shortened(self.method_name)}'.{advice}"

    def chosen(self, data: Dataset) -> list[int]:
        return numeric_in_range(data, self.attribute_indices, self.invert_selection, with_class=True)

    def _recipe(self, data: Dataset, index: int) -> Recipe:
        return partial(self._transformed)

    @storable("function of numbers")
    def _transformed(self, attribute: Attribute, values: Floats) -> list[Column]:
        results = _FUNCTIONS[self.method_name](values)
        return [(attribute, np.where(np.isfinite(results), results, np.nan))]
