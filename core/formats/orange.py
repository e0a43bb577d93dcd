"""The two lines below the names in Orange's files: each column's type, and its role."""

import re

from core.dataset.attribute import Kind
from core.formats.grid import Row

_KINDS = {
    **dict.fromkeys(["continuous", "c", "numeric"], Kind.NUMERIC),
    **dict.fromkeys(["discrete", "d", "categorical"], Kind.NOMINAL),
    **dict.fromkeys(["string", "s", "text"], Kind.STRING),
    **dict.fromkeys(["time", "t"], Kind.DATE),
}
_ROLES = re.compile(r"(?:(?:class|c|meta|m|ignore|i|weight|w|\S+=\S*)(?: +|$))*")


def declaring_rows(header: Row, below: list[Row]) -> list[Row]:
    """The row of types and, unless it is blank, that of roles. None if the file is not Orange's."""
    if not below or below[0].number != header.number + 1:
        return []
    types, *rest = below
    has_roles = bool(rest) and rest[0].number == types.number + 1
    if has_roles and not all(map(_ROLES.fullmatch, rest[0].cells)):
        return []
    data = rest[has_roles:]
    declared = [(index, cell) for index, cell in enumerate(types.cells) if cell]
    for index, cell in declared:
        column = {row.cells[index] for row in data if index < len(row.cells)}
        is_list_of_labels = " " in cell and not column.isdisjoint(cell.split())
        if cell in column or not (cell in _KINDS or is_list_of_labels):
            return []
    return below[: 1 + has_roles] if 2 * len(declared) > len(header.cells) and data else []


def declared_kinds(header: Row, declaring: list[Row]) -> dict[str, Kind]:
    """By name. Numbers and dates are left to be recognised, which forgives more."""
    pairs = zip(header.cells, declaring[0].cells, strict=False) if declaring else ()
    kinds = {name: _KINDS.get(cell, Kind.NOMINAL) for name, cell in pairs if cell}
    return {name: kind for name, kind in kinds.items() if kind in (Kind.NOMINAL, Kind.STRING)}


def marked_class(header: Row, declaring: list[Row]) -> str | None:
    roles = zip(header.cells, declaring[1].cells, strict=False) if declaring[1:] else ()
    return next((name for name, role in roles if {"class", "c"} & set(role.split())), None)
