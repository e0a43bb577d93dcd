"""The text that a classifier prints on the command line. It has the Explorer's figures under other headings."""

from core.dataset.mapping import MapsByName
from core.dataset.table import Dataset
from core.evaluation.classification import Evaluation
from core.evaluation.modes import CrossValidation, Mode, PercentageSplit, SuppliedTestSet
from core.results.reports.classifier_output import (
    ReportOptions,
    cross_validation_heading,
    model_section,
    statistics_blocks,
    time_taken,
)


def mapping_text(tested: object, header: Dataset, mode: Mode) -> str:
    """What InputMappedClassifier puts before all else: for a test set of another layout, and for each fold or split."""
    if not isinstance(tested, MapsByName):
        return ""
    if isinstance(mode, SuppliedTestSet):
        return "" if mode.data.attributes == header.attributes else tested.mapping.announcement(header, mode.data)
    times = mode.round_count if isinstance(mode, CrossValidation | PercentageSplit) else 0
    return tested.mapping.announcement(header, header) * times


def options_echo(typed: list[str]) -> str:
    """The scheme's options as they were typed, if there were any."""
    echo = "".join(f'"{argument}" ' if " " in argument else f"{argument} " for argument in typed)
    return f"\nOptions: {echo}\n" if typed else ""


def costs_text(options: ReportOptions) -> str:
    return f"\n=== Evaluation Cost Matrix ===\n\n{options.costs.report_text()}" if options.costs else ""


def evaluation_lines(evaluation: Evaluation, options: ReportOptions) -> str:
    if isinstance(evaluation.mode, CrossValidation):
        owners = [f"training fold {number}" for number in range(1, evaluation.mode.folds + 1)]
        heading = time_taken("perform cross-validation", evaluation.seconds)
        heading += f"\n\n{cross_validation_heading(evaluation)}"
    else:
        owners = ["training split"]
        rows = _tested_rows(evaluation.mode)
        heading = ("\n" if evaluation.fold_models else "") + time_taken(f"test model on {rows}", evaluation.seconds)
        heading += f"\n=== Error on {rows} ===\n"
    models = "".join(map(model_section, evaluation.fold_models, owners))
    return f"\n{models}{heading}\n" + "\n\n".join(statistics_blocks(evaluation, options))


def listing_text(mode: Mode, listing: str) -> str:
    rows = "under cross-validation" if isinstance(mode, CrossValidation) else f"on {_tested_rows(mode)}"
    return f"\n\n=== Predictions {rows} ===\n\n{listing}"


def _tested_rows(mode: Mode) -> str:
    if isinstance(mode, SuppliedTestSet):
        return "test data"
    return "test split" if isinstance(mode, PercentageSplit) else "training data"
