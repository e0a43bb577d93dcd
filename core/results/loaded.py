"""Results of a model that exists already: loading it from a file, and testing it on other data."""

from dataclasses import dataclass, replace
from pathlib import Path

from core.evaluation.classification import retest
from core.evaluation.modes import SuppliedTestSet, mapped_for
from core.formats.cost_matrix import CostMatrix
from core.results.base import NEEDS_A_TEST_SET, class_flags
from core.results.classify import ClassifierRequest, ClassifierResult, mode_flags, report_arguments, report_flags
from core.results.reports.classifier_output import ReportOptions, headline, model_information, reevaluation_text
from core.scheme.capabilities import Problem
from core.scheme.kinds.classifier import Model
from core.support.errors import OptionError


@dataclass(frozen=True, eq=False)
class ModelRequest(ClassifierRequest):
    """Show a model. `data` is its header: the training rows are not at hand."""

    model: Model
    file: Path | None
    """None if the model was made here."""

    @property
    def model_file(self) -> Path | None:
        return self.file

    def problems(self) -> list[Problem]:
        return []

    def information(self) -> str:
        return model_information(self.scheme, self.data, self.file.name if self.file else "")

    def run(self) -> ClassifierResult:
        return ClassifierResult(self, self.information() + self._model_text(), "loaded", self.model, None)

    def python(self) -> list[str]:
        return ["print(model)"]

    def flags(self, data_file: str, test_file: str) -> list[str]:
        raise OptionError(NEEDS_A_TEST_SET)

    def _model_text(self) -> str:
        return f"=== Classifier model ===\n\n{self.model}\n"


@dataclass(frozen=True, eq=False)
class ReevaluationRequest(ModelRequest):
    stored_as = "Reevaluation"

    mode: SuppliedTestSet
    report: ReportOptions
    keep_predictions: bool = True

    test = "new test set"

    @property
    def costs(self) -> CostMatrix | None:
        return self.report.costs

    def problems(self) -> list[Problem]:
        return mapped_for(self.mode, self.model).problems(self.data) or self.report.problems(self.data)

    def run(self) -> ClassifierResult:
        evaluation = retest(self.model, mapped_for(self.mode, self.model))
        text = self.information() + (self._model_text() if self.report.model else "")
        text += reevaluation_text(evaluation, self.mode.data, self.report)
        notes = evaluation.mode.notes(self.data)
        return ClassifierResult(self, text, headline(evaluation), self.model, evaluation, self.keep_predictions, notes)

    @property
    def test_set(self) -> SuppliedTestSet:
        return self.mode

    def python(self) -> list[str]:
        learning = [] if self.file else [f"model = pukeko.classifier({self.scheme.line!r}).fit(data)"]
        arguments = ", ".join(["trial", *report_arguments(self.report)])
        raw = ", is_raw=True" if self.mode.is_raw else ""
        return [*learning, f"trial = pukeko.reevaluate(model, test{raw})", f"print(pukeko.report({arguments}))"]

    def flags(self, data_file: str, test_file: str) -> list[str]:
        start = ["-l", str(self.file.absolute())] if self.file else ["-t", data_file, *class_flags(self.data)]
        return [*start, *mode_flags(self.mode, test_file), *report_flags(replace(self.report, entropy=False))]
