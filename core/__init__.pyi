from .api.experiments import (
    choose_k as choose_k,
    experiment as experiment,
    learning_curve as learning_curve,
    run_setup as run_setup,
    sweep as sweep,
)
from .api.files import (
    from_pandas as from_pandas,
    load as load,
    load_clusters as load_clusters,
    load_model as load_model,
    save as save,
    save_model as save_model,
)
from .api.generators import generate as generate
from .api.images import (
    plot as plot,
    plot_boundary as plot_boundary,
    save_boundary as save_boundary,
    save_plot as save_plot,
)
from .api.runs import (
    associate as associate,
    cluster as cluster,
    compare as compare,
    evaluate as evaluate,
    predict as predict,
    reevaluate as reevaluate,
    select_attributes as select_attributes,
)
from .api.schemes import classifier as classifier, data_filter as data_filter
from .api.summaries import cross_table as cross_table, summarize as summarize
from .api.tables import model_table as model_table
from .api.texts import filter_working as filter_working, report as report, working as working
from .dataset.table import Dataset as Dataset
from .evaluation.modes import (
    ClassesToClusters as ClassesToClusters,
    CrossValidation as CrossValidation,
    PercentageSplit as PercentageSplit,
    SuppliedTestSet as SuppliedTestSet,
    TrainingSet as TrainingSet,
)
from .experiments.tested import analyse as analyse
from .formats.reading import ImportSettings as ImportSettings
from .support.errors import PukekoError as PukekoError
from .support.processes import every_core as every_core

__version__: str
