"""The names that `core` offers. Once released, they must keep working."""

from core.api import (
    associate,
    classifier,
    cluster,
    compare,
    data_filter,
    filter_working,
    load,
    load_model,
    reevaluate,
    report,
    save,
    save_boundary,
    save_model,
    select_attributes,
    working,
)
from core.clusterers.modes import ClassesToClusters
from core.dataset.table import Dataset
from core.errors import PukekoError
from core.evaluation.modes import CrossValidation, PercentageSplit, SuppliedTestSet, TrainingSet
from core.evaluation.run import evaluate
from core.formats.reading import ImportSettings

__all__ = [
    "ClassesToClusters",
    "CrossValidation",
    "Dataset",
    "ImportSettings",
    "PercentageSplit",
    "PukekoError",
    "SuppliedTestSet",
    "TrainingSet",
    "associate",
    "classifier",
    "cluster",
    "compare",
    "data_filter",
    "evaluate",
    "filter_working",
    "load",
    "load_model",
    "reevaluate",
    "report",
    "save",
    "save_boundary",
    "save_model",
    "select_attributes",
    "working",
]
