"""The built-in filters that work on rows or on whole tables."""

from core.scheme.packages import Entry

_SUPERVISED, _UNSUPERVISED = "weka.filters.supervised.instance", "weka.filters.unsupervised.instance"

ENTRIES = (
    Entry("weka.filters.AllFilter", "core.filters.all_filter:AllFilter"),
    Entry("weka.filters.MultiFilter", "core.filters.multi_filter:MultiFilter", ("chain", "pipeline")),
    Entry(f"{_SUPERVISED}.ClassBalancer", "core.filters.supervised.class_balancer:ClassBalancer"),
    Entry(f"{_SUPERVISED}.Resample", "core.filters.supervised.resample:Resample", ("oversample",)),
    Entry(
        f"{_SUPERVISED}.SpreadSubsample", "core.filters.supervised.spread_subsample:SpreadSubsample", ("undersample",)
    ),
    Entry(
        f"{_SUPERVISED}.StratifiedRemoveFolds", "core.filters.supervised.stratified_remove_folds:StratifiedRemoveFolds"
    ),
    Entry(f"{_UNSUPERVISED}.Randomize", "core.filters.unsupervised.randomize:Randomize", ("shuffle",)),
    Entry(f"{_UNSUPERVISED}.RemoveDuplicates", "core.filters.unsupervised.remove_duplicates:RemoveDuplicates"),
    Entry(f"{_UNSUPERVISED}.RemovePercentage", "core.filters.unsupervised.remove_percentage:RemovePercentage"),
    Entry(f"{_UNSUPERVISED}.RemoveRange", "core.filters.unsupervised.remove_range:RemoveRange"),
    Entry(f"{_UNSUPERVISED}.RemoveWithValues", "core.filters.unsupervised.remove_with_values:RemoveWithValues"),
    Entry(f"{_UNSUPERVISED}.Resample", "core.filters.unsupervised.resample:Resample", ("bootstrap",)),
)
