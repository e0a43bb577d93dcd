"""Results as text: the report, and the working."""

from collections.abc import Sequence
from dataclasses import replace

from core.api.schemes import as_scheme, named
from core.dataset.arguments import as_dataset, expect, refuse_given
from core.dataset.table import Cell, Data
from core.documents.blocks import Listing
from core.documents.text import Working
from core.evaluation.statistics_text import METRIC_NAMES, toggled
from core.explain.classification import result_working
from core.explain.hooks import whole_step_working
from core.explain.prediction import case_working, row_working
from core.formats.cost_matrix import named_costs
from core.results.base import Result
from core.results.classify import ClassifierResult
from core.results.reports.classifier_output import ReportOptions, classifier_output, reevaluation_text
from core.scheme.base import Family, refuse
from core.scheme.kinds.filter import Filter
from core.support.errors import OptionError, did_you_mean
from core.support.notebook import progress_bar
from core.support.writing import FilePath


def report(
    result: Result,
    *,
    entropy: bool = False,
    predictions: str | None = None,
    costs: FilePath | None = None,
    toggle: str | None = None,
) -> Working:
    """The text that the result's tab shows. The options are for a classifier's.

    `predictions` is a line such as `PlainText -distribution`. `costs` is a cost file, or a matrix such as `[0 5; 1 0]`.
    `toggle` names figures to switch on or off, such as `Coverage,Kappa`.
    """
    if not isinstance(result, ClassifierResult):
        _expect_other_result(result, entropy=entropy or None, predictions=predictions, costs=costs, toggle=toggle)
        return _as_printed(result.text)
    hidden, unknown = toggled(toggle or "")
    if unknown:
        raise OptionError(f"There is no figure '{unknown[0]}' to toggle.{did_you_mean(unknown[0], METRIC_NAMES)}")
    options = replace(_options(result, costs, entropy, predictions), hidden=hidden)
    if result.training:
        return _as_printed(classifier_output(result.training, options))
    return _as_printed(reevaluation_text(result.tested, result.predictions.data, options))


@progress_bar()
def working(
    result: Result, *, row: int | None = None, case: Sequence[Cell] | None = None, costs: FilePath | None = None
) -> Working:
    """The working behind a result, such as a classifier's tree, rules and summary, with any `costs` as in `report`.

    Or that of one prediction: for the test `row` with this number, from 1, or for a new `case`, which has a value for
    each attribute but the class.
    """
    if not isinstance(result, ClassifierResult):
        _expect_other_result(result, row=row, case=case, costs=costs)
        return Working(result.working())
    if case is not None:
        refuse_given("The working of a new case", row=row, costs=costs)
        return Working(case_working(result.model, result.tested, case))
    if row is not None:
        refuse_given("The working of one row", costs=costs)
        return Working(row_working(result.model, result.tested, row - 1))
    return Working(result_working(result.model, result.tested, costs=_options(result, costs).costs))


@progress_bar()
def filter_working(filter: Filter | str, data: Data) -> Working:
    """What a filter does to this data, and why."""
    scheme = as_scheme("filter", filter, Filter, Family.FILTER)
    data = as_dataset(data)
    return Working(whole_step_working(scheme, data))


def _as_printed(text: str) -> Working:
    return Working([Listing(text)], text)


def _options(
    result: ClassifierResult, costs: FilePath | None, entropy: bool = False, listing: str | None = None
) -> ReportOptions:
    predictions = named("predictions", listing or "Null", Family.PREDICTION_OUTPUT)
    options = ReportOptions(entropy=entropy, predictions=predictions, costs=named_costs(str(costs or "")))
    refuse(options.problems(result.predictions.data))
    return options


def _expect_other_result(result: object, **for_classifiers: object) -> None:
    expect("result", result, Result, "what evaluate, reevaluate, cluster, associate or select_attributes gives")
    refuse_given("A result that is not a classifier's", **for_classifiers)
