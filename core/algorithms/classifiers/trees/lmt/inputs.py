"""What LMT's tests look at, and what its models compute with."""

from dataclasses import dataclass

import numpy as np

from core.algorithms.classifiers.functions.inputs import Coding, coded
from core.algorithms.classifiers.functions.simple_logistic.boosting import Examples
from core.algorithms.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from core.algorithms.filters.unsupervised.attribute.replace_missing import ReplaceMissingValues
from core.dataset.table import Dataset
from core.support.arrays import Floats


@dataclass(frozen=True, eq=False)
class TreeInputs:
    filling: Coding
    binarizing: Coding
    converts_nominal: bool

    @staticmethod
    def of(learner: str, data: Dataset, converts_nominal: bool) -> "TreeInputs":
        filling, filled = coded(learner, data, [ReplaceMissingValues()])
        return TreeInputs(filling, coded(learner, filled, [NominalToBinary()])[0], converts_nominal)

    @property
    def is_misread(self) -> bool:
        """Whether the models' columns are not what their names say."""
        return self.converts_nominal and len(self.binarizing.names) > len(self.filling.names)

    def tables(self, data: Dataset) -> tuple[Dataset, Examples]:
        """For the tests, and for the models."""
        filled = self.filling.apply(data)
        examples = Examples.of(self.binarizing.apply(filled))
        if self.is_misread:
            examples = examples._replace(cells=_coded_again(filled, examples.cells))
        return examples.data if self.converts_nominal else filled, examples


def _coded_again(header: Dataset, cells: Floats) -> Floats:
    """With convertNominal, Weka takes the first 0/1 columns for the original attributes, and codes them once more."""
    counts = [len(header.attributes[index].labels) for index in header.predictors]
    columns = (cells[:, [place]] for place in range(len(counts)))
    pairs = zip(columns, counts, strict=True)
    return np.hstack([np.trunc(x) == np.arange(count) if count > 2 else x for x, count in pairs], dtype=np.float64)
