"""The package SMOTE."""

from core.extend import Entry, Package

PACKAGE = Package(
    title="Made-up rows for a rare class",
    description=(
        "A filter that evens out the classes by adding rows that lie between neighbouring rows of the rare one, "
        "where Resample would only repeat them."
    ),
    schemes=(Entry("weka.filters.supervised.instance.SMOTE", f"{__name__}.smote:SMOTE", ("oversampling",)),),
)
