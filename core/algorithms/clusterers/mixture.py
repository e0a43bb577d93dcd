"""A mixture of clusters in which the attributes are independent, and the two steps that improve one."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from core.compat.arithmetic import total, totals
from core.compat.elementary import exp, log
from core.dataset.centres import Members
from core.dataset.table import Dataset
from core.scheme.kinds.clusterer import Clustering
from core.support.arrays import Floats, Ints, tally

_LOG_ROOT_TWO_PI = math.log(math.sqrt(2 * math.pi))


@dataclass(frozen=True, eq=False)
class Mixture:
    """Each array has a column for each cluster."""

    priors: Floats
    means: Floats
    deviations: Floats
    """Like the means, with a line for each attribute. That of a nominal one is not used."""
    counts: dict[int, Floats]
    """For each nominal attribute, a line for each label. Counts start at 1, so that no probability is 0."""

    def log_factors(self, index: int, values: Floats) -> Floats:
        """The log of each cluster's probability or density for these values of one attribute."""
        if (counts := self.counts.get(index)) is not None:
            if not len(counts):  # an attribute without labels says nothing
                return np.zeros((len(self.priors), len(values)))
            return np.asarray(log(counts / counts.sum(axis=0)).T.take(values.astype(np.intp), axis=1))
        terms = values - self.means[index, :, np.newaxis]
        deviations = self.deviations[index, :, np.newaxis]
        terms *= terms
        terms /= -2 * deviations * deviations
        terms -= _LOG_ROOT_TWO_PI
        terms -= log(deviations)
        return terms

    def log_joint(self, values: Floats) -> Floats:
        """log (prior × density), with a line for each cluster and a column for each row."""
        logs = np.zeros((len(self.priors), values.shape[1]))
        for index, line in enumerate(values):
            logs += self.log_factors(index, line)
        return logs + log(self.priors)[:, np.newaxis]

    def expectation(self, values: Floats) -> tuple[Floats, Floats]:
        """The E step: each row's membership probabilities, and the log of each row's density."""
        logs = self.log_joint(values)
        peaks = logs.max(axis=0)
        shares = exp(logs - peaks)
        sums = shares.sum(axis=0)
        return shares / sums, peaks + log(sums)


class MixtureClustering(Clustering, ABC):
    """A model that puts each row in its likeliest cluster."""

    @abstractmethod
    def _expectation(self, values: Floats) -> tuple[Floats, Floats]:
        """As `Mixture.expectation`, for values that may be missing."""

    def _clusters(self, values: Floats) -> Ints:
        return np.asarray(self._expectation(values)[0].argmax(axis=0))

    def log_densities(self, data: Dataset) -> Floats:
        with np.errstate(all="ignore"):
            return self._expectation(self._values(data))[1]


class Estimator:
    """Estimates the parameters of mixtures from rows that have no missing values."""

    def __init__(self, members: Members, least_deviation: float) -> None:
        self._members = members
        self._least = least_deviation
        overall = members.deviations(np.zeros(len(members.weights), dtype=np.intp), 1)
        self._fallback = np.fmax(overall, least_deviation)
        """The deviation to use in a cluster where an attribute hardly varies."""
        self._nominal = [index for index, each in enumerate(members.attributes) if each.is_nominal]

    def from_clusters(self, members: Members, clusters: Ints) -> Mixture:
        """From the same rows, in any order, each wholly in one cluster."""
        count = int(clusters.max()) + 1
        sizes, deviations = members.sizes(clusters, count), members.deviations(clusters, count)
        deviations = np.where(deviations < self._least, self._fallback, np.nan_to_num(deviations, nan=self._least))
        counts = {index: 1 + members.label_weights(index, clusters, count)[:-1] for index in self._nominal}
        return Mixture(sizes / total(sizes), members.centres(clusters, count), deviations, counts)

    def maximization(self, memberships: Floats) -> Mixture:
        """The M step: estimate each cluster from all rows, weighted by their membership probabilities."""
        members = self._members
        weights = memberships * members.weights
        sizes = totals(weights)
        counts = {}
        sums, squares = np.zeros((2, len(members.values), len(sizes)))
        for index, (attribute, line) in enumerate(zip(members.attributes, members.values, strict=True)):
            if attribute.is_nominal:
                codes, labels = np.nan_to_num(line).astype(np.intp), len(attribute.labels)
                counts[index] = 1 + np.array([tally(codes, each, labels)[:labels] for each in weights]).T
            else:
                terms = line * members.weights, line * line * members.weights  # the order of Weka's products
                sums[index], squares[index] = (totals(each * memberships) for each in terms)
        deviations = np.sqrt(np.maximum((squares - sums * sums / sizes) / sizes, 0))
        deviations = np.where(deviations > self._least, deviations, self._fallback)
        return Mixture(sizes / total(sizes), sums / sizes, deviations, counts)
