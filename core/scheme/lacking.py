"""Schemes of Weka's other packages that Pukeko does not have, each under the nearest one that it has."""

from core.scheme.base import Family, path_of

_BY_NEAREST = {
    "weka.classifiers.": {
        "bayes.BayesNet": "AODE A1DE HNB",
        "bayes.NaiveBayesMultinomial": "ComplementNaiveBayes",
        "functions.LinearRegression": "LeastMedSq PaceRegression IsotonicRegression",
        "functions.Logistic": "LibLINEAR LDA",
        "functions.MultilayerPerceptron": "RBFNetwork Dl4jMlpClassifier",
        "functions.SGD": "SPegasos",
        "functions.SMO": "LibSVM",
        "functions.VotedPerceptron": "Winnow",
        "meta.AdaBoostM1": "MultiBoostAB ADTree",
        "meta.Bagging": "Dagging Decorate",
        "meta.CostSensitiveClassifier": "MetaCost",
        "meta.Stacking": "StackingC Grading",
        "rules.DecisionTable": "DTNB",
        "rules.JRip": "Ridor ConjunctiveRule FURIA NNge",
        "trees.J48": "BFTree NBTree J48graft",
        "trees.RandomForest": "RotationForest ExtraTree",
    },
    "weka.clusterers.": {"SimpleKMeans": "CascadeSimpleKMeans SelfOrganizingMap"},
    "weka.associations.": {"Apriori": "PredictiveApriori Tertius GeneralizedSequentialPatterns"},
    "weka.attributeSelection.": {
        "BestFirst": "ExhaustiveSearch GeneticSearch RandomSearch RankSearch LinearForwardSelection",
        "CfsSubsetEval": "ConsistencySubsetEval",
    },
}

NEAREST = {
    name: prefix + path
    for prefix, groups in _BY_NEAREST.items()
    for path, names in groups.items()
    for name in names.split()
}
"""By short name, the full name of the nearest."""


def nearest_name(name: str) -> str | None:
    """The full name of the scheme that stands in for one of Weka's that Pukeko lacks."""
    wanted = name.strip().rpartition(".")[2].casefold()
    return next((nearest for known, nearest in NEAREST.items() if known.casefold() == wanted), None)


def lacking_message(name: str, *families: Family) -> str:
    """A message that names the nearest scheme, if this is one of Weka's that Pukeko lacks. Otherwise empty."""
    wanted = name.strip().rpartition(".")[2].casefold()
    for known, nearest in NEAREST.items():
        if known.casefold() == wanted and (not families or Family.of(nearest) in families):
            return f"Weka has {known}, but Pukeko does not. The nearest that it has is {path_of(nearest)}."
    return ""
