"""The package optics_dbScan."""

from core.extend import Entry, Package

PACKAGE = Package(
    title="Clustering by density",
    description=(
        "DBSCAN finds clusters of any shape where rows lie close together, and leaves the rest out as noise. "
        "OPTICS puts the rows in an order whose plot shows such clusters at every density."
    ),
    schemes=(
        Entry("weka.clusterers.DBSCAN", f"{__name__}.dbscan:DBSCAN", ("density",)),
        Entry("weka.clusterers.OPTICS", f"{__name__}.optics:OPTICS", ("reachability",)),
    ),
)
