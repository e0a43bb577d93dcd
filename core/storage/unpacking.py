"""Building a value from records that cannot be trusted. Every part must be of the type that its place declares."""

from collections.abc import Sequence
from enum import Enum
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from core.scheme.base import Scheme
from core.scheme.option_types import FileName, Repeated
from core.storage.faults import Damaged, OverLimit, Unknown
from core.storage.kinds import Choice, Sparse, choices, field_types, find, parameter_types
from core.storage.soundness import check
from core.support import libraries
from core.support.errors import shortened

DEEPEST = 100
MOST_PARTS = 10**9
"""With a shared record counted each time that it is used. Sixty records could otherwise stand for 2⁶⁰."""


class Unpacker:
    def __init__(self, records: list[Any], arrays: Sequence[np.ndarray], keep_file_names: bool = False) -> None:
        self._records = records
        self._arrays = arrays
        self._keep_file_names = keep_file_names
        self._built: dict[object, Any] = {}
        self.dropped_file_names: list[str] = []

    def unpack(self, declared: Any) -> Any:
        """Records of a wrong shape may raise any exception."""
        measures: list[tuple[int, int]] = []
        for record in self._records:
            measures.append(_measure(record, measures, 1))
        return self._value({"ref": len(self._records) - 1}, declared)

    def _value(self, form: Any, declared: Any) -> Any:
        if isinstance(form, list):
            return self._items(form, declared)
        if isinstance(form, dict):
            ((key, content),) = form.items()
            if key == "ref":
                return self._record(content, declared)
            form = self._simple(key, content, declared)
        kind: type = type(form)
        _choice(declared, kind)
        return form

    def _simple(self, key: str, content: Any, declared: Any) -> Any:
        match key, content:
            case "array", int():
                return self._arrays[content]
            case "float", str():
                return float(content)
            case "float64", str():
                return np.float64(content)
            case "path", str():
                return Path(content)
            case "member", str():
                for origin, _ in choices(declared):
                    if issubclass(origin, Enum) and content in origin.__members__:
                        return origin[content]
                raise Unknown(f"the choice '{shortened(content)}'")
        raise Unknown(f"a value of the form '{shortened(key)}'")

    def _items(self, forms: list[Any], declared: Any) -> Any:
        kind, arguments = _choice(declared, tuple, list, frozenset, set)
        is_fixed = len(arguments) > 1 and arguments[1] is not ...
        if arguments[:1] == (str,) and not is_fixed and all(type(each) is str for each in forms):
            return kind(forms)  # labels and texts, of which there may be very many
        types = arguments if is_fixed else (arguments[:1] or (object,)) * len(forms)
        return kind(self._value(form, each) for form, each in zip(forms, types, strict=True))

    def _record(self, number: int, declared: Any) -> Any:
        record = self._records[number]
        # A list is checked anew for each type that it is to be. An object is built once, so that it stays one object.
        name = record.get("type") or record.get("function")
        meaning = find(name, declared) if name else declared
        if (number, meaning) not in self._built:
            self._built[number, meaning] = self._build(record, meaning)
        return self._built[number, meaning]

    def _build(self, record: dict[str, Any], meaning: Any) -> Any:
        is_class = isinstance(meaning, type)
        match record:
            case {"type": str(), "fields": dict(forms)} if is_class:
                return self._object(meaning, forms)
            case {"function": str(), "arguments": list(forms), "keywords": dict(named)} if not is_class:
                types = parameter_types(meaning)
                arguments = map(self._value, forms, types.values())
                return partial(meaning, *arguments, **{name: self._value(named[name], types[name]) for name in named})
            case {"type": _} | {"function": _}:
                pass
            case {"items": list(forms)}:
                return self._items(forms, meaning)
            case {"pairs": list(pairs)}:
                keys, values = _choice(meaning, dict).arguments or (object, object)
                return {self._value(key, keys): self._value(value, values) for key, value in pairs}
            case {"sparse": list(parts), "shape": [int(lines), int(width)]}:
                _choice(meaning, Sparse)
                return _sparse([self._value(each, np.ndarray) for each in parts], (lines, width))
        raise Damaged("a record is of no known form")

    def _object(self, kind: type, forms: dict[str, Any]) -> Any:
        types = field_types(kind)
        values = {}
        former = getattr(kind, "former_fields", {})
        for stored_name, form in forms.items():
            if (name := former.get(stored_name, stored_name)) is None:
                continue
            if name not in types:
                raise Unknown(f"the setting '{shortened(name)}' of {kind.__name__}")
            values[name] = self._value(form, types[name])
        if not self._keep_file_names:
            for name, default in _file_options(kind).items():
                if (dropped := values.pop(name, default)) and dropped != default:
                    self.dropped_file_names += dropped if isinstance(dropped, tuple) else [dropped]
        check(value := kind(**values))
        return value


@cache
def _file_options(kind: type) -> dict[str, object]:
    """With their defaults.

    Even looking at a result may run its scheme again, which would then read or overwrite these files.
    """
    return {
        each.field: each.default
        for each in (kind.options() if issubclass(kind, Scheme) else ())
        if isinstance(each.item if isinstance(each, Repeated) else each, FileName)
    }


@cache
def _choice(declared: Any, *kinds: type) -> Choice:
    """The first of these kinds that is allowed here, with the types of its items."""
    for origin, arguments in choices(declared):
        for kind in kinds:
            if issubclass(kind, origin) or (origin is float and kind is int):
                return Choice(kind, arguments)
    raise Damaged(f"a value of type {kinds[0].__name__} stands in place of {shortened(str(declared), 90)}")


def _sparse(parts: list[np.ndarray], shape: tuple[int, int]) -> Any:
    values, indices, starts = parts
    # SciPy's compiled code trusts these, and its own check passes over a matrix that claims to be empty.
    if (starts[1:] < starts[:-1]).any():
        raise Damaged("a sparse table is out of order")
    matrix = libraries.scipy.sparse.csr_array((values, indices, starts), shape=shape, copy=True)
    matrix.check_format(full_check=True)
    return matrix


def _measure(form: Any, earlier: list[tuple[int, int]], level: int) -> tuple[int, int]:
    """How deep a list or a dict goes, and how many parts it has, with its references followed."""
    if isinstance(form, dict) and len(form) == 1 and "ref" in form:
        if type(number := form["ref"]) is not int or not 0 <= number < len(earlier):
            raise Damaged("a record refers to one that does not come before it")
        return earlier[number]
    depth, parts = 0, 1
    if level <= DEEPEST:
        for each in form.values() if isinstance(form, dict) else form:
            if isinstance(each, list | dict):
                below, count = _measure(each, earlier, level + 1)
                depth, parts = max(depth, below), parts + count
    if level + depth > DEEPEST:
        raise OverLimit(f"its parts are nested more than {DEEPEST} deep")
    if parts > MOST_PARTS:
        raise OverLimit(f"it has more than {MOST_PARTS:,} parts")
    return depth + 1, parts
