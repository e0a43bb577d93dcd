"""The first centroids of k-means as an exercise gives them: some rows, or typed values."""

import re

import numpy as np

from core.dataset.attribute import Attribute
from core.dataset.roles import could_name_rows
from core.dataset.table import UNNAMED_INDEX, Dataset
from core.scheme.capabilities import Problem
from core.support.arrays import Floats
from core.support.errors import DataError, counted, did_you_mean, listed, shortened


def typed_rows(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def typed_centres(text: str) -> list[list[str]]:
    """From `2,10; 5,8` or `(2, 10), (5, 8)`."""
    text = text.strip()
    is_bracketed = text.startswith("(") and text.endswith(")")
    centres = re.split(r"\)\s*[,;]?\s*\(", text[1:-1]) if is_bracketed else text.split(";")
    return [[value.strip() for value in centre.split(",")] for centre in centres if centre.strip()]


def given_rows(text: str, data: Dataset) -> list[int]:
    """Their positions. A word is taken as a row's name if some row has that name, and else as its number from 1."""
    rows = [_row(word, data) for word in typed_rows(text)]
    if repeated := [row for row in rows if rows.count(row) > 1]:
        raise DataError(f"startRows has row {data.row_name(repeated[0])} twice. Each cluster needs a row of its own.")
    return rows


def _row(word: str, data: Dataset) -> int:
    found = _rows_named(word, data)
    if len(found) > 1:
        raise DataError(f"startRows has '{shortened(word)}', but {len(found)} rows have that name. Give its number.")
    if found:
        return found[0]
    if re.fullmatch(r"[0-9]{1,12}", word) and 1 <= int(word) <= len(data):
        return int(word) - 1
    advice = f"Give numbers from 1 to {len(data)}{', or names' if data.row_names else ''}, with commas between them."
    guess = did_you_mean(word, data.row_names[0].labels) if data.row_names else ""
    raise DataError(f"startRows has '{shortened(word)}', but there is no such row. {advice}{guess}")


def _rows_named(word: str, data: Dataset) -> list[int]:
    if data.row_names is None:
        return []
    attribute, values = data.row_names
    if attribute == Attribute(UNNAMED_INDEX):  # a number is a position, whether or not the DataFrame was filtered
        return []
    try:
        return [int(row) for row in np.flatnonzero(values == attribute.encode(word))]
    except DataError:
        return []


def given_centres(text: str, data: Dataset) -> Floats:
    """A column of values for each centre."""
    centres = []
    for number, values in enumerate(typed_centres(text), 1):
        where = f"Centre {number} of startCentres"
        if len(values) != len(data.attributes):
            names = listed([each.name for each in data.attributes], 6)
            raise DataError(
                f"{where} has {counted(len(values), 'value')}, and needs one for each attribute that is clustered: "
                f"{names}. Put commas between values, and semicolons between centres."
            )
        centre = []
        for attribute, value in zip(data.attributes, values, strict=True):
            try:
                centre.append(attribute.encode(value))
            except DataError:
                centre.append(np.nan)
            if not np.isfinite(centre[-1]):
                wanted = listed(attribute.labels, 8).replace(" and ", " or ") or "a number"
                raise DataError(f"{where} has '{shortened(value)}' for '{attribute.name}', which takes {wanted}.")
        centres.append(centre)
    return np.array(centres, dtype=np.float64).T


def start_problems(rows: str, centres: str, data: Dataset) -> list[Problem]:
    try:
        given_rows(rows, data)
        given_centres(centres, data)
    except DataError as error:
        first = data.attributes[0]
        has_the_names = bool(set(typed_rows(rows)) & set(first.labels))
        is_one_too_many = {len(values) for values in typed_centres(centres)} == {len(data.attributes) - 1}
        if (has_the_names or is_one_too_many) and not data.row_names and could_name_rows(data, 0):
            fault = f"'{first.name}' holds the rows' names, but it is being clustered like any other attribute."
            return [Problem(f"{fault} Ignore it (-ignore), and the rows go by those names.", attributes=(0,))]
        return [Problem(str(error))]
    return []
