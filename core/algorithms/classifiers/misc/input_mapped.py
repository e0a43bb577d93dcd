"""InputMappedClassifier: predicts a test set that does not fit the training data."""

from dataclasses import dataclass
from typing import Self

from core.algorithms.classifiers.misc.loading import AdaptedModel, check_class, saved_model
from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.dataset.arguments import as_dataset
from core.dataset.mapping import MapsByName, NameMapping
from core.dataset.table import Data, Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import file_name, switch, wrapped
from core.support.arrays import Floats


class InputMappedClassifier(Classifier, MapsByName):
    """Lets a classifier predict a test set whose attributes or labels differ from those of the training data.

    Attributes are matched by name, and extra ones are ignored. A value counts as missing if its attribute is absent or
    of another type, or if the model does not know its label. So read the table of mappings: with much missing, the
    predictions mean little.

    It does not put right a test set that was filtered apart from the training data. FilteredClassifier does.
    """

    full_name = "weka.classifiers.misc.InputMappedClassifier"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS)

    ignore_case_for_names: bool = switch("-I", help="Match attributes whose names differ only in capitals.")
    suppress_mapping_report: bool = switch("-M", help="Leave out the table of mappings.")
    trim: bool = switch("-trim", help="Match attributes whose names differ only in spaces at their ends.")
    model_path: str = file_name("-L", help="Use the model saved in this file, and learn none.")
    classifier: Classifier = wrapped("-W", ZeroR(), base=Classifier, common=True, help="The classifier that learns.")

    @classmethod
    def as_chosen(cls) -> Self:
        return cls(ignore_case_for_names=True, trim=True)

    @property
    def mapping(self) -> NameMapping:
        return NameMapping(self.ignore_case_for_names, self.trim, not self.suppress_mapping_report)

    def problems(self, data: Dataset) -> list[Problem]:
        return super().problems(data) or ([] if self.model_path else self.classifier.problems(data))

    def _learn(self, data: Dataset) -> Model:
        if not self.model_path:
            return MappedModel(data.header(), self.classifier.fit(data), "", self.mapping)
        model = saved_model(self.model_path)
        check_class(
            self.model_path, model, data, self.mapping.sources(model.header, data)[model.header.class_index or 0]
        )
        return MappedModel(data.header(), model, self.model_path, self.mapping)


@dataclass(frozen=True, eq=False, repr=False)
class MappedModel(AdaptedModel, MapsByName):
    rules: NameMapping

    @property
    def mapping(self) -> NameMapping:
        return self.rules

    def distributions(self, data: Data) -> Floats:
        return super().distributions(self.mapping.apply(self.header, as_dataset(data)))

    def inner_data(self, data: Dataset) -> Dataset:
        return self.mapping.apply(self.inner.header, data)

    def __str__(self) -> str:
        source = f"Model sourced from: {self.file}\n\n" if self.file else ""
        report = self.mapping.report(self.inner.header, self.header)
        return f"InputMappedClassifier:\n\n{source}{self.inner}" + (f"\n{report}" if report else "")
