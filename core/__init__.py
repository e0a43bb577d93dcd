"""Pukeko's library: everything but the window.

    import core

    weather = core.load("weather.nominal")
    result = core.evaluate(core.classifier("J48 -M 2"), weather)
    print(core.report(result))

The names listed here are the public API. The modules below `core` are free to change.
"""

from core.api import (
    associate,
    classifier,
    compare,
    data_filter,
    filter_working,
    load,
    load_model,
    reevaluate,
    report,
    save,
    save_model,
    select_attributes,
    working,
)
from core.dataset.table import Dataset
from core.errors import PukekoError
from core.evaluation.modes import CrossValidation, PercentageSplit, SuppliedTestSet, TrainingSet
from core.evaluation.run import evaluate
from core.formats.reading import ImportSettings
from core.version import VERSION

__version__ = VERSION

__all__ = [
    "CrossValidation",
    "Dataset",
    "ImportSettings",
    "PercentageSplit",
    "PukekoError",
    "SuppliedTestSet",
    "TrainingSet",
    "associate",
    "classifier",
    "compare",
    "data_filter",
    "evaluate",
    "filter_working",
    "load",
    "load_model",
    "reevaluate",
    "report",
    "save",
    "save_model",
    "select_attributes",
    "working",
]
