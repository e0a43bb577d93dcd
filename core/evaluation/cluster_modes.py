"""Where the cluster modes differ from a classifier's test modes."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from core.dataset.table import Dataset
from core.evaluation.modes import Mode, PercentageSplit, Round
from core.scheme.capabilities import NOMINAL, Capabilities, Problem


@dataclass(frozen=True)
class ClassesToClusters(Mode):
    """Cluster without the class, and then see how well the clusters match it."""

    def rounds(self, data: Dataset) -> Iterator[Round]:
        yield Round(None, np.arange(len(data)))

    def problems(self, data: Dataset) -> list[Problem]:
        if data.class_index is not None and data.class_attribute.is_nominal:
            return []
        return Capabilities(classes=NOMINAL).problems("Classes to clusters evaluation", data)[:1]

    def __str__(self) -> str:
        return "classes to clusters"


class _SplitRoundedDown(PercentageSplit):
    def _training_size(self, data: Dataset) -> int:
        return int(len(data) * self.percent / 100)


def as_run(mode: Mode) -> Mode:
    """Weka's Cluster tab rounds a split down, where its Classify tab rounds to the nearest."""
    is_split = isinstance(mode, PercentageSplit)
    return _SplitRoundedDown(**vars(mode)) if is_split else mode
