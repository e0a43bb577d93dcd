"""Vote: several classifiers learn from the same rows, and their answers are combined."""

from dataclasses import dataclass, replace
from enum import Enum
from functools import partial
from typing import Self

import numpy as np

from core.algorithms.classifiers.meta.ensemble import EnsembleModel, Pooling
from core.algorithms.classifiers.meta.inner_folds import command_of
from core.algorithms.classifiers.meta.weighted_sample import data_seeded, fitted_by_weight, inner_problems
from core.algorithms.classifiers.misc.serialized import SerializedModel, loaded_for
from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.compat.arithmetic import ratio, totals
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Member, Model, certain
from core.scheme.option_types import FileName
from core.scheme.options import integer, nested_list, repeated, switch, word_choice
from core.scheme.seeds import Seeded
from core.support import progress
from core.support.arrays import Floats


class Combination(Enum):
    AVG = "Average of Probabilities"
    PROD = "Product of Probabilities"
    MAJ = "Majority Voting"
    MIN = "Minimum Probability"
    MAX = "Maximum Probability"
    MED = "Median"

    @property
    def printed(self) -> str:
        return str(self.value if self is Combination.MAJ else self.value.split()[0])


class Vote(Classifier, Seeded):
    """Lets several classifiers learn from the same data, and combines their answers.

    It helps most when the members are about equally good but make different mistakes, as a tree, NaiveBayes and IBk
    tend to. By default their probabilities are averaged, so a member that is sure counts for more than one in doubt.
    With Majority Voting, each has one vote.

    With a numeric class, the members' numbers are averaged, or their minimum, maximum or median is taken.

    Models that were saved earlier can vote too, as preBuiltClassifiers. They do not learn again, so the score is too
    good if they have seen the test rows.

    After J. Kittler and others (1998), "On combining classifiers".
    """

    full_name = "weka.classifiers.meta.Vote"
    capabilities = Capabilities(classes=ALL_BUT_STRINGS, attribute_weights=True)

    seed: int = integer("-S", 1, help="Seeds the sample for a member that cannot use row weights.")
    classifiers: tuple[Classifier, ...] = nested_list(
        "-B", (ZeroR(),), base=Classifier, common=True, help="The members."
    )
    combination_rule: Combination = word_choice(
        "-R", dict(Combination.__members__), Combination.AVG, common=True, help="How the answers become one."
    )
    pre_built_classifiers: tuple[str, ...] = repeated(
        "-P", FileName(), "A model file", help="Saved models that vote too, as they are. They replace a lone ZeroR."
    )
    do_not_print_models: bool = switch("-do-not-print", help="Leave the members' models out of the output.")

    def problems(self, data: Dataset) -> list[Problem]:
        if found := super().problems(data):
            return found
        rule = self.combination_rule
        outcome = data.class_attribute
        if rule in ((Combination.MED,) if outcome.is_nominal else (Combination.PROD, Combination.MAJ)):
            return [
                Problem(
                    f"Vote cannot use the combinationRule {rule.value} when the class is {outcome.kind.value}, as "
                    f"'{outcome.name}' is. Choose another, such as {Combination.AVG.value}."
                )
            ]
        return list(dict.fromkeys(problem for each in self._learners for problem in inner_problems(each, data)))

    @property
    def _learners(self) -> tuple[Classifier, ...]:
        """The list cannot be empty, so beside saved models the default member stands for none."""
        is_default = len(self.classifiers) == 1 and isinstance(self.classifiers[0], ZeroR)
        return () if is_default and self.pre_built_classifiers else self.classifiers

    def _learn(self, data: Dataset) -> Model:
        data = data.labelled()
        saved = [(file, *loaded_for(data, file)) for file in self.pre_built_classifiers]
        schemes = [each.settled(data) for each in self._learners]
        members = []
        for done, classifier in enumerate(self._learners):
            with progress.stage(done / len(self._learners), (done + 1) / len(self._learners)):
                model = fitted_by_weight(classifier, data, partial(data_seeded, data, self.seed))
            members.append(Member(model, classifier.short_name()))
        for file, classifier, model in saved:
            schemes.append(classifier)
            members.append(Member(PreBuiltModel(data.header(), model, file), classifier.short_name()))
        scheme = replace(self, classifiers=tuple(schemes), pre_built_classifiers=())
        return VoteModel(data.header(), tuple(members), scheme)

    def settled(self, data: Dataset) -> Self:
        return replace(self, classifiers=tuple(each.settled(data) for each in self.classifiers))


@dataclass(frozen=True, eq=False, repr=False)
class PreBuiltModel(SerializedModel):
    def __str__(self) -> str:
        return str(self.inner)


@dataclass(frozen=True, eq=False, repr=False)
class VoteModel(EnsembleModel):
    scheme: Vote
    """Its classifiers are those that made the members, the saved ones too."""

    @property
    def pooling(self) -> Pooling:
        return Pooling.AVERAGE if self.scheme.combination_rule is Combination.AVG else Pooling.OTHER

    def _distributions(self, data: Dataset) -> Floats:
        answers = self.answers(data)
        rule = self.scheme.combination_rule
        if not data.class_attribute.is_nominal:
            return _combined_numbers(answers[:, 0], rule)[:, np.newaxis]
        scores = class_scores(answers, rule)
        if rule is not Combination.MAJ:
            return _normalised(_normalised(scores))  # the second time changes the last bit, and so the ROC area
        is_tied = (scores == scores.max(axis=1, keepdims=True)).sum(axis=1) > 1
        by_average = _normalised(class_scores(answers, Combination.AVG)).argmax(axis=1)
        winners = np.where(is_tied, by_average, scores.argmax(axis=1))
        return certain(np.where(scores.any(axis=1), winners, -1), data.class_count)

    def __str__(self) -> str:
        pairs = zip(self.scheme.classifiers, self.voters, strict=True)
        learners = "".join(f"\t{command_of(classifier, member.model)}\n" for classifier, member in pairs)
        text = (
            f"Vote combines the probability distributions of these base learners:\n{learners}"
            f"using the '{self.scheme.combination_rule.printed}' combination rule \n"
        )
        if self.scheme.do_not_print_models:
            return text
        return text + "\nAll the models:\n\n" + "".join(f"{member.model}\n" for member in self.voters)


def class_scores(answers: Floats, rule: Combination) -> Floats:
    """For each row and class, what the rule makes of the probabilities of the members that answer."""
    peaks = answers.max(axis=1, keepdims=True)
    answered = peaks > 0
    match rule:
        case Combination.AVG:
            return ratio(totals(answers), answered.sum(axis=-1), otherwise=0)
        case Combination.MAJ:
            return totals(((answers == peaks) & answered).astype(np.float64))
        case Combination.PROD:
            scores = np.where(answered, answers, 1).cumprod(axis=-1)[..., -1]
        case Combination.MIN:
            scores = np.where(answered, answers, 1).min(axis=-1)
        case _:
            scores = answers.max(axis=-1)
    return np.asarray(scores * answered.any(axis=-1))


def _normalised(scores: Floats) -> Floats:
    return ratio(scores, totals(scores)[:, np.newaxis], otherwise=0)


def _combined_numbers(numbers: Floats, rule: Combination) -> Floats:
    """A line for each row and a column for each member, with NaN where it has no answer."""
    answered = ~np.isnan(numbers)
    count = answered.sum(axis=1)
    if rule is Combination.AVG:
        return ratio(totals(np.where(answered, numbers, 0)), count)
    places = {Combination.MIN: 0 * count, Combination.MAX: count - 1, Combination.MED: count // 2 - 1}[rule]
    return np.asarray(np.sort(numbers, axis=1)[np.arange(len(numbers)), np.maximum(places, 0)])
