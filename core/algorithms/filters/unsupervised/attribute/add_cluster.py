"""AddCluster: a new attribute that says which cluster each row is in."""

from functools import partial

from core import storage
from core.algorithms.clusterers.k_means import SimpleKMeans
from core.dataset.headers import matched
from core.dataset.ranges import range_indices
from core.dataset.table import Dataset
from core.evaluation.clustering import problems_without, without
from core.scheme.capabilities import Capabilities, Problem
from core.scheme.kinds.clusterer import Clusterer, Clustering, cluster_column
from core.scheme.kinds.filter import Conversion, Filter
from core.scheme.options import attribute_range, file_name, nested
from core.support.errors import DataError, OptionError
from core.support.storable import storable

_NAME = "cluster"


class AddCluster(Filter):
    """Clusters the rows, and adds a last attribute that names each row's cluster.

    The class is left out of the clustering. The labels count from cluster1, where the Cluster tab counts from 0.
    A row that is in no cluster gets a missing value.

    With a model that was saved in the Cluster tab, nothing is learnt: the rows are dealt into that model's clusters.
    """

    full_name = "weka.filters.unsupervised.attribute.AddCluster"
    capabilities = Capabilities(attribute_weights=True)

    clusterer: Clusterer = nested(
        "-W",
        SimpleKMeans(),
        base=Clusterer,
        common=True,
        listed=lambda scheme: not scheme.serialized_clusterer_file,
        help="What finds the clusters.",
    )
    serialized_clusterer_file: str = file_name("-serialized", help="A saved clusterer's model to use instead.")
    ignored_attribute_indices: str = attribute_range("-I", common=True, help="Attributes to leave out of it.")

    def problems(self, data: Dataset) -> list[Problem]:
        if any(attribute.name == _NAME for attribute in data.attributes):
            return [Problem(f"The data has an attribute named '{_NAME}' already. Rename or remove it first.")]
        if self.serialized_clusterer_file:  # which is only opened when the filter is applied
            return []
        try:
            return problems_without(self.clusterer, data, self._ignored(data))
        except OptionError as error:
            return [Problem(str(error))]

    def _ignored(self, data: Dataset) -> tuple[int, ...]:
        listed = range_indices(self.ignored_attribute_indices, data)
        return tuple(listed if data.class_index is None else [*listed, data.class_index])

    def _learn(self, data: Dataset) -> Conversion:
        if self.serialized_clusterer_file:
            return self._saved_conversion(data)
        ignored = self._ignored(data)
        return partial(_with_clusters, self.clusterer.fit(without(data, ignored)), ignored)

    def _saved_conversion(self, data: Dataset) -> Conversion:
        """The attributes that were ignored when the model learnt are left out here too."""
        saved, _ = storage.read_clustering(self.serialized_clusterer_file)
        used = {attribute.name for attribute in saved.model.header.attributes}
        if data.class_index is not None and data.class_attribute.name in used:
            raise DataError(
                f"The saved clusters were formed with '{data.class_attribute.name}', which is the class here, and "
                "AddCluster leaves the class out. Choose No class, or ignore that attribute when you cluster."
            )
        unused = {attribute.name for attribute in saved.header.attributes} - used
        ignored = {*self._ignored(data), *(at for at, each in enumerate(data.attributes) if each.name in unused)}
        matched(saved.model.header, without(data.header(), ignored))  # which says why, if they do not fit
        return partial(_with_clusters, saved.model, tuple(sorted(ignored)))


@storable("add cluster")
def _with_clusters(model: Clustering, ignored: tuple[int, ...], data: Dataset) -> Dataset:
    column = cluster_column(_NAME, model.clusters(without(data, ignored)), model.count, first=1)
    return data.with_inserted(len(data.attributes), [column])
