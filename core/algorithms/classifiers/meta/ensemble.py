"""The base of models that combine the predictions of several members."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial
from itertools import islice
from typing import TypeVar

import numpy as np

from core.compat.arithmetic import EPSILON, ratio, totals
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Classifier, Ensemble, Member, Model
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import Tree
from core.support import progress
from core.support.arrays import Floats, Ints
from core.support.errors import counted
from core.support.parallel import SharedTasks

_Task = TypeVar("_Task")

_WORTH_SHARING = 500_000  # bytes of data; with less, the members are built before a helper would be of use


class Pooling(Enum):
    """How the members' answers become one. The working of a prediction follows it."""

    AVERAGE = auto()
    """The mean of the probabilities, or of the numbers, of the members that answer."""
    WEIGHTED_VOTE = auto()
    """Each member adds its weight to the class that it predicts. Probabilities go as e to the power of those sums."""
    OTHER = auto()
    """The scheme's own working says how."""


@dataclass(frozen=True, eq=False, repr=False)
class EnsembleModel(Model):
    voters: tuple[Member, ...]

    @property
    def pooling(self) -> Pooling:
        return Pooling.OTHER

    def member_data(self, data: Dataset) -> Iterable[Dataset]:
        """Test rows as each member gets them."""
        return [data] * len(self.voters)

    def answers(self, data: Dataset) -> Floats:
        """The members' distributions, indexed by row, class and member."""
        return np.stack(list(self.each_answer(data)), axis=-1)

    def each_answer(self, data: Dataset) -> Iterator[Floats]:
        for done, (member, rows) in enumerate(zip(self.voters, self.member_data(data), strict=True)):
            with progress.stage(done / len(self.voters), (done + 1) / len(self.voters)):
                answer = member.model.distributions(rows)
            yield answer

    def after_predicting(self, data: Dataset) -> Model:
        pairs = zip(self.voters, self.member_data(data), strict=True)
        voters = tuple(each._replace(model=each.model.after_predicting(rows)) for each, rows in pairs)
        return replace(self, voters=voters)

    def _shapes(self) -> Iterable[object]:
        return [Ensemble(self.voters)]

    def size(self) -> str:
        trees = [tree for member in self.voters if (tree := shape_of(member.model, Tree)) is not None]
        if len(trees) < len(self.voters):
            return counted(len(self.voters), "member")
        return f"{counted(len(trees), 'tree')}, {counted(sum(map(len, trees)), 'node')}"


@dataclass(frozen=True, eq=False, repr=False)
class AveragedModel(EnsembleModel):
    pooling = Pooling.AVERAGE

    def _distributions(self, data: Dataset) -> Floats:
        return averaged(data, ((slice(None), answer) for answer in self.each_answer(data)))

    def __str__(self) -> str:
        return members_text(self.voters)


def averaged(data: Dataset, answers: Iterable[tuple[Ints | slice, Floats]]) -> Floats:
    """The mean prediction for each row, given the rows that each member predicted and its predictions."""
    sums, counts = np.zeros((len(data), data.class_count)), np.zeros((len(data), 1))
    for rows, answer in answers:
        if data.class_attribute.is_nominal:
            sums[rows] += answer
        else:
            sums[rows] += np.where(np.isnan(answer), 0, answer)
            counts[rows] += ~np.isnan(answer)
    if not data.class_attribute.is_nominal:
        return ratio(sums, counts)
    whole = totals(sums)[:, np.newaxis]
    return sums / np.where(whole < EPSILON, 1, whole)


def members_text(members: Sequence[Member]) -> str:
    return "All the base classifiers: \n\n" + "".join(f"{member.model}\n\n" for member in members)


def built_members(
    learn: Callable[[_Task], Member], tasks: Iterable[_Task], count: int, data: Dataset
) -> tuple[Member, ...]:
    """A member for each task. If they are slow to learn from this data, they are shared among the cores."""
    # The first member also loads the learner's code, which must not be taken for slow work that needs help.
    members = []
    waiting = iter(tasks)
    alone = 1 if data.size > _WORTH_SHARING else count
    for done, task in enumerate(islice(waiting, alone)):
        with progress.stage(done / count, (done + 1) / count):
            members.append(learn(task))
    with progress.stage(alone / max(count, 1), 1), SharedTasks(learn, waiting, count - alone, data.size) as shared:
        return (*members, *shared.finish())


def fitted_members(classifiers: Sequence[Classifier], data: Dataset) -> tuple[Member, ...]:
    """Each learns from all the rows."""
    return built_members(partial(fitted_member, data), classifiers, len(classifiers), data)


def fitted_member(data: Dataset, classifier: Classifier) -> Member:
    return Member(classifier.fit(data), classifier.short_name())
