"""ClusterMembership: describe each row by its probability of belonging to each cluster."""

from dataclasses import dataclass, replace
from typing import NamedTuple, cast

import numpy as np

from core.algorithms.clusterers.density_based import MakeDensityBasedClusterer
from core.algorithms.clusterers.em import EM
from core.algorithms.clusterers.mixture import MixtureClustering
from core.algorithms.filters.features import with_features
from core.compat.arithmetic import total
from core.compat.elementary import exp, log
from core.dataset.ranges import range_indices
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.evaluation.clustering import problems_without, without
from core.scheme.capabilities import Capabilities, Problem
from core.scheme.kinds.clusterer import Clusterer
from core.scheme.kinds.filter import Conversion, Filter
from core.scheme.options import attribute_range, wrapped
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import OptionError
from core.support.storable import storable


class ClusterMembership(Filter):
    """Clusters the rows, and replaces the attributes by each row's probability of belonging to each cluster.

    With a nominal class, the rows of each class are clustered apart, and pCluster_1_0 is the first cluster of the
    second class. A row's probabilities add up to 1 over all the clusters. The filter has then seen the classes, so use
    it inside a FilteredClassifier if you want an honest score. With no class, all the rows are clustered together.
    """

    full_name = "weka.filters.unsupervised.attribute.ClusterMembership"
    capabilities = Capabilities(attribute_weights=True)

    ignored_attribute_indices: str = attribute_range(
        "-I", common=True, help="Attributes to leave out of the clustering."
    )
    density_based_clusterer: Clusterer = wrapped(
        "-W", EM(), base=Clusterer, common=True, help="EM, or any other clusterer inside MakeDensityBasedClusterer."
    )

    def problems(self, data: Dataset) -> list[Problem]:
        clusterer = self.density_based_clusterer
        if not isinstance(clusterer, EM | MakeDensityBasedClusterer):
            fault = f"ClusterMembership needs probabilities, and {clusterer.short_name()} gives none"
            return [Problem(f"{fault}. Choose EM, or put it inside MakeDensityBasedClusterer.")]
        try:
            return problems_without(clusterer, data, self._ignored(data))
        except OptionError as error:
            return [Problem(str(error))]

    def _ignored(self, data: Dataset) -> tuple[int, ...]:
        listed = range_indices(self.ignored_attribute_indices, data)
        return tuple(listed if data.class_index is None else [*listed, data.class_index])

    def _learn(self, data: Dataset) -> Conversion:
        ignored = self._ignored(data)
        is_by_class = data.class_index is not None and data.class_attribute.is_nominal
        # As in Weka, a row with no class counts as of the first.
        classes = data.classes.clip(min=0) if is_by_class else np.zeros(len(data), dtype=np.intp)
        labels = np.flatnonzero(np.bincount(classes, data.weights) > 0).tolist()
        groups = []
        for done, label in enumerate(labels):
            rows = without(data, ignored).take(classes == label)
            with progress.stage(done / len(labels), (done + 1) / len(labels)):
                model = cast(MixtureClustering, self.density_based_clusterer.fit(rows))
            groups.append(_ClassClusters(label, float(total(rows.weights) / total(data.weights)), model))
        return _Memberships(tuple(groups), ignored)

    def _relation(self, data: Dataset) -> str:
        return super()._relation(replace(data, relation=f"{data.relation}_clusterMembership"))


class _ClassClusters(NamedTuple):
    label: int
    prior: float
    model: MixtureClustering


@storable("cluster membership")
@dataclass(frozen=True, eq=False)
class _Memberships:
    groups: tuple[_ClassClusters, ...]
    ignored: tuple[int, ...]

    def __call__(self, data: Dataset) -> Dataset:
        rows = without(data, self.ignored)
        with np.errstate(all="ignore"):  # what cannot be worked out becomes missing
            logs = np.vstack([_log_joint(each.model, rows) + log(each.prior) for each in self.groups])
            shares = exp(logs - logs.max(axis=0))
            shares /= shares.sum(axis=0)
        names = (f"pCluster_{each.label}_{cluster}" for each in self.groups for cluster in range(each.model.count))
        return with_features(data, names, shares)


def _log_joint(model: MixtureClustering, data: Dataset) -> Floats:
    """log (prior × density), with a line for each cluster."""
    memberships, log_densities = model._expectation(values_of(data))
    return log(memberships) + log_densities
