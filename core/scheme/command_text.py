"""Splitting a configuration line into arguments, and joining them again. Each level of nesting escapes once more."""

import re
from collections.abc import Iterable

from core.compat.quoting import ESCAPES, escaped
from core.support.errors import OptionError, shortened

_ARGUMENT = re.compile(r'"((?:[^"\\]|\\.)*+)"|(\S+)', re.DOTALL)
_WINDOWS_PATH = re.compile(r'(?:[A-Za-z]:|\.\.?)\\[^"]*')
_UNESCAPED = {escape: character for character, escape in ESCAPES.items()}
# A line pasted from a handout brings a word processor's dashes and quotes with it.
_TYPESET_DASH = re.compile(r"(?<!\S)[–—−](?=\w)")
_TYPESET_QUOTES = re.compile(r"(?<!\S)“([^“”\"]*)”")


def plain_dashes(text: str) -> str:
    return _TYPESET_DASH.sub("-", text)


def split_arguments(text: str) -> list[str]:
    arguments = []
    for match in _ARGUMENT.finditer(_TYPESET_QUOTES.sub(r'"\1"', plain_dashes(text))):
        inside, bare = match.groups()
        if bare and bare.startswith('"'):
            raise OptionError(f"A double quote is opened but never closed, at {shortened(text[match.start() :])}")
        if inside and _WINDOWS_PATH.fullmatch(inside) and "\\\\" not in inside:  # so that \new keeps its n
            bare = inside
        arguments.append(bare or re.sub(r"\\.", lambda pair: _UNESCAPED.get(pair[0], pair[0]), inside))
    return arguments


def join_arguments(arguments: Iterable[str]) -> str:
    return " ".join(f'"{escaped(each)}"' if re.search(r"""[\s"']""", each) else each for each in arguments if each)
