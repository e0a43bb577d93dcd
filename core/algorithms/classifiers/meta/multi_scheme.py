"""MultiScheme: try several classifiers, and use the best."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from core.algorithms.classifiers.meta import inner_folds
from core.algorithms.classifiers.meta.ensemble import fitted_members
from core.algorithms.classifiers.meta.inner_folds import ChoosingFolds, ChosenModel, lowest
from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.compat.random import JavaRandom
from core.dataset.table import Dataset
from core.evaluation.modes import TrainingSet
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.options import integer, nested_list
from core.scheme.seeds import Seeded
from core.support import progress
from core.support.arrays import Floats


class MultiScheme(Classifier, Seeded):
    """Tries several classifiers on the training data, and uses the one that makes the least error.

    With numFolds at 0, each is tested on the very rows that it learnt from, which favours one that memorises them,
    such as IBk. Set numFolds to 10 for a fair contest.

    The choice is made afresh in each fold of the test, so the score is honest. That of a classifier which you pick
    yourself, after seeing the scores of several, is a little too good.
    """

    full_name = "weka.classifiers.meta.MultiScheme"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS, row_weights=False, needs_rows=True)

    num_folds: int = integer(
        "-X", 0, least=0, common=True, help="The folds of the contest. Below 2, it goes by the training error."
    )
    seed: int = integer("-S", 1, help="Seeds the shuffling of the rows.")
    classifiers: tuple[Classifier, ...] = nested_list(
        "-B", (ZeroR(),), base=Classifier, common=True, help="The classifiers to choose from."
    )

    @property
    def cross_validates(self) -> bool:
        return self.num_folds > 1

    def problems(self, data: Dataset) -> list[Problem]:
        return (
            super().problems(data)
            or inner_folds.member_problems(self.classifiers, data)
            or inner_folds.fold_problems(self.short_name(), self.num_folds, data)
        )

    def _learn(self, data: Dataset) -> Model:
        data = data.labelled()
        model, errors = self._by_folds(data) if self.cross_validates else self._by_training_error(data)
        return BestSchemeModel(data.header(), model, errors, self.settled(data))

    def _by_folds(self, data: Dataset) -> tuple[Model, Floats]:
        folds = ChoosingFolds(self.num_folds, self.seed)
        with progress.stage(0, 0.9):
            errors = inner_folds.errors_of(self.classifiers, data, folds)
        with progress.stage(0.9, 1):
            return self.classifiers[lowest(errors)].fit(data.take(inner_folds.dealt_rows(data, folds))), errors

    def _by_training_error(self, data: Dataset) -> tuple[Model, Floats]:
        data = data.take(JavaRandom(self.seed).shuffled(np.arange(len(data))))
        with progress.stage(0, 0.8):
            members = fitted_members(self.classifiers, data)
        errors = np.empty(len(members))
        for done, (classifier, member) in enumerate(zip(self.classifiers, members, strict=True)):
            with progress.stage(0.8 + 0.2 * done / len(members), 0.8 + 0.2 * (done + 1) / len(members)):
                errors[done] = inner_folds.error_of(data, TrainingSet(), classifier, member.model)
        return members[lowest(errors)].model, errors

    def settled(self, data: Dataset) -> Self:
        return replace(self, classifiers=tuple(each.settled(data) for each in self.classifiers))


@dataclass(frozen=True, eq=False, repr=False)
class BestSchemeModel(ChosenModel):
    scheme: MultiScheme

    def __str__(self) -> str:
        test = "cross validation error" if self.scheme.cross_validates else "error on training data"
        candidates = "".join(f"\t{each.command}\n" for each in self.scheme.classifiers)
        return (
            f"MultiScheme selection using {test} from the following:\n{candidates}"
            f"Selected scheme: {self.scheme.classifiers[lowest(self.errors)].command}\n\n{self.inner}"
        )
