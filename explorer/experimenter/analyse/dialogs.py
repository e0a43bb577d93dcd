"""The two dialogs behind the Select buttons."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

from PySide6.QtWidgets import QFormLayout, QListWidget, QSpinBox, QWidget

from core.compat import patterns
from core.experiments.layouts.grid import Style
from core.support.errors import DataError
from explorer.widgets.basics import Dialog, button, column, default_button, drop_down, label, named, row, tick_box
from explorer.widgets.prompt import prompt

FORMAT_NAMES = {"text": "Plain Text", "csv": "CSV", "html": "HTML", "latex": "LaTeX"}
_MOST_DECIMALS = 12


class SelectItems(Dialog):
    """`use` gets the positions that are selected."""

    def __init__(
        self,
        parent: QWidget,
        names: Sequence[str],
        selected: Collection[int],
        use: Callable[[list[int]], None],
        several: bool = True,
    ) -> None:
        super().__init__(parent, "Select items")
        self._names, self._list = names, named("Items", QListWidget())
        self._list.addItems(names)
        if several:
            self._list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        else:
            self._list.itemDoubleClicked.connect(self.accept)
        self._select(selected)
        ok = default_button("Select", self.accept)
        self._list.itemSelectionChanged.connect(lambda: ok.setEnabled(bool(self._list.selectedItems())))
        self.accepted.connect(lambda: use(sorted(index.row() for index in self._list.selectedIndexes())))
        pattern = button("Pattern", lambda: prompt(self, "Pattern", {"Pattern": ".*"}, self._select_matches))
        hint = label("Ctrl+click selects several." if several else "", "muted")
        self.setLayout(column(self._list, row(hint, None, ok, pattern, button("Cancel", self.reject)), margin=14))
        self.resize(560, 420)

    def _select(self, places: Collection[int]) -> None:
        for place in range(len(self._names)):
            self._list.item(place).setSelected(place in places)

    def _select_matches(self, pattern: str) -> None:
        if not (matching := {place for place, name in enumerate(self._names) if patterns.matches(pattern, name)}):
            raise DataError("No item's whole name matches that regular expression.")
        self._select(matching)


def ask_for_style(parent: QWidget, style: Style, use: Callable[[Style], None]) -> None:
    def chosen() -> Style:
        return replace(
            style,
            format=list(FORMAT_NAMES)[kind.currentIndex()],
            mean_decimals=means.value(),
            deviation_decimals=deviations.value(),
            has_average=average.isChecked(),
            drops_filter_names=plain.isChecked(),
        )

    dialog, form = Dialog(parent, "Output Format..."), QFormLayout()
    means = named("Mean Precision", QSpinBox(maximum=_MOST_DECIMALS, value=style.mean_decimals))
    deviations = named("StdDev. Precision", QSpinBox(maximum=_MOST_DECIMALS, value=style.deviation_decimals))
    kind = drop_down("Output Format", FORMAT_NAMES.values())
    kind.setCurrentText(FORMAT_NAMES[style.format])
    average = tick_box("Show Average", style.has_average)
    plain = tick_box("Remove filter classnames", style.drops_filter_names)
    for field in (means, deviations, kind):
        form.addRow(label(field.accessibleName()), field)
    buttons = row(None, default_button("OK", dialog.accept), button("Cancel", dialog.reject))
    dialog.setLayout(column(form, average, plain, None, buttons, margin=14))
    dialog.accepted.connect(lambda: use(chosen()))
    dialog.open()
