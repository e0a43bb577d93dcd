"""Turning the tokens of one column into stored values, many at a time."""

import math
from contextlib import suppress
from dataclasses import replace

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.formats.arff_tokens import UNCLOSED_QUOTE, UNCLOSED_QUOTES, LineError, Tokens, unquoted
from core.support.arrays import Floats, Ints
from core.support.errors import DataError

_NUMBER_CHARACTERS = b"0123456789.eE+-? "


class ColumnReader(dict[str, float]):
    """Maps tokens to values. Each different token is worked out once; after that it is a dictionary look-up."""

    def __init__(self, attribute: Attribute) -> None:
        super().__init__({"?": math.nan})
        self._attribute = attribute
        self._strings: dict[str, int] = {}

    def __missing__(self, token: str) -> float:
        if token in UNCLOSED_QUOTES:
            raise DataError(UNCLOSED_QUOTE)
        if token in ("{", "}"):
            raise DataError(f"Unexpected {token}. Braces belong around a sparse row, or around a weight at its end.")
        text = unquoted(token)
        is_string = self._attribute.kind is Kind.STRING
        self[token] = self._strings.setdefault(text, len(self._strings)) if is_string else self._attribute.encode(text)
        return self[token]

    @property
    def attribute(self) -> Attribute:
        """The attribute; for a string attribute, with the strings met so far."""
        return replace(self._attribute, labels=tuple(self._strings)) if self._strings else self._attribute

    def read(self, tokens: Tokens, line_numbers: Ints) -> Floats:
        if self._attribute.kind is Kind.NUMERIC and (numbers := plain_numbers(tokens)) is not None:
            return numbers
        try:
            return np.fromiter(map(self.__getitem__, tokens.tolist()), dtype=np.float64, count=len(tokens))
        except DataError as error:
            first_unread = next(position for position, token in enumerate(tokens) if token not in self)
            raise LineError(int(line_numbers[first_unread]), str(error)) from None


def plain_numbers(tokens: Tokens) -> Floats | None:
    """The values, if every token is `?` or a number that Python and Java read alike."""
    words = tokens.tolist()
    text = " ".join(words)
    if text.encode().translate(None, _NUMBER_CHARACTERS) or "-?" in text or "+?" in text:
        return None
    with suppress(ValueError):
        if "?" in text:
            words = text.replace("?", "nan").split()
        return np.fromiter(map(float, words), dtype=np.float64, count=len(words))
    return None
