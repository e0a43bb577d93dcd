"""A short cut for the rows that most large files have: dense, with only numbers, bare labels and `?`."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.dataset.attribute import Attribute, Kind
from core.formats.arff_scanner import scan
from core.formats.arff_tokens import is_plain
from core.support.arrays import Floats
from core.support.compiled import is_worth_compiling

_MISSING = "+nan"  # stands in for ?. With its sign, -? does not become a number.
_FEWEST_ROWS = 50
_SECONDS_PER_CHARACTER = 2.5e-8  # in NumPy
_LONGEST_LABEL = 64  # every cell of a column takes the room of its longest label


class PlainRowReader:
    """Lets NumPy parse the text, with no Python object for each cell."""

    def __init__(self, attributes: tuple[Attribute, ...]) -> None:
        self._is_applicable = all(each.kind in (Kind.NUMERIC, Kind.NOMINAL) for each in attributes)
        self._attributes = attributes

    def read(self, text: str) -> Floats | None:
        """A line of values for each attribute; or None if any row needs the full reader, as every faulty one does."""
        if not self._is_applicable or not is_plain(text):
            return None
        # Spaces part values just as commas do. Most files have none, and need no replacing.
        separator = None if " " in text or "\t" in text or "," not in text else ","
        is_long = separator and is_worth_compiling(scan, len(text) * _SECONDS_PER_CHARACTER)
        if is_long and (scanned := self._scan(text)) is not None:
            return scanned
        marked = text.replace("?", _MISSING)
        missing = (len(marked) - len(text)) // (len(_MISSING) - 1)
        lines = (marked if separator else marked.replace(",", " ")).strip().split("\n")
        if len(lines) < _FEWEST_ROWS:
            return None
        types = [self._labels[index].type if index in self._labels else "f8" for index in range(len(self._attributes))]
        try:
            rows = np.loadtxt(lines, dtype=[("", each) for each in types], delimiter=separator, comments=None, ndmin=1)
        except ValueError:
            return None
        values = np.empty((len(types), len(rows)))
        for index, name in enumerate(rows.dtype.names or ()):
            values[index] = self._labels[index].codes(rows[name]) if index in self._labels else rows[name]
        # Only a ? may give no number. NumPy also takes words such as nan and inf, which Java does not.
        return values if np.count_nonzero(np.isnan(values)) == missing and not np.isinf(values).any() else None

    def _scan(self, text: str) -> Floats | None:
        characters = np.frombuffer(text.encode(), np.uint8)
        widths = [self._labels[index].width if index in self._labels else 0 for index in range(len(self._attributes))]
        edges, rows = np.cumsum([0, *widths], dtype=np.intp), text.count("\n")
        if not _FEWEST_ROWS <= rows <= len(text) / len(widths):  # or else some lines are blank
            return None
        values, tokens = np.empty((len(widths), rows)), np.zeros((rows, edges[-1]), np.uint8)
        if _MISSING in text or not scan(characters, edges, values, tokens):
            return None
        for index, labels in self._labels.items():
            values[index] = labels.codes(tokens[:, edges[index] : edges[index + 1]].view(labels.type)[:, 0])
        return None if np.isinf(values).any() else values

    @cached_property
    def _labels(self) -> dict[int, "_Labels"]:
        return {index: _Labels(each) for index, each in enumerate(self._attributes) if each.is_nominal}


class _Labels:
    def __init__(self, attribute: Attribute) -> None:
        codes = {
            label: float(code)
            for code, label in enumerate(attribute.labels)
            if label.isascii() and label.isprintable() and 0 < len(label) <= _LONGEST_LABEL and _MISSING not in label
        } | {_MISSING: math.nan, "?": math.nan}
        self.width = width = max(8, max(map(len, codes)) + 1)  # a longer token is cut short, and must not then match
        self.type = f"S{width}"
        self._key_type = "u8" if width == 8 else self.type  # eight bytes compare faster as one integer
        keys = np.array(list(codes), dtype=self.type).view(self._key_type)
        order = keys.argsort()
        self._keys, self._codes = keys[order], np.array(list(codes.values()))[order]

    def codes(self, tokens: NDArray[np.bytes_]) -> Floats:
        """Infinity for a token that is not known."""
        keys = tokens.view(self._key_type)
        places = self._keys[:-1].searchsorted(keys)
        return np.where(self._keys[places] == keys, self._codes[places], np.inf)
