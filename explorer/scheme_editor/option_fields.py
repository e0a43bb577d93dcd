"""The control that edits each type of option."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QWidget

from core.dataset.ranges import is_range_name, range_by_name, range_indices, range_text
from core.dataset.table import Dataset
from core.formats.cost_matrix import CostMatrix
from core.scheme.base import Family, Scheme
from core.scheme.changes import Change
from core.scheme.cost_option import Costs
from core.scheme.kinds.distance import Distance
from core.scheme.kinds.filter import Filter
from core.scheme.kinds.neighbours import NeighbourSearch
from core.scheme.option_types import (
    Choice,
    FileName,
    Nested,
    NestedList,
    Option,
    Position,
    Range,
    Repeated,
    Switch,
    TypedOption,
)
from core.support.errors import OptionError, listed
from explorer.scheme_editor.cost_editor import CostEditor
from explorer.scheme_editor.scheme_line import SchemeLine
from explorer.state.context import Context
from explorer.widgets.attribute_picker import AttributePicker
from explorer.widgets.basics import button, column, discard, drop_down, holder, named, row, tick_box
from explorer.widgets.file_dialogs import ask_for_any


class Form(QWidget):
    """The options of one scheme."""

    def scheme(self) -> Scheme:
        """Raises OptionError if a field is not valid, or if the options conflict."""
        raise NotImplementedError


class Target(NamedTuple):
    """The data whose attributes a scheme's options name."""

    data: Dataset
    is_exact: bool = True
    """False if another filter may come first, so that numbers could mean other attributes."""


FormMaker = Callable[[Scheme], Form]
_Changed = Callable[[], None]

_LONGEST_MATRIX = 24  # characters that fit on its button
_UNESCAPED = {"\\\\": "\\", "\\n": "\n", "\\r": "\r", "\\t": "\t"}
_ESCAPES = {ord(character): escape for escape, character in _UNESCAPED.items()}
_ESCAPE = re.compile(r"\\[\\nrt]")


class Field(ABC):
    widget: QWidget

    @abstractmethod
    def value(self) -> Any:
        """Raises OptionError while what is typed is not valid."""


class _SwitchField(Field):
    def __init__(self, value: bool, changed: _Changed) -> None:
        self.widget = self._box = tick_box(str(value), value)
        self._box.toggled.connect(lambda on: self._box.setText(str(on)))  # handouts say "set it to True"
        self._box.toggled.connect(lambda _: changed())

    def value(self) -> bool:
        return self._box.isChecked()


class _ChoiceField(Field):
    def __init__(self, option: Choice, value: Any, changed: _Changed) -> None:
        self._choices = option.choices
        self.widget = self._list = drop_down(option.label, [choice.value for choice in self._choices])
        self._list.setCurrentIndex(self._choices.index(value))
        self._list.currentIndexChanged.connect(lambda _: changed())

    def value(self) -> Any:
        return self._choices[self._list.currentIndex()]


class TypedField(Field):
    def __init__(self, option: TypedOption, value: Any, changed: _Changed) -> None:
        self._option = option
        # One line cannot hold a line break, so a tokenizer's delimiters are shown as \n, \t and so on.
        self._escapes = not option.text(option.default).isprintable() or not option.text(value).isprintable()
        self.widget = self.edit = QLineEdit(option.text(value).translate(_ESCAPES if self._escapes else {}))
        self.edit.textChanged.connect(lambda _: changed())

    def value(self) -> Any:
        text = self.edit.text()
        return self._option.parse(_ESCAPE.sub(lambda pair: _UNESCAPED[pair[0]], text) if self._escapes else text)


class _FileField(TypedField):
    def __init__(self, context: Context, option: FileName, value: str, changed: _Changed) -> None:
        super().__init__(option, value, changed)
        self._context = context
        self.widget = holder(row(self.edit, button("...", self._browse, tip="Browse for the file")))

    def _browse(self) -> None:
        if path := ask_for_any(self.widget, self._context, self._option.label):
            self.edit.setText(str(path))


class RangeField(TypedField):
    """Attributes, typed or picked from those of the data."""

    def __init__(self, option: Range | Position, value: str, changed: _Changed, target: Target) -> None:
        super().__init__(option, value, changed)
        self._data, self._is_exact = target
        pick = named(f"Pick {option.label}", button("...", self._pick, tip="Pick from the attributes"))
        self.widget = holder(row(self.edit, pick))
        self.edit.setAccessibleName(option.label)

    @property
    def chosen_text(self) -> str:
        """The names behind the numbers, or the slip in a name. Nothing if the scheme will see other attributes."""
        if not self._is_exact:
            return ""
        try:
            names = [self._data.attributes[index].name for index in range_indices(self.value(), self._data)]
        except OptionError as error:
            return str(error) if any(map(is_range_name, self.edit.text().split(","))) else ""
        return f"Listed: {listed(names, 5)}." if names else ""

    def _pick(self) -> None:
        try:
            ticked = range_indices(self.value(), self._data)
        except OptionError:
            ticked = []
        is_single = isinstance(self._option, Position)
        picker = AttributePicker(
            self.widget, self._data.attributes, ticked, self._option.label, "Attributes", int(is_single), is_single
        )

        def use() -> None:
            self.edit.setText(range_text(picker.ticked) if self._is_exact else range_by_name(picker.ticked, self._data))

        picker.accepted.connect(use)
        picker.open()


class _CostField(Field):
    """A button that shows the matrix, and opens its editor."""

    def __init__(self, context: Context, value: CostMatrix | None, changed: _Changed) -> None:
        self._context, self._changed = context, changed
        self.widget = self._button = button("Set...", self._edit, tip="Open the cost matrix editor")
        self._show(value)

    def value(self) -> CostMatrix | None:
        return self._costs

    def _show(self, costs: CostMatrix | None) -> None:
        self._costs = costs
        if costs:
            fits = len(str(costs)) <= _LONGEST_MATRIX
            self._button.setText(str(costs) if fits else f"{len(costs)} x {len(costs)} cost matrix")

    def _edit(self) -> None:
        editor = CostEditor(self.widget, self._context, self._costs)
        editor.accepted.connect(lambda: self._show(editor.costs))
        editor.accepted.connect(self._changed)
        editor.open()


class SchemeField(Field):
    below: QWidget
    """What goes under the row, across the whole form."""


class _NestedField(SchemeField):
    """A scheme line whose own options unfold in place below it."""

    def __init__(self, context: Context, value: Scheme, changed: _Changed, form_for: FormMaker, unfolded: bool) -> None:
        self._changed, self._form_for = changed, form_for
        self.widget = self._line = SchemeLine(context, Family.of(value.full_name), value)
        self._form = self._form_for(value)
        self._layout = column(self._form)
        self.below = self._options = _indented(self._layout)
        if not unfolded:
            self.below.hide()
        self._line.properties_wanted.connect(lambda: self._unfold(self._options.isHidden()))
        self._line.changed.connect(self._replace_form)

    def value(self) -> Scheme:
        scheme = self._form.scheme()
        self._line.show_scheme(scheme)
        return scheme

    def _replace_form(self) -> None:
        assert self._line.scheme is not None
        old, self._form = self._form, self._form_for(self._line.scheme)
        self._layout.replaceWidget(old, self._form)
        discard(old)
        self._unfold(True)
        self._changed()

    def _unfold(self, unfolded: bool) -> None:
        self._options.setVisible(unfolded)


class _DistanceField(_NestedField):
    """A distance, or a search that has one. While its options are folded away, dontNormalize stays at hand."""

    def __init__(self, context: Context, value: Scheme, changed: _Changed, form_for: FormMaker) -> None:
        super().__init__(context, value, changed, form_for, unfolded=False)
        self._unscaled = named("dontNormalize", tick_box("dontNormalize: compare numbers as they are, unscaled", False))
        self._unscaled.toggled.connect(self._set_unscaled)
        self.below = holder(column(self._unscaled, self._options))
        self._options.hide()
        self.value()

    def value(self) -> Scheme:
        scheme = super().value()
        distance = scheme.distance if isinstance(scheme, NeighbourSearch) else scheme
        with QSignalBlocker(self._unscaled):
            self._unscaled.setChecked(isinstance(distance, Distance) and distance.dont_normalize)
        return scheme

    def _unfold(self, unfolded: bool) -> None:
        super()._unfold(unfolded)
        self._unscaled.setVisible(not unfolded)

    def _set_unscaled(self, on: bool) -> None:
        scheme = self._line.scheme
        assert scheme is not None
        self._line.set_scheme(Change(Family.of(scheme.full_name), Distance, {"dont_normalize": on}).applied(scheme))
        self._unfold(False)
        self._unscaled.setFocus()


class _ListField(SchemeField):
    """Schemes in order, each with its own line."""

    def __init__(
        self, context: Context, option: NestedList, values: tuple[Scheme, ...], changed: _Changed, form_for: FormMaker
    ) -> None:
        self._context, self._changed, self._form_for = context, changed, form_for
        self._items: list[tuple[_NestedField, QWidget]] = []
        self._layout = column()
        self.below = _indented(self._layout)
        self.widget = holder(row(add := button("Add", lambda: self._add(option.example)), None))
        add.clicked.connect(lambda: changed())
        for value in values:
            self._add(value)

    def value(self) -> tuple[Scheme, ...]:
        return tuple(field.value() for field, _ in self._items)

    def _add(self, value: Scheme) -> None:
        field = _NestedField(self._context, value, self._changed, self._form_for, unfolded=False)
        up, delete = button("Up", lambda: self._move_up(item)), button("Delete", lambda: self._delete(item))
        item = field, holder(column(row(field.widget, up, delete, grow=field.widget), field.below))
        self._items.append(item)
        self._layout.addWidget(item[1])

    def _move_up(self, item: tuple[_NestedField, QWidget]) -> None:
        place = max(0, self._items.index(item) - 1)
        self._items.remove(item)
        self._items.insert(place, item)
        self._layout.insertWidget(place, item[1])
        self._changed()

    def _delete(self, item: tuple[_NestedField, QWidget]) -> None:
        self._items.remove(item)
        discard(item[1])
        self._changed()


class _RepeatedField(SchemeField):
    """As in Weka, a value is typed and then added to the list. One that is typed but not yet added counts too."""

    def __init__(self, context: Context, option: Repeated, values: tuple[str, ...], changed: _Changed) -> None:
        self._context, self._option, self._changed = context, option, changed
        self._edits: list[QLineEdit] = []
        self._layout = column()
        self.below = _indented(self._layout)
        self._new = self._edit(f"New {option.label}", "")
        self._new.setPlaceholderText(option.hint)
        add = named(f"Add to {option.label}", button("Add", self._add_new))
        browse = [button("...", self._browse, tip="Browse for the file")] if isinstance(option.item, FileName) else []
        self.widget = holder(row(self._new, *browse, add, grow=self._new))
        for value in values:
            self._add(value)

    def value(self) -> tuple[str, ...]:
        return tuple(self._option.parse(edit.text()) for edit in (*self._edits, self._new) if edit.text().strip())

    def _edit(self, name: str, text: str) -> QLineEdit:
        edit = named(name, QLineEdit(text))
        edit.textChanged.connect(lambda _: self._changed())
        return edit

    def _browse(self) -> None:
        if path := ask_for_any(self.widget, self._context, self._option.label):
            self._add(str(path))
            self._changed()

    def _add_new(self) -> None:
        if self._new.text().strip():
            self._add(self._new.text())
            self._new.clear()
        self._new.setFocus()

    def _add(self, text: str) -> None:
        edit = self._edit(f"One of {self._option.label}", text)
        line: QWidget = holder(row(edit, button("Delete", lambda: self._delete(edit, line)), grow=edit))
        self._edits.append(edit)
        self._layout.addWidget(line)

    def _delete(self, edit: QLineEdit, line: QWidget) -> None:
        self._edits.remove(edit)
        discard(line)
        self._changed()


def _indented(layout: QLayout) -> QFrame:
    frame = QFrame()
    frame.setObjectName("nested")
    layout.setContentsMargins(14, 0, 0, 0)
    frame.setLayout(layout)
    return frame


def field_for(
    context: Context, option: Option, value: Any, changed: _Changed, form_for: FormMaker, target: Target | None
) -> Field:
    match option:
        case Range() | Position() if target:
            return RangeField(option, value, changed, target)
        case Switch():
            return _SwitchField(value, changed)
        case Choice():
            return _ChoiceField(option, value, changed)
        case Costs():
            return _CostField(context, value, changed)
        case FileName():
            return _FileField(context, option, value, changed)
        case TypedOption():
            return TypedField(option, value, changed)
        case Repeated():
            return _RepeatedField(context, option, value, changed)
        case NestedList():
            return _ListField(context, option, value, changed, form_for)
        case Nested() if isinstance(value, Distance | NeighbourSearch):
            return _DistanceField(context, value, changed, form_for)
        case Nested():
            return _NestedField(context, value, changed, form_for, unfolded=option.common and isinstance(value, Filter))
    raise TypeError(f"no field for {type(option).__name__}")
