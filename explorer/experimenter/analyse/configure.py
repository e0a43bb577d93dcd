"""The Configure test panel."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from core.dataset.table import Dataset
from core.experiments.analysis import RANKING, SUMMARY, Analysis, default_field, numeric_fields
from core.experiments.layouts.grid import Style
from core.experiments.output import short_names, tester_name
from core.experiments.results_file import DATASET, KEY, SCHEME_KEYS
from core.scheme.option_types import Real
from explorer.experimenter.analyse.dialogs import FORMAT_NAMES, SelectItems, ask_for_style
from explorer.scheme_editor.number_field import NumberField
from explorer.widgets.basics import ElidedLabel, button, drop_down, label, named, row, tick_box

_UNSORTED = "<default>"
_ROWS, _COLUMNS = range(2)


class ConfigureTest(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._results: Dataset | None = None
        self._keys: list[tuple[str, ...]] = [(DATASET,), SCHEME_KEYS]
        self._column_names: list[str] = []
        self._base: int | str = 0
        self._hidden: frozenset[int] = frozenset()
        self._style = Style()
        self._tester = drop_down("Testing with", map(tester_name, (True, False)), letters=22)
        self._field, self._sorting = drop_down("Comparison field"), drop_down("Sorting (asc.) by")
        self._significance = NumberField(Real(label="Significance", above=0, below=1), "0.05")
        self._deviations = named("Show std. deviations", tick_box("", ticked=False))
        selections = {
            "Test base": self._ask_for_base,
            "Displayed Columns": self._ask_for_columns,
            "Output Format": self._ask_for_style,
        }
        self._states = [ElidedLabel("muted") for _ in selections]
        base, columns, style = (
            row(named(name, button("Select", ask)), state, grow=state)
            for (name, ask), state in zip(selections.items(), self._states, strict=True)
        )
        rows, cols = (
            button("Rows", partial(self._ask_for_keys, _ROWS)),
            button("Cols", partial(self._ask_for_keys, _COLUMNS)),
        )
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setVerticalSpacing(5)
        for text, field in {
            "Testing with": row(self._tester),
            "Select rows and cols": row(rows, cols, button("Swap", lambda: self._use_keys(self._keys[::-1]))),
            "Comparison field": row(self._field),
            "Significance": row(self._significance, None),
            "Sorting (asc.) by": row(self._sorting),
            "Test base": base,
            "Displayed Columns": columns,
            "Show std. deviations": row(self._deviations),
            "Output Format": style,
        }.items():
            form.addRow(label(text), field)
        for signal in (self._significance.textChanged, self._deviations.toggled):
            signal.connect(self.changed)
        for box in (self._tester, self._field, self._sorting):
            box.currentIndexChanged.connect(self.changed)

    def set_results(self, results: Dataset) -> None:
        """The field stays if the new results have it."""
        self._results, fields, former = results, numeric_fields(results), self._field.currentText()
        with QSignalBlocker(self):
            self._field.clear()
            self._field.addItems(fields)
            self._field.setCurrentText(former if former in fields else default_field(results))
            self._sorting.clear()
            self._sorting.addItems([_UNSORTED, *fields])
        self._use_keys([(DATASET,), SCHEME_KEYS])

    def request(self) -> tuple[Callable[[], Analysis], Style]:
        """Raises OptionError."""
        assert self._results is not None
        analysed = partial(
            Analysis,
            self._results,
            field=self._field.currentText(),
            base=self._base,
            significance=self._significance.value(),
            is_corrected=self._tester.currentIndex() == 0,
            line_keys=self._keys[_ROWS],
            column_keys=self._keys[_COLUMNS],
            sort_by=self._sorting.currentText().replace(_UNSORTED, ""),
            hidden=self._hidden,
        )
        return analysed, replace(self._style, has_deviations=self._deviations.isChecked())

    def follow(self, analysis: Analysis) -> None:
        """The lists can be offered once it is known what the columns are."""
        self._column_names = analysis.column_names
        count = len(self._column_names)
        texts = base_name(analysis), f"{count - len(self._hidden)} of {count}", FORMAT_NAMES[self._style.format]
        for state, text in zip(self._states, texts, strict=True):
            state.setText(text)

    def _use_keys(self, keys: list[tuple[str, ...]]) -> None:
        self._keys, self._column_names, self._base, self._hidden = keys, [], 0, frozenset()
        self.changed.emit()

    def _ask_for_keys(self, side: int) -> None:
        def use(places: list[int]) -> None:
            keys = list(self._keys)
            keys[side] = tuple(names[place] for place in places)
            self._use_keys(keys)

        assert self._results is not None
        names = [attribute.name for attribute in self._results.attributes]
        selected = {place for place, name in enumerate(names) if name in self._keys[side]}
        SelectItems(self, [name.removeprefix(KEY) for name in names], selected, use).open()

    def _ask_for_base(self) -> None:
        def use(places: list[int]) -> None:
            self._base = bases[places[0]]
            self.changed.emit()

        bases: list[int | str] = [*range(len(self._column_names)), SUMMARY, RANKING]
        selected = {place for place, base in enumerate(bases) if base == self._base}
        SelectItems(self, [*self._column_names, "Summary", "Ranking"], selected, use, several=False).open()

    def _ask_for_columns(self) -> None:
        def use(places: list[int]) -> None:
            self._hidden = every - frozenset(places)
            self.changed.emit()

        every = frozenset(range(len(self._column_names)))
        SelectItems(self, self._column_names, every - self._hidden, use).open()

    def _ask_for_style(self) -> None:
        def use(style: Style) -> None:
            self._style = style
            self.changed.emit()

        ask_for_style(self, self._style, use)


def base_name(analysis: Analysis) -> str:
    base = analysis.base
    return short_names(analysis.column_names)[base] if isinstance(base, int) else base.capitalize()
