"""Where Weka's schemes differ from what scikit-learn's `check_estimator` expects."""

from core.estimators.base import SchemeEstimator
from core.scheme.base import Family

_EQUIVALENCE = ("check_sample_weight_equivalence_on_dense_data", "check_sample_weight_equivalence_on_sparse_data")
_WITH_WEIGHTS = (*_EQUIVALENCE, "check_sample_weights_list", "check_sample_weights_not_overwritten")
_ONE_LABEL = "check_classifiers_one_label_sample_weights"
_WEIGHTS_ARE_COPIES = {"DecisionStump", "J48", "JRip", "NaiveBayes", "NaiveBayesUpdateable", "PART", "SMO", "ZeroR"}
_NOT_COPIES = "Weka counts or draws the rows themselves at some step, so a weight of 2 is not the same as two rows."
_NO_WEIGHTS = "This scheme refuses row weights."
_NO_FRACTIONS = {_ONE_LABEL: "This scheme takes only labels, and the check gives it fractions."}
_NO_COUNT = {"check_clustering": "The check needs three clusters, and this scheme is not told how many to find."}
_ROW_NUMBERS = "The new attribute is each row's place."
_BY_SCHEME = {
    "AddID": {"check_methods_sample_order_invariance": _ROW_NUMBERS, "check_methods_subset_invariance": _ROW_NUMBERS},
    "ClassificationViaRegression": dict.fromkeys(_WITH_WEIGHTS, "M5P, which is inside it, refuses row weights."),
    "Cobweb": _NO_COUNT,
    "DBSCAN": _NO_COUNT,
    "Id3": _NO_FRACTIONS,
    "NaiveBayesSimple": {
        "check_sample_weights_shape": "It refuses a class whose values do not vary, as in this check."
    },
    "OPTICS": _NO_COUNT,
    "Prism": _NO_FRACTIONS,
    "SimpleCart": {_ONE_LABEL: "The check leaves fewer rows than it has pruning folds."},
}


def expected_failed_checks(estimator: SchemeEstimator) -> dict[str, str]:
    """Each with its reason, for the argument of this name of `check_estimator` and `parametrize_with_checks`."""
    scheme = estimator._configured()
    expected = dict(_BY_SCHEME.get(scheme.short_name(), {}))
    if estimator._family is not Family.CLASSIFIER:
        return expected
    if not scheme.capabilities.row_weights:
        return expected | dict.fromkeys(_WITH_WEIGHTS, _NO_WEIGHTS)
    is_exact = scheme.short_name() in _WEIGHTS_ARE_COPIES and not scheme.changes
    return expected if is_exact else expected | dict.fromkeys(_EQUIVALENCE, _NOT_COPIES)
