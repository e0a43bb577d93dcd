"""EM: clusters as a mixture of distributions, fitted by expectation and maximization."""

from dataclasses import dataclass
from functools import partial
from itertools import count as count_from
from typing import NamedTuple

import numpy as np

from core.algorithms.clusterers.em_text import mixture_list, mixture_table
from core.algorithms.clusterers.k_means import KMeansSearch, SimpleKMeans
from core.algorithms.clusterers.mixture import Estimator, Mixture, MixtureClustering
from core.compat.arithmetic import total
from core.compat.random import JavaRandom
from core.dataset.centres import Members, filled, filled_table, typical_values
from core.dataset.folds import held_out
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL_OR_NUMBER, Capabilities
from core.scheme.kinds.clusterer import Clusterer, Clustering
from core.scheme.options import integer, real, switch
from core.support import progress
from core.support.arrays import Floats, Ints
from core.support.errors import DataError
from core.support.parallel import SharedTasks

_FEWEST_TO_CHOOSE = 10  # rows
_RESTARTS = 6  # before trying one cluster fewer


class Fit(NamedTuple):
    mixture: Mixture
    iterations: int
    log_likelihoods: list[float]
    """At the start, and after each iteration."""


class EM(Clusterer):
    """Gives each row a probability of belonging to each cluster. It can choose the number of clusters itself.

    A cluster has a normal distribution for each numeric attribute, and label counts for each nominal one. Starting
    from k-means, EM works out the probabilities (expectation) and estimates the clusters again from them
    (maximization), until the data gets no likelier.

    After A. Dempster, N. Laird and D. Rubin (1977), "Maximum likelihood from incomplete data via the EM algorithm".
    """

    full_name = "weka.clusterers.EM"
    capabilities = Capabilities(attributes=NOMINAL_OR_NUMBER)

    max_iterations: int = integer("-I", 100, least=1, help="Stop after this many iterations at the latest.")
    num_clusters: int = integer(
        "-N", -1, least=-1, common=True, help="The number of clusters. With -1, cross-validation chooses it, slowly."
    )
    num_folds: int = integer("-X", 10, least=2, help="The folds of the cross-validation that chooses the number.")
    maximum_number_of_clusters: int = integer("-max", -1, help="The most clusters to try; -1 for no limit.")
    min_log_likelihood_improvement_cv: float = real(
        "-ll-cv", 1e-6, label="minLogLikelihoodImprovementCV", help="The gain that one more cluster must bring."
    )
    min_log_likelihood_improvement_iterating: float = real(
        "-ll-iter", 1e-6, help="The gain that an iteration must bring for another to follow."
    )
    min_std_dev: float = real("-M", 1e-6, above=0, help="A deviation this small gives way to that of all rows.")
    num_k_means_runs: int = integer("-K", 10, least=1, help="Start from the best of this many runs of k-means.")
    display_model_in_old_format: bool = switch("-O", help="List the clusters one below another, not side by side.")
    verbose: bool = switch("-V", inert=True, help="The Working page shows what each iteration gained.")
    num_execution_slots: int = integer("-num-slots", 1, least=0, inert=True, help="Pukeko needs no threads for this.")
    seed: int = integer("-S", 100, common=True, help="Seeds k-means and the cross-validation.")

    def conflict(self) -> str | None:
        return "numClusters (-N) must be 1 or more, or -1 to let EM choose." if self.num_clusters == 0 else None

    def memory_needed(self, rows: int, attributes: int) -> float:
        return super().memory_needed(rows, attributes + min(rows, max(1, self.num_clusters)))

    def _memory_advice(self) -> str:
        return "Or remove some attributes, or ask for fewer clusters."

    def _learn(self, data: Dataset) -> Clustering:
        typical = typical_values(data)
        data = filled_table(data, typical)
        count = self.num_clusters
        scores: list[float] = []
        if count < 0:
            with progress.stage(0, 0.95):
                count, scores = self._cross_validated_count(data)
        with progress.stage(0.95 * bool(scores), 1):
            fit = self._fit(data, count)
        return EMModel(data.header(), self, typical, fit, scores)

    def _cross_validated_count(self, data: Dataset) -> tuple[int, list[float]]:
        """Add clusters while held-out rows get likelier. Also gives the score of each number that was tried."""
        best = 1
        scores = list[float]()
        folds = min(self.num_folds, len(data))
        most = len(data) - -(-len(data) // folds) if len(data) >= _FEWEST_TO_CHOOSE else 0
        most = min(most, self.maximum_number_of_clusters) if self.maximum_number_of_clusters > 0 else most
        for count in range(1, most + 1):
            with progress.stage(1 - 0.85 ** (count - 1), 1 - 0.85**count, f"Trying {count} as the number of clusters"):
                scores.append(self._score(data, count, folds))
            if count > 1 and not scores[-1] - scores[-2] > self.min_log_likelihood_improvement_cv:
                break
            best = count
        return best, scores

    def _score(self, data: Dataset, count: int, folds: int) -> float:
        """The mean log likelihood of held-out rows."""
        random = JavaRandom(self.seed)
        rows = random.shuffled(np.arange(len(data)))
        parts = (held_out(rows, folds, fold) for fold in range(folds))
        rounds = ((random.shuffled(training), test) for training, test in parts)
        with SharedTasks(partial(self._fold_score, data, count), rounds, folds, data.size) as shared:
            return float(total(np.array(shared.finish())) / folds)

    def _fold_score(self, data: Dataset, count: int, rows: tuple[Ints, Ints]) -> float:
        training, test = rows
        with np.errstate(all="ignore"):  # another process may be doing this
            mixture = self._fit(data.take(training), count).mixture
            return _mean(mixture.expectation(values_of(data)[:, test])[1], data.weights[test])

    def _fit(self, data: Dataset, count: int) -> Fit:
        """A fit fails if a cluster is left with nothing. Another seed is then tried, and in the end fewer clusters."""
        estimator = Estimator(Members.of(data), self.min_std_dev)
        random = JavaRandom(self.seed)
        random.fractions(10)  # Weka throws these away
        for failures in count_from(1):
            with progress.stage(0, 0.5):
                mixture = self._first_mixture(data, count, estimator, random)
            with progress.stage(0.5, 1):
                if fit := self._iterate(mixture, data, estimator):
                    return fit
            count = len(mixture.priors) - (failures % _RESTARTS == 0)
            if not count:
                break
            random = JavaRandom(self.seed + failures)
            random.fractions(15)
        raise DataError("EM cannot fit even one cluster: the values are too large, or the weights 0. Try Normalize.")

    def _first_mixture(self, data: Dataset, count: int, estimator: Estimator, random: JavaRandom) -> Mixture:
        search = KMeansSearch(SimpleKMeans(num_clusters=count), data)

        def run(number: int) -> tuple[float, Members, Ints]:
            start = search.start(random.any_integer())
            with progress.stage(number / self.num_k_means_runs, (number + 1) / self.num_k_means_runs):
                last = search.outcome(start)
            return search.error(start, last.centroids), start.members, last.compact_clusters[start.order]

        _, members, clusters = min(map(run, range(self.num_k_means_runs)), key=lambda outcome: outcome[0])
        return estimator.from_clusters(members, clusters)

    def _iterate(self, mixture: Mixture, data: Dataset, estimator: Estimator) -> Fit | None:
        history = list[float]()
        before = mixture
        for done in range(self.max_iterations):
            memberships, log_densities = mixture.expectation(values_of(data))
            history.append(_mean(log_densities, data.weights))
            if np.isnan(history[-1]):
                return None
            if done and (gain := history[-1] - history[-2]) < self.min_log_likelihood_improvement_iterating:
                return Fit(before, done - 1, history[:-1]) if gain < 0 else Fit(mixture, done, history)
            before, mixture = mixture, estimator.maximization(memberships)
            if not (mixture.priors > 0).all():
                return None
            progress.report(done / self.max_iterations)
        return Fit(mixture, self.max_iterations, history)


def _mean(values: Floats, weights: Floats) -> float:
    return float(total(values * weights) / total(weights)) if weights.any() else 0.0


@dataclass(frozen=True, eq=False, repr=False)
class EMModel(MixtureClustering):
    scheme: EM
    typical: Floats
    fit: Fit
    scores: list[float]
    """The cross-validated log likelihood of 1 cluster, of 2, and so on, if EM chose the number."""

    @property
    def count(self) -> int:
        return len(self.fit.mixture.priors)

    def _expectation(self, values: Floats) -> tuple[Floats, Floats]:
        return self.fit.mixture.expectation(filled(values, self.typical))

    def __str__(self) -> str:
        how = " selected by cross validation" if self.scheme.num_clusters < 0 else ""
        text = f"\nEM\n==\n\nNumber of clusters{how}: {self.count}\n"
        if self.scheme.display_model_in_old_format:
            return text + mixture_list(self.header.attributes, self.fit.mixture)
        text += f"Number of iterations performed: {self.fit.iterations}\n\n\n"
        return text + mixture_table(self.header.attributes, self.fit.mixture)
