"""The built-in filters that work on rows or on whole tables."""

from core.scheme.packages import Entry

ENTRIES = (
    Entry("weka.filters.AllFilter", "core.filters.all_filter:AllFilter"),
    Entry("weka.filters.MultiFilter", "core.filters.multi_filter:MultiFilter"),
)
