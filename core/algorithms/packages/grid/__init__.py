"""The package gridSearch."""

from core.extend import Entry, Package

PACKAGE = Package(
    title="Tuning two options together",
    description=(
        "Tries a classifier with every pair of values of two of its options, such as the C and the gamma of a "
        "support vector machine, and keeps the pair that does best in cross-validation."
    ),
    schemes=(Entry("weka.classifiers.meta.GridSearch", f"{__name__}.grid_search:GridSearch"),),
)
