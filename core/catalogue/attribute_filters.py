"""The built-in filters that work on columns."""

from core.scheme.packages import Entry

ENTRIES = (
    Entry(
        "weka.filters.supervised.attribute.Discretize",
        "core.filters.supervised.discretize:Discretize",
        ("Discretise", "binning"),
    ),
    Entry("weka.filters.unsupervised.attribute.Remove", "core.filters.unsupervised.remove:Remove"),
)
