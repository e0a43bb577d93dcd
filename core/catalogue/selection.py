"""The built-in schemes that select attributes."""

from core.scheme.packages import Entry

_WEKA, _HERE = "weka.attributeSelection", "core.selection"

ENTRIES = (
    Entry(f"{_WEKA}.CfsSubsetEval", f"{_HERE}.cfs:CfsSubsetEval", ("CFS",)),
    Entry(f"{_WEKA}.CorrelationAttributeEval", f"{_HERE}.correlation:CorrelationAttributeEval", ("Pearson",)),
    Entry(f"{_WEKA}.GainRatioAttributeEval", f"{_HERE}.entropy:GainRatioAttributeEval", ("GainRatio",)),
    Entry(f"{_WEKA}.InfoGainAttributeEval", f"{_HERE}.entropy:InfoGainAttributeEval", ("InfoGain", "information gain")),
    Entry(
        f"{_WEKA}.SymmetricalUncertAttributeEval",
        f"{_HERE}.entropy:SymmetricalUncertAttributeEval",
        ("symmetrical uncertainty",),
    ),
    Entry(f"{_WEKA}.WrapperSubsetEval", f"{_HERE}.wrapper:WrapperSubsetEval", ("Wrapper",)),
    Entry(f"{_WEKA}.BestFirst", f"{_HERE}.best_first:BestFirst"),
    Entry(
        f"{_WEKA}.GreedyStepwise",
        f"{_HERE}.greedy_stepwise:GreedyStepwise",
        ("forward selection", "backward elimination"),
    ),
    Entry(f"{_WEKA}.Ranker", f"{_HERE}.ranker:Ranker"),
    Entry(
        "weka.filters.supervised.attribute.AttributeSelection",
        f"{_HERE}.filter:AttributeSelection",
        ("feature selection",),
    ),
    Entry("weka.classifiers.meta.AttributeSelectedClassifier", f"{_HERE}.classifier:AttributeSelectedClassifier"),
)
