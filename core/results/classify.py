"""A run of the Classify tab."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from core.documents.blocks import Document, Figure
from core.evaluation.classification import Result, Trial, evaluate, obstacles
from core.evaluation.modes import CrossValidation, Mode, SuppliedTestSet
from core.evaluation.predictions import Predictions
from core.evaluation.refiltering import leaking_steps, refiltered, steps_not_applied_to
from core.evaluation.steps import Step
from core.figures.pictures import TreePicture
from core.figures.prediction_charts import predictions_chart
from core.figures.tree_layout import collapsed_to_top
from core.formats.cost_matrix import CostMatrix
from core.results.base import Case, Caveat, Output, Request, class_flags
from core.results.classify_words import mode_flags, report_arguments, report_flags
from core.results.reports.classifier_output import ReportOptions, classifier_output, headline, run_information
from core.results.source import Source
from core.scheme.capabilities import Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import Tree

_MOST_WORKED = 3  # nodes
_LEAK = (
    "This score is likely to be too good. Supervised {} was applied beforehand, so it saw the class of the rows that "
    "were then held out for testing."
)
_UNFILTERED = "{} was applied to the training data but not to the test set, so their values may not be comparable."


@dataclass(frozen=True, eq=False)
class ClassifyOutput(Output):
    model: Model
    trial: Trial | None
    offers_predictions: bool = True

    @property
    def result(self) -> Result | None:
        """The trial with its training data, which a model from a file lacks."""
        return self.trial if isinstance(self.trial, Result) else None

    @property
    def predictions(self) -> Predictions | None:
        return self.trial.predictions if self.trial and self.offers_predictions else None


@dataclass(frozen=True, eq=False)
class ClassifierRequest(Request):
    """One whose output is a ClassifyOutput."""

    scheme: Classifier

    @property
    def costs(self) -> CostMatrix | None:
        return None

    def figures(self, output: Output) -> Document:
        assert isinstance(output, ClassifyOutput)
        document: Document = []
        if (tree := shape_of(output.model, Tree)) is not None:
            closed = collapsed_to_top(tree)
            caption = f"The tree: {output.model.size()}." + (" This is its top. It goes on at each …" if closed else "")
            document.append(Figure(TreePicture(tree, closed), caption))
        if (predictions := output.predictions) is not None and (chart := predictions_chart(predictions)):
            document.append(Figure(*chart))
        return document

    def working(self, output: Output, cases: Sequence[Case] = ()) -> Document:
        from core.explain.classification import result_working
        from core.explain.prediction import case_working  # the window starts without these

        assert isinstance(output, ClassifyOutput)
        document = result_working(output.model, output.trial, _MOST_WORKED, self.costs)
        return document + [block for case in cases for block in case_working(output.model, output.trial, case)]


@dataclass(frozen=True, eq=False)
class ClassifyRequest(ClassifierRequest):
    mode: Mode = field(default_factory=CrossValidation)
    report: ReportOptions = field(default_factory=ReportOptions)
    fold_models: bool = False
    keep_predictions: bool = True

    @property
    def test(self) -> str:
        return str(self.mode)

    @property
    def costs(self) -> CostMatrix | None:
        return self.report.costs

    def problems(self) -> list[Problem]:
        return obstacles(self.scheme, self.data, self.mode) or self.report.problems(self.data)

    def information(self) -> str:
        return run_information(self.scheme, self.data, self.mode, self.report.costs)

    def run(self) -> ClassifyOutput:
        result = evaluate(self.scheme, self.data, self.mode, fold_models=self.fold_models)
        text = classifier_output(result, self.report)
        return ClassifyOutput(text, headline(result), result.model, result, self.keep_predictions)

    @property
    def test_set(self) -> SuppliedTestSet | None:
        return self.mode if isinstance(self.mode, SuppliedTestSet) else None

    def python(self) -> list[str]:
        mode = "SuppliedTestSet(test)" if self.test_set else repr(self.mode)
        folds = ", fold_models=True" if self.fold_models else ""
        return [
            f"classifier = core.classifier({self.scheme.line!r})",
            f"result = core.evaluate(classifier, data, core.{mode}{folds})",
            f"print(core.report({', '.join(['result', *report_arguments(self.report)])}))",
        ]

    def flags(self, data_file: str, test_file: str) -> list[str]:
        flags = ["-t", data_file, *class_flags(self.data), *mode_flags(self.mode, test_file)]
        return flags + (["-output-models-for-training-splits"] if self.fold_models else []) + report_flags(self.report)

    def caveat(self, source: Source) -> Caveat | None:
        if steps := leaking_steps(source.steps, self.mode):
            return Caveat(_LEAK.format(steps[0].name), "Run it honestly", self._refiltered(source, steps))
        return self.unfiltered_test_set(source)

    def unfiltered_test_set(self, source: Source) -> Caveat | None:
        if isinstance(self.mode, SuppliedTestSet) and (steps := steps_not_applied_to(self.mode.data, source.steps)):
            better = self._refiltered(source, steps)
            return Caveat(_UNFILTERED.format(steps[0].name), "Run as a FilteredClassifier", better)
        return None

    def _refiltered(self, source: Source, steps: Sequence[Step]) -> tuple[Source, Request] | None:
        """A run in which these last steps are part of the classifier."""
        if not (rebuilt := refiltered(self.scheme, self.data, steps)):
            return None
        classifier, data = rebuilt
        return source.before_last(len(steps), data), replace(self, scheme=classifier, data=data)
