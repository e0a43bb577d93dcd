"""SerializedClassifier: a saved model, used where a classifier is wanted."""

from dataclasses import dataclass

from core.algorithms.classifiers.misc.loading import AdaptedModel, check_class, saved_classifier
from core.dataset.headers import differences, lacks_class, matched
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import file_name
from core.support.errors import DataError


class SerializedClassifier(Classifier):
    """Learns nothing, and predicts with a model that was saved earlier.

    A finished model can so be a member of a Vote, or be set beside other schemes. The data must have the attributes
    that the model learnt from. Every fold of a cross-validation gets the same model, so the score is too good if the
    model has seen these rows.

    It reads Pukeko's own model files, not Weka's.
    """

    full_name = "weka.classifiers.misc.SerializedClassifier"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS, attribute_weights=True)

    model_file: str = file_name("-model", common=True, help="A file made by Save model, or by -d.")

    def problems(self, data: Dataset) -> list[Problem]:
        """The file is not read until the user starts a run."""
        advice = "Name one as modelFile (-model). Save model, in a result's menu, makes such a file."
        unnamed = [] if self.model_file else [Problem(f"SerializedClassifier needs a saved model. {advice}")]
        return super().problems(data) or unnamed

    def _learn(self, data: Dataset) -> Model:
        return SerializedModel(data.header(), loaded_for(data, self.model_file)[1], self.model_file)


def loaded_for(data: Dataset, file: str) -> tuple[Classifier, Model]:
    """A saved model that fits the data, and the classifier that made it."""
    classifier, model = saved_classifier(file)
    if found := differences(model.header, data):
        raise DataError(
            f"The model in {file} does not fit this data, which is a test set to it. {found[0]} "
            "InputMappedClassifier, with the file as its modelPath (-L), takes data of any layout."
        )
    source = None if lacks_class(model.header, data) else data.index_of(model.header.class_attribute.name)
    check_class(file, model, data, source)
    return classifier, model


@dataclass(frozen=True, eq=False, repr=False)
class SerializedModel(AdaptedModel):
    def inner_data(self, data: Dataset) -> Dataset:
        return matched(self.inner.header, data)

    def __str__(self) -> str:
        name = SerializedClassifier.short_name()
        return f"{name}\n{'=' * len(name)}\n\nFile: {self.file}\n\n{self.inner}"
