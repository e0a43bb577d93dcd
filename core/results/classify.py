"""A run of the Classify tab, and its settings as a script and a command line give them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import ClassVar

from core import explain
from core.dataset.table import Dataset
from core.documents.blocks import Document, Figure
from core.evaluation.classification import Evaluation, FullEvaluation, evaluate, obstacles
from core.evaluation.curves import ThresholdCurve
from core.evaluation.metrics import Metrics
from core.evaluation.modes import CrossValidation, Mode, PercentageSplit, SuppliedTestSet
from core.evaluation.predictions import Predictions
from core.evaluation.refiltering import leaking_steps, refiltered, steps_not_applied_to
from core.evaluation.steps import Step
from core.explain.tree.growth import Growth
from core.explain.trials import trials_figures
from core.figures.network import NetworkPicture, why_not_drawn
from core.figures.pictures import TreePicture
from core.figures.result_plots import predictions_chart
from core.figures.tree_layout import collapsed_to_top
from core.formats.cost_matrix import CostMatrix
from core.results.base import Caveat, Request, Result, class_flags, mode_source
from core.results.reports.classifier_output import (
    NO_LISTING,
    ReportOptions,
    classifier_output,
    headline,
    run_information,
)
from core.results.source import Source
from core.scheme.capabilities import Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.shapes.network import Network
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import Tree
from core.scheme.shapes.trials import Trials
from core.support.errors import DataError

_MOST_WORKED = 3  # nodes
_LEAK = (
    "This score is likely to be too good. Supervised {} was applied beforehand, so it saw the class of the rows that "
    "were then held out for testing."
)


@dataclass(frozen=True, eq=False)
class ClassifierRequest(Request):
    """What training a classifier, and loading or testing its model, have in common."""

    scheme: Classifier

    @property
    def costs(self) -> CostMatrix | None:
        return None


@dataclass(frozen=True, eq=False, repr=False)
class ClassifierResult(Result):
    stored_as = "ClassifyOutput"
    former_fields: ClassVar = {"trial": "evaluation"}

    request: ClassifierRequest | None
    model: Model
    evaluation: Evaluation | None
    """None for a model that was only loaded."""
    offers_predictions: bool = True
    notes: tuple[str, ...] = ()

    @property
    def remarks(self) -> tuple[str, ...]:
        return self.notes

    @property
    def tested(self) -> Evaluation:
        if self.evaluation is None:
            raise DataError("This model has not been tested.")
        return self.evaluation

    @property
    def metrics(self) -> Metrics:
        return self.tested.metrics

    @property
    def predictions(self) -> Predictions:
        return self.tested.predictions

    def threshold_curve(self, label: str | int) -> ThresholdCurve:
        return self.tested.threshold_curve(str(label))

    @property
    def training(self) -> FullEvaluation | None:
        """The evaluation with its training data, which a model from a file lacks."""
        return self.evaluation if isinstance(self.evaluation, FullEvaluation) else None

    @property
    def costs(self) -> CostMatrix | None:
        return self.request.costs if self.request else None

    def _shapes(self) -> Iterator[object]:
        if self.evaluation and self.offers_predictions:
            yield self.predictions
        yield from self.model._shapes()

    def figures(self) -> Document:
        document = model_figures(self.model)
        if (predictions := shape_of(self, Predictions)) and (chart := predictions_chart(predictions)):
            document.append(Figure(*chart))
        return document

    def working(self, brief: bool = False) -> Document:
        return explain.result_working(self.model, self.evaluation, _MOST_WORKED if brief else None, self.costs)


def model_figures(model: Model) -> Document:
    document: Document = []
    if (tree := shape_of(model, Tree)) is not None:
        closed = collapsed_to_top(tree)
        caption = f"The tree: {model.size()}." + (" This is its top. It goes on at each …" if closed else "")
        document.append(Figure(TreePicture(tree, closed), caption))
    if (network := shape_of(model, Network)) and not why_not_drawn(network):
        document.append(Figure(NetworkPicture.of(network), "The network."))
    if trials := shape_of(model, Trials):
        document += trials_figures(trials)
    return document


@dataclass(frozen=True, eq=False)
class TrainingRequest(ClassifierRequest):
    """Learn a model, and test it."""

    stored_as = "ClassifyRequest"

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

    def run(self, fit: Callable[[Dataset], Model] | None = None) -> ClassifierResult:
        evaluation = evaluate(self.scheme, self.data, self.mode, fold_models=self.fold_models, fit=fit)
        text = classifier_output(evaluation, self.report)
        model = evaluation.model
        notes = evaluation.mode.notes(self.data)
        return ClassifierResult(self, text, headline(evaluation), model, evaluation, self.keep_predictions, notes)

    def run_keeping_growth(self) -> tuple[ClassifierResult, Growth | None]:
        """For the window, where a click on a node should not wait for the tree to be grown again."""
        keeper = explain.GrowthKeeper(self.scheme)
        return self.run(keeper.fit), keeper.growth

    @property
    def test_set(self) -> SuppliedTestSet | None:
        return self.mode if isinstance(self.mode, SuppliedTestSet) else None

    def python(self) -> list[str]:
        mode = mode_source(self.mode)
        folds = ", fold_models=True" if self.fold_models else ""
        return [
            f"classifier = pukeko.classifier({self.scheme.line!r})",
            f"result = pukeko.evaluate(classifier, data, pukeko.{mode}{folds})",
            f"print(pukeko.report({', '.join(['result', *report_arguments(self.report)])}))",
        ]

    def flags(self, data_file: str, test_file: str) -> list[str]:
        flags = ["-t", data_file, *class_flags(self.data), *mode_flags(self.mode, test_file)]
        return flags + (["-output-models-for-training-splits"] if self.fold_models else []) + report_flags(self.report)

    def caveat(self, source: Source) -> Caveat | None:
        if steps := leaking_steps(source.steps, self.mode):
            return Caveat(_LEAK.format(steps[0].name), "Run it honestly", self._refiltered(source, steps))
        return self.steps_caveat(source)

    def with_filters_inside(self, source: Source) -> tuple[Source, Request] | None:
        """A run that a test set fits as it is, because the steps that it lacks are part of the classifier."""
        return (
            self._refiltered(source, steps_not_applied_to(self.test_set.data, source.steps)) if self.test_set else None
        )

    def _refiltered(self, source: Source, steps: Sequence[Step]) -> tuple[Source, Request] | None:
        """A run in which these last steps are part of the classifier."""
        if not (rebuilt := refiltered(self.scheme, self.data, steps)):
            return None
        classifier, data = rebuilt
        return source.before_last(len(steps), data), replace(self, scheme=classifier, data=data)


def mode_flags(mode: Mode, test_file: str) -> list[str]:
    """With -v, which leaves out the figures for the training data, as the tab does."""
    match mode:
        case CrossValidation(folds, seed):
            return ["-x", str(folds), "-s", str(seed), "-v"]
        case PercentageSplit(percent, seed, preserve_order):
            order = ["-preserve-order"] if preserve_order else []
            return ["-split-percentage", str(percent), "-s", str(seed), *order, "-v"]
        case SuppliedTestSet():
            return ["-T", test_file, "-v"]
    return ["-no-cv"]


def report_flags(report: ReportOptions) -> list[str]:
    """A listing of predictions is left out, since on the command line it would take the place of the figures."""
    switches = {
        "-o": not report.model,
        "-k": report.entropy,
        "-do-not-output-per-class-statistics": not report.per_class,
        "-no-predictions": not report.areas,
    }
    flags = [flag for flag, is_on in switches.items() if is_on] + (["-toggle", report.toggle] if report.toggle else [])
    return flags + (["-m", str(report.costs)] if report.costs else [])


def report_arguments(report: ReportOptions) -> list[str]:
    """For `pukeko.report`."""
    arguments = ["entropy=True"] if report.entropy else []
    if report.toggle:
        arguments.append(f"toggle={report.toggle!r}")
    if report.predictions != NO_LISTING:
        arguments.append(f"predictions={report.predictions.line!r}")
    return arguments + ([f"costs={str(report.costs)!r}"] if report.costs else [])
