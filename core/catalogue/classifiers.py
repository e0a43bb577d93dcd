"""The built-in classifiers, and their parts."""

from core.scheme.packages import Entry

_PREDICTION = "weka.classifiers.evaluation.output.prediction"

ENTRIES = (
    Entry("weka.classifiers.bayes.NaiveBayes", "core.classifiers.bayes.naive_bayes:NaiveBayes", ("Naïve Bayes", "NB")),
    Entry(
        "weka.classifiers.functions.LinearRegression",
        "core.classifiers.functions.linear_regression:LinearRegression",
        ("least squares", "multiple regression"),
    ),
    Entry(
        "weka.classifiers.functions.SimpleLinearRegression",
        "core.classifiers.functions.simple_linear_regression:SimpleLinearRegression",
    ),
    Entry(
        "weka.classifiers.lazy.IBk",
        "core.classifiers.lazy.ibk:IBk",
        ("k-NN", "kNN", "k-nearest neighbours", "k-nearest neighbors"),
    ),
    Entry("weka.classifiers.meta.FilteredClassifier", "core.classifiers.meta.filtered_classifier:FilteredClassifier"),
    Entry("weka.classifiers.rules.OneR", "core.classifiers.rules.one_r:OneR", ("1R",)),
    Entry("weka.classifiers.rules.ZeroR", "core.classifiers.rules.zero_r:ZeroR", ("0R", "baseline")),
    Entry("weka.classifiers.trees.J48", "core.classifiers.trees.j48:J48", ("J4.8", "C4.5", "decision tree")),
    Entry("weka.core.neighboursearch.LinearNNSearch", "core.classifiers.lazy.search:LinearNNSearch"),
    Entry("weka.core.ChebyshevDistance", "core.classifiers.lazy.distances:ChebyshevDistance"),
    Entry("weka.core.EuclideanDistance", "core.classifiers.lazy.distances:EuclideanDistance"),
    Entry("weka.core.ManhattanDistance", "core.classifiers.lazy.distances:ManhattanDistance"),
    Entry(f"{_PREDICTION}.CSV", "core.reports.listings:CSV"),
    Entry(f"{_PREDICTION}.Null", "core.reports.listings:Null"),
    Entry(f"{_PREDICTION}.PlainText", "core.reports.listings:PlainText"),
)
