"""SimpleLogistic: logistic regression that takes in one attribute at a time.

`boosting` makes the rounds from the regressions of `lines`, and `rounds` chooses how many. LMT uses them too.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from core.algorithms.classifiers.functions.inputs import Coding, coded, require_table
from core.algorithms.classifiers.functions.simple_logistic.boosting import Examples, boosted, formula_parts, scores_of
from core.algorithms.classifiers.functions.simple_logistic.rounds import Choice, Criterion, Search, require_folds
from core.algorithms.classifiers.meta.iterative import softmax
from core.algorithms.filters.unsupervised.attribute.nominal_to_binary import NominalToBinary
from core.algorithms.filters.unsupervised.attribute.replace_missing import ReplaceMissingValues
from core.compat.arithmetic import EPSILON
from core.compat.numbers import aligned
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, NOMINAL, Capabilities
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import if_changed, integer, real, switch
from core.scheme.shapes.branching import Level
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.trials import Trials
from core.support import progress
from core.support.arrays import Floats
from core.support.errors import counted

_SEARCH_SHARE = 0.9  # of the time taken
ARRAYS_PER_CLASS = 20
"""How many columns' worth of memory each class takes while the folds are boosted, as `require_table` counts them."""


def trim_option() -> float:
    return real("-W", 0.0, below=1, help="In each round, skip the lightest rows, which hold this share of the weight.")


def akaike_option() -> bool:
    return switch("-A", label="useAIC", common=True, help="Choose the rounds by Akaike's criterion, which is quicker.")


def decimals_option() -> int:
    return integer("-num-decimal-places", 2, least=0, most=300, listed=if_changed, help="Decimals in the formulas.")


class SimpleLogistic(Classifier):
    """Logistic regression that leaves out the attributes that do not help.

    Each class has a score, which is a linear formula, and its probability goes as e to the power of that score. In
    each round, every class's formula takes in the one attribute that best mends its errors, or adjusts one that it
    has. Cross-validation within the training data says when to stop, so useless attributes seldom get in.

    After N. Landwehr, M. Hall and E. Frank (2005), "Logistic model trees".
    """

    full_name = "weka.classifiers.functions.SimpleLogistic"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=NOMINAL, needs_rows=True, splits_labels=True)

    num_boosting_iterations: int = integer("-I", 0, common=True, help="The number of rounds. With 0, it is chosen.")
    use_cross_validation: bool = switch("-S", True, help="Choose the rounds on held-out rows, not on training rows.")
    error_on_probabilities: bool = switch("-P", help="On those rows, score the probabilities, not the labels.")
    max_boosting_iterations: int = integer("-M", 500, least=0, help="The most rounds to try.")
    heuristic_stop: int = integer("-H", 50, least=0, help="How many rounds to try after the best. With 0, all.")
    weight_trim_beta: float = trim_option()
    use_aic: bool = akaike_option()
    num_decimal_places: int = decimals_option()

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "heuristic_stop", self.heuristic_stop or self.max_boosting_iterations)

    def _learn(self, data: Dataset) -> Model:
        coding, table = coded(self.short_name(), data.labelled(), [ReplaceMissingValues(), NominalToBinary()])
        require_table(self.short_name(), len(table), len(coding.names) + ARRAYS_PER_CLASS * table.class_count)
        examples = Examples.of(table)
        models = examples.blank_models(1)
        with progress.stage(0, _SEARCH_SHARE):
            choice = None if self.num_boosting_iterations > 0 else self._choice(examples, models[0])
        wanted = choice.rounds if choice else self.num_boosting_iterations
        rounds = 0
        with progress.stage(_SEARCH_SHARE if choice else 0, 1):
            level = Level.at_root(table.weights)
            for made, _ in boosted(examples, level, models, np.array([wanted]), self.weight_trim_beta):
                rounds += len(made)
                progress.report(rounds / wanted)
        return SimpleLogisticModel(data.header(), coding, models, rounds, choice, self.num_decimal_places)

    def _choice(self, examples: Examples, start: Floats) -> Choice:
        if self.use_aic or not self.use_cross_validation:
            criterion = Criterion.AKAIKE if self.use_aic else Criterion.TRAINING_ERROR
        else:
            require_folds(self.short_name(), len(examples.data), "Set numBoostingIterations (-I), or turn useAIC on.")
            criterion = Criterion.ABSOLUTE_ERROR if self.error_on_probabilities else Criterion.ERROR_RATE
        search = Search(criterion, self.max_boosting_iterations, self.heuristic_stop, self.weight_trim_beta)
        return search.choice(examples, np.arange(len(examples.data)), start)


@dataclass(frozen=True, eq=False, repr=False)
class SimpleLogisticModel(Model):
    coding: Coding
    models: Floats
    """Just one. See `boosting`."""
    rounds: int
    choice: Choice | None
    decimals: int

    def _distributions(self, data: Dataset) -> Floats:
        level = Level.at_root(np.ones(len(data)))
        return np.nan_to_num(softmax(scores_of(self.models, self.coding.columns(data).T, level))).T

    @property
    def columns_used(self) -> int:
        return int((np.abs(formula_parts(self.models)[0]) >= EPSILON).any(axis=(0, 1)).sum())

    def _shapes(self) -> Iterable[object]:
        percent = 100 * self.columns_used / max(len(self.coding.names), 1)
        yield Measures({"AttributesUsed": percent, "NumIterations": self.rounds})
        if choice := self.choice:
            rounds = np.arange(len(choice.figures), dtype=np.float64)[:, np.newaxis]
            yield Trials(("Rounds",), rounds, choice.criterion.value, choice.figures, choice.rounds)

    def size(self) -> str:
        return f"{counted(self.rounds, 'round')}, {self.columns_used} of {counted(len(self.coding.names), 'column')}"

    def __str__(self) -> str:
        (coefficients,), (constants,) = formula_parts(self.models)
        labels = self.header.class_attribute.labels
        return f"SimpleLogistic:\n{formulas_text(labels, self.coding.names, coefficients, constants, self.decimals)}"


def formulas_text(
    labels: Sequence[str], names: Sequence[str], coefficients: Floats, constants: Floats, decimals: int
) -> str:
    """A formula for each label."""
    text = ""
    for label, sizes, constant in zip(labels, coefficients, constants, strict=True):
        used = np.flatnonzero(np.abs(sizes) >= EPSILON).tolist()
        terms = " +\n".join(f"[{names[column]}] * {aligned(sizes[column], decimals + 2, decimals)}" for column in used)
        text += f"\nClass {label} :\n{aligned(constant, decimals + 2, decimals)} + \n" + (terms and f"{terms}\n")
    return text
