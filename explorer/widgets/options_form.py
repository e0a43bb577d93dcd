"""A form made from a scheme's option declarations, so that a new scheme needs no code here."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit, QWidget

from core.errors import OptionError
from core.scheme.base import Family, Scheme
from core.scheme.option_types import Choice, Nested, Option, Switch, TypedOption
from explorer.context import Context
from explorer.widgets.basics import button, column, drop_down, label, set_role, tick_box, tooltip
from explorer.widgets.scheme_line import SchemeLine

_FIELD_WIDTH = 180


class _Field(ABC):
    widget: QWidget

    @abstractmethod
    def value(self) -> Any:
        """Raises OptionError while what is typed is not valid."""


class _SwitchField(_Field):
    def __init__(self, value: bool, changed: Callable[[], None]) -> None:
        self.widget = self._box = tick_box(str(value), value)
        self._box.toggled.connect(lambda on: self._box.setText(str(on)))  # handouts say "set it to True"
        self._box.toggled.connect(lambda _: changed())

    def value(self) -> bool:
        return self._box.isChecked()


class _ChoiceField(_Field):
    def __init__(self, option: Choice, value: Any, changed: Callable[[], None]) -> None:
        self._choices = option.choices
        self.widget = self._list = drop_down(option.label)
        self._list.addItems([choice.value for choice in self._choices])
        self._list.setCurrentIndex(self._choices.index(value))
        self._list.currentIndexChanged.connect(lambda _: changed())

    def value(self) -> Any:
        return self._choices[self._list.currentIndex()]


class _TypedField(_Field):
    def __init__(self, option: TypedOption, value: Any, changed: Callable[[], None]) -> None:
        self._option = option
        self.widget = self._edit = QLineEdit(option.text(value))
        self._edit.textChanged.connect(lambda _: changed())

    def value(self) -> Any:
        return self._option.parse(self._edit.text())


class _NestedField(_Field):
    """A scheme line whose own options unfold in place below it."""

    def __init__(self, context: Context, value: Scheme, changed: Callable[[], None]) -> None:
        self._context, self._changed = context, changed
        self.widget = self._line = SchemeLine(context, Family.of(value.full_name), value)
        self.below = QFrame()
        self.below.setObjectName("nested")
        self._form = self._form_for(value)
        self._layout = column(self._form)
        self._layout.setContentsMargins(14, 0, 0, 0)
        self.below.setLayout(self._layout)
        self.below.hide()
        self._line.properties_wanted.connect(lambda: self.below.setVisible(self.below.isHidden()))
        self._line.changed.connect(self._replace_form)

    def value(self) -> Scheme:
        scheme = self._form.scheme()
        self._line.show_scheme(scheme)
        return scheme

    def _form_for(self, scheme: Scheme) -> "OptionsForm":
        form = OptionsForm(self._context, scheme)
        form.changed.connect(self._changed)
        return form

    def _replace_form(self) -> None:
        assert self._line.scheme is not None
        old, self._form = self._form, self._form_for(self._line.scheme)
        self._layout.replaceWidget(old, self._form)
        old.hide()
        old.deleteLater()
        self.below.show()
        self._changed()


class OptionsForm(QWidget):
    """A row for each option: its name, marked if not at its default; its field; and its help, or its fault."""

    changed = Signal()

    def __init__(self, context: Context, scheme: Scheme) -> None:
        super().__init__()
        self._context, self._type = context, type(scheme)
        self._rows: list[_Row] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(12)
        self._grid.setVerticalSpacing(5)
        self._grid.setColumnMinimumWidth(1, _FIELD_WIDTH)
        self._grid.setColumnStretch(2, 1)
        options = sorted(scheme.options(), key=lambda option: (not option.common, option.label.casefold()))
        for option in options:
            if not option.inert:
                self._add(option, scheme)
        if not self._rows:
            self._add_line(label(f"{scheme.short_name()} has no options to set.", "muted"))
        self._add_inert([option for option in options if option.inert], scheme)
        self._mark()

    def scheme(self) -> Scheme:
        """Raises OptionError if a field is not valid, or if the options conflict."""
        return self._type(**{row.option.field: row.field.value() for row in self._rows})

    def _add(self, option: Option, scheme: Scheme) -> "_Row":
        self._rows.append(row := _Row(option, self._field(option, scheme.value_of(option))))
        line = self._grid.rowCount()
        self._grid.addWidget(row.name, line, 0)
        if isinstance(row.field, _NestedField):
            self._grid.addWidget(row.field.widget, line, 1, 1, 2)
            self._grid.addWidget(row.help, line + 1, 1, 1, 2)
            self._grid.addWidget(row.field.below, line + 2, 0, 1, 3)
        else:
            row.field.widget.setFixedWidth(_FIELD_WIDTH)
            self._grid.addWidget(row.field.widget, line, 1)
            self._grid.addWidget(row.help, line, 2)
        return row

    def _add_line(self, widget: QWidget) -> None:
        self._grid.addWidget(widget, self._grid.rowCount(), 0, 1, 3, Qt.AlignmentFlag.AlignLeft)

    def _add_inert(self, options: list[Option], scheme: Scheme) -> None:
        """Folded away, since they change no result; but a handout's screenshot may show them."""
        if not options:
            return
        unfold = button("Show the options that have no effect in Pukeko", role="quiet")
        self._add_line(unfold)
        widgets = [widget for option in options for widget in self._add(option, scheme).widgets]
        for widget in widgets:
            widget.hide()
            unfold.clicked.connect(widget.show)
        unfold.clicked.connect(unfold.hide)

    def _field(self, option: Option, value: Any) -> _Field:
        match option:
            case Switch():
                return _SwitchField(value, self._edited)
            case Choice():
                return _ChoiceField(option, value, self._edited)
            case TypedOption():
                return _TypedField(option, value, self._edited)
            case Nested():
                return _NestedField(self._context, value, self._edited)
        raise TypeError(f"no field for {type(option).__name__}")

    def _edited(self) -> None:
        self._mark()
        self.changed.emit()

    def _mark(self) -> None:
        for row in self._rows:
            row.mark()


class _Row:
    def __init__(self, option: Option, field: _Field) -> None:
        self.option, self.field = option, field
        self.name, self.help = label(option.label), label(option.help, "muted", wrap=True)
        self.name.setToolTip(tooltip(f"On the command line: {' or '.join(option.flags)}"))
        bold = self.name.font()
        bold.setBold(True)
        self.name.setMinimumWidth(QFontMetrics(bold).horizontalAdvance(option.label))  # so that marking moves nothing
        field.widget.setAccessibleName(option.label)
        field.widget.setAccessibleDescription(option.help)
        self.widgets = self.name, field.widget, self.help

    def mark(self) -> None:
        try:
            is_changed, is_wrong = self.field.value() != self.option.default, False
        except OptionError:
            is_changed, is_wrong = True, isinstance(self.field, _TypedField)
        set_role(self.name, "changed" if is_changed else "")
        set_role(self.field.widget, "error" if is_wrong else "")
        set_role(self.help, "error" if is_wrong else "muted")
        self.help.setText(f"Must be {self.option.accepts}." if is_wrong else self.option.help)
