"""Where an attribute's values lie along an axis, which runs from 0 to 1, and what its ticks say."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from core.compat.numbers import rounded
from core.dataset.attribute import Attribute, Kind
from core.support.arrays import Floats
from core.support.errors import counted, shortened

Ticks = list[tuple[float, str]]
Span = tuple[float, float]

WHOLE: Span = (0.0, 1.0)

_PADDING = 0.07  # beyond the least and the greatest number
_NARROWEST_LANE = 0.07
_MOST_JITTER = 0.14  # how far full jitter moves a number
_LEAST_SPREAD, _MOST_SPREAD = 0.22, 0.47  # how far from the middle of its lane a label lies, in lanes
_DAY = 86_400_000
_LATEST_DATE = 1e15
_CALENDAR = (  # NumPy's name for a unit, its milliseconds, and the round numbers of it
    ("s", 1000, (1, 5, 15, 30)),
    ("m", 60_000, (1, 5, 15, 30, 60, 180, 360, 720)),
    ("D", _DAY, (1, 2, 7, 14)),
    ("M", 30.5 * _DAY, (1, 2, 3, 6)),
    ("Y", 365.25 * _DAY, (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000, 50_000)),
)


@dataclass(frozen=True)
class Scale:
    """Each label has a lane of its own. So have missing values, at the start, so that no row goes undrawn."""

    attribute: Attribute
    low: float
    high: float
    """The least and the greatest finite value, or NaN if there is none."""
    has_missing: bool
    jitter: float = 0.0
    """How far rows are moved from their places, from 0 to 1."""

    @staticmethod
    def of(attribute: Attribute, values: Floats, jitter: float = 0.0) -> "Scale":
        is_finite = np.isfinite(values)
        finite = values if is_finite.all() else values[is_finite]
        low, high = (float(finite.min()), float(finite.max())) if len(finite) else (math.nan, math.nan)
        return Scale(attribute, low, high, bool(np.isnan(values).any()), jitter)

    def __str__(self) -> str:
        if not self.attribute.is_numeric:
            return counted(len(self.attribute.labels), "label" if self.attribute.is_nominal else "text")
        return "no values" if math.isnan(self.low) else " to ".join(dict.fromkeys(self.end_texts))

    @property
    def end_texts(self) -> tuple[str, str]:
        return self._text(self.low), self._text(self.high)

    @property
    def missing_lane(self) -> float:
        """Where it ends, or 0 if there is none."""
        fair = 0 if self.attribute.is_numeric else 1 / (self._lanes + 1)
        return max(fair, _NARROWEST_LANE) * self.has_missing

    def shares(self, numbers: Floats) -> Floats:
        """0 for the least number and 1 for the greatest. Halving first keeps the widest range from overflowing."""
        if not self._half_range > 0:
            return np.where(np.isfinite(numbers), 0.5, numbers)
        return (numbers / 2 - self.low / 2) / self._half_range

    def places(self, values: Floats, offsets: Floats | float = 0.0) -> Floats:
        """`offsets`, from -1 to 1, says which way each row moves.

        Rows always spread out in a lane, where they would otherwise hide each other.
        """
        start = self.missing_lane
        spread = _LEAST_SPREAD + self.jitter * (_MOST_SPREAD - _LEAST_SPREAD)
        if self.attribute.is_numeric:
            shift = offsets * (self.jitter * _MOST_JITTER)
            within = self._padding + (1 - 2 * self._padding) * self.shares(values) + shift
        else:
            within = (values + 0.5 + offsets * spread) / self._lanes
        places = start + (1 - start) * within.clip(0.005, 0.995)  # an infinite number goes to the edge
        return np.where(np.isnan(values), start * (0.5 + offsets * spread), places) if self.has_missing else places

    def values(self, places: Floats) -> Floats:
        """What lies at these places: the reverse of `places`."""
        within = (places - self.missing_lane) / (1 - self.missing_lane)
        if self.attribute.is_numeric:
            shares = (within - self._padding) / (1 - 2 * self._padding)
            with np.errstate(over="ignore"):
                values = 2 * (self.low / 2 + shares * self._half_range)
        else:
            values = np.floor(within * self._lanes).clip(0, self._lanes - 1)
        return np.where((within < 0) | (not self.attribute.is_numeric and not self.attribute.labels), np.nan, values)

    def text(self, value: float) -> str:
        """A value, with as many digits as tell places on this axis apart."""
        return self._text(value) if self.attribute.is_numeric and math.isfinite(value) else self.attribute.text(value)

    def ticks(self, most: int, span: Span = WHOLE) -> Ticks:
        """Up to `most` ticks for the part of the axis in view, and one for the missing values."""
        start = self.missing_lane
        first, last = (min(max((end - start) / (1 - start), 0), 1) for end in span)
        if self.attribute.is_numeric:
            values, texts = self._numbers(first, last, max(most, 2))
        else:
            labels = self.attribute.labels
            codes = range(round(first * len(labels)), round(last * len(labels)))
            values = list(codes[:: max(1, math.ceil(len(codes) / max(most, 1)))])
            texts = [one_line(labels[int(code)], 28) for code in values]
        ticks = list(zip(self.places(np.array(values, dtype=float)).tolist(), texts, strict=True))
        if self.has_missing:
            clear = start / 2 + (span[1] - span[0]) * 0.5 / max(most, 1)
            ticks = [(start / 2, "?"), *(tick for tick in ticks if tick[0] > clear)]
        return [tick for tick in ticks if span[0] <= tick[0] <= span[1]]

    def round_shares(self, most: int) -> Ticks:
        """Up to `most` round numbers from the least to the greatest, each with its share of that way."""
        values, texts = self._numbers(self._padding, 1 - self._padding, max(most, 2))
        if len(values) < 2:
            values, texts = [self.low, self.high], list(self.end_texts)
        return list(zip(self.shares(np.array(values)).tolist(), texts, strict=True))

    @property
    def _padding(self) -> float:
        return _PADDING + self.jitter * _MOST_JITTER

    @property
    def _half_range(self) -> float:
        return self.high / 2 - self.low / 2

    @property
    def _lanes(self) -> int:
        return max(len(self.attribute.labels), 1)

    @property
    def _is_date(self) -> bool:
        return self.attribute.kind is Kind.DATE and max(-self.low, self.high) < _LATEST_DATE

    def _text(self, value: float) -> str:
        if self._is_date:
            return self.attribute.text(value)
        if not 1e-6 < self._half_range < 1e9:
            return f"{value:.12g}" if self._half_range < abs(value) / 100 else f"{value:.3g}"
        return rounded(value, max(0, 2 - math.floor(math.log10(2 * self._half_range))))

    def _numbers(self, first: float, last: float, most: int) -> tuple[list[float], list[str]]:
        """Round values between two places."""
        if not 1e-290 < self._half_range < 1e290:
            ends = [] if math.isnan(self.low) else sorted({self.low, self.high})
            return ends, [self._text(end) for end in ends]
        low, high = (
            self.low + (end - self._padding) / (1 - 2 * self._padding) * 2 * self._half_range for end in (first, last)
        )
        least_step = (high - low) / most
        if not least_step > 0:
            return [], []
        if self._is_date:
            return _round_dates(low, high, least_step)
        exponent = math.floor(math.log10(least_step))
        step = next(size for factor in (1, 2, 5, 10, 20) if (size := factor * 10.0**exponent) >= least_step)
        values = sorted(
            {count * step for count in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)}
        )
        if abs(exponent) > 7:
            return values, [f"{value:.14g}" for value in values]
        return values, [rounded(value, max(0, -exponent)) for value in values]


def _round_dates(low: float, high: float, least_step: float) -> tuple[list[float], list[str]]:
    long_enough = ((unit, step) for unit, length, steps in _CALENDAR for step in steps if step * length >= least_step)
    unit, step = next(long_enough)
    kind = f"datetime64[{unit}]"
    origin = 1970 * (unit == "Y")
    first, last = np.array([low, high]).astype("datetime64[ms]").astype(kind).astype(np.int64).tolist()
    moments = np.arange(first - (first + origin) % step, last + 1, step).astype(kind)
    values = moments.astype("datetime64[ms]").astype(np.float64)
    inside = values >= low
    return values[inside].tolist(), [str(moment).replace("T", " ") for moment in moments[inside]]


def one_line(text: str, limit: int = 60) -> str:
    return shortened(" ".join(text[: 4 * limit].split()), limit)


@lru_cache(maxsize=4)
def jitter_offsets(rows: int, axis: int) -> Floats:
    """Each row's jitter, from -1 to 1. It is seeded, so that points keep still and a saved picture is the same."""
    return np.random.default_rng(axis).uniform(-1, 1, rows)
