"""The option that holds a date pattern."""

from typing import Unpack

from core.compat.dates import ISO_PATTERN, date_pattern
from core.scheme.option_types import Text
from core.scheme.options import Details, declared


class DateFormat(Text):
    accepts = "a pattern such as yyyy-MM-dd HH:mm:ss, with any other letters in single quotes"

    def _valid(self, value: object) -> str:
        pattern = super()._valid(value)
        if not pattern.strip():
            raise ValueError(value)
        date_pattern(pattern)
        return pattern


def date_option(**details: Unpack[Details]) -> str:
    return declared(DateFormat(flag="-F", default=ISO_PATTERN, **details), ISO_PATTERN)
