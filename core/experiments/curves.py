"""Learning curves, and sweeps of one option: a scheme's score on its training rows and on new ones, point by point."""

import re
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from core.compat.arithmetic import round_half_up
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.documents.blocks import Document, Figure, Heading, Mark, Paragraph, Table, row_marks
from core.documents.maths import amount, figure
from core.documents.text import document_text
from core.evaluation.classification import obstacles
from core.evaluation.metrics import Metrics
from core.evaluation.modes import Mode
from core.experiments.design import Design
from core.experiments.executors import Failure, completed
from core.experiments.scores import tested
from core.figures.charts import Chart, Series, Style
from core.figures.colours import class_colour
from core.scheme.base import Scheme, refuse
from core.scheme.kinds.classifier import Classifier
from core.scheme.option_types import Integer, Nested, NestedList, Real
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import DataError, OptionError, did_you_mean, listed, shortened
from core.support.notebook import DrawsItself

MOST_POINTS = 200
USUAL_PERCENTAGES = (5, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100)
_SPAN = re.compile(r"(\S+?)\s*(?:\bto\b|\.\.|(?<=\d)[-–])\s*(\S+)(?:\s+(?:by|step)\s+(\S+))?")


class _Task(NamedTuple):
    point: int
    scheme: Classifier
    percent: float
    data: Dataset
    mode: Mode


@dataclass(frozen=True, eq=False, repr=False)
class Curve(DrawsItself):
    title: str
    x_title: str
    is_nominal: bool
    x: Floats
    training: Floats
    """The mean score on the rows that were learnt from: accuracy or, for a numeric class, RMSE."""
    tested: Floats
    deviations: Floats
    """Of the tested score, from fold to fold."""
    notes: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<Curve: {self.title}>"

    def __str__(self) -> str:
        return document_text([block for block in self.document() if not isinstance(block, Figure)])

    @property
    def measure(self) -> str:
        return "Accuracy (%)" if self.is_nominal else "RMSE"

    def table(self) -> Dataset:
        attributes = map(Attribute, (self.x_title, "Training", "Tested", "Deviation"))
        return Dataset.from_columns(
            "curve", attributes, np.array([self.x, self.training, self.tested, self.deviations])
        )

    @property
    def chart(self) -> Chart:
        """Values that grow by factors, such as 0.01, 0.1, 1 and 10, are spaced evenly."""
        is_geometric = len(self.x) > 2 and self.x.min() > 0 and np.median(self.x) < self.x.max() / 8
        places = np.arange(float(len(self.x))) if is_geometric else self.x
        series = [
            Series(places, self.training, Style.LINE_WITH_DOTS, "On the training rows", class_colour(1)),
            Series(places, self.tested, Style.LINE_WITH_DOTS, "On new rows", class_colour(0)),
        ]
        ticks = [f"{value:g}" for value in self.x] if is_geometric else ()
        return Chart(self.x_title, self.measure, series, ticks, inches=(6.4, 3.4))

    @property
    def caption(self) -> str:
        return f"{self.title}: {self.measure}."

    @property
    def figures(self) -> Table:
        """The best is marked."""
        table = self.table()
        best = int(np.nanargmax(self.tested if self.is_nominal else -self.tested))
        rows = [[f"{x:g}", *map(figure, scores)] for x, *scores in table.block(range(4)).T.tolist()]
        return Table([each.name for each in table.attributes], rows, row_marks(best, 4, Mark.GOOD))

    def document(self) -> Document:
        gap = "A wide gap between the two lines is overfitting: the model fits its training rows better than new ones."
        remarks = *map(Paragraph, self.notes), Paragraph(gap, aside=True)
        return [Heading(self.title), Figure(self.chart, self.caption), *remarks, self.figures]


def learning_curve(
    scheme: Classifier,
    data: Dataset,
    percentages: Sequence[float],
    design: Design,
    executor: Executor | int | None = None,
) -> Curve:
    """Each fold learns from only a part of its training rows, and is tested on all its test rows.

    The part is what Weka's RemovePercentage would leave.
    """
    if not all(0 < each <= 100 for each in percentages):
        raise OptionError("Each percentage of the training rows must be above 0, and 100 at most.")
    points = {float(percent): (scheme, float(percent)) for percent in percentages}
    title = f"Learning curve of {_named(scheme)} on {data_name(data)}, {design}"
    return _curve(title, "Share of the training rows (%)", points, data, design, executor)


def sweep(
    scheme: Classifier,
    data: Dataset,
    option: str,
    values: Sequence[float],
    design: Design,
    executor: Executor | int | None = None,
) -> Curve:
    name = _option_name(scheme, option)
    points = {float(value): (with_option(scheme, name, value), 100.0) for value in values}
    title = f"{_named(scheme)} by {name} on {data_name(data)}, {design}"
    curve = _curve(title, name, points, data, design, executor)
    remark = "The best of these scores was picked on the test rows, so it is a little too good for new data."
    return replace(curve, notes=(*curve.notes, remark))


def numeric_options(scheme: Scheme) -> dict[str, Integer | Real]:
    """By label. Those of a scheme inside this one come after its label, as in `classifier.minNumObj`."""
    found: dict[str, Integer | Real] = {}
    for option in sorted(scheme.options(), key=lambda each: not each.common):
        if isinstance(option, Integer | Real) and not option.inert:
            found[option.label] = option
        elif isinstance(option, Nested) and not isinstance(option, NestedList):
            found |= {f"{option.label}.{name}": each for name, each in numeric_options(scheme.value_of(option)).items()}
    return found


def with_option(scheme: Any, name: str, value: float) -> Any:
    """Raises OptionError if the option does not take the value."""
    label, _, inner = name.partition(".")
    option = next(each for each in scheme.options() if each.label == label)
    new = with_option(scheme.value_of(option), inner, value) if inner else option.parse(f"{value:.15g}")
    return replace(scheme, **{option.field: new})


def usual_values(scheme: Classifier, name: str) -> str:
    """Values to start from, around the option's default, as they would be typed."""
    option = numeric_options(scheme)[name]
    usual = abs(option.default) or 1
    if isinstance(option, Integer) and usual <= 5:
        candidates: list[float] = list(range(1, 21))
    else:
        candidates = [usual * factor for factor in (0.01, 0.1, 0.2, 0.5, 1, 2, 5, 10)]
    taken = []
    for text in (f"{value:.6g}" for value in candidates):
        with suppress(OptionError):
            option.parse(text)
            taken.append(text)
    return f"{taken[0]} to {taken[-1]}" if len(taken) > 10 else ", ".join(taken)


def typed_values(text: str) -> list[float]:
    """Such as `1 to 20`, `0.1 to 0.5 by 0.1` or `1, 10, 100`."""
    values: list[float] = []
    for part in filter(None, map(str.strip, text.split(","))):
        span = _SPAN.fullmatch(part)
        try:
            first, last, step = map(float, span.groups("1") if span else (part, part, "1"))
            count = min(int((last - first) / step + 1e-9) + 1, MOST_POINTS + 1)
        except (ValueError, ArithmeticError):
            count = 0
        if count < 1:
            raise OptionError(
                f"'{shortened(part)}' is no list of values. Write 1 to 20, or 0.1 to 0.5 by 0.1, or 1, 10, 100."
            )
        values += (float(f"{first + number * step:.12g}") for number in range(count))
    _check_count(values)
    return values


def _check_count(values: Sequence[object]) -> None:
    if not 2 <= len(values) <= MOST_POINTS:
        raise OptionError(f"A curve takes from 2 to {MOST_POINTS} different values.")


def _option_name(scheme: Classifier, given: str) -> str:
    options = numeric_options(scheme)
    names = [name for name, option in options.items() if given in (name, option.flag, name.rpartition(".")[2])]
    if not names:
        hint = did_you_mean(given, options) or (f" It has {listed(list(options), 8)}." if options else "")
        raise OptionError(f"{scheme.short_name()} has no numeric option '{shortened(given)}'.{hint}")
    return min(names, key=lambda name: name.count("."))


def data_name(data: Dataset) -> str:
    return shortened(data.relation.partition("-weka.filters.")[0], 32)


def _named(scheme: Classifier) -> str:
    return shortened(f"{scheme.short_name()} {scheme.changes}".strip(), 40)


def _curve(
    title: str,
    x_title: str,
    points: dict[float, tuple[Classifier, float]],
    data: Dataset,
    design: Design,
    executor: Executor | int | None,
) -> Curve:
    x = sorted(points)
    _check_count(x)
    refuse(obstacles(points[x[0]][0], data, design.mode(design.first_run)))
    data = replace(data, history=())
    tasks = [_Task(at, *points[each], data, design.mode(run)) for run in design.runs for at, each in enumerate(x)]
    scores: list[dict[Mode, Floats]] = [{} for _ in x]
    faults: dict[int, str] = {}
    for done, (task, answer) in enumerate(completed(_scores, tasks, executor), 1):
        if isinstance(answer, Failure):
            faults[task.point] = answer.message
        else:
            scores[task.point][task.mode] = answer
        progress.report(done / len(tasks))
    figures = np.full((3, len(x)), np.nan)
    for at in set(range(len(x))) - faults.keys():
        training, new = np.concatenate([scores[at][design.mode(run)] for run in design.runs]).T
        if len(new := new[~np.isnan(new)]):
            figures[:, at] = training.mean(), new.mean(), new.std(ddof=1) if len(new) > 1 else np.nan
    if np.isnan(figures[1]).all():
        raise DataError(next(iter(faults.values()), "No test row has a class, so there is nothing to score."))
    notes = tuple(f"There is no point at {amount(x[at])}. {faults[at]}" for at in sorted(faults)[:3])
    return Curve(
        title, x_title, data.class_attribute.is_nominal, np.array(x), figures[0], figures[1], figures[2], notes
    )


def _scores(task: _Task) -> Floats:
    """For each fold, the score on its training rows and on its test rows."""
    found = []
    for rows, test_rows in task.mode.rounds(task.data):
        assert rows is not None
        removed = min(round_half_up(len(rows) * (100 - task.percent) / 100), len(rows) - 1)
        training = task.data.take(rows[removed:])
        model = task.scheme.fit(training)
        both = (Metrics(tested(model, training, each)) for each in (training, task.data.take(test_rows)))
        found.append([each.accuracy if each.is_nominal else each.root_mean_squared_error for each in both])
    return np.array(found)
