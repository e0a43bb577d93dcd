"""The centres that XMeans ends with, and its text."""

from dataclasses import dataclass

import numpy as np

from core.algorithms.packages.x_means.rounds import FEWEST_TO_SPLIT, Round
from core.extend import Clustering, Floats, Ints, Space, aligned, java_double, ratio, totals


@dataclass(frozen=True, eq=False, repr=False)
class XMeansModel(Clustering):
    typical: Floats
    space: Space
    centres: Floats
    """A line for each attribute."""
    rounds: list[Round]
    most_rounds: int
    cutoff_factor: float

    @property
    def count(self) -> int:
        return int(self.centres.shape[1])

    def _clusters(self, values: Floats) -> Ints:
        values = np.where(np.isnan(values), self.typical[:, np.newaxis], values)
        return self.space.nearest(self.space.points(values), self.space.points(self.centres))

    def fit_text(self) -> str:
        return f"BIC {aligned(self.rounds[-1].score.bic, 0, 2)}"

    def __str__(self) -> str:
        last = self.rounds[-1]
        prepared = sum((each.before.sizes >= FEWEST_TO_SPLIT).sum() for each in self.rounds)
        performed = sum(len(each.made) for each in self.rounds)
        forced = ratio(100.0 * sum(each.forced for each in self.rounds), float(performed), otherwise=0)
        stops = sum(each.stops for each in self.rounds)
        stopped = ["kMeans did not converge", f"  but was stopped by max-loops {stops} times (max kMeans-iter)"]
        cutoff = f"Cutoff factor                   : {java_double(self.cutoff_factor)}"
        lines = [
            "",
            "XMeans",
            "======",
            f"Requested iterations            : {self.most_rounds}",
            f"Iterations performed            : {len(self.rounds)}",
            *(stopped if stops else []),
            f"Splits prepared                 : {prepared}",
            f"Splits performed                : {performed}",
            cutoff,
            "Percentage of splits accepted ",
            f"by cutoff factor                : {aligned(float(forced), 0, 2)} %",
            "------",
            cutoff,
            "------",
            "",
            f"Cluster centers                 : {self.count} centers",
            "",
        ]
        for cluster, centre in enumerate(self.centres.T.tolist()):
            lines += [f"Cluster {cluster}", " " * 12 + " ".join(map(java_double, centre))]
        lines += ["", f"Distortion: {aligned(float(totals(last.before.distortions)), 0, 6)}"]
        return "\n".join([*lines, f"BIC-Value : {aligned(last.score.bic, 0, 6)}", ""])
