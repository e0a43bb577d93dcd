"""The Classify tab's text for a model that was loaded, or is tested again."""

from core.dataset.table import Dataset
from core.evaluation.classification import Evaluation
from core.results.reports.classifier_output import ReportOptions, attribute_lines, labelled_lines, statistics_blocks
from core.scheme.kinds.classifier import Classifier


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
