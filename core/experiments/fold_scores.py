"""The figures of all the folds of a run at once, under the names of Weka's columns."""

from dataclasses import replace

import numpy as np

from core.compat.arithmetic import ratio
from core.evaluation.curves import areas_by_fold
from core.evaluation.metrics import ClassFigures, Metrics, Outcomes
from core.evaluation.predictions import Predictions
from core.support.arrays import Floats, Ints, cross_tally, tally

Columns = dict[str, Floats]

_ENTROPIES = [
    f"SF_{mean}{name}" for mean in ("", "mean_") for name in ("prior_entropy", "scheme_entropy", "entropy_gain")
]
_REGIONS = ["Coverage_of_Test_Cases_By_Regions", "Size_of_Predicted_Regions"]


class FoldScores:
    """What each row adds comes from `Metrics`. Here that is summed by fold."""

    def __init__(self, predictions: Predictions) -> None:
        self._predictions, self._metrics = predictions, Metrics(predictions)
        self._count = len(predictions.priors)
        scored = self._metrics.is_scored
        self._folds, self._weights = predictions.folds[scored], predictions.weights[scored]
        self._actual, self._predicted = predictions.actual[scored], predictions.predicted[scored]
        with_class = predictions.weights * ~np.isnan(predictions.actual)
        self.total = tally(predictions.folds, with_class, self._count)
        self._unclassified = tally(predictions.folds, with_class * ~scored, self._count)
        self._classified = self.total - self._unclassified
        self._undefined = np.full(self._count, np.nan)

    def _sums(self, values: Floats) -> Floats:
        return tally(self._folds, values, self._count)

    def _counted(self, **weights: Floats) -> Columns:
        percentages = {f"Percent_{name}": ratio(100 * each, self.total) for name, each in weights.items()}
        return {f"Number_{name}": each for name, each in weights.items()} | percentages

    def _errors(self) -> Columns:
        absolute, squared, prior_absolute, prior_squared = map(self._sums, self._metrics.row_errors())
        mean, root = ratio(absolute, self._classified), np.sqrt(ratio(squared, self._classified))
        return {
            "Mean_absolute_error": mean,
            "Root_mean_squared_error": root,
            "Relative_absolute_error": 100 * mean / ratio(prior_absolute, self.total),
            "Root_relative_squared_error": 100 * root / np.sqrt(ratio(prior_squared, self.total)),
        }

    def regression(self) -> Columns:
        entropies = self._information() if self._metrics.has_probabilities else {}
        whole = replace(self._predictions, densities=None)
        parts = (
            replace(whole, rows=whole.rows[own], folds=whole.folds[own], distributions=whole.distributions[own])
            for own in (whole.folds == fold for fold in range(self._count))
        )
        return {
            **self._errors(),
            "Correlation_coefficient": np.array([Metrics(part).correlation for part in parts]),
            **self._counted(unclassified=self._unclassified),
            **{name: entropies.get(name, self._undefined) for name in _ENTROPIES},
        }

    def classification(self, label: int) -> Columns:
        def by_class(labels: Ints, weights: Floats) -> Floats:
            return cross_tally(self._folds, labels, weights, (self._count, self._predictions.data.class_count))

        right = self._weights * (self._actual == self._predicted)
        actual, predicted = (by_class(each.astype(np.intp), self._weights) for each in (self._actual, self._predicted))
        correct, whole = self._sums(right), actual.sum(axis=1)
        by_chance = ratio((actual * predicted).sum(axis=1), whole * whole)
        return {
            **self._counted(
                correct=correct, incorrect=self._sums(self._weights - right), unclassified=self._unclassified
            ),
            "Kappa_statistic": np.where(by_chance < 1, (correct / whole - by_chance) / (1 - by_chance), 1),
            **self._errors(),
            **self._information(),
            **self._class_figures(actual, predicted, by_class(self._actual.astype(np.intp), right), label),
        }

    def _information(self) -> Columns:
        prior_bits, scheme_bits, score = map(self._sums, self._metrics.row_information())
        sums = [prior_bits, scheme_bits, prior_bits - scheme_bits]
        means = [prior_bits / self.total, *(each / self._classified for each in sums[1:])]
        return {
            **dict(zip(_ENTROPIES, sums + means, strict=True)),
            "KB_information": score,
            "KB_mean_information": score / self._classified,
            "KB_relative_information": ratio(100 * score / self._classified, means[0]),
        }

    def _class_figures(self, actual: Floats, predicted: Floats, correct: Floats, label: int) -> Columns:
        margins = actual, predicted, correct, self._classified[:, np.newaxis]
        tp, fn, fp, tn = Outcomes.of(*margins)
        figures = ClassFigures.of(*margins, *areas_by_fold(self._predictions))
        rates = {
            "true_positive": (figures.tp_rate, tp),
            "false_positive": (figures.fp_rate, fp),
            "true_negative": (ratio(tn, fp + tn), tn),
            "false_negative": (ratio(fn, tp + fn), fn),
        }
        others = {
            "IR_precision": figures.precision,
            "IR_recall": figures.recall,
            "F_measure": figures.f_measure,
            "matthews_correlation": figures.mcc,
            "area_under_ROC": figures.roc_area,
            "area_under_PRC": figures.prc_area,
        }

        def average(values: Floats, weights: Floats) -> Floats:
            return ratio((values * weights).sum(axis=1, where=actual > 0), weights.sum(axis=1))

        found: Columns = {}
        for name, (rate, count) in rates.items():
            found |= {f"{name.capitalize()}_rate": rate[:, label], f"Num_{name}s": count[:, label]}
        found |= {name[0].upper() + name[1:]: values[:, label] for name, values in others.items()}
        averaged = {f"{name}_rate": rate for name, (rate, _) in rates.items()} | others
        found |= {f"Weighted_avg_{name}": average(values, actual) for name, values in averaged.items()}
        found["Unweighted_macro_avg_F_measure"] = average(figures.f_measure, np.sign(actual))
        found["Unweighted_micro_avg_F_measure"] = ratio(2 * tp.sum(axis=1), (2 * tp + fp + fn).sum(axis=1))
        return found

    def regions(self) -> Columns:
        if not self._metrics.has_probabilities:
            return dict.fromkeys(_REGIONS, self._undefined)
        shares = map(self._sums, self._metrics.row_regions())
        return {name: ratio(100 * share, self.total) for name, share in zip(_REGIONS, shares, strict=True)}
