"""Turning a value into a flat table of JSON records, and arrays."""

import hashlib
import json
import math
from collections.abc import Mapping
from enum import Enum
from functools import partial
from inspect import isfunction, ismethod
from pathlib import PurePath
from typing import Any, NamedTuple

import numpy as np

from core.scheme.frozen import Frozen
from core.storage.faults import Damaged
from core.storage.kinds import field_types, is_record, name_of
from core.support.storable import NAMES

ARRAY_KINDS = "biuf"
"""Truth values, integers and floats."""

_LONGEST_INLINE = 8  # a longer list is a record of its own, so that tables can share their attributes and labels


class Packed(NamedTuple):
    records: list[str]
    """JSON. Each refers only to those before it, and the last is the value itself."""
    arrays: list[np.ndarray]


def pack(value: object) -> Packed:
    """Whatever occurs twice is stored once."""
    packer = _Packer()
    packer.form(value)
    return packer.packed


class _Packer:
    def __init__(self) -> None:
        self.packed = Packed([], [])
        self._forms: dict[int, tuple[object, Any]] = {}  # the value is held so that its id is not used again
        self._numbers: dict[object, int] = {}  # of records and arrays, by content

    def form(self, value: Any) -> Any:
        """The JSON that stands for a value."""
        if value is None or type(value) in (str, int, bool):
            return value
        if isinstance(value, Enum):
            return {"member": value.name}
        if isinstance(value, np.floating):  # kept apart from float, which cannot be divided by zero
            return {"float64": repr(float(value))}
        if isinstance(value, float):
            return value if math.isfinite(value) else {"float": repr(value)}
        if isinstance(value, np.integer | np.bool_ | np.str_):
            return value.item()
        if isinstance(value, PurePath):
            return {"path": value.as_posix()}
        if id(value) not in self._forms:
            self._forms[id(value)] = value, self._compound(value)
        return self._forms[id(value)][1]

    def _compound(self, value: Any) -> Any:
        kind: Any = type(value)
        if is_record(kind):
            fields = {name: self.form(getattr(value, name)) for name in field_types(kind)}
            is_frozen = isinstance(value, tuple | Frozen) or kind.__dataclass_params__.frozen
            return self._reference({"type": name_of(kind), "fields": fields}, is_frozen)
        if isinstance(value, tuple | list | set | frozenset):
            items = [self.form(each) for each in value]
            return self._reference({"items": items}) if len(items) > _LONGEST_INLINE else items
        if isinstance(value, Mapping):
            return self._reference({"pairs": [[self.form(key), self.form(each)] for key, each in value.items()]})
        if isinstance(value, np.ndarray):
            return self._array(value)
        if kind.__name__ == "csr_array":
            parts = [self._array(each) for each in (value.data, value.indices, value.indptr)]
            return self._reference({"sparse": parts, "shape": [int(each) for each in value.shape]})
        if isinstance(value, partial) or ismethod(value) or isfunction(value):
            return self._function(value if isinstance(value, partial) else partial(value))
        raise Damaged(f"{kind.__qualname__} is neither a dataclass nor a NamedTuple")

    def _function(self, call: partial[Any]) -> Any:
        function, arguments = call.func, call.args
        if ismethod(call.func):
            function, arguments = call.func.__func__, (call.func.__self__, *arguments)
        if function not in NAMES:
            raise Damaged(f"{getattr(function, '__qualname__', function)} is not marked @storable")
        forms = [*map(self.form, arguments)]
        keywords = {name: self.form(each) for name, each in call.keywords.items()}
        return self._reference({"function": NAMES[function], "arguments": forms, "keywords": keywords})

    def _reference(self, record: dict[str, Any], may_merge: bool = True) -> Any:
        text = json.dumps(record, separators=(",", ":"))
        records = self.packed.records
        number = self._numbers.setdefault(text, len(records)) if may_merge else len(records)
        if number == len(records):
            records.append(text)
        return {"ref": number}

    def _array(self, array: np.ndarray) -> Any:
        if array.dtype.kind not in ARRAY_KINDS:
            raise Damaged(f"an array of {array.dtype} is not an array of numbers")
        key = array.dtype.str, array.shape, np.isfortran(array), hashlib.sha256(array.ravel("A").data).digest()
        number = self._numbers.setdefault(key, len(self.packed.arrays))
        if number == len(self.packed.arrays):
            self.packed.arrays.append(array)
        return {"array": number}
