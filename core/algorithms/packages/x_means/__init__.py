"""The package XMeans."""

from core.extend import Entry, Package

PACKAGE = Package(
    title="k-means that chooses its own k",
    description="X-means splits the clusters of k-means for as long as the Bayesian information criterion rises.",
    schemes=(Entry("weka.clusterers.XMeans", f"{__name__}.x_means:XMeans", ("x-means",)),),
)
