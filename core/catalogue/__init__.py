"""The built-in schemes. A new one needs its own file, and a line in one of these lists."""

from core.catalogue import associators, attribute_filters, classifiers, forests, other_filters, rules, text

BUILT_IN = (
    *classifiers.ENTRIES,
    *forests.ENTRIES,
    *rules.ENTRIES,
    *attribute_filters.ENTRIES,
    *other_filters.ENTRIES,
    *text.ENTRIES,
    *associators.ENTRIES,
)
