"""ClassConditionalProbabilities: each value becomes its likelihood under each class."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import cast

import numpy as np

from core.algorithms.classifiers.bayes.estimators import Estimator
from core.algorithms.classifiers.bayes.naive_bayes import NaiveBayes, NaiveBayesModel
from core.algorithms.filters import shared_options as shared
from core.algorithms.filters.features import written_dense
from core.dataset.attribute import Attribute
from core.dataset.table import Column, Dataset
from core.scheme.kinds.filter import Conversion, Filter
from core.scheme.options import integer, switch
from core.support.storable import storable


class ClassConditionalProbabilities(Filter):
    """Replaces each attribute by a numeric one for each class, which says how likely the value is in that class.

    These are the factors P(value | class) that NaiveBayes multiplies: a smoothed share for a label, and the height of
    a normal curve for a number. They do not add up to 1 over the classes, and a height can be above 1.

    An attribute with hundreds of labels, such as a postcode, so becomes a few numbers. Those come from the classes of
    the rows, so use the filter inside a FilteredClassifier if you want an honest score.
    """

    full_name = "weka.filters.supervised.attribute.ClassConditionalProbabilities"
    capabilities = NaiveBayes.capabilities

    exclude_nominal_attributes: bool = switch("-C", common=True, help="Leave the nominal attributes as they are.")
    exclude_numeric_attributes: bool = switch("-N", common=True, help="Leave the numeric attributes as they are.")
    nominal_conversion_threshold: int = integer(
        "-min-values", -1, common=True, help="Convert only the nominal attributes that have at least this many labels."
    )
    spread_attribute_weight: bool = shared.spread_attribute_weight()

    def conflict(self) -> str | None:
        if self.exclude_nominal_attributes and self.exclude_numeric_attributes:
            return "excludeNominalAttributes (-C) and excludeNumericAttributes (-N) leave nothing. Turn one off."
        return None

    def _converts(self, attribute: Attribute) -> bool:
        if attribute.is_numeric:
            return not self.exclude_numeric_attributes
        return not self.exclude_nominal_attributes and len(attribute.labels) >= self.nominal_conversion_threshold

    def _learn(self, data: Dataset) -> Conversion:
        chosen = [index for index in data.predictors if self._converts(data.attributes[index])]
        model = cast(NaiveBayesModel, NaiveBayes().fit(data.select([*chosen, cast(int, data.class_index)])))
        return _Likelihoods(dict(zip(chosen, model.estimators.values(), strict=True)), self.spread_attribute_weight)


@storable("class conditional probabilities")
@dataclass(frozen=True, eq=False)
class _Likelihoods:
    estimators: dict[int, list[Estimator]]
    """For each attribute that is converted, one for each class."""
    spreads_weight: bool

    def __call__(self, data: Dataset) -> Dataset:
        with np.errstate(all="ignore"):  # Infinity is a legal value
            return written_dense(data).with_columns(self._columns(data))

    def _columns(self, data: Dataset) -> Iterator[Column]:
        for index in data.predictors:
            attribute = data.attributes[index]
            values = data.column(index)
            if index not in self.estimators:
                yield attribute, values
                continue
            known = ~np.isnan(values)
            weight = attribute.weight / (data.class_count if self.spreads_weight else 1)
            for label, estimator in zip(data.class_attribute.labels, self.estimators[index], strict=True):
                likelihoods = np.full(len(data), np.nan)
                likelihoods[known] = estimator.likelihoods(values[known])
                yield Attribute(f"pr_{attribute.name}|{label}", weight=weight), likelihoods
        yield data.class_attribute, data.class_values
