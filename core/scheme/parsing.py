"""Reading options from a command line."""

from collections.abc import Sequence
from typing import Any, TypeVar, cast

from core.scheme.base import Family, Scheme
from core.scheme.command_text import split_arguments
from core.scheme.irregular_options import End, Restated, span_ends
from core.scheme.option_types import FlagOption, Nested, NestedList, Option, Repeated, TypedOption, Wrapped
from core.scheme.options import Configurable
from core.scheme.registry import Registry
from core.support.errors import OptionError, did_you_mean, shortened

_Parsed = TypeVar("_Parsed", bound=Configurable)


def parse_scheme(line: str, registry: Registry, *families: Family) -> Scheme:
    """The scheme that a line such as `J48 -C 0.25 -M 1` names; it must be of one of the families, if any are given."""
    name, *arguments = split_arguments(line) or [""]
    return build_scheme(registry.load(name, *families), arguments, registry)


def build_scheme(
    scheme_type: type[Scheme], arguments: Sequence[str], registry: Registry, other_flags: Sequence[str] = ()
) -> Scheme:
    """`other_flags` are the command line's general ones, that for the data first. A slip may be meant for one."""
    try:
        scheme, rest = take_options(scheme_type, arguments, registry)
    except RecursionError:
        raise OptionError("The schemes in this configuration are nested too deeply.") from None
    if not rest:
        return scheme
    word = shortened(rest[0])
    name = scheme_type.short_name()
    own = dict.fromkeys(flag for option in scheme_type.options() if not option.inert for flag in option.flags)
    choices = f" Its options are {' '.join(own)}." if own else ""
    if other_flags and Family.of(scheme_type.full_name) is not Family.GENERATOR:
        choices += f" The data is named after {other_flags[0]}; -h lists every flag."
    if not word.startswith("-"):
        raise OptionError(f"'{word}' follows no flag of {name}.{choices} A value with spaces needs double quotes.")
    similar = [flag for flag in [*own, *other_flags] if len(word) > 2 < len(flag) or flag.lower() == word.lower()]
    hint = did_you_mean(word.lower(), similar) or choices
    raise OptionError(f"{name} has no option {word}.{hint}")


def take_options(cls: type[_Parsed], arguments: Sequence[str], registry: Registry) -> tuple[_Parsed, list[str]]:
    """Build `cls` from the arguments that it knows, and hand back the others."""
    by_flag = {flag: option for option in cls.options() for flag in option.flags}
    values: dict[str, Any] = {}
    rest: list[str] = []
    wrappers = [each for each in cls.options() if isinstance(each, Wrapped)]
    wrapper = next(iter(wrappers), None)
    remaining = iter(arguments)
    while (argument := next(remaining, None)) is not None:
        option = by_flag.get(argument)
        if isinstance(option, Wrapped):
            wrapper = option
        if argument == "--":
            tail = list(remaining)
            if wrapper:
                end = _end_of_part(tail, {each.flag for each in wrappers if each is not wrapper})
                tail, remaining = tail[:end], iter(tail[end:])
                inner = values.get(wrapper.field, wrapper.default)
                values[wrapper.field] = build_scheme(type(inner), tail, registry) if tail else inner
            elif tail:
                rest += [argument, *tail]
        elif option is None:
            rest.append(argument)
        elif isinstance(option, NestedList | Repeated):
            values[option.field] = (*values.get(option.field, ()), _value(option, next(remaining, None), registry))
        elif option.field in values and not isinstance(option, Restated):
            raise OptionError(f"{option.label} ({' or '.join(option.flags)}) is given twice.")
        elif isinstance(option, FlagOption):
            values[option.field] = option.value_of(argument)
        elif isinstance(option, End):
            (lower,) = (each for each in cls.options() if each.field == option.lower)
            for each, text in zip((lower, option), span_ends(next(remaining, "")), strict=True):
                values[each.field] = _value(each, text or None, registry)
        else:
            values[option.field] = _value(option, next(remaining, None), registry)
    return cls(**cls.implied(values) | values), rest


def _end_of_part(tail: list[str], other_flags: set[str]) -> int:
    """Where the options after `--` end. BayesNet wraps two schemes, and the flag of one ends those of the other."""
    return next((place for place, word in enumerate(tail) if word in other_flags), len(tail))


def _value(option: Option, text: str | None, registry: Registry) -> Any:
    if text is None:
        raise OptionError(f"{option.flag} needs a value after it: {option.accepts}.")
    if isinstance(option, Nested):
        return parse_scheme(text, registry, Family.of(option.example.full_name))
    return cast(TypedOption | Repeated, option).parse(text)
