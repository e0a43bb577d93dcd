"""The built-in schemes, by folder of the chooser. A new one needs its own file, and a line here."""

from core.scheme.packages import Entry

_SCHEMES = {
    ("weka.associations", "associations"): [
        ["apriori:Apriori", "association rules"],
        ["fp_growth:FPGrowth", "FP-Growth", "market basket"],
    ],
    ("weka.attributeSelection", "selection"): [
        ["best_first:BestFirst"],
        ["cfs:CfsSubsetEval", "CFS"],
        ["correlation:CorrelationAttributeEval", "Pearson"],
        ["information_gain:GainRatioAttributeEval", "GainRatio"],
        ["greedy_stepwise:GreedyStepwise", "forward selection", "backward elimination"],
        ["information_gain:InfoGainAttributeEval", "InfoGain", "information gain"],
        ["ranker:Ranker"],
        ["information_gain:SymmetricalUncertAttributeEval", "symmetrical uncertainty"],
        ["wrapper:WrapperSubsetEval", "Wrapper"],
    ],
    ("weka.classifiers.bayes", "classifiers.bayes"): [
        ["naive_bayes:NaiveBayes", "Naïve Bayes", "NB"],
        ["naive_bayes_multinomial:NaiveBayesMultinomial", "multinomial naive Bayes"],
    ],
    ("weka.classifiers.evaluation.output.prediction", "classifiers"): [
        ["listings:CSV"],
        ["listings:Null"],
        ["listings:PlainText"],
    ],
    ("weka.classifiers.functions", "classifiers.functions"): [
        ["linear_regression:LinearRegression", "least squares", "multiple regression"],
        ["logistic:Logistic", "logistic regression"],
        ["perceptron:MultilayerPerceptron", "MLP", "neural network", "backpropagation"],
        ["simple_linear_regression:SimpleLinearRegression"],
        ["smo:SMO", "SVM", "support vector machine"],
    ],
    ("weka.classifiers.functions.supportVector", "classifiers.functions.smo"): [
        ["kernels:PolyKernel", "linear", "polynomial"],
        ["kernels:RBFKernel", "Gaussian", "radial basis function"],
    ],
    ("weka.classifiers.lazy", "classifiers.lazy"): [
        ["ibk:IBk", "k-NN", "kNN", "k-nearest neighbours", "k-nearest neighbors"],
    ],
    ("weka.classifiers.meta", "classifiers.meta"): [
        ["ada_boost:AdaBoostM1", "boosting"],
        ["attribute_selected:AttributeSelectedClassifier"],
        ["bagging:Bagging", "bootstrap aggregating"],
        ["cost_sensitive:CostSensitiveClassifier"],
        ["filtered_classifier:FilteredClassifier"],
        ["vote:Vote", "voting"],
    ],
    ("weka.classifiers.rules", "classifiers.rules"): [
        ["jrip:JRip", "RIPPER"],
        ["one_r:OneR", "1R"],
        ["part:PART", "decision list"],
        ["zero_r:ZeroR", "0R", "baseline"],
    ],
    ("weka.classifiers.trees", "classifiers.trees"): [
        ["decision_stump:DecisionStump", "stump"],
        ["j48:J48", "J4.8", "C4.5", "decision tree"],
        ["random_forest:RandomForest", "RF"],
        ["random_tree:RandomTree"],
        ["rep_tree:REPTree", "regression tree"],
    ],
    ("weka.clusterers", "clusterers"): [
        ["em:EM", "expectation maximization", "Gaussian mixture"],
        ["farthest_first:FarthestFirst"],
        ["hierarchical:HierarchicalClusterer", "agglomerative", "dendrogram"],
        ["k_means:SimpleKMeans", "k-means", "kMeans"],
    ],
    ("weka.core", "distances"): [
        ["metrics:ChebyshevDistance"],
        ["metrics:EuclideanDistance"],
        ["metrics:ManhattanDistance"],
    ],
    ("weka.core.neighboursearch", "distances"): [
        ["linear_search:LinearNNSearch"],
    ],
    ("weka.core.stemmers", "text"): [
        ["stemmers:NullStemmer"],
        ["stemmers:SnowballStemmer", "Porter"],
    ],
    ("weka.core.stopwords", "text"): [
        ["stopwords:Null"],
        ["stopwords:Rainbow", "useStoplist"],
        ["stopwords:WordsFromFile"],
    ],
    ("weka.core.tokenizers", "text"): [
        ["tokenizers:AlphabeticTokenizer"],
        ["tokenizers:CharacterNGramTokenizer"],
        ["tokenizers:NGramTokenizer", "bigrams"],
        ["tokenizers:WordTokenizer"],
    ],
    ("weka.filters", "filters"): [
        ["all_filter:AllFilter"],
        ["multi_filter:MultiFilter", "chain", "pipeline"],
    ],
    ("weka.filters.supervised.attribute", "filters.supervised.attribute"): [
        ["attribute_selection:AttributeSelection", "feature selection"],
        ["discretize:Discretize", "Discretise", "binning", "MDL"],
        ["nominal_to_binary:NominalToBinary", "dummy variables"],
    ],
    ("weka.filters.supervised.instance", "filters.supervised.instance"): [
        ["class_balancer:ClassBalancer"],
        ["resample:Resample", "oversample"],
        ["spread_subsample:SpreadSubsample", "undersample"],
        ["stratified_remove_folds:StratifiedRemoveFolds"],
    ],
    ("weka.filters.unsupervised.attribute", "filters.unsupervised.attribute"): [
        ["add:Add", "new attribute"],
        ["rename:ClassAssigner"],
        ["rename:RenameAttribute"],
        ["add_cluster:AddCluster"],
        ["expressions:AddExpression", "formula", "derived attribute"],
        ["add:AddID", "row number"],
        ["scaling:Center", "Centre"],
        ["discretize:Discretize", "Discretise", "binning", "equal width", "equal frequency"],
        ["interquartile_range:InterquartileRange", "IQR", "outliers"],
        ["nominal_to_binary:MakeIndicator", "one against the rest"],
        ["expressions:MathExpression", "MathsExpression", "formula", "logarithm"],
        ["nominal_to_binary:NominalToBinary", "one-hot", "dummy variables"],
        ["type_changes:NominalToString"],
        ["scaling:Normalize", "Normalise", "min-max scaling"],
        ["type_changes:NumericToBinary", "Binarize", "Binarise"],
        ["type_changes:NumericToNominal", "categorical"],
        ["discretize:PKIDiscretize", "PKIDiscretise"],
        ["principal_components:PrincipalComponents", "PCA"],
        ["remove:Remove", "delete attributes"],
        ["remove:RemoveType"],
        ["remove:RemoveUseless", "constant attributes"],
        ["remove:Reorder", "move attributes"],
        ["replace_missing:ReplaceMissingValues", "impute", "imputation"],
        ["scaling:Standardize", "Standardise", "z-score"],
        ["type_changes:StringToNominal"],
        ["string_to_word_vector:StringToWordVector", "bag of words", "TF-IDF", "useStoplist"],
    ],
    ("weka.filters.unsupervised.instance", "filters.unsupervised.instance"): [
        ["randomize:Randomize", "shuffle"],
        ["remove:RemoveDuplicates"],
        ["remove:RemovePercentage"],
        ["remove:RemoveRange"],
        ["remove_with_values:RemoveWithValues"],
        ["resample:Resample", "bootstrap"],
    ],
}
"""By Weka's package and ours. A scheme is `module:Class`, followed by the other names that handouts use for it."""

BUILT_IN = tuple(
    Entry(f"{weka_package}.{target.partition(':')[2]}", f"{__package__}.{package}.{target}", tuple(aliases))
    for (weka_package, package), schemes in _SCHEMES.items()
    for target, *aliases in schemes
)
