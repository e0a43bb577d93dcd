"""Pukeko's library: everything but the window.

    import core

    weather = core.load("weather.nominal")
    result = core.evaluate(core.classifier("J48 -M 2"), weather)
    print(core.report(result))

The names listed here are the public API. Packages of schemes also have `core.extend` and `core.contract`.
The other modules below `core` are free to change.
"""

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
from core.version import VERSION

__version__ = VERSION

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
