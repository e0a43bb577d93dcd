"""DecisionTable: look a case up by a few of its attributes."""

from dataclasses import replace

import numpy as np

from core.algorithms.classifiers.lazy.ibk import IBk
from core.algorithms.classifiers.rules.decision_table import cells
from core.algorithms.classifiers.rules.decision_table.model import TableModel
from core.algorithms.classifiers.rules.decision_table.scoring import LEAVE_ONE_OUT, Measure, TableScorer
from core.algorithms.filters.supervised.attribute import discretize as supervised
from core.algorithms.filters.unsupervised.attribute import discretize as unsupervised
from core.algorithms.selection.best_first import BestFirst
from core.algorithms.selection.greedy_stepwise import GreedyStepwise
from core.compat.arithmetic import totals
from core.dataset.table import Dataset
from core.evaluation.modes import CrossValidation
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.filter import Filter
from core.scheme.kinds.selection import Search
from core.scheme.options import if_changed, integer, nested, switch, word_choice
from core.support.arrays import Floats


class DecisionTable(Classifier):
    """Picks a few attributes, and predicts from the training rows that agree with the case in all of them.

    Numbers are first cut into ranges. The table has a cell for each combination of values that occurs in training. A
    case that fits no cell gets the most frequent class, or the mean. More attributes give purer cells but fewer rows
    in each, so a search tries sets of attributes, and judges each set by cross-validating its table.

    After R. Kohavi (1995), "The power of decision tables".
    """

    full_name = "weka.classifiers.rules.DecisionTable"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=ALL_BUT_STRINGS, needs_rows=True)

    cross_val: int = integer(
        "-X", LEAVE_ONE_OUT, least=1, help="The number of folds by which a set is judged. 1 means leave-one-out."
    )
    evaluation_measure: Measure = word_choice(
        "-E",
        dict(zip(("default", "acc", "rmse", "mae", "auc"), Measure, strict=True)),
        Measure.DEFAULT,
        listed=if_changed,
        help="What the search tries to make best.",
    )
    use_ibk: bool = switch(
        "-I", label="useIBk", common=True, help="Predict a case that fits no cell from the nearest training rows."
    )
    display_rules: bool = switch("-R", common=True, help="Print the table itself.")
    search: Search = nested("-S", BestFirst(), base=Search, common=True, help="How sets of attributes are tried.")

    def conflict(self) -> str | None:
        if self.search.needs_subsets:
            return None
        return f"DecisionTable compares sets of attributes, which {self.search.short_name()} cannot. Choose BestFirst."

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data) or self.search.problems(data):
            return found
        target = data.class_attribute
        if self.evaluation_measure in (Measure.ACCURACY, Measure.AUC) and not target.is_nominal:
            fault = f"does not suit the {target.kind.value} class '{target.name}'"
            return [Problem(f"The evaluationMeasure '{self.evaluation_measure.value}' {fault}. Choose RMSE or MAE.")]
        folds = [] if self.cross_val == LEAVE_ONE_OUT else CrossValidation(self.cross_val).problems(data.labelled())
        return [Problem(f"DecisionTable's crossVal (-X) is too high. {each.message}") for each in folds]

    def _learn(self, data: Dataset) -> Model:
        is_nominal = data.class_attribute.is_nominal
        overall = _overall(data)
        discretizer: Filter = (
            supervised.Discretize(use_better_encoding=True) if is_nominal else unsupervised.Discretize()
        )
        fitted, binned = discretizer.fit_and_apply(data.labelled())
        scorer = TableScorer(binned, overall, self.cross_val, self.evaluation_measure)
        search = (
            replace(self.search, generate_ranking=False) if isinstance(self.search, GreedyStepwise) else self.search
        )
        found = search.run(scorer, binned)

        assert data.class_index is not None
        rows = binned.take(scorer.order).select([*found.attributes, data.class_index])
        grouped = cells.cells_of((cells.label_places(rows, index) for index in rows.predictors), len(rows))
        order = cells.listing_order(rows, grouped)
        parts = cells.contributions(rows)
        return TableModel(
            data.header(),
            discretizer=fitted,
            found=found,
            folds=self.cross_val,
            measure=scorer.measure,
            row_count=len(rows),
            openers=rows.take(grouped.first_rows[order]),
            table=cells.filled(grouped, parts, rows.classes if is_nominal else None)[order],
            overall=overall,
            nearest=IBk().fit(rows) if self.use_ibk else None,
            prints_table=self.display_rules,
        )


def _overall(data: Dataset) -> Floats:
    """The line of a cell that holds all the rows. Each class starts at 1."""
    if not data.class_attribute.is_nominal:
        return totals(cells.contributions(data.labelled()).T)
    counts = np.ones(data.class_count)
    np.add.at(counts, np.maximum(data.classes, 0), data.weights)  # Weka counts a row with no class under the first
    return counts
