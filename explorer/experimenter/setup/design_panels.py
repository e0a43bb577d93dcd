"""The panels that say how the runs are made, and where their results go."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QRadioButton, QWidget

from core.experiments.design import MOST_RUNS, Design, Setup
from core.scheme.option_types import Integer, Real
from explorer.scheme_editor.number_field import NumberField
from explorer.state.context import Context
from explorer.widgets.basics import button, column, drop_down, holder, label, named, panel, row
from explorer.widgets.file_dialogs import ARFF_FILES, CSV_FILES, ask_to_save, usual_folder
from explorer.widgets.notice import Offer

_DESTINATIONS = {".arff": "ARFF file", ".csv": "CSV file"}
_TYPES = (
    "Cross-validation",
    "Train/Test Percentage Split (data randomized)",
    "Train/Test Percentage Split (order preserved)",
)
_FOLDED, _RANDOM, _IN_ORDER = range(3)
_USUAL_SPLIT = 66.0


class DesignPanels(QWidget):
    changed = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._destination = drop_down("Results Destination", _DESTINATIONS.values(), letters=9)
        self._file = named("Filename", QLineEdit(placeholderText="Optional: Pukeko keeps the last results itself"))
        self._type = drop_down("Experiment Type", _TYPES, letters=34)
        self._folds = NumberField(Integer(label="Number of folds", least=2), "")
        self._percent = NumberField(Real(label="Train percentage", above=0, below=100), "")
        self._repetitions = NumberField(Integer(label="Number of repetitions", least=1, most=MOST_RUNS), "")
        self._classification, self._regression = QRadioButton("Classification"), QRadioButton("Regression")
        self._data_first, self._algorithms_first = QRadioButton("Data sets first"), QRadioButton("Algorithms first")
        numbers = self._folds, self._percent, self._repetitions
        self._lines = {each: holder(row(label(f"{each.accessibleName()}:"), each)) for each in numbers}
        place = row(
            self._destination, label("Filename:"), self._file, button("Browse...", self._browse), grow=self._file
        )
        sizes = row(self._lines[self._folds], self._lines[self._percent], None, self._classification, self._regression)
        order = row(self._data_first, self._algorithms_first, None)
        halves = row(
            panel("Experiment Type", column(self._type, sizes)),
            panel("Iteration Control", column(row(self._lines[self._repetitions], None), order)),
        )
        halves.setStretch(0, 1)
        halves.setStretch(1, 1)
        self.setLayout(column(panel("Results Destination", place), halves))
        self._type.currentIndexChanged.connect(self._follow_type)
        self._destination.currentIndexChanged.connect(self._follow_destination)
        self._file.textChanged.connect(self._follow_name)
        for signal in (*(each.textChanged for each in numbers), self._regression.toggled, self._data_first.toggled):
            signal.connect(self.changed)
        self._follow_type()

    def show_setup(self, setup: Setup) -> None:
        design = setup.design
        self._file.setText(str(setup.results_file or ""))
        self._type.setCurrentIndex(_FOLDED if design.split is None else _IN_ORDER if design.preserve_order else _RANDOM)
        self._folds.setText(str(design.folds))
        self._percent.setText(str(design.split or _USUAL_SPLIT))
        self._repetitions.setText(str(design.repetitions))
        (self._regression if setup.is_regression else self._classification).setChecked(True)
        (self._data_first if setup.data_sets_first else self._algorithms_first).setChecked(True)

    @property
    def other_kind(self) -> Offer:
        other = self._classification if self._regression.isChecked() else self._regression
        return f"Make it {other.text().lower()}", other.click

    def filled_in(self, setup: Setup) -> Setup:
        """Raises OptionError."""
        kind = self._type.currentIndex()
        design = Design(
            self._folds.value() if kind == _FOLDED else setup.design.folds,
            None if kind == _FOLDED else self._percent.value(),
            kind == _IN_ORDER,
            1 if kind == _IN_ORDER else self._repetitions.value(),
            setup.design.first_run,
        )
        return replace(
            setup,
            design=design,
            results_file=self._results_file(),
            is_regression=self._regression.isChecked(),
            data_sets_first=self._data_first.isChecked(),
        )

    @property
    def _extension(self) -> str:
        return list(_DESTINATIONS)[self._destination.currentIndex()]

    def _results_file(self) -> Path | None:
        if not (name := self._file.text().strip().strip('"')):
            return None
        name += "" if name.lower().endswith(self._extension) else self._extension
        return self._folder / Path(name).expanduser()

    def _follow_name(self, name: str) -> None:
        self._folder = usual_folder(self._context)  # now, since adding a data set may change it
        if kind := _DESTINATIONS.get(Path(name).suffix.lower()):
            self._destination.setCurrentText(kind)
        self.changed.emit()

    def _follow_destination(self) -> None:
        stem, dot, extension = self._file.text().rpartition(".")
        if (dot + extension).lower() in _DESTINATIONS.keys() - {self._extension}:
            self._file.setText(stem + self._extension)
        self.changed.emit()

    def _follow_type(self) -> None:
        kind = self._type.currentIndex()
        self._lines[self._folds].setVisible(kind == _FOLDED)
        self._lines[self._percent].setVisible(kind != _FOLDED)
        self._lines[self._repetitions].setEnabled(kind != _IN_ORDER)
        self.changed.emit()

    def _browse(self) -> None:
        kinds = (ARFF_FILES, CSV_FILES)[:: -1 if self._extension == ".csv" else 1]
        if path := ask_to_save(self, self._context, "Results file", f"results{self._extension}", *kinds):
            self._file.setText(str(path))
