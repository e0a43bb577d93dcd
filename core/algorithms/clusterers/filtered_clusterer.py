"""FilteredClusterer: a filter, and then a clusterer."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.algorithms.clusterers.k_means import SimpleKMeans
from core.algorithms.filters.all_filter import AllFilter
from core.dataset.headers import matched
from core.dataset.table import Dataset
from core.formats.arff_writer import header_text
from core.scheme.capabilities import Capabilities, Problem
from core.scheme.kinds.clusterer import NOISE, Clusterer, Clustering
from core.scheme.kinds.filter import Filter, FittedFilter, after_filter
from core.scheme.options import nested, wrapped
from core.scheme.shapes.tree import DotGraph
from core.support import progress
from core.support.arrays import Floats, Ints

_FILTER_SHARE = 0.3  # of the progress bar


class FilteredClusterer(Clusterer):
    """Passes the data through a filter, and clusters what comes out.

    The filter learns from the training rows, and converts test rows in the same way. So a raw test file will do, and
    the open data stays as it is: standardize numbers, say, or turn texts into word counts.

    A row that the filter removes is in no cluster. To use several filters, choose MultiFilter.
    """

    full_name = "weka.clusterers.FilteredClusterer"
    capabilities = Capabilities(attribute_weights=True)

    filter: Filter = nested("-F", AllFilter(), base=Filter, common=True, help="The filter that the data goes through.")
    clusterer: Clusterer = wrapped(
        "-W", SimpleKMeans(), base=Clusterer, common=True, help="What finds the clusters in the filtered data."
    )

    def problems(self, data: Dataset) -> list[Problem]:
        """What the clusterer will be given is not known until the filter has run, so it is not checked here."""
        if self.filter.is_supervised:
            name = self.filter.short_name()
            return [Problem(f"The supervised filter {name} needs a class, and clustering has none. Choose another.")]
        return super().problems(data) or self.filter.problems(data.with_class(None))

    def _learn(self, data: Dataset) -> Clustering:
        with progress.stage(0, _FILTER_SHARE):
            fitted, filtered = self.filter.fit_and_apply(data)
        with progress.stage(_FILTER_SHARE, 1), after_filter(self.filter):
            inner = self.clusterer.fit(filtered)
        keeps_rows = len(filtered) == len(data) and ".instance." not in self.filter.command
        scheme = FilteredClusterer(filter=self.filter.settled(data), clusterer=self.clusterer)
        return FilteredClustering(data.header(), scheme, fitted, inner, keeps_rows)


@dataclass(frozen=True, eq=False, repr=False)
class FilteredClustering(Clustering):
    scheme: FilteredClusterer
    fitted: FittedFilter
    inner: Clustering
    keeps_rows: bool
    """Whether the inner model's rows are those of the training data, one for one."""

    @property
    def count(self) -> int:
        return self.inner.count

    def clusters(self, data: Dataset) -> Ints:
        """The filter needs the table itself, with its texts."""
        data = matched(self.header, data).with_class(None)
        found = self.inner.clusters(self.fitted.apply(data).with_class(None))
        if len(found) == len(data):
            return found
        clusters = np.full(len(data), NOISE)
        clusters[self.fitted.surviving_rows(data)] = found
        return clusters

    def _clusters(self, values: Floats) -> Ints:
        return self.clusters(self.header.with_appended(values))

    def fit_text(self) -> str:
        return self.inner.fit_text()

    def _shapes(self) -> Iterator[object]:
        """Trees are labelled from the training rows, so they are only offered if those are the rows in them."""
        return (shape for shape in self.inner._shapes() if self.keeps_rows or isinstance(shape, DotGraph))

    def __str__(self) -> str:
        return (
            f"FilteredClusterer using {self.scheme.clusterer.command} "
            f"on data filtered through {self.scheme.filter.command}\n\n"
            f"Filtered Header\n{header_text(self.inner.header)}\n\nClusterer Model\n{self.inner}"
        )
