"""A scheme's options as parameters. Those of a scheme within it are named as in a Pipeline: `classifier__minNumObj`."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from enum import Enum
from typing import Any

import numpy as np

from core.api.schemes import named
from core.scheme.base import Family, Scheme
from core.scheme.option_types import Nested, NestedList, Option, Text, TypedOption
from core.support.errors import OptionError, did_you_mean, listed


def parameters_of(scheme: Scheme) -> dict[str, object]:
    found: dict[str, object] = {}
    for option in scheme.options():
        value = scheme.value_of(option)
        found[option.label] = _plain(value)
        if isinstance(value, Scheme):
            found |= {f"{option.label}__{name}": each for name, each in parameters_of(value).items()}
    return found


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return value.line if isinstance(value, Scheme) else value.value if isinstance(value, Enum) else value


def configured(scheme: Scheme, parameters: Mapping[str, object]) -> Scheme:
    options = {option.label: option for option in scheme.options()}
    values: dict[str, Any] = {}
    inner: dict[Option, dict[str, object]] = defaultdict(dict)
    for name, value in parameters.items():
        label, _, rest = name.partition("__")
        if label not in options:
            hint = did_you_mean(label, options) or f" It has {listed(list(options), 30)}."
            raise OptionError(f"{scheme.short_name()} has no option '{label}'.{hint}")
        if rest:
            inner[options[label]][rest] = value
        else:
            values[options[label].field] = _read(options[label], value)
    for option, its_own in inner.items():
        if not isinstance(part := values.get(option.field, scheme.value_of(option)), Scheme):
            raise OptionError(f"{option.label} is not one scheme, so it has no options of its own.")
        values[option.field] = configured(part, its_own)
    return replace(scheme, **{**scheme.implied(values), **values})


def _read(option: Option, value: Any) -> Any:
    """It may be given as it would be typed."""
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(option, NestedList) and isinstance(value, list | tuple):
        return tuple(_read(option, each) for each in value)
    if isinstance(option, Nested) and isinstance(value, str):
        return named(option.label, value, Family.of(option.example.full_name))
    if isinstance(option, TypedOption) and (
        isinstance(value, str) or (isinstance(option, Text) and type(value) is int)
    ):
        return option.parse(str(value))
    return value
