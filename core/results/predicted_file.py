"""A model's predictions for the rows of a raw file, and the CSV file that hands them in."""

import csv
import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from core.dataset.attribute import Attribute, Kind, label_codes
from core.dataset.preparation import as_texts, prepared, raw_header, step_names
from core.dataset.roles import identifiers
from core.dataset.table import Column, Dataset
from core.formats.arff_writer import WEKA_DECIMALS
from core.formats.cell_numbers import is_number
from core.formats.cell_text import guarded
from core.formats.opening import read_file
from core.formats.reading import ImportSettings
from core.scheme.kinds.classifier import Model, predicted_values
from core.scheme.kinds.supplied import filtered_already_note, unknown_steps_note
from core.support import progress
from core.support.arrays import Floats, distinct
from core.support.errors import DataError, counted, listed
from core.support.writing import FilePath, write_text


@dataclass(frozen=True, eq=False)
class PredictedFile:
    header: Dataset
    """The model's."""
    rows: Dataset
    """The file, as it is written: 007 and 1.50 are text here."""
    distributions: Floats
    notes: tuple[str, ...]
    name_column: int | None
    """The column that a step set aside as the rows' names, or else the first that looks like an ID."""

    @cached_property
    def predicted(self) -> Floats:
        return predicted_values(self.distributions, self.header.class_attribute.is_nominal)

    @property
    def steps_text(self) -> str:
        if names := step_names(self.header):
            return f"The file went through the steps of the training data: {listed(names, 8)}."
        return "The model has no steps, so the file is used as it is."

    @property
    def summary(self) -> str:
        """How many rows got which answer."""
        attribute = self.header.class_attribute
        answered = self.predicted[~np.isnan(self.predicted)]
        if attribute.is_nominal:
            counts = np.bincount(answered.astype(np.intp)).tolist()
            parts = [f"{count} as {label}" for label, count in zip(attribute.labels, counts, strict=False) if count]
        else:
            ends = [attribute.text(end, 3) for end in (answered.min(), answered.max())] if len(answered) else []
            parts = [f"from {' to '.join(ends)}"] if ends else []
        if unanswered := len(self.predicted) - len(answered):
            parts.append(f"{unanswered} with no answer")
        return f"Predicted '{attribute.name}' for {counted(len(self.predicted), 'row')}: {listed(parts, 6)}."

    def table(self, keep: Sequence[int | str] = (), probabilities: bool = False) -> Dataset:
        """The kept columns, and then the prediction under the name of the class."""
        attribute = self.header.class_attribute
        columns = [self._kept(index) for index in dict.fromkeys(map(self.rows.index_of, keep))]
        columns.append((attribute, self.predicted))
        if probabilities and not attribute.is_nominal:
            raise DataError(f"Probabilities need a nominal class, but '{attribute.name}' is {attribute.kind.value}.")
        if probabilities:
            columns += zip((Attribute(f"P({label})") for label in attribute.labels), self.distributions.T, strict=True)
        attributes, values = zip(*columns, strict=True)
        table = Dataset.from_columns("predictions", attributes, np.array(values))
        return replace(table, row_names=self.rows.row_names).with_class(attribute.name)

    def _kept(self, index: int) -> Column:
        attribute = self.rows.attributes[index]
        if attribute.name == self.header.class_attribute.name:
            attribute = replace(attribute, name=f"Actual {attribute.name}")
        return attribute, self.rows.column(index)


def predict_file(model: Model, path: FilePath, settings: ImportSettings | None = None) -> PredictedFile:
    """Raises DataError if the file cannot be read, or lacks what the model needs."""
    with progress.stage(0, 0.3):
        reading = read_file(path, settings, raw_header(model.header))
    written = reading.data
    if reading.settings:
        as_text = replace(reading.settings, types={each.name: Kind.STRING.value for each in written.attributes})
        with progress.stage(0.3, 0.6):
            written = read_file(path, as_text, raw_header(model.header)).data
    with progress.stage(0.6, 1, "Predicting"):
        found = predict_rows(model, reading.data)
    notes = (*(f"{Path(path).name}: {note}" for note in reading.notes), *found.notes)
    return replace(found, rows=written, notes=notes)


def predict_rows(model: Model, raw: Dataset) -> PredictedFile:
    header = model.header
    if not len(raw):
        raise DataError("There are no rows to predict.")
    with progress.stage(0, 0.5):
        data, notes = prepared(header, raw)
    with progress.stage(0.5, 1):
        distributions = model.distributions(data)
    doubts = filter(None, [unknown_steps_note(header, raw), filtered_already_note(header, raw)])
    names = [attribute.name for attribute in raw.attributes]
    naming = data.row_names[0].name if data.row_names else next((names[index] for index in identifiers(raw)), None)
    name_column = names.index(naming) if naming in names else None
    if disarmed := [label for label in header.class_attribute.labels if _cell(label) != label]:
        notes += (
            f"A spreadsheet would run {listed(disarmed)} as a formula, so the export puts an apostrophe in front.",
        )
    return PredictedFile(header, raw, distributions, (*doubts, *notes), name_column)


def predictions_csv(table: Dataset) -> str:
    """For a program that marks it, so nothing is added to a number. Text that would run as a formula is disarmed."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(_cell(attribute.name) for attribute in table.attributes)
    writer.writerows(zip(*_cells(table), strict=True))
    return text.getvalue()


def save_predictions(table: Dataset, path: FilePath) -> None:
    text = predictions_csv(table)
    # Excel garbles accents without the mark, and other programs take it for part of the first name.
    write_text(path, ["" if text.isascii() else "\N{BYTE ORDER MARK}", text])


def _cells(table: Dataset) -> Iterator[list[str]]:
    assert table.class_index is not None
    for index, attribute in enumerate(table.attributes):
        texts, codes = as_texts((attribute, values := table.column(index)))
        if attribute.is_numeric and index >= table.class_index:
            texts = tuple(attribute.text(value, _decimals(value)) for value in distinct(values).tolist())
        yield np.array([*map(_cell, texts), ""], dtype=object)[label_codes(codes)].tolist()


def _cell(text: str) -> str:
    guard = guarded(text)
    return text if guard == text or is_number(text) else guard


def _decimals(value: float) -> int:
    """Weka's, or more if those would leave a tiny number under four digits."""
    return max(WEKA_DECIMALS, 3 - math.floor(math.log10(abs(value)))) if 0 < abs(value) < 1 else WEKA_DECIMALS
