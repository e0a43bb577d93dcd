"""Results of a model that exists already: loading it from a file, and testing it on other data."""

from dataclasses import dataclass

from core.classifiers.base import Model
from core.evaluation.modes import SuppliedTestSet
from core.evaluation.run import retest
from core.formats.cost_matrix import CostMatrix
from core.reports.classifier_output import ReportOptions, headline
from core.reports.model_output import model_information, reevaluation_text
from core.runs.classify import ClassifierRequest, ClassifyOutput
from core.scheme.capabilities import Problem


@dataclass(frozen=True, eq=False)
class ModelRequest(ClassifierRequest):
    """Show a model. `data` is its header: the training rows are not at hand."""

    model: Model
    file_name: str
    """Empty if the model was made here."""

    def problems(self) -> list[Problem]:
        return []

    def information(self) -> str:
        return model_information(self.scheme, self.data, self.file_name)

    def run(self) -> ClassifyOutput:
        return ClassifyOutput(self.information() + self._model_text(), "loaded", self.model, None)

    def _model_text(self) -> str:
        return f"=== Classifier model ===\n\n{self.model}\n"


@dataclass(frozen=True, eq=False)
class Reevaluation(ModelRequest):
    mode: SuppliedTestSet
    report: ReportOptions
    keep_predictions: bool = True

    @property
    def test(self) -> str:
        return "new test set"

    @property
    def costs(self) -> CostMatrix | None:
        return self.report.costs

    def problems(self) -> list[Problem]:
        return self.mode.problems(self.data) or self.report.problems(self.data)

    def run(self) -> ClassifyOutput:
        trial = retest(self.model, self.mode)
        text = self.information() + (self._model_text() if self.report.model else "")
        text += reevaluation_text(trial, self.mode.data, self.report)
        return ClassifyOutput(text, headline(trial), self.model, trial, self.keep_predictions)
