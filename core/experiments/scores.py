"""The figures that an experiment records for one fold, under the names of Weka's columns."""

import math
from datetime import UTC, datetime
from time import perf_counter, process_time

import numpy as np

from core.compat.arithmetic import ratio, total
from core.dataset.table import Dataset
from core.evaluation.metrics import Metrics
from core.evaluation.modes import Round
from core.evaluation.predictions import Predictions
from core.scheme.kinds.classifier import Classifier, Model, prior
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.offering import shape_of

Figures = dict[str, float | str | None]

TRAINING_SIZE, TESTING_SIZE = "Number_of_training_instances", "Number_of_testing_instances"
SUMMARY = "Summary"
_ENTROPIES = [
    f"SF_{mean}{name}" for mean in ("", "mean_") for name in ("prior_entropy", "scheme_entropy", "entropy_gain")
]
_REGIONS = ["Coverage_of_Test_Cases_By_Regions", "Size_of_Predicted_Regions"]
_SIZES_IN_JAVA = [f"Serialized_{name}_Size" for name in ("Model", "Train_Set", "Test_Set")]
_REGION_PROBABILITY = 0.95


def tested(model: Model, training: Dataset, test: Dataset) -> Predictions:
    rows = np.arange(len(test))
    return Predictions(test, rows, np.zeros_like(rows), model.distributions(test), prior(training)[np.newaxis])


def fold_figures(classifier: Classifier, data: Dataset, rows: Round, positive_label: int) -> Figures:
    """Each fold is scored by itself. The Explorer pools them, and so has slightly other figures."""
    assert rows.training_rows is not None
    training, test = data.take(rows.training_rows), data.take(rows.test_rows)
    clocks = [(perf_counter(), process_time())]
    model = classifier.fit(training)
    clocks.append((perf_counter(), process_time()))
    predictions = tested(model, training, test)
    clocks.append((perf_counter(), process_time()))
    metrics = Metrics(predictions)
    measures = shape_of(model, Measures) or Measures({})
    with np.errstate(all="ignore"):
        return {
            "Date_time": float(datetime.now(UTC).strftime("%Y%m%d.%H%M")),
            TRAINING_SIZE: len(training),
            TESTING_SIZE: metrics.total,
            **(_classification(metrics, positive_label) if metrics.is_nominal else _regression(metrics)),
            **_times(*np.diff(clocks, axis=0).T.tolist()),
            **dict.fromkeys(_SIZES_IN_JAVA),
            **(_regions(predictions, metrics) if metrics.is_nominal else dict.fromkeys(_REGIONS, math.nan)),
            SUMMARY: measures.summary or None,
            **{f"measure{name}": float(value) for name, value in measures.figures.items()},
        }


def _times(elapsed: list[float], busy: list[float]) -> dict[str, float]:
    kinds = {"Elapsed_Time": elapsed, "UserCPU_Time": busy, "UserCPU_Time_millis": [1000 * each for each in busy]}
    return {
        f"{kind}_{part}": pair[at] for kind, pair in kinds.items() for at, part in enumerate(("training", "testing"))
    }


def _errors(metrics: Metrics) -> dict[str, float]:
    return {
        "Mean_absolute_error": metrics.mean_absolute_error,
        "Root_mean_squared_error": metrics.root_mean_squared_error,
        "Relative_absolute_error": metrics.relative_absolute_error,
        "Root_relative_squared_error": metrics.root_relative_squared_error,
    }


def _regression(metrics: Metrics) -> dict[str, float]:
    return {
        **_errors(metrics),
        "Correlation_coefficient": metrics.correlation,
        "Number_unclassified": metrics.unclassified,
        "Percent_unclassified": metrics.percent(metrics.unclassified),
        **dict.fromkeys(_ENTROPIES, math.nan),
    }


def _classification(metrics: Metrics, label: int) -> dict[str, float]:
    weights = {"correct": metrics.correct, "incorrect": metrics.incorrect, "unclassified": metrics.unclassified}
    return {
        **{f"Number_{name}": weight for name, weight in weights.items()},
        **{f"Percent_{name}": metrics.percent(weight) for name, weight in weights.items()},
        "Kappa_statistic": metrics.kappa,
        **_errors(metrics),
        **_information(metrics),
        **_by_class(metrics, label),
    }


def _information(metrics: Metrics) -> dict[str, float]:
    prior_bits, scheme_bits, score = metrics.information
    sums = np.array([prior_bits, scheme_bits, prior_bits - scheme_bits, score])
    *means, mean_score = (sums / [metrics.total, *[metrics.classified] * 3]).tolist()
    return {
        **dict(zip(_ENTROPIES, [*sums[:3].tolist(), *means], strict=True)),
        "KB_information": score,
        "KB_mean_information": mean_score,
        "KB_relative_information": float(ratio(100 * mean_score, means[0])),
    }


def _by_class(metrics: Metrics, label: int) -> dict[str, float]:
    tp, fn, fp, tn = metrics.outcomes
    figures = metrics.by_class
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
    found: dict[str, float] = {}
    for name, (rate, count) in rates.items():
        found |= {f"{name.capitalize()}_rate": float(rate[label]), f"Num_{name}s": float(count[label])}
    found |= {name[0].upper() + name[1:]: float(values[label]) for name, values in others.items()}
    averaged = {f"{name}_rate": rate for name, (rate, _) in rates.items()} | others
    found |= {f"Weighted_avg_{name}": metrics.weighted_average(values) for name, values in averaged.items()}
    occurring = figures.f_measure[tp + fn > 0]
    found["Unweighted_macro_avg_F_measure"] = float(ratio(total(occurring), len(occurring)))
    found["Unweighted_micro_avg_F_measure"] = float(ratio(2 * total(tp), 2 * total(tp) + total(fp) + total(fn)))
    return found


def _regions(predictions: Predictions, metrics: Metrics) -> dict[str, float]:
    """A row's region is its likeliest labels, as many as hold 95% of its probability."""
    is_scored = ~np.isnan(predictions.actual) & ~np.isnan(predictions.predicted)
    distributions, weights = predictions.distributions[is_scored], predictions.weights[is_scored]
    order = distributions.argsort(axis=1, kind="stable")[:, ::-1]
    reached = np.take_along_axis(distributions, order, axis=1).cumsum(axis=1) >= _REGION_PROBABILITY
    sizes = np.minimum((~reached).sum(axis=1) + 1, order.shape[1])
    is_covered = (order == predictions.actual[is_scored, np.newaxis]).argmax(axis=1) < sizes
    shares = total(weights[is_covered]), total(weights * sizes / order.shape[1])
    return dict(zip(_REGIONS, (metrics.percent(float(each)) for each in shares), strict=True))
