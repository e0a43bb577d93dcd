"""The built-in associators."""

from core.scheme.packages import Entry

ENTRIES = (
    Entry("weka.associations.Apriori", "core.associations.apriori:Apriori", ("association rules",)),
    Entry("weka.associations.FPGrowth", "core.associations.fp_growth:FPGrowth", ("FP-Growth", "market basket")),
)
