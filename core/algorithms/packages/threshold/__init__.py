"""The package thresholdSelector."""

from core.extend import Entry, Package

PACKAGE = Package(
    title="A tuned threshold for two classes",
    description=(
        "Finds the probability above which a classifier should predict the class that matters, where one half would "
        "miss too many of its rows."
    ),
    schemes=(Entry("weka.classifiers.meta.ThresholdSelector", f"{__name__}.threshold_selector:ThresholdSelector"),),
)
