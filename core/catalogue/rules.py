"""Rule lists, and the meta classifiers for boosting, voting and costs."""

from core.scheme.packages import Entry

_META = "core.classifiers.meta"

ENTRIES = (
    Entry("weka.classifiers.rules.JRip", "core.classifiers.rules.jrip:JRip", ("RIPPER",)),
    Entry("weka.classifiers.rules.PART", "core.classifiers.rules.part:PART", ("decision list",)),
    Entry("weka.classifiers.meta.AdaBoostM1", f"{_META}.ada_boost:AdaBoostM1", ("boosting",)),
    Entry("weka.classifiers.meta.CostSensitiveClassifier", f"{_META}.cost_sensitive:CostSensitiveClassifier"),
    Entry("weka.classifiers.meta.Vote", f"{_META}.vote:Vote", ("voting",)),
)
