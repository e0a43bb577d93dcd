"""The text of the Classify tab's output pane, for a model that was trained, loaded or re-evaluated."""

from collections.abc import Iterable

from core.compat.numbers import java_double, rounded
from core.dataset.table import Dataset
from core.evaluation.classification import Evaluation, FullEvaluation
from core.evaluation.modes import CrossValidation, Mode, PercentageSplit, SuppliedTestSet
from core.evaluation.predictions import PredictionOutput
from core.evaluation.statistics_text import METRIC_NAMES, USUALLY_HIDDEN, class_table_text, matrix_text, summary_text
from core.formats.cost_matrix import CostMatrix
from core.scheme.capabilities import Problem
from core.scheme.frozen import Frozen
from core.scheme.kinds.classifier import Classifier
from core.scheme.registry import built_in

MOST_NAMES = 99
NO_LISTING = built_in("prediction.Null", PredictionOutput)


class ReportOptions(Frozen):
    """What More options... can switch on and off."""

    model: bool = True
    per_class: bool = True
    entropy: bool = False
    matrix: bool = True
    areas: bool = True
    predictions: PredictionOutput = NO_LISTING
    costs: CostMatrix | None = None
    hidden: frozenset[str] = USUALLY_HIDDEN

    @property
    def toggle(self) -> str:
        """The same as `hidden`, as the command line takes it."""
        return ",".join(name for name in METRIC_NAMES if name in self.hidden ^ USUALLY_HIDDEN)

    def problems(self, data: Dataset) -> list[Problem]:
        misfit = self.costs.misfit(data.class_attribute) if self.costs else ""
        return [Problem(misfit)] if misfit else self.predictions.problems(data)


def classifier_output(evaluation: FullEvaluation, options: ReportOptions | None = None) -> str:
    options = options or ReportOptions()
    parts = [run_information(evaluation.classifier, evaluation.data, evaluation.mode, options.costs)]
    if options.model:
        parts.append(model_section(str(evaluation.model)))
        parts.append(f"\n{time_taken('build model', evaluation.build_seconds)}\n")
    for number, text in enumerate(evaluation.fold_models, 1):
        owner = f"fold {number}" if isinstance(evaluation.mode, CrossValidation) else "training split"
        parts.append(f"=== Classifier model for {owner} ===\n\n{text}\n\n")
    listed_rows, heading = _headings(evaluation)
    if (listing := options.predictions.output(evaluation.predictions)) is not None:
        parts.append(f"=== Predictions on {listed_rows} ===\n\n{listing}\n")
    parts.append(f"{heading}=== Summary ===\n\n")
    return "".join(parts + [f"{block}\n" for block in statistics_blocks(evaluation, options)])


def run_information(classifier: Classifier, data: Dataset, mode: Mode, costs: CostMatrix | None = None) -> str:
    lines = [("Scheme:", classifier.command), *data_lines(data), ("Test mode:", _mode_text(mode))]
    text = f"=== Run information ===\n\n{labelled_lines(lines)}"
    return text + (f"Evaluation cost matrix:\n{costs.report_text()}\n\n" if costs else "\n")


def data_lines(data: Dataset) -> list[tuple[str, str]]:
    return [("Relation:", data.relation), ("Instances:", str(len(data))), *attribute_lines(data)]


def attribute_lines(data: Dataset) -> list[tuple[str, str]]:
    names = [attribute.name for attribute in data.attributes]
    shown = names if len(names) <= MOST_NAMES else ["[list of attributes omitted]"]
    return [("Attributes:", str(len(names))), *(("", name) for name in shown)]


def labelled_lines(lines: Iterable[tuple[str, object]]) -> str:
    return "".join(f"{label:14}{value}\n" for label, value in lines)


def model_section(text: str, rows: str = "full training set") -> str:
    return f"=== Classifier model ({rows}) ===\n\n{text}\n"


def time_taken(task: str, seconds: float) -> str:
    return f"Time taken to {task}: {rounded(seconds, 2)} seconds\n"


def cross_validation_heading(evaluation: Evaluation) -> str:
    return f"=== {'Stratified cross' if evaluation.predictions.is_nominal else 'Cross'}-validation ===\n"


def statistics_blocks(evaluation: Evaluation, options: ReportOptions) -> list[str]:
    metrics = evaluation.metrics
    labels = evaluation.predictions.data.class_attribute.labels
    blocks = [summary_text(metrics, options.entropy, options.costs, options.hidden)]
    if metrics.is_nominal and options.per_class:
        blocks.append(class_table_text(metrics, labels, options.areas, options.hidden))
    if metrics.is_nominal and options.matrix:
        blocks.append(matrix_text(metrics.matrix, labels))
    return blocks


def _mode_text(mode: Mode) -> str:
    match mode:
        case CrossValidation(folds):
            return f"{folds}-fold cross-validation"
        case PercentageSplit(percent):
            return f"split {java_double(percent)}% train, remainder test"
        case SuppliedTestSet():
            return "user supplied test set:  size unknown (reading incrementally)"
    return "evaluate on training data"


def _headings(evaluation: Evaluation) -> tuple[str, str]:
    """What the predictions are on, and the heading above the summary."""
    match evaluation.mode:
        case CrossValidation():
            return "test data", cross_validation_heading(evaluation)
        case PercentageSplit():
            rows, timed = "test split", "test split"
        case SuppliedTestSet():
            rows, timed = "test set", "supplied test set"
        case _:
            rows, timed = "training set", "training data"
    return rows, f"=== Evaluation on {rows} ===\n\n{time_taken(f'test model on {timed}', evaluation.seconds)}\n"


def headline(evaluation: Evaluation) -> str:
    """The one figure that sums a test up."""
    metrics = evaluation.metrics
    if not metrics.total:
        return "no score"
    if metrics.is_nominal:
        return f"{rounded(metrics.accuracy, 2)}% correct"
    return f"r = {rounded(metrics.correlation, 4)}"


def model_information(classifier: Classifier, header: Dataset, file_name: str) -> str:
    lines = [("Filename:", file_name)] if file_name else []
    lines += [("Scheme:", classifier.command), ("Relation:", header.relation), *attribute_lines(header)]
    return f"=== Model information ===\n\n{labelled_lines(lines)}\n"


def reevaluation_text(evaluation: Evaluation, test: Dataset, options: ReportOptions) -> str:
    facts = [("Relation:", test.relation), ("Instances:", len(test)), ("Attributes:", len(test.attributes))]
    parts = ["\n=== Re-evaluation on test set ===\n", f"User supplied test set\n{labelled_lines(facts)}"]
    if (listing := options.predictions.output(evaluation.predictions)) is not None:
        parts.append(f"=== Predictions on user test set ===\n\n{listing}")
    return "".join(f"{part}\n" for part in [*parts, "=== Summary ===\n", *statistics_blocks(evaluation, options)])
