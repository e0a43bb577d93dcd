"""XMeans: k-means that splits its clusters for as long as that pays."""

from collections.abc import Iterator
from itertools import cycle, repeat
from pathlib import Path
from typing import Self

import numpy as np

from core.algorithms.packages.x_means.clusters import Rows
from core.algorithms.packages.x_means.model import XMeansModel
from core.algorithms.packages.x_means.rounds import Round, Splitter
from core.extend import (
    Attribute,
    Capabilities,
    Clusterer,
    Clustering,
    DataError,
    Dataset,
    Distance,
    Floats,
    JavaRandom,
    Kind,
    Scheme,
    Space,
    built_in,
    counted,
    file_name,
    filled_table,
    integer,
    nested,
    read_file,
    real,
    report_progress,
    save_data,
    switch,
    typical_values,
)

_MOST_CLUSTERS = 10_000  # to start with
_TREE = type(built_in("KDTree", Scheme))
_NO_TREE = "Weka's tree only changes its speed. Pukeko finds the nearest centres without one."


def _if_set(_scheme: object) -> bool:
    return False


class XMeans(Clusterer):
    """Runs k-means, and then splits clusters in two where that gives a better model. So it chooses their number.

    Models are compared by the Bayesian information criterion, BIC: how well they fit, less a charge for each number
    that they hold. Higher is better. Each iteration at most doubles the clusters, so raise maxIterations along with
    maxNumClusters.

    After D. Pelleg and A. Moore (2000), "X-means: extending k-means with efficient estimation of the number of
    clusters".
    """

    full_name = "weka.clusterers.XMeans"
    capabilities = Capabilities(attributes=frozenset({Kind.NUMERIC, Kind.DATE}))

    max_iterations: int = integer("-I", 1, least=1, common=True, help="The most rounds of k-means and splitting.")
    max_k_means: int = integer("-M", 1000, least=1, help="The most passes of k-means over all the rows, in a round.")
    max_k_means_for_children: int = integer("-J", 1000, least=1, help="The most passes in splitting one cluster.")
    min_num_clusters: int = integer(
        "-L", 2, least=1, most=_MOST_CLUSTERS, common=True, help="How many clusters to start with."
    )
    max_num_clusters: int = integer("-H", 4, least=1, common=True, help="No split goes beyond so many clusters.")
    bin_value: float = real("-B", 1.0, inert=True, help="It is for nominal attributes, which XMeans does not take.")
    use_kd_tree: bool = switch("-use-kdtree", label="useKDTree", inert=True, help=_NO_TREE)
    kd_tree: Scheme = nested(
        "-K",
        _TREE.as_chosen(),
        base=_TREE,
        label="KDTree",
        listed=lambda own: own.use_kd_tree,
        inert=True,
        help=_NO_TREE,
    )
    cut_off_factor: float = real(
        "-C", 0.0, least=0, help="If no split pays on its own, this share of the clusters is tried split all the same."
    )
    distance_f: Distance = nested(
        "-D", built_in("EuclideanDistance", Distance), base=Distance, help="How far apart two rows are."
    )
    input_center_file: str = file_name(
        "-N", listed=_if_set, help="A data file with a row for each starting centre, in place of random rows."
    )
    output_center_file: str = file_name("-O", listed=_if_set, help="An ARFF or CSV file to write the centres to.")
    debug_level: int = integer("-U", 0, listed=_if_set, inert=True, help="The Working page shows each round.")
    debug_vectors_file: str = file_name(
        "-Y", listed=_if_set, help="A data file whose rows are the directions of the splits, in place of random ones."
    )
    seed: int = integer("-S", 10, common=True, help="Seeds the starting centres, and the directions of the splits.")

    @classmethod
    def as_chosen(cls) -> Self:
        return cls(cut_off_factor=0.5)

    def conflict(self) -> str | None:
        if self.min_num_clusters <= self.max_num_clusters:
            return None
        return (
            f"minNumClusters (-L) is {self.min_num_clusters}, so maxNumClusters (-H) must be at least that, "
            f"not {self.max_num_clusters}."
        )

    def _learn(self, data: Dataset) -> Clustering:
        typical = typical_values(data)
        data = filled_table(data, typical)
        rows = Rows(Space.of(data, self.distance_f), data.block(data.predictors), data.weights)
        random = JavaRandom(self.seed)
        centres = _vectors(self.input_center_file, "inputCenterFile", data)
        if centres is None:
            centres = rows.values[:, [abs(random.any_integer()) % len(data) for _ in range(self.min_num_clusters)]]
        limits = self.max_k_means, self.max_k_means_for_children, self.max_num_clusters, self.cut_off_factor
        splitter = Splitter(rows, self._directions(data, random), *limits)
        rounds: list[Round] = []
        while len(rounds) < self.max_iterations:
            report_progress(max(len(rounds) / self.max_iterations, centres.shape[1] / (self.max_num_clusters + 1)))
            centres, record = splitter.round(centres)
            rounds.append(record)
            if not record.is_kept or centres.shape[1] >= self.max_num_clusters:
                break
        if path := _file(self.output_center_file):
            save_data(data.with_rows([list(map(_cell, data.attributes, centre)) for centre in centres.T]), path)
        return XMeansModel(
            data.header(), typical, rows.space, centres, rounds, self.max_iterations, self.cut_off_factor
        )

    def _directions(self, data: Dataset, random: JavaRandom) -> Iterator[Floats]:
        given = _vectors(self.debug_vectors_file, "debugVectorsFile", data)
        return map(random.fractions, repeat(len(data.attributes))) if given is None else cycle(given.T)


def _cell(attribute: Attribute, value: float) -> str | float:
    return attribute.text(value) if attribute.kind is Kind.DATE else float(value)


def _file(name: str) -> Path | None:
    """As in Weka, a folder stands for no file."""
    path = Path(name).expanduser()
    return None if path.is_dir() else path


def _vectors(name: str, option: str, data: Dataset) -> Floats | None:
    """The rows of the file that an option names, with a line for each attribute."""
    if not (path := _file(name)):
        return None
    table = read_file(path).data
    width = len(data.attributes)
    if [each.kind for each in table.attributes] != [each.kind for each in data.attributes]:
        raise DataError(f"{path.name}, the {option}, must have just the {counted(width, 'attribute')} being clustered.")
    values = table.block(range(width))
    if not 0 < len(table) <= _MOST_CLUSTERS or not np.isfinite(values).all():
        raise DataError(f"{path.name}, the {option}, needs from 1 to {_MOST_CLUSTERS:,} rows, with no missing values.")
    return values
