"""The built-in clusterers, and the filter that uses them."""

from core.scheme.packages import Entry

ENTRIES = (
    Entry("weka.clusterers.EM", "core.clusterers.em:EM", ("expectation maximization", "Gaussian mixture")),
    Entry("weka.clusterers.FarthestFirst", "core.clusterers.farthest_first:FarthestFirst"),
    Entry(
        "weka.clusterers.HierarchicalClusterer",
        "core.clusterers.hierarchical:HierarchicalClusterer",
        ("agglomerative", "dendrogram"),
    ),
    Entry("weka.clusterers.SimpleKMeans", "core.clusterers.k_means:SimpleKMeans", ("k-means", "kMeans")),
    Entry("weka.filters.unsupervised.attribute.AddCluster", "core.clusterers.add_cluster:AddCluster"),
)
