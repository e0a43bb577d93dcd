"""The job behind Start. It runs in a worker process, so it never imports Qt."""

from dataclasses import dataclass

from core.classifiers.base import Classifier
from core.classifiers.trees.tree import Tree
from core.dataset.table import Dataset
from core.evaluation.modes import Mode
from core.evaluation.predictions import Predictions
from core.evaluation.run import evaluate
from core.reports.classifier_output import ReportOptions, classifier_output, headline


@dataclass(frozen=True)
class RunRequest:
    classifier: Classifier
    data: Dataset
    mode: Mode
    report: ReportOptions
    fold_models: bool


@dataclass(frozen=True)
class RunOutput:
    """What the window keeps of a run."""

    text: str
    headline: str
    tree: Tree | None
    predictions: Predictions | None


def run_classifier(request: RunRequest) -> RunOutput:
    result = evaluate(request.classifier, request.data, request.mode, fold_models=request.fold_models)
    tree = result.model.drawable_tree()
    return RunOutput(classifier_output(result, request.report), headline(result), tree, result.predictions)
