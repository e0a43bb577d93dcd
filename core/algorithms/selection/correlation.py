"""CorrelationAttributeEval: Pearson's correlation with the class."""

import numpy as np

from core.algorithms.selection.pearson import CentredColumns, centred_columns
from core.compat.arithmetic import ratio, total, totals
from core.compat.numbers import rounded
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities
from core.scheme.kinds.selection import AttributeScorer, Evaluator
from core.scheme.options import switch
from core.support.arrays import Floats, tally


class CorrelationAttributeEval(Evaluator):
    """Scores an attribute by its correlation (Pearson's r) with the class.

    A nominal attribute or class is taken one label at a time, as 1 where it has that label and 0 elsewhere. The sizes
    of those correlations are averaged, a common label counting for more. Only a number against a numeric class keeps
    its sign, so there a strong negative correlation comes last. Missing values count as the mean or the commonest
    label.
    """

    full_name = "weka.attributeSelection.CorrelationAttributeEval"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=ALL_BUT_STRINGS, needs_rows=True)

    output_detailed_info: bool = switch("-D", common=True, help="Also list the correlation of each label.")

    def _learn(self, data: Dataset) -> "CorrelationScorer":
        return CorrelationScorer(data.labelled(), self.output_detailed_info)


class CorrelationScorer(AttributeScorer):
    def __init__(self, data: Dataset, is_detailed: bool) -> None:
        assert data.class_index is not None
        self.data = data
        self._is_detailed = is_detailed
        (self.target,) = centred_columns(data, [data.class_index])
        everything = centred_columns(data, range(len(data.attributes)))
        parts = [(columns.owners, columns.counts, self.scores(columns)) for columns in everything]
        self._owners, self._counts, self._scores = map(np.concatenate, zip(*parts, strict=True))

    def correlations(self, columns: CentredColumns) -> Floats:
        """Pearson's r with each column of the class: 0 for a constant column, else 1 if the class is constant."""
        found = columns.correlations(self.target)
        return np.where(np.isnan(found), (columns.squares > 0)[:, np.newaxis], found)

    def scores(self, columns: CentredColumns) -> Floats:
        """Each column's score: with a nominal class, the mean of |r| weighted by the class frequencies."""
        found = self.correlations(columns)
        if self.data.class_attribute.is_nominal:
            return totals(np.abs(found) * self.target.counts) / total(self.target.counts)
        is_label = [self.data.attributes[index].is_nominal for index in columns.owners]
        return np.where(is_label, np.abs(found[:, 0]), found[:, 0])

    def merits(self) -> Floats:
        size = len(self.data.attributes)
        return ratio(tally(self._owners, self._scores * self._counts, size), tally(self._owners, self._counts, size), 0)

    @property
    def text(self) -> str:
        nominal = [index for index in self.data.predictors if self.data.attributes[index].is_nominal]
        text = "\tCorrelation Ranking Filter"
        if self._is_detailed and nominal:
            text += f"\n\tDetailed output for nominal attributes{''.join(map(self._details, nominal))}\n"
        return text

    def _details(self, index: int) -> str:
        attribute = self.data.attributes[index]
        scores = zip(attribute.labels, self._scores[self._owners == index], strict=False)
        return f"\n\n{attribute.name}" + "".join(f"\n\t{label}: {rounded(score, 6)}" for label, score in scores)
