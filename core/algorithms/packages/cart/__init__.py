"""The package simpleCART."""

from core.extend import Entry, Package

PACKAGE = Package(
    title="The Gini tree of the textbooks",
    description=(
        "A decision tree whose tests all have two branches and are chosen by the Gini index. Cross-validation "
        "decides how far it is pruned."
    ),
    schemes=(Entry("weka.classifiers.trees.SimpleCart", f"{__name__}.simple_cart:SimpleCart", ("CART", "Gini tree")),),
)
