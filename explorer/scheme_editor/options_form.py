"""A form made from a scheme's option declarations, so that a new scheme needs no code here."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QGridLayout, QWidget

from core.scheme.base import Scheme
from core.scheme.kinds.filter import Filter
from core.scheme.option_types import Choice, Integer, Nested, Option, Real
from core.scheme.seeds import Seeded
from core.support.errors import OptionError
from explorer.scheme_editor.option_fields import Field, Form, RangeField, SchemeField, Target, TypedField, field_for
from explorer.state.context import Context
from explorer.state.text_size import scaled
from explorer.widgets.basics import button, label, set_role, tooltip

_FIELD_WIDTH = 200


class OptionsForm(Form):
    """A row for each option: its name, marked if not at its default; its field; and its help, or its fault."""

    changed = Signal()

    def __init__(
        self, context: Context, scheme: Scheme, target: Target | None, is_inner: bool = False, seeded_by: str = ""
    ) -> None:
        """`seeded_by` names the scheme around this one whose seed replaces those of the filters inside it."""
        super().__init__()
        self._context, self._type = context, type(scheme)
        self._target = target
        self._seeded_by = seeded_by if isinstance(scheme, Filter) and isinstance(scheme, Seeded) else ""
        self._rows: list[_Row] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(12)
        self._grid.setVerticalSpacing(5)
        self._grid.setColumnMinimumWidth(1, _FIELD_WIDTH)
        self._grid.setColumnStretch(2, 1)
        options = sorted(scheme.options(), key=_importance)
        for option in options:
            if not option.inert:
                self._add(option, scheme)
        if not self._rows and not is_inner:
            self._add_line(label(f"{scheme.short_name()} has no options to set.", "muted"))
        inert = [option for option in options if option.inert]
        self._kept = {option.field: scheme.value_of(option) for option in inert}
        if inert and not is_inner:
            self._add_inert(inert, scheme)
        self._mark()

    def scheme(self) -> Scheme:
        return self._type(**self._kept | {line.option.field: line.field.value() for line in self._rows})

    def _add(self, option: Option, scheme: Scheme) -> "_Row":
        changed = partial(self._chosen, option)
        field = field_for(self._context, option, scheme.value_of(option), changed, self._inner_form, self._target)
        if self._seeded_by and option.field == "seed":  # whatever was typed here would be overwritten
            option = replace(option, help=f"As in Weka, this follows from the seed of {self._seeded_by}: set that one.")
            field.widget.setEnabled(False)
        self._rows.append(entry := _Row(option, field))
        line = self._grid.rowCount()
        self._grid.addWidget(entry.name, line, 0)
        if isinstance(entry.field, SchemeField):
            self._grid.addWidget(entry.field.widget, line, 1, 1, 2)
            self._grid.addWidget(entry.help, line + 1, 1, 1, 2)
            self._grid.addWidget(entry.field.below, line + 2, 0, 1, 3)
        else:
            entry.field.widget.setFixedWidth(scaled(_FIELD_WIDTH))
            self._grid.addWidget(entry.field.widget, line, 1)
            self._grid.addWidget(entry.help, line, 2)
        return entry

    def _add_line(self, widget: QWidget) -> None:
        self._grid.addWidget(widget, self._grid.rowCount(), 0, 1, 3, Qt.AlignmentFlag.AlignLeft)

    def _add_inert(self, options: list[Option], scheme: Scheme) -> None:
        """Folded away, since they change no result; but a handout's screenshot may show them."""
        unfold = button("Show the options that have no effect in Pukeko", role="quiet")
        self._add_line(unfold)
        widgets = [widget for option in options for widget in self._add(option, scheme).widgets]
        for widget in widgets:
            widget.hide()
            unfold.clicked.connect(widget.show)
        unfold.clicked.connect(unfold.hide)

    def _inner_form(self, scheme: Scheme) -> "OptionsForm":
        seeded_by = self._seeded_by or (self._type.short_name() if issubclass(self._type, Seeded) else "")
        target = self._target and self._target._replace(is_exact=False)
        form = OptionsForm(self._context, scheme, target, is_inner=True, seeded_by=seeded_by)
        form.changed.connect(self._edited)
        return form

    def _chosen(self, option: Option) -> None:
        """A choice may bring values for other options with it, as Apriori's metric brings its minimum."""
        if isinstance(option, Choice):
            rows = {entry.option.field: entry for entry in self._rows}
            for name, value in self._type.implied({option.field: rows[option.field].field.value()}).items():
                if isinstance(field := rows[name].field, TypedField):
                    field.edit.setText(str(value))
        self._edited()

    def _edited(self) -> None:
        self._mark()
        self.changed.emit()

    def _mark(self) -> None:
        for entry in self._rows:
            entry.mark()


def _importance(option: Option) -> tuple[int, str]:
    """Common options come first: numbers such as KNN, which handouts change most, and schemes last."""
    rank = 0 if isinstance(option, Integer | Real) else 2 if isinstance(option, Nested) else 1
    return rank if option.common else 3, option.label.casefold()


class _Row:
    def __init__(self, option: Option, field: Field) -> None:
        self.option, self.field = option, field
        self.name, self.help = label(option.label), label(option.help, "muted", wrap=True)
        self.name.setToolTip(tooltip(f"On the command line: {' or '.join(option.flags)}"))
        bold = self.name.font()
        bold.setBold(True)
        self.name.setMinimumWidth(QFontMetrics(bold).horizontalAdvance(option.label))  # so that marking moves nothing
        self._control = field.edit if isinstance(field, TypedField) else field.widget
        self._control.setAccessibleName(option.label)
        self._control.setAccessibleDescription(option.help)
        self.widgets = self.name, field.widget, self.help

    def mark(self) -> None:
        try:
            is_changed, is_wrong = self.field.value() != self.option.default, False
        except OptionError:
            is_changed, is_wrong = True, isinstance(self.field, TypedField)
        set_role(self.name, "changed" if is_changed else "")
        set_role(self._control, "error" if is_wrong else "")
        set_role(self.help, "error" if is_wrong else "muted")
        chosen = self.field.chosen_text if isinstance(self.field, RangeField) else ""
        self.help.setText(f"Must be {self.option.accepts}." if is_wrong else f"{self.option.help}\n{chosen}".strip())
