"""AddClassification: new attributes that hold what a classifier predicts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from core.algorithms.classifiers.misc.serialized import SerializedClassifier
from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.algorithms.filters.features import whole_path
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Column, Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model, predicted_values
from core.scheme.kinds.filter import Conversion, Filter
from core.scheme.options import file_name, nested, switch
from core.support.arrays import Floats
from core.support.errors import listed
from core.support.storable import storable

_PREDICTION = "classification"


class AddClassification(Filter):
    """Adds attributes that hold a classifier's prediction, its probabilities, or whether it is wrong.

    Nothing is added until you turn on outputClassification, outputDistribution or outputErrorFlag.

    The classifier learns from all the rows and then predicts those same rows, so it looks better than it would on new
    ones. To predict other data, save a model in the Classify tab, and name it as serializedClassifierFile.
    """

    full_name = "weka.filters.supervised.attribute.AddClassification"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS, attribute_weights=True)

    output_classification: bool = switch("-classification", common=True, help="Add the predicted label or number.")
    remove_old_class: bool = switch(
        "-remove-old-class", common=True, help="Remove the class. The prediction, if it is added, becomes the class."
    )
    output_distribution: bool = switch("-distribution", common=True, help="Add the probability of each class label.")
    output_error_flag: bool = switch(
        "-error", common=True, help="Add whether the prediction is wrong or, for a number, predicted minus actual."
    )
    serialized_classifier_file: str = file_name(
        "-serialized", help="Predict with this saved model, in place of the classifier."
    )
    classifier: Classifier = nested(
        "-W",
        ZeroR(),
        base=Classifier,
        common=True,
        listed=lambda scheme: not scheme.serialized_classifier_file,
        help="What learns from the rows and predicts them.",
    )

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data) or self._predictor().problems(data):
            return found
        staying = {data.attributes[index].name for index in self._staying(data)}
        added = (attribute.name for attribute, _ in self._columns(data.header(), np.empty((0, data.class_count))))
        if clashes := [f"'{name}'" for name in added if name in staying]:
            return [Problem(f"The data already has {listed(clashes)}, which would be added. Rename or remove that.")]
        return []

    def _predictor(self) -> Classifier:
        file = self.serialized_classifier_file
        return SerializedClassifier(model_file=file) if file else self.classifier

    def _learn(self, data: Dataset) -> Conversion:
        return _Predicting(self, self._predictor().fit(data))

    def _staying(self, data: Dataset) -> list[int]:
        return data.predictors if self.remove_old_class else list(range(len(data.attributes)))

    def _columns(self, data: Dataset, distributions: Floats) -> Iterator[Column]:
        target = data.class_attribute
        predicted = predicted_values(distributions, target.is_nominal)
        if self.output_classification:
            yield replace(target, name=_PREDICTION), predicted
        if self.output_distribution:
            names = [f"distribution_{label}" for label in target.labels] if target.is_nominal else ["distribution"]
            yield from zip(map(Attribute, names), distributions.T, strict=True)
        if self.output_error_flag and target.is_nominal:
            yield Attribute("error", Kind.NOMINAL, ("no", "yes")), 1.0 * (predicted != data.class_values)
        elif self.output_error_flag:
            yield Attribute("error"), predicted - data.class_values

    def _relation(self, data: Dataset) -> str:
        file = whole_path(self.serialized_classifier_file)
        return Filter._relation(replace(self, serialized_classifier_file=file), data)


@storable("add classification")
@dataclass(frozen=True, eq=False)
class _Predicting:
    scheme: AddClassification
    model: Model

    def __call__(self, data: Dataset) -> Dataset:
        scheme = self.scheme
        old = ((data.attributes[index], data.column(index)) for index in scheme._staying(data))
        with np.errstate(invalid="ignore"):  # Infinity is a legal value
            result = data.with_columns(chain(old, scheme._columns(data, self.model.distributions(data))))
        if scheme.remove_old_class:
            return result.with_class(_PREDICTION if scheme.output_classification else None)
        return result
