"""Results of a model that exists already: loading it from a file, and testing it on other data."""

from dataclasses import dataclass

from core.classifiers.base import Classifier, Model
from core.evaluation.modes import SuppliedTestSet
from core.evaluation.run import retest
from core.reports.classifier_output import ReportOptions, headline
from core.reports.model_output import model_information, reevaluation_text
from core.runs.base import Request
from core.runs.classify import ClassifyOutput
from core.scheme.capabilities import Problem


@dataclass(frozen=True, eq=False)
class ModelRequest(Request):
    """Show a model. `data` is its header: the training rows are not at hand."""

    scheme: Classifier
    model: Model
    file_name: str
    """Empty if the model was made here."""

    @property
    def test(self) -> str:
        return "from a file"

    def problems(self) -> list[Problem]:
        return []

    def information(self) -> str:
        return model_information(self.scheme, self.data, self.file_name)

    def run(self) -> ClassifyOutput:
        return ClassifyOutput(self.information() + self._model_text(), "not tested", self.model, None)

    def _model_text(self) -> str:
        return f"=== Classifier model ===\n\n{self.model}\n"


@dataclass(frozen=True, eq=False)
class Reevaluation(ModelRequest):
    mode: SuppliedTestSet
    report: ReportOptions
    keep_predictions: bool = True

    @property
    def test(self) -> str:
        return "re-evaluated"

    def problems(self) -> list[Problem]:
        return self.mode.problems(self.data) or self.report.predictions.problems(self.data)

    def run(self) -> ClassifyOutput:
        trial = retest(self.model, self.mode)
        text = self.information() + (self._model_text() if self.report.model else "")
        text += reevaluation_text(trial, self.mode.data, self.report)
        return ClassifyOutput(text, headline(trial), self.model, trial, self.keep_predictions)
