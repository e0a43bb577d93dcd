"""ClassifierSubsetEval: a subset is as good as a classifier is with it, in a single test."""

from typing import Any, Self

import numpy as np

from core.algorithms.selection import by_classifier as shared
from core.compat.random import JavaRandom
from core.dataset.headers import matched, misfit
from core.dataset.table import Dataset
from core.evaluation.modes import Mode, Round, SuppliedTestSet, TrainingSet
from core.evaluation.selection import reduced
from core.formats.opening import read_file
from core.scheme.capabilities import Problem
from core.scheme.kinds.classifier import Classifier
from core.scheme.option_types import FileName
from core.scheme.options import declared, integer, switch
from core.support.arrays import Floats, Ints
from core.support.errors import DataError, counted

_NO_FILE = "Click to set hold out or test instances"


class _HoldOutFile(FileName):
    """Weka's option string has the prompt of its editor in place of an empty name."""

    def _valid(self, value: Any) -> Any:
        return super()._valid("" if value == _NO_FILE else value)

    def arguments(self, value: Any) -> list[str]:
        return [self.flag, value or _NO_FILE]


def _splits(scheme: "ClassifierSubsetEval") -> bool:
    return scheme.use_percentage_split


class ClassifierSubsetEval(shared.ClassifierEvaluator):
    """Scores a subset by one test of a classifier that is given just those attributes.

    The test is on the training rows, on a part of the rows that is held back, or on another file. That is many times
    quicker than WrapperSubsetEval, and less reliable: on its training rows a classifier tends to do better with every
    attribute that it gets, even with noise.

    Choose the classifier that you mean to use: the default, ZeroR, ignores every attribute, so it selects none.
    """

    full_name = "weka.attributeSelection.ClassifierSubsetEval"
    judges_subsets = True

    classifier: Classifier = shared.classifier()
    use_training: bool = switch("-T", common=True, help="Test on the training data, and not on the holdOutFile.")
    hold_out_file: str = declared(
        _HoldOutFile(flag="-H", default="", common=True, help="The data to test on, if useTraining is off."), ""
    )
    use_percentage_split: bool = switch(
        "-percentage-split", common=True, help="Learn from a part of the training data, and test on the rest."
    )
    split_percent: int = integer(
        "-P", 90, least=1, most=99, listed=_splits, help="The percentage of the rows that a split learns from."
    )
    seed: int = integer("-S", 1, listed=_splits, help="Seeds the shuffling of the rows before a split.")
    evaluation_measure: shared.Measure = shared.evaluation_measure()
    class_value: str = shared.class_value()

    @classmethod
    def as_chosen(cls) -> Self:
        return cls(use_training=True)

    @property
    def uses_file(self) -> bool:
        return bool(self.hold_out_file) and not self.use_training

    def training_size(self, data: Dataset) -> int:
        """Of a split."""
        return len(data) * self.split_percent // 100

    def problems(self, data: Dataset) -> list[Problem]:
        """The file is not read until the user starts a run."""
        if (found := super().problems(data)) or self.uses_file:
            return found
        if not (self.use_training or self.use_percentage_split):
            advice = "Turn on useTraining (-T) or usePercentageSplit (-percentage-split), or name a holdOutFile (-H)."
            return [Problem(f"ClassifierSubsetEval has no hold out or test set. {advice}")]
        if self.use_percentage_split and not self.training_size(data):
            return [
                Problem(f"A split at {self.split_percent}% of {counted(len(data), 'row')} leaves none to learn from.")
            ]
        return []

    def _learn(self, data: Dataset) -> "SingleTestScorer":
        if self.uses_file:
            return SingleTestScorer(self, data, SuppliedTestSet(self._held_out(data)))
        if not self.use_percentage_split:
            return SingleTestScorer(self, data, TrainingSet())
        rows = JavaRandom(self.seed).shuffled(np.arange(len(data)))
        return SingleTestScorer(self, data, shared.FixedRounds([Round(*np.split(rows, [self.training_size(data)]))]))

    def _held_out(self, data: Dataset) -> Dataset:
        test = read_file(self.hold_out_file, like=data).data.with_class(None)
        if fault := misfit(data, test):
            raise DataError(f"The holdOutFile {self.hold_out_file} cannot be used. {fault}")
        if not len((test := matched(data, test)).labelled()):
            raise DataError(f"The holdOutFile {self.hold_out_file} has no row whose class is known.")
        return test


class SingleTestScorer(shared.ClassifierScorer):
    evaluator: ClassifierSubsetEval

    def __init__(self, evaluator: ClassifierSubsetEval, data: Dataset, mode: Mode) -> None:
        super().__init__(evaluator, data)
        self._mode = mode

    def scores(self, subset: Ints) -> Floats:
        mode = self._mode
        if isinstance(mode, SuppliedTestSet):
            mode = SuppliedTestSet(reduced(subset.tolist(), mode.data))
        return np.array([self._score(reduced(subset.tolist(), self._data), mode)])

    @property
    def text(self) -> str:
        """The report's own wording, mistakes included: its "classification error" is the accuracy."""
        evaluator = self.evaluator
        tested_on = evaluator.hold_out_file or "none"
        if evaluator.use_training:
            split = f"Percentage split: {evaluator.split_percent}"
            tested_on = split if evaluator.use_percentage_split else "Training data"
        measure = f"Subset evaluation: {self.measure_name}"
        if self.measure is shared.Measure.ACCURACY:
            measure = "Subset evaluation: classification error"
        elif self.measure is shared.Measure.AUPRC:
            measure = measure.replace("evaluation", "evalation", 1).replace("recall", "recal", 1)
        return f"\tClassifier Subset Evaluator\n{self._classifier_lines}\tHold out/test set: {tested_on}\n\t{measure}\n"
