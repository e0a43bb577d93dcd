"""GridSearch: tuning two options of a classifier together."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from functools import cache
from pathlib import Path

import numpy as np

from core.algorithms.packages.grid.axis import Axis
from core.algorithms.packages.grid.search import CAREFUL_FOLDS, ROUGH_FOLDS, GridClimb, GridMeasure, search
from core.extend import (
    Capabilities,
    Classifier,
    CrossValidation,
    Dataset,
    Filter,
    Floats,
    Kind,
    Measures,
    OptionError,
    Problem,
    Scheme,
    Seeded,
    Trials,
    WrapperModel,
    built_in,
    file_name,
    integer,
    java_double,
    real,
    switch,
    tested_on,
    text,
    word_choice,
    wrapped,
)

_MOST_POINTS = 10_000
_MOST_EXTENSIONS = 100
_PROPERTY = "The option for this axis, by its name in the editor. A dot leads into a nested scheme: kernel.gamma."
_EXPRESSION = "Makes the option's value from the coordinate, I. It may also use BASE, FROM, TO and STEP."


class Traversal(Enum):
    ROWS = "row-wise"
    COLUMNS = "column-wise"


class GridSearch(Classifier, Seeded):
    """Tunes two options of a classifier together, by trying pairs of values in cross-validation.

    Each axis has coordinates from its Min to its Max, and an expression that turns a coordinate into the option's
    value: pow(BASE,I) for powers of ten, or just I. The whole grid is tried with 2 folds. From the best point the
    search then climbs, trying each point's neighbours with 10 folds, until none is better or it meets the edge.

    The default measure is for a numeric class. For a nominal one, set evaluation to Accuracy.
    """

    full_name = "weka.classifiers.meta.GridSearch"
    capabilities = Capabilities(classes=frozenset({Kind.NOMINAL, Kind.NUMERIC, Kind.DATE}), row_weights=False)

    evaluation: GridMeasure = word_choice(
        "-E", {each.name: each for each in GridMeasure}, GridMeasure.CC, common=True, help="What a pair is judged by."
    )
    y_property: str = text("-y-property", "kernel.gamma", label="YProperty", common=True, help=_PROPERTY)
    y_min: float = real("-y-min", -3.0, label="YMin", common=True, help="The first coordinate.")
    y_max: float = real("-y-max", 3.0, label="YMax", common=True, help="The last coordinate.")
    y_step: float = real("-y-step", 1.0, above=0, label="YStep", common=True, help="From one coordinate to the next.")
    y_base: float = real("-y-base", 10.0, label="YBase", common=True, help="BASE in the expression.")
    y_expression: str = text("-y-expression", "pow(BASE,I)", label="YExpression", common=True, help=_EXPRESSION)
    x_property: str = text("-x-property", "C", label="XProperty", common=True, help=_PROPERTY)
    x_min: float = real("-x-min", -3.0, label="XMin", common=True, help="The first coordinate.")
    x_max: float = real("-x-max", 3.0, label="XMax", common=True, help="The last coordinate.")
    x_step: float = real("-x-step", 1.0, above=0, label="XStep", common=True, help="From one coordinate to the next.")
    x_base: float = real("-x-base", 10.0, label="XBase", common=True, help="BASE in the expression.")
    x_expression: str = text("-x-expression", "pow(BASE,I)", label="XExpression", common=True, help=_EXPRESSION)
    grid_is_extendable: bool = switch("-extend-grid", help="Move the edge out by a step when the best point is on it.")
    max_grid_extensions: int = integer(
        "-max-grid-extensions",
        3,
        least=-1,
        listed=lambda scheme: scheme.grid_is_extendable,
        help=f"How often the grid may be extended. -1 allows the most, which is {_MOST_EXTENSIONS}.",
    )
    sample_size_percent: float = real(
        "-sample-size",
        100.0,
        above=0,
        help="The percentage of the rows to search on. The model gets them all.",
    )
    traversal: Traversal = word_choice(
        "-traversal",
        {"ROW-WISE": Traversal.ROWS, "COLUMN-WISE": Traversal.COLUMNS},
        Traversal.ROWS,
        inert=True,
        help="The order in which points are tried changes no result.",
    )
    log_file: str = file_name("-log-file", help="A file that each search adds its points to. A folder means no log.")
    num_execution_slots: int = integer("-num-slots", 1, least=0, inert=True, help="Pukeko shares out its own work.")
    seed: int = integer("-S", 1, help="Seeds the folds and the sample.")
    classifier: Classifier = wrapped(
        "-W",
        built_in("SMOreg", Classifier, kernel=built_in("RBFKernel", Scheme)),
        base=Classifier,
        common=True,
        help="The classifier to tune.",
    )

    @property
    def axes(self) -> tuple[Axis, Axis]:
        return (
            Axis("X", self.x_property, self.x_min, self.x_max, self.x_step, self.x_base, self.x_expression),
            Axis("Y", self.y_property, self.y_min, self.y_max, self.y_step, self.y_base, self.y_expression),
        )

    def at(self, x: float, y: float) -> Classifier:
        """The classifier with the values for these coordinates."""
        across, up = self.axes
        return up.set_on(across.set_on(self.classifier, x), y)

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data) or self.classifier.problems(data):
            return found
        is_nominal = data.class_attribute.is_nominal
        if not self.evaluation.suits(is_nominal):
            kind, better = ("nominal", GridMeasure.ACC) if is_nominal else ("numeric", GridMeasure.CC)
            fault = f"GridSearch cannot judge by {self.evaluation.value}, since '{data.class_attribute.name}' is {kind}"
            return [Problem(f"{fault}. Set evaluation to {better.value} (-E {better.name}).")]
        if np.count_nonzero(~np.isnan(data.class_values)) * self.sample_size_percent / 100 < ROUGH_FOLDS:
            return [Problem(f"GridSearch needs {ROUGH_FOLDS} rows or more to search on, each with its class.")]
        return [Problem(flaw)] if (flaw := self._grid_fault()) else []

    def _grid_fault(self) -> str | None:
        across, up = self.axes
        if fault := across.fault(_MOST_POINTS // 2) or up.fault(_MOST_POINTS // 2):
            return fault
        if across.size * up.size > _MOST_POINTS:
            return f"The grid has {across.size * up.size:,} points, and the limit is {_MOST_POINTS:,}. Raise the steps."
        try:
            for end in (0, 1):
                self.at(across.coordinate(end * (across.size - 1)), up.coordinate(end * (up.size - 1)))
        except OptionError as error:
            return f"GridSearch cannot set its grid's values. {error}"
        return None

    def _learn(self, data: Dataset) -> "GridSearchModel":
        sample = data = data.labelled()
        if self.sample_size_percent != 100:
            options = {"sample_size_percent": self.sample_size_percent, "seed": self.seed}
            sample = built_in("unsupervised.instance.Resample", Filter, **options).apply(data)
        splits = cache(lambda folds: list(CrossValidation(min(folds, len(sample)), self.seed).rounds(sample)))

        @cache  # two coordinates may give a whole-number option the same value
        def score_of(classifier: Classifier, folds: int) -> float:
            return self.evaluation.of(tested_on(classifier, sample, splits(folds)).metrics)

        def score(x: float, y: float, folds: int) -> float:
            try:
                classifier = self.at(x, y)
            except OptionError:  # an extension has gone past the values that the option takes
                return math.nan
            return score_of(classifier, folds)

        extensions = min(self.max_grid_extensions % 2**31, _MOST_EXTENSIONS) * self.grid_is_extendable
        climb = search(*self.axes, score, self.evaluation.is_error, extensions)
        tuned = self.at(climb.best.x, climb.best.y)
        model = GridSearchModel(data.header(), tuned.fit(data), self, tuned.settled(data), climb)
        if self.log_file:
            self._log(data, climb)
        return model

    def _log(self, data: Dataset, climb: GridClimb) -> None:
        """A pasted command line names the folder that Weka ran in, which may not be here. That must not stop a run."""
        across, up = self.axes
        lines = [f"{data.relation}, {len(data)} rows", f"{across.option}\t{up.option}\tFolds\t{self.evaluation.value}"]
        lines += [f"{across.value(x)}\t{up.value(y)}\t{folds}\t{score}" for x, y, folds, score in climb.tried]
        with suppress(OSError), Path(self.log_file).expanduser().open("a", encoding="utf-8") as log:
            log.write("\n".join(lines) + "\n\n")


@dataclass(frozen=True, eq=False, repr=False)
class GridSearchModel(WrapperModel):
    scheme: GridSearch
    tuned: Classifier
    climb: GridClimb

    def _distributions(self, data: Dataset) -> Floats:
        return self.inner.distributions(data)

    def _shapes(self) -> Iterable[object]:
        across, up = self.scheme.axes
        best = self.climb.best
        measures = Measures({"X": across.value(best.x), "Y": up.value(best.y)})
        return [self._trials(), measures, *super()._shapes()]

    def _trials(self) -> Trials:
        """A point that was tried twice has its more careful score."""
        across, up = self.scheme.axes
        best = self.climb.best
        points = {(across.place(each.x), up.place(each.y)): each for each in (*self.climb.tried, best)}
        shown = [each for each in points.values() if each is best or not math.isnan(each.score)]
        settings = np.array([(across.value(each.x), up.value(each.y)) for each in shown])
        folds = f"{ROUGH_FOLDS} folds" + (f"; {CAREFUL_FOLDS} near the best" if best.folds != ROUGH_FOLDS else "")
        measure = f"{self.scheme.evaluation.value} ({folds})"
        scores = np.array([each.score for each in shown])
        return Trials((across.option, up.option), settings, measure, scores, shown.index(best))

    def __str__(self) -> str:
        across, up = self.scheme.axes
        x, y, _, _ = self.climb.best
        extensions = f"Grid-Extensions: {self.climb.extensions}\n" if self.scheme.grid_is_extendable else ""
        return (
            f"{self.scheme.full_name}:\nClassifier: {self.tuned.command}\n\n"
            f"X property: {across.option}\nY property: {up.option}\n\n"
            f"Evaluation: {self.scheme.evaluation.value}\n"
            f"Coordinates: [{java_double(x)}, {java_double(y)}]\n{extensions}"
            f"Values: {java_double(across.value(x))} (X coordinate), {java_double(up.value(y))} (Y coordinate)\n\n"
            f"{self.inner}"
        )
