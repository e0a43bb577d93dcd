"""The built-in schemes. A new one needs its own file, and a line in one of these lists."""

from core.catalogue import (
    associators,
    attribute_filters,
    classifiers,
    clusterers,
    forests,
    functions,
    other_filters,
    rules,
    selection,
    text,
)

BUILT_IN = (
    *classifiers.ENTRIES,
    *forests.ENTRIES,
    *rules.ENTRIES,
    *functions.ENTRIES,
    *attribute_filters.ENTRIES,
    *other_filters.ENTRIES,
    *selection.ENTRIES,
    *text.ENTRIES,
    *clusterers.ENTRIES,
    *associators.ENTRIES,
)
