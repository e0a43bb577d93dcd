"""The reference of schemes, written from their declarations. Only the page of a scheme imports it."""

import re
from collections.abc import Sequence

from core.cli.help_text import option_terms
from core.scheme.base import DataScheme, Scheme
from core.scheme.option_types import Option
from core.scheme.packages import Entry
from core.scheme.registry import Registry
from core.support.errors import OptionError
from explorer.help.manual import Page

INDEX, INDEX_TITLE = "schemes", "Reference of schemes"


def index_page(registry: Registry) -> Page:
    parts = [f"# {INDEX_TITLE}", "What each scheme does, the data that it accepts, and its options."]
    for family in dict.fromkeys(entry.family for entry in registry.entries()):
        rows = [
            (f"[{_plain(entry.path)}]({entry.full_name})", _plain(", ".join(entry.aliases)), _package(entry, registry))
            for entry in sorted(registry.entries(family), key=lambda each: each.path)
        ]
        parts += [f"## {family.noun.capitalize()}", _table(("Scheme", "Also known as", "Package"), rows)]
    return Page(INDEX, "\n\n".join(parts))


def scheme_page(entry: Entry, registry: Registry) -> Page:
    parts = [f"# {_plain(entry.path)}"]
    try:
        parts += _description(entry.load())
    except OptionError as error:
        parts.append(_plain(str(error)))
    if package := registry.missing_package(entry):
        parts.insert(1, f"To use it, install **{_plain(package)}** under **Tools**, **Package manager**.")
    return Page(entry.full_name, "\n\n".join([*parts, f"[All schemes]({INDEX})"]))


def _description(scheme: type[Scheme]) -> list[str]:
    parts = [*map(_plain, scheme.about()), f"Its full name is `{scheme.full_name}`."]
    if options := [_option_row(option) for option in scheme.options() if not option.inert]:
        parts += ["## Options", _table(("Option", "What it does", "Flag"), options)]
    if inert := [f"`{option.flag}`" for option in scheme.options() if option.inert]:
        parts.append(f"Accepted, with no effect: {', '.join(inert)}.")
    if issubclass(scheme, DataScheme):
        accepted = scheme.capabilities.described()
        parts += ["## The data that it accepts", _table(list(accepted), [list(accepted.values())])]
    return parts


def _option_row(option: Option) -> tuple[str, ...]:
    flag, values = option_terms(option)
    remark = f" *{_plain(values[:1].upper() + values[1:])}.*" if values else ""
    return f"**{_plain(option.label)}**", _plain(option.help) + remark, _plain(flag)


def _package(entry: Entry, registry: Registry) -> str:
    return next((_plain(found.name) for found in registry.packages if entry in found.package.schemes), "")


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Columns with nothing in them are left out."""
    used = [column for column in range(len(headings)) if any(row[column] for row in rows)]
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(line[column] for column in used)} |" for line in lines)


def _plain(text: str) -> str:
    """Escape Markdown's punctuation."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))
