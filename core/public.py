"""The names that `core` offers. Once released, they must keep working: tests/core/test_promises.py pins them."""

from core.api.files import load, load_model, save, save_model
from core.api.images import save_boundary, save_plot
from core.api.runs import associate, cluster, compare, evaluate, reevaluate, select_attributes, summarize
from core.api.schemes import classifier, data_filter
from core.api.texts import filter_working, report, working
from core.clusterers.modes import ClassesToClusters
from core.dataset.table import Dataset
from core.errors import PukekoError
from core.evaluation.modes import CrossValidation, PercentageSplit, SuppliedTestSet, TrainingSet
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
    "save_plot",
    "select_attributes",
    "summarize",
    "working",
]
