"""The settings of the Classify tab, as a script and a command line give them."""

from core.evaluation.modes import CrossValidation, Mode, PercentageSplit, SuppliedTestSet
from core.results.reports.classifier_output import NO_LISTING, ReportOptions


def mode_flags(mode: Mode, test_file: str) -> list[str]:
    """With -v, which leaves out the figures for the training data, as the tab does."""
    match mode:
        case CrossValidation(folds, seed):
            return ["-x", str(folds), "-s", str(seed), "-v"]
        case PercentageSplit(percent, seed, preserve_order):
            return [
                "-split-percentage",
                str(percent),
                "-s",
                str(seed),
                *(["-preserve-order"] if preserve_order else []),
                "-v",
            ]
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
    return [flag for flag, is_on in switches.items() if is_on] + (["-m", str(report.costs)] if report.costs else [])


def report_arguments(report: ReportOptions) -> list[str]:
    """For `core.report`."""
    arguments = ["entropy=True"] if report.entropy else []
    if report.predictions != NO_LISTING:
        arguments.append(f"predictions={report.predictions.line!r}")
    return arguments + ([f"costs={str(report.costs)!r}"] if report.costs else [])
