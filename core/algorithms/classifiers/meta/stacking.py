"""Stacking: a classifier learns how to combine the predictions of others."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from core.algorithms.classifiers.meta import bagging_options
from core.algorithms.classifiers.meta.ensemble import EnsembleModel, fitted_members
from core.algorithms.classifiers.meta.inner_folds import dealt_rows, fold_problems, member_problems
from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.dataset.attribute import Attribute
from core.dataset.table import Dataset
from core.evaluation.classification import run_test
from core.evaluation.modes import CrossValidation
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Ensemble, Member, Model
from core.scheme.options import integer, nested, nested_list
from core.scheme.seeds import Seeded
from core.support import progress
from core.support.arrays import Floats


class Stacking(Classifier, Seeded):
    """Lets several classifiers predict, and has a further one, the metaClassifier, learn how to combine their answers.

    The metaClassifier sees none of the attributes. It learns from a table of the members' probabilities, which come
    from a cross-validation, so that a member which has merely memorised its rows is not trusted.

    Choose a metaClassifier, such as Logistic, J48 or, for a numeric class, LinearRegression. The default, ZeroR,
    ignores the members.

    After D. H. Wolpert (1992), "Stacked generalization".
    """

    full_name = "weka.classifiers.meta.Stacking"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS, row_weights=False, needs_rows=True)

    num_folds: int = integer("-X", 10, least=2, help="The folds of the cross-validation that tests the members.")
    meta_classifier: Classifier = nested(
        "-M", ZeroR(), base=Classifier, common=True, help="Learns from the members' answers. ZeroR ignores them."
    )
    seed: int = integer("-S", 1, help="Seeds the dealing of rows into folds.")
    num_execution_slots: int = bagging_options.num_execution_slots()
    classifiers: tuple[Classifier, ...] = nested_list(
        "-B", (ZeroR(),), base=Classifier, common=True, help="The members, or base classifiers."
    )

    def problems(self, data: Dataset) -> list[Problem]:
        return (
            super().problems(data)
            or member_problems(self.classifiers, data)
            or fold_problems(self.short_name(), self.num_folds, data)
            or self._meta_problems(data)
        )

    def _meta_problems(self, data: Dataset) -> list[Problem]:
        blank = np.zeros((len(self.classifiers) * data.class_count, len(data)))
        table = _level_one(_meta_attributes(self.classifiers, data), blank, data.class_values)
        if not self.meta_classifier.problems(table):
            return []
        needs = f"numeric attributes and a {data.class_attribute.kind.value} class"
        other = "Logistic" if data.class_attribute.is_nominal else "LinearRegression"
        return [
            Problem(
                f"The metaClassifier {self.meta_classifier.short_name()} cannot learn from the members' answers, a "
                f"table with {needs} like '{data.class_attribute.name}'. Choose another, such as {other}."
            )
        ]

    def _learn(self, data: Dataset) -> Model:
        data = data.labelled()
        folds = CrossValidation(self.num_folds, self.seed)
        testing = 0.9 * self.num_folds / (self.num_folds + 1)
        with progress.stage(0, testing):
            answers = self._held_out_answers(data, folds)
        dealt = data.take(dealt_rows(data, folds))  # the order in which they were tested
        with progress.stage(testing, 0.9):
            members = fitted_members(self.classifiers, dealt)
        with progress.stage(0.9, 1):
            table = _level_one(_meta_attributes(self.classifiers, data), answers, dealt.class_values)
            return StackedModel(data.header(), members, self.meta_classifier.fit(table), self.meta_classifier, table)

    def _held_out_answers(self, data: Dataset, folds: CrossValidation) -> Floats:
        """What each member predicts for rows that it has not learnt from: a line for each member and class."""
        answers = []
        for done, classifier in enumerate(self.classifiers):
            with progress.stage(done / len(self.classifiers), (done + 1) / len(self.classifiers)):
                answers.append(run_test(classifier, data, folds, None, fold_models=False).predictions.distributions.T)
        return np.vstack(answers)

    def settled(self, data: Dataset) -> Self:
        return replace(self, classifiers=tuple(each.settled(data) for each in self.classifiers))


def _meta_attributes(classifiers: Sequence[Classifier], data: Dataset) -> list[Attribute]:
    target = data.class_attribute
    endings = [f":{label}" for label in target.labels] if target.is_nominal else [""]
    names = (f"{each.full_name}-{number}{ending}" for number, each in enumerate(classifiers, 1) for ending in endings)
    return [*map(Attribute, names), target]


def _level_one(attributes: Sequence[Attribute], answers: Floats, classes: Floats) -> Dataset:
    return Dataset.from_columns("Meta format", attributes, np.vstack([answers, classes])).with_class(-1)


@dataclass(frozen=True, eq=False, repr=False)
class StackedModel(EnsembleModel):
    meta: Model
    meta_classifier: Classifier
    meta_data: Dataset
    """What it learnt from."""

    def level_one(self, data: Dataset) -> Dataset:
        """Test rows as the meta classifier gets them."""
        answers = np.hstack(list(self.each_answer(data))).T
        return _level_one(self.meta.header.attributes, answers, np.full(len(data), np.nan))

    def _distributions(self, data: Dataset) -> Floats:
        with progress.stage(0, 0.9):
            table = self.level_one(data)
        with progress.stage(0.9, 1):
            return self.meta.distributions(table)

    def after_predicting(self, data: Dataset) -> Model:
        meta = self.meta.after_predicting(self.level_one(data))
        return EnsembleModel.after_predicting(replace(self, meta=meta), data)

    def _shapes(self) -> Iterable[object]:
        return [Ensemble([*self.voters, Member(self.meta, f"{self.meta_classifier.short_name()} (meta)")])]

    def __str__(self) -> str:
        members = "".join(f"{member.model}\n\n" for member in self.voters)
        return f"Stacking\n\nBase classifiers\n\n{members}\n\nMeta classifier\n\n{self.meta}"
