"""The package optics_dbScan."""

from core.extend import Entry, Package

PACKAGE = Package(
    title="Clustering by density",
    description=(
        "DBSCAN finds clusters of any shape where rows lie close together, and leaves the rest out as noise. "
        "Weka's package of this name also has OPTICS; this one does not."
    ),
    schemes=(Entry("weka.clusterers.DBSCAN", f"{__name__}.dbscan:DBSCAN", ("density",)),),
)
