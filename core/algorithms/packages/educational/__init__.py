"""The package simpleEducationalLearningSchemes."""

from core.extend import Entry, Package

PACKAGE = Package(
    title="Four simple learners from the textbooks",
    description=(
        "The plain versions of the tree, rule, nearest-neighbour and Bayes learners, as courses first teach them. "
        "They do without pruning and other refinements, so their results can be checked by hand."
    ),
    schemes=(
        Entry("weka.classifiers.trees.Id3", f"{__name__}.id3:Id3", ("Iterative Dichotomiser",)),
        Entry("weka.classifiers.rules.Prism", f"{__name__}.prism:Prism"),
        Entry("weka.classifiers.lazy.IB1", f"{__name__}.ib1:IB1", ("1-NN",)),
        Entry("weka.classifiers.bayes.NaiveBayesSimple", f"{__name__}.naive_bayes_simple:NaiveBayesSimple"),
    ),
)
