"""OPTICS: list the rows so that those of each dense region come together."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from core.algorithms.packages.density.neighbours import Neighbourhoods
from core.algorithms.packages.density.seeds import Seeds
from core.algorithms.packages.density.summary import summary
from core.extend import (
    NOISE,
    Attribute,
    Capabilities,
    Clusterer,
    Clustering,
    DataError,
    Dataset,
    Distance,
    Floats,
    Ints,
    Kind,
    Reachability,
    Space,
    aligned,
    built_in,
    file_name,
    filled_table,
    integer,
    nested,
    real,
    report_progress,
    row_lines,
    save_data,
    switch,
    typical_values,
)

NO_ROW = -1
_ROW_WIDTH = 40
_UNDEFINED = "UNDEFINED   "


class OPTICS(Clusterer):
    """Lists the rows so that those of each dense region come together. It shows clusters, but puts no row in one.

    A row's core distance is how far it must look to find minPoints rows, itself included. The next row in the list is
    always the one that is easiest to reach from those before it. In the plot of these reachabilities each valley is a
    cluster: right-click the result, and choose Visualize reachability plot. It helps to choose epsilon for DBSCAN.

    After M. Ankerst, M. Breunig, H.-P. Kriegel and J. Sander (1999), "OPTICS: ordering points to identify the
    clustering structure".
    """

    full_name = "weka.clusterers.OPTICS"
    capabilities = Capabilities(attributes=frozenset(Kind) - {Kind.STRING})

    epsilon: float = real("-E", 0.9, above=0, common=True, help="Rows this near, or nearer, are neighbours.")
    min_points: int = integer("-M", 6, least=1, common=True, help="The neighbours that a core row needs, with itself.")
    distance_function: Distance = nested(
        "-A", built_in("EuclideanDistance", Distance), base=Distance, help="How far apart two rows are."
    )
    write_results: bool = switch(
        "-F", label="writeOPTICSresults", help="Also write the list to OPTICS_DATE--TIME.TXT, in the current folder."
    )
    show_gui: bool = switch(
        "-no-gui", True, label="showGUI", inert=True, help="The plot is always in the result's menu and its working."
    )
    database_output: str = file_name(
        "-db-output", ".", help="An ARFF or CSV file for the listed rows and their distances. A folder means none."
    )

    def _learn(self, data: Dataset) -> Clustering:
        start = time.perf_counter()
        data = filled_table(data, typical_values(data))
        space = Space.of(data, self.distance_function)
        order, sources = self._ordered(space, space.points_of(data))
        model = OPTICSModel(data.header(), self, space, data, order, sources, time.perf_counter() - start)
        if self.write_results:
            _write_list(model)
        if not (path := Path(self.database_output).expanduser()).is_dir():
            save_data(model.table(), path)
        return model

    def _ordered(self, space: Space, points: Floats) -> tuple[Reachability, Ints]:
        """The list, and for each place in it the row that it was reached from."""
        count = points.shape[1]
        rows = np.array(sorted(range(count), key=str))  # Weka's order, which settles ties
        near = Neighbourhoods(space, points[:, rows], float(np.nextafter(self.epsilon, np.inf)))
        core_distances = np.full(count, np.inf)
        reachabilities = np.full(count, np.inf)
        sources = np.full(count, NO_ROW)
        is_waiting = np.ones(count, dtype=bool)
        unreached = (row for row in range(count) if is_waiting[row])
        seeds = Seeds()
        listed = np.empty(count, dtype=np.intp)
        for place in range(count):
            report_progress(place / count)
            listed[place] = row = seeds.pop() if seeds else next(unreached)
            is_waiting[row] = False
            neighbours, distances = near.around(row)
            if len(neighbours) < self.min_points:
                continue
            core_distances[row] = np.partition(distances, self.min_points - 1)[self.min_points - 1]
            offers = np.maximum(distances, core_distances[row])
            is_better = is_waiting[neighbours] & (offers < reachabilities[neighbours])
            reached = neighbours[is_better]
            reachabilities[reached] = offers[is_better]
            sources[reached] = rows[row]
            for other, offer in zip(reached.tolist(), offers[is_better].tolist(), strict=True):
                seeds.offer(other, offer)
        return Reachability(rows[listed], core_distances[listed], reachabilities[listed]), sources[listed]


@dataclass(frozen=True, eq=False, repr=False)
class OPTICSModel(Clustering):
    scheme: OPTICS
    space: Space
    stored: Dataset
    order: Reachability
    sources: Ints
    """For each place in the order, the row that it was reached from, or NO_ROW."""
    seconds: float

    count = 0

    def _clusters(self, values: Floats) -> Ints:
        return np.full(values.shape[1], NOISE)

    def _shapes(self) -> Iterator[object]:
        yield self.order

    def table(self) -> Dataset:
        """The rows as listed, with their two distances."""
        data = self.stored.take(self.order.rows)
        last = len(data.attributes) - 1
        columns = [(data.attributes[last], data.column(last))]
        for name, distances in (("c_dist", self.order.core_distances), ("r_dist", self.order.reachabilities)):
            while any(attribute.name == name for attribute in data.attributes):
                name += "_"
            columns.append((Attribute(name), np.where(np.isinf(distances), np.nan, distances)))
        return replace(data.with_replaced([last], lambda _: columns), relation=f"{data.relation}-OPTICS")

    def lines(self) -> list[str]:
        texts = row_lines(self.stored)
        digits = len(str(len(texts)))
        return [
            f"({row:{digits}}.) {texts[row]:{_ROW_WIDTH}.{_ROW_WIDTH}}  -->  "
            f"c_dist: {_distance(core):{len(_UNDEFINED)}} r_dist: {_distance(reachability)}"
            for row, core, reachability in zip(*(part.tolist() for part in self.order), strict=True)
        ]

    def __str__(self) -> str:
        scheme = self.scheme
        written = f"Write results to file: {'yes' if scheme.write_results else 'no'}"
        facts = summary(self.stored, scheme.epsilon, scheme.min_points, self.count, self.seconds, [written])
        return "\n".join(["OPTICS clustering results", "=" * 92, *facts, *self.lines()]) + "\n\n"


def _distance(value: float) -> str:
    return _UNDEFINED if value == np.inf else aligned(value, 0, 3)


def _write_list(model: OPTICSModel) -> None:
    path = Path(time.strftime("OPTICS_%d-%m-%Y--%H-%M-%S.TXT")).absolute()
    try:
        path.write_text("\n".join(model.lines()) + "\n", encoding="utf-8")
    except OSError as error:
        raise DataError(f"Cannot write {path}: {error.strerror}. Switch writeOPTICSresults off.") from error
