"""Tables from and to pandas. This module is imported only once a script has brought or asked for a DataFrame."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.compat.dates import ISO_PATTERN
from core.dataset.attribute import TRUTH_LABELS, Attribute, Kind, label_codes, label_values
from core.dataset.table import UNNAMED_INDEX, Column, Dataset
from core.support.arrays import Floats
from core.support.errors import DataError, did_you_mean, listed, needing
from core.support.notebook import warn

with needing("pandas"):
    import pandas as pd
    from pandas.api.types import infer_dtype

_KEPT = "pukeko"
"""The key in `DataFrame.attrs` of what a DataFrame has no other place for."""
_NUMBERS = ("integer", "floating", "mixed-integer-float", "decimal", "empty")
_DATES = ("datetime64", "datetime", "date", "period")
_DURATIONS = ("timedelta64", "timedelta")
_EPOCH, _MILLISECOND, _DAY = pd.Timestamp(0, unit="ms", tz="UTC"), np.timedelta64(1, "ms"), 86_400_000
_WORDS_IN_A_SENTENCE = 5
_LARGEST_EXACT = 2**53


def from_frame(
    frame: pd.DataFrame, relation: str | None = None, strings: Sequence[str] = (), weights: ArrayLike | None = None
) -> Dataset:
    names = [name_text(name) for name in frame.columns]
    if not names:
        raise DataError("The DataFrame has no columns.")
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise DataError(f"The DataFrame has several columns named {listed(repeated)}. Give each a name of its own.")
    if unknown := [name for name in strings if name not in names]:
        raise DataError(f"The DataFrame has no column '{unknown[0]}'.{did_you_mean(unknown[0], names)}")
    kept = frame.attrs.get(_KEPT, {})
    texts = {*strings, *kept.get("strings", ())}
    columns = [column_of(name, values, name in texts) for name, (_, values) in zip(names, frame.items(), strict=True)]
    attributes, lines = zip(*columns, strict=True)
    data = Dataset.from_columns(relation or kept.get("relation", "data"), attributes, np.array(lines))
    data = replace(data, row_names=_row_names(frame.index)).with_class(_class_name(names, kept))
    return data if weights is None else data.with_weights(weights)


def _class_name(names: list[str], kept: dict[str, Any]) -> str:
    if (name := kept.get("class")) not in names:
        return names[-1]
    if names[-1] not in (name, kept.get("last")):
        warn(
            f"The class is '{name}', as in the table that this DataFrame came from, and not its last column. "
            f"To choose that, give pukeko.from_pandas(frame).with_class({names[-1]!r})."
        )
    return str(name)


def name_text(name: Hashable) -> str:
    return " ".join(map(str, name)).strip() if isinstance(name, tuple) else str(name)


def column_of(name: str, values: "pd.Series[Any]", is_string: bool = False) -> Column:
    if isinstance(values.dtype, pd.CategoricalDtype) and not is_string:
        return _labelled(name, Kind.NOMINAL, values.cat.codes.to_numpy(), values.cat.categories)
    if isinstance(values.dtype, pd.SparseDtype):
        values = pd.Series(np.asarray(values))
    held = "string" if is_string else infer_dtype(values.dropna())
    if held == "boolean":
        return Attribute(name, Kind.NOMINAL, TRUTH_LABELS, is_guessed=True), _floats(values)
    if held in _NUMBERS:
        numbers = _floats(values)
        if held == "integer" and (np.abs(numbers) > _LARGEST_EXACT).any():
            warn(f"'{name}' has whole numbers of over 15 digits, which are rounded. If they are IDs, make them text.")
        if np.isinf(numbers).any():
            warn(f"'{name}' has infinite values, which spoil means and distances. Replace them with NaN.")
        return Attribute(name, is_guessed=True), numbers
    if held in _DATES:
        return _dates(name, values)
    if held in _DURATIONS:
        return Attribute(name, is_guessed=True), _floats(pd.to_timedelta(values).dt.total_seconds())
    if held == "complex":
        raise DataError(f"'{name}' has complex numbers. Make a column of each part.")
    return _texts(name, values, is_string)


def _floats(values: "pd.Series[Any]") -> Floats:
    return np.asarray(values.to_numpy(dtype=object if values.dtype == object else float, na_value=np.nan), dtype=float)


def _dates(name: str, values: "pd.Series[Any]") -> Column:
    """A time with a zone is taken to UTC, and one without stays as it reads."""
    moments = values.dt.to_timestamp() if isinstance(values.dtype, pd.PeriodDtype) else values
    milliseconds = _floats((pd.to_datetime(moments, utc=True).dt.as_unit("ms") - _EPOCH) / _MILLISECOND)
    known = milliseconds[~np.isnan(milliseconds)]
    pattern = f"{ISO_PATTERN}.SSS" if (known % 1000).any() else ISO_PATTERN if (known % _DAY).any() else "yyyy-MM-dd"
    return Attribute(name, Kind.DATE, date_format=pattern, is_guessed=True), milliseconds


def _texts(name: str, values: "pd.Series[Any]", is_string: bool) -> Column:
    """Labels, in the order in which they appear, as from a CSV file. But sentences are strings."""
    try:
        codes, distinct = pd.factorize(values)
    except TypeError:
        raise DataError(f"'{name}' has lists or the like in its cells. A cell can hold only one value.") from None
    attribute, line = _labelled(name, Kind.NOMINAL, codes, distinct)
    lengths = [len(label.split()) for label in attribute.labels]
    is_string = is_string or bool(2 * len(lengths) > values.count() and np.median(lengths) >= _WORDS_IN_A_SENTENCE)
    if "?" in attribute.labels and not is_string:
        warn(f"'?' in '{name}' counts as a label. If it marks a missing value, read the file with na_values='?'.")
    return replace(attribute, kind=Kind.STRING if is_string else Kind.NOMINAL, is_guessed=True), line


def _labelled(name: str, kind: Kind, codes: Any, distinct: Iterable[object]) -> Column:
    """Values that read alike, such as 1 and "1", get one label."""
    texts = [str(int(each) if isinstance(each, float) and each.is_integer() else each) for each in distinct]
    places = {text: place for place, text in enumerate(dict.fromkeys(texts))}
    return Attribute(name, kind, tuple(places)), np.array([*(places[text] for text in texts), np.nan])[codes]


def _row_names(index: "pd.Index[Any]") -> Column | None:
    """Unless it is the plain count from 0, it travels with the rows, so that results line up with the DataFrame."""
    if index.name is None and index.equals(pd.RangeIndex(len(index))):
        return None
    name = UNNAMED_INDEX if index.name is None else name_text(index.name)
    if index.nlevels > 1:
        return _texts(name, pd.Series([*map(name_text, index)]), is_string=True)
    values = pd.Series(np.asarray(index) if isinstance(index, pd.CategoricalIndex) else index)
    return column_of(name, values, is_string=infer_dtype(values) == "string")


def index_of(names: Column) -> "pd.Index[Any]":
    attribute, values = names
    is_whole = attribute.kind is Kind.NUMERIC and np.isfinite(values).all() and not (values % 1).any()
    labels = values.astype(np.int64) if is_whole else np.asarray(_series(attribute, values))
    return pd.Index(labels, name=None if attribute.name == UNNAMED_INDEX else attribute.name)


def to_frame(data: Dataset) -> pd.DataFrame:
    names = [attribute.name for attribute in data.attributes]
    frame = pd.DataFrame({index: _series(each, data.column(index)) for index, each in enumerate(data.attributes)})
    frame.columns = pd.Index(names)
    if data.row_names and _is_an_index(data, data.row_names):
        frame.index = index_of(data.row_names)
    strings = [attribute.name for attribute in data.attributes if attribute.kind is Kind.STRING]
    is_last = data.class_index in (None, len(names) - 1)  # and then a column that is added takes its place
    frame.attrs[_KEPT] = {
        "relation": data.relation,
        "strings": strings,
        "class": None if is_last else data.class_attribute.name,
        "last": names[-1],
    }
    return frame


def _is_an_index(data: Dataset, names: Column) -> bool:
    """Not if a clusterer has named the rows after an ID that it ignores, nor once a filter has added rows."""
    has_new_rows = names[0].name == UNNAMED_INDEX and np.isnan(names[1]).any()
    return not has_new_rows and all(each is not names[0] for each in data.attributes)


def with_texts(frame: pd.DataFrame, header: Dataset) -> pd.DataFrame:
    """Labels that came as plain text, and not as categories, are text again."""
    guessed = (each for each in header.attributes if each.is_guessed and each.is_nominal and each.name in frame)
    for name in (each.name for each in guessed if each.labels != TRUTH_LABELS):
        frame[name] = frame[name].cat.rename_categories(str).astype(object).infer_objects()
    return frame


def _series(attribute: Attribute, values: Floats) -> "pd.Series[Any]":
    if attribute.kind is Kind.DATE:
        return pd.Series(np.rint(values).astype("datetime64[ms]"))
    if attribute.is_numeric:
        return pd.Series(values, copy=True)
    if attribute.kind is Kind.STRING:
        return pd.Series(np.array([*attribute.labels, None], dtype=object)[label_codes(values)])
    if attribute.labels == TRUTH_LABELS:
        return pd.Series(values).astype("boolean" if np.isnan(values).any() else bool)
    return pd.Series(pd.Categorical.from_codes(label_codes(values), _labels(attribute.labels)))


def _labels(labels: Sequence[str], name: str | None = None) -> "pd.Index[Any]":
    return pd.Index(label_values(labels), name=name)


def matrix_frame(counts: Floats, labels: Sequence[str]) -> pd.DataFrame:
    sides = _labels(labels, "Actual"), _labels(labels, "Predicted")
    return pd.DataFrame(counts.copy() if (counts % 1).any() else counts.astype(int), *sides)
