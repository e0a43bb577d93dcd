"""The package userClassifier."""

from core.extend import Entry, Package

PACKAGE = Package(
    title="A tree that you draw yourself",
    description=(
        "Start opens a scatter plot, on which you outline the rows of a class and split them off, again and again. "
        "Your tree is then tested like any other classifier."
    ),
    schemes=(Entry("weka.classifiers.trees.UserClassifier", f"{__name__}.user_classifier:UserClassifier"),),
)
