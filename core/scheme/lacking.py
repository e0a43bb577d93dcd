"""Schemes of Weka and of its usual packages that Pukeko does not have, each under the nearest one that it has."""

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
    "weka.clusterers.": {
        "DBSCAN": "OPTICS",
        "EM": "MakeDensityBasedClusterer",
        "HierarchicalClusterer": "Cobweb",
        "SimpleKMeans": "Canopy XMeans FilteredClusterer CascadeSimpleKMeans SelfOrganizingMap",
    },
    "weka.associations.": {"Apriori": "FilteredAssociator PredictiveApriori Tertius GeneralizedSequentialPatterns"},
    "weka.attributeSelection.": {
        "BestFirst": "ExhaustiveSearch GeneticSearch RandomSearch RankSearch LinearForwardSelection",
        "CfsSubsetEval": "ConsistencySubsetEval",
        "InfoGainAttributeEval": "ChiSquaredAttributeEval OneRAttributeEval ReliefFAttributeEval",
        "WrapperSubsetEval": "ClassifierAttributeEval ClassifierSubsetEval",
    },
    "weka.filters.": {
        "supervised.instance.StratifiedRemoveFolds": "RemoveFolds",
        "unsupervised.attribute.AddCluster": "ClusterMembership",
        "unsupervised.attribute.AddExpression": "Copy",
        "unsupervised.attribute.MakeIndicator": "MergeTwoValues MergeManyValues MergeInfrequentNominalValues",
        "unsupervised.attribute.MathExpression": "NumericTransform NumericCleaner",
        "unsupervised.attribute.NominalToBinary": "OrdinalToNumeric",
        "unsupervised.attribute.PrincipalComponents": "KernelFilter",
        "unsupervised.attribute.Remove": "RemoveByName RandomSubset",
        "unsupervised.attribute.ReplaceMissingValues": "ReplaceMissingWithUserConstant",
        "unsupervised.attribute.StringToWordVector": "FixedDictionaryStringToWordVector",
        "unsupervised.instance.RemoveWithValues": "SubsetByExpression RemoveFrequentValues RemoveMisclassified",
        "unsupervised.instance.Resample": "ReservoirSample",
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
