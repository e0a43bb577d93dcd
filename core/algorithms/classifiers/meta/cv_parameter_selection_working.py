"""How the tree of a tuned classifier grew."""

from core.algorithms.classifiers.meta.cv_parameter_selection import CVParameterSelection
from core.algorithms.classifiers.meta.inner_folds import lowest
from core.dataset.table import Dataset
from core.explain.hooks import tree_growth
from core.explain.tree.growth import Growth


@tree_growth.register
def _tuned_growth(scheme: CVParameterSelection, data: Dataset) -> Growth | None:
    settings, errors = scheme.tried(data.labelled())
    return tree_growth(scheme.candidate(settings[lowest(errors)]), data.labelled())
