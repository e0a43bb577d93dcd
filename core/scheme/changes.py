"""A change of options, wherever in a configuration their scheme stands."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from core.scheme.base import Family, Scheme


class Change(NamedTuple):
    family: Family
    """Of the whole configuration, such as the classifier that has the distance."""
    owner: type[Scheme]
    values: Mapping[str, object]
    """By field."""

    def applied(self, value: Any) -> Any:
        """Raises OptionError if the options then conflict."""
        if isinstance(value, self.owner):
            return replace(value, **self.values)
        if isinstance(value, Scheme):
            return replace(value, **{each.field: self.applied(value.value_of(each)) for each in value.options()})
        return tuple(map(self.applied, value)) if type(value) is tuple else value
