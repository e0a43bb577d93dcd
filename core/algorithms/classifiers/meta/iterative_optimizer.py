"""IterativeClassifierOptimizer: choosing the number of rounds by cross-validation."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, islice

import numpy as np

from core.algorithms.classifiers.meta.filtered_classifier import FilteredClassifier, FilteredModel
from core.algorithms.classifiers.meta.iterative import Iterative, Stage, StagewiseModel, last_model
from core.algorithms.classifiers.meta.iterative_metrics import Metric, figure_of, is_by_class, is_minimized, lacking_for
from core.algorithms.classifiers.meta.logit_boost import LogitBoost
from core.compat.arithmetic import total
from core.compat.numbers import java_double
from core.compat.random import JavaRandom
from core.dataset.folds import held_out, stratified
from core.dataset.table import Dataset
from core.evaluation.metrics import Metrics
from core.evaluation.modes import PercentageSplit, Round
from core.evaluation.predictions import Predictions
from core.scheme.capabilities import ALL_BUT_STRINGS, EVERY_KIND, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model, prior
from core.scheme.kinds.wrapper import WrapperModel
from core.scheme.options import if_changed, integer, real, switch, word_choice, wrapped
from core.scheme.seeds import Seeded
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.trials import Trials
from core.support import progress
from core.support.arrays import Floats, Ints

_SEARCH_SHARE = 0.9  # of the progress bar
_NAME = "IterativeClassifierOptimizer"


class IterativeClassifierOptimizer(Classifier, Seeded):
    """Finds how many rounds a booster should make, by cross-validation within the training data.

    The booster is scored on the held-out rows after each round. When the score has not improved for
    lookAheadIterations rounds, the search ends, and the booster learns from all the rows for the best number.

    No more rounds are tried than the booster's own numIterations, which is 10 by default. Raise that to 100, say.
    """

    full_name = f"weka.classifiers.meta.{_NAME}"
    capabilities = Capabilities(attributes=ALL_BUT_STRINGS, classes=ALL_BUT_STRINGS, row_weights=False, needs_rows=True)

    use_average: bool = switch("-A", help="Average the folds' scores. Otherwise their predictions are scored together.")
    iterative_classifier: Classifier = wrapped(
        "-W",
        LogitBoost(),
        base=Classifier,
        common=True,
        help="LogitBoost, AdaBoostM1, AdditiveRegression, MultilayerPerceptron, or FilteredClassifier around one.",
    )
    look_ahead_iterations: int = integer("-L", 50, least=0, common=True, help="How many rounds to go on past the best.")
    pool_size: int = integer("-P", 1, inert=True, help="Pukeko shares slow work among the cores by itself.")
    num_threads: int = integer("-E", 1, inert=True, help="Pukeko shares slow work among the cores by itself.")
    step_size: int = integer("-I", 1, least=1, help="Score only every so many rounds.")
    num_folds: int = integer("-F", 10, least=2, common=True, help="The folds of the inner cross-validation.")
    num_runs: int = integer("-R", 1, least=1, help="How often that is repeated, with the rows shuffled anew.")
    split_percentage: float = real(
        "-percentage", 0.0, least=0, below=100, help="If not 0, learn from this share of the rows, in place of folds."
    )
    preserve_order_in_percentage_split_evaluation: bool = switch("-order", help="Split the rows without shuffling.")
    evaluation_metric: Metric = word_choice(
        "-metric", {each.value: each for each in Metric}, Metric("RMSE"), common=True, help="The score to go by."
    )
    class_value_index: int = integer(
        "-class-value-index",
        -1,
        least=-1,
        listed=if_changed,
        help="For a score such as Recall: the label that it is for, from 0. With -1, the weighted average.",
    )
    seed: int = integer("-S", 1, help="Seeds the folds, or the split.")

    def conflict(self) -> str | None:
        learner = self.iterative_classifier
        while isinstance(learner, FilteredClassifier):
            learner = learner.classifier
        if isinstance(learner, Iterative):
            return None
        return (
            f"iterativeClassifier (-W) must learn in rounds, and {learner.short_name()} does not. "
            "Choose LogitBoost, AdaBoostM1, AdditiveRegression or MultilayerPerceptron."
        )

    def arguments(self, only_changed: bool = False) -> list[str]:
        """Unlike other schemes, this one names its classifier before its own options."""
        arguments = super().arguments(only_changed)
        if "-W" not in arguments:
            return arguments
        place = arguments.index("-W")
        first = int(self.use_average)
        return [*arguments[:first], *arguments[place : place + 2], *arguments[first:place], *arguments[place + 2 :]]

    def problems(self, data: Dataset) -> list[Problem]:
        own = replace(self.capabilities, attributes=EVERY_KIND)  # a filter inside may take strings
        if found := own.problems(_NAME, data) or self.iterative_classifier.problems(data):
            return found
        metric = self.evaluation_metric
        if lacking := lacking_for(metric, data.class_attribute.is_nominal):
            return [Problem(f"To score by {metric.value}, {_NAME} needs {lacking}. Choose another evaluationMetric.")]
        if is_by_class(metric) and self.class_value_index >= data.class_count:
            fault = f"classValueIndex is {self.class_value_index}, but the class has {data.class_count} labels"
            return [Problem(f"{fault}, which are counted from 0.")]
        if self.split_percentage:
            return PercentageSplit(self.split_percentage).problems(data.labelled())
        return [] if len(data.labelled()) > 1 else [Problem(f"{_NAME} needs two rows with a class, to hold one out.")]

    def _learn(self, data: Dataset) -> Model:
        data = data.labelled()
        sign = 1 if is_minimized(self.evaluation_metric) else -1
        scores: dict[int, float] = {}
        best = 0
        folds = [_Fold(self.iterative_classifier, data, *split) for split in self._splits(data)]
        for rounds in count():
            done = _SEARCH_SHARE * (1 - 0.9**rounds)  # the end is not known
            with progress.stage(done, done):
                if not all(fold.advanced() for fold in folds):
                    break
                if not rounds % self.step_size:
                    scores[rounds] = self._score(data, folds)
                    best = min(best, rounds, key=lambda each: np.nan_to_num(sign * scores[each], nan=np.inf))
            if rounds >= best + self.look_ahead_iterations:
                break
        with progress.stage(done, 1):
            model = last_model(islice(_stages_of(self.iterative_classifier, data), best + 1))
        return OptimizedModel(data.header(), model, self.evaluation_metric.value, scores, best)

    def _splits(self, data: Dataset) -> Iterator[Round]:
        if self.split_percentage:
            keeps_order = self.preserve_order_in_percentage_split_evaluation
            yield from PercentageSplit(self.split_percentage, self.seed, keeps_order).rounds(data)
            return
        random = JavaRandom(self.seed)
        folds = min(self.num_folds, len(data))
        rows = np.arange(len(data))
        for _ in range(self.num_runs):  # each shuffles the order that the last one left
            rows = stratified(data, random.shuffled(rows), folds)
            for fold in range(folds):
                training, test = held_out(rows, folds, fold)
                yield Round(random.shuffled(training), test)

    def _score(self, data: Dataset, folds: list["_Fold"]) -> float:
        def pooled(parts: list[_Fold], baseline: Floats) -> float:
            rows = np.concatenate([fold.test_rows for fold in parts])
            answers = np.vstack([fold.distributions() for fold in parts])
            metrics = Metrics(Predictions(data, rows, np.zeros_like(rows), answers, baseline[np.newaxis]))
            return figure_of(self.evaluation_metric, metrics, self.class_value_index)

        if not self.use_average:
            return pooled(folds, prior(data))
        return float(total(np.array([pooled([fold], fold.prior) for fold in folds])) / len(folds))


def _stages_of(learner: Classifier, data: Dataset) -> Iterator[Stage]:
    learner.check(data)
    if isinstance(learner, FilteredClassifier):
        used, fitted, training = learner.prepared_for(data)
        for model, is_ending in _stages_of(used.classifier, training):
            yield Stage(FilteredModel(data.header(), model, used, fitted), is_ending)
    elif isinstance(learner, Iterative):
        yield from learner._stages(data)


class _Fold:
    """A learner at work on some rows, and what it so far makes of the others."""

    def __init__(self, learner: Classifier, data: Dataset, training_rows: Ints | None, test_rows: Ints) -> None:
        training = data if training_rows is None else data.take(training_rows)
        self.test_rows = test_rows
        self.prior = prior(training)
        self._test = data.take(test_rows)
        self._stages = _stages_of(learner, training)
        self._scores: Floats | None = None
        self._counted = 0

    def advanced(self) -> bool:
        """Make the next round, and say whether there was one that counts."""
        if (stage := next(self._stages, None)) is None or stage.is_ending:
            return False
        self._model = stage.model
        return True

    def distributions(self) -> Floats:
        if not isinstance(model := self._model, StagewiseModel):
            return model.distributions(self._test)
        self._scores = model.scores(self._test, self._scores, self._counted)
        self._counted = len(model.voters)
        return model.from_scores(self._scores, self._test)


@dataclass(frozen=True, eq=False, repr=False)
class OptimizedModel(WrapperModel):
    metric: str
    scores: dict[int, float]
    """By the number of rounds."""
    best: int

    def _distributions(self, data: Dataset) -> Floats:
        return self.inner.distributions(data)

    def _shapes(self) -> Iterable[object]:
        rounds = np.array([list(self.scores)], dtype=np.float64).T
        scores = np.array(list(self.scores.values()))
        yield from super()._shapes()
        yield Trials(("Rounds",), rounds, self.metric, scores, list(self.scores).index(self.best))
        yield Measures({"BestNumIts": self.best, "BestVal": self.scores[self.best]})

    def __str__(self) -> str:
        return (
            f"Best value found: {java_double(self.scores[self.best])}\n"
            f"Best number of iterations found: {self.best}\n\n\n\n{self.inner}"
        )
