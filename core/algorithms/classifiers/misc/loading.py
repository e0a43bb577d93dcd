"""A model from a file, in place of one that is learnt from the data at hand."""

from abc import ABC
from dataclasses import dataclass

import numpy as np

from core import storage
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.wrapper import WrapperModel
from core.support.arrays import Floats
from core.support.errors import DataError, listed


def saved_model(file: str) -> Model:
    return saved_classifier(file)[1]


def saved_classifier(file: str) -> tuple[Classifier, Model]:
    """Any file that it names in turn is left unread: a model holds all that it needs."""
    saved, _ = storage.read_model(file)
    return saved.scheme, saved.model


def check_class(file: str, model: Model, data: Dataset, source: int | None) -> None:
    """The model's answers must make sense for the data's class. `source` is the data's column for the model's class."""
    theirs = model.header.class_attribute
    ours = data.class_attribute
    if source != data.class_index or theirs.kind is not ours.kind:
        raise DataError(
            f"The model in {file} predicts the {theirs.kind.value} attribute '{theirs.name}', "
            f"but the class here is the {ours.kind.value} attribute '{ours.name}'. Pick the model's class."
        )
    if lacking := [label for label in theirs.labels if label not in ours.labels]:
        raise DataError(
            f"The model in {file} can predict {listed(lacking)}, which '{ours.name}' lacks here. "
            "Open data that has all its classes, such as its training data, and supply this as the test set."
        )


@dataclass(frozen=True, eq=False, repr=False)
class AdaptedModel(WrapperModel, ABC):
    """The inner model may have learnt from other data, which lists the classes in another order, or fewer."""

    file: str
    """Where it came from, if it was not learnt here. That is only told, and never read again."""

    def _distributions(self, data: Dataset) -> Floats:
        answers = self.inner.distributions(self.inner_data(data))
        if not self.header.class_attribute.is_nominal:
            return answers
        places = [self.header.class_attribute.labels.index(label) for label in self.inner.header.class_attribute.labels]
        result = np.zeros((len(data), data.class_count))
        result[:, places] = answers
        return result
