"""MakeDensityBasedClusterer: any clusterer's clusters, turned into a mixture of distributions."""

import sys
from dataclasses import dataclass

import numpy as np

from core.algorithms.clusterers.em_text import mixture_list
from core.algorithms.clusterers.k_means import SimpleKMeans
from core.algorithms.clusterers.mixture import Mixture, MixtureClustering
from core.compat.arithmetic import ratio, total
from core.dataset.centres import Members, filled, filled_table, typical_values
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.clusterer import NOISE, Clusterer, Clustering
from core.scheme.options import real, wrapped
from core.support import progress
from core.support.arrays import Floats, Ints, tally
from core.support.errors import DataError, counted


class MakeDensityBasedClusterer(Clusterer):
    """Runs another clusterer, and then describes each cluster by probabilities, as EM does.

    Each cluster gets a prior, a normal distribution for each numeric attribute, and label counts for each nominal
    one. That gives a log likelihood, by which clusterers or numbers of clusters can be compared on test data.

    A row then goes to its likeliest cluster, which is not always the one that the other clusterer chose.
    """

    full_name = "weka.clusterers.MakeDensityBasedClusterer"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS)

    min_std_dev: float = real("-M", 1e-6, above=0, help="A deviation this small gives way to that of all rows.")
    clusterer: Clusterer = wrapped("-W", SimpleKMeans(), base=Clusterer, common=True, help="What finds the clusters.")

    def problems(self, data: Dataset) -> list[Problem]:
        return super().problems(data) or self.clusterer.problems(data)

    def _learn(self, data: Dataset) -> Clustering:
        typical = typical_values(data)
        data = filled_table(data, typical)
        with progress.stage(0, 0.8):
            inner = self.clusterer.fit(data)
        with progress.stage(0.8, 1):
            clusters = inner.clusters(data)
        if left_out := int(np.count_nonzero(clusters == NOISE)):
            raise DataError(
                f"{self.short_name()} needs every row in a cluster, and {self.clusterer.short_name()} leaves out "
                f"{counted(left_out, 'row')}. Change its options, or choose another clusterer."
            )
        return DensityBasedModel(data.header(), typical, inner, self._mixture(Members.of(data), clusters, inner.count))

    def _mixture(self, members: Members, clusters: Ints, count: int) -> Mixture:
        sizes = members.sizes(clusters, count)
        means = np.where(sizes > 0, members.centres(clusters, count), 0)
        offsets = members.values - means[:, clusters]
        squares = np.array([tally(clusters, members.weights * line * line, count) for line in offsets])
        deviations = np.sqrt(ratio(squares, sizes))
        overall = np.fmax(members.deviations(np.zeros_like(clusters), 1), self.min_std_dev)
        deviations = np.where(deviations > self.min_std_dev, deviations, overall)
        deviations[:, sizes == 0] = sys.float_info.max  # so that no row is likely there
        nominal = [index for index, attribute in enumerate(members.attributes) if attribute.is_nominal]
        counts = {index: 1 + members.label_weights(index, clusters, count)[:-1] for index in nominal}
        return Mixture((1 + sizes) / total(1 + sizes), means, deviations, counts)


@dataclass(frozen=True, eq=False, repr=False)
class DensityBasedModel(MixtureClustering):
    typical: Floats
    inner: Clustering
    mixture: Mixture

    @property
    def count(self) -> int:
        return len(self.mixture.priors)

    def _expectation(self, values: Floats) -> tuple[Floats, Floats]:
        return self.mixture.expectation(filled(values, self.typical))

    def __str__(self) -> str:
        return (
            f"MakeDensityBasedClusterer: \n\nWrapped clusterer: {self.inner}"
            "\nFitted estimators (with ML estimates of variance):\n"
            f"{mixture_list(self.header.attributes, self.mixture)}"
        )
