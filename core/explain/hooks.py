"""The hooks through which a scheme shows its working. It registers a function for its own class:

@prediction_working.register
def _(model: ZeroRModel, query: Query) -> Document: ...
"""

from collections.abc import Callable, Sequence
from functools import cache, singledispatch, update_wrapper
from importlib import import_module
from importlib.util import find_spec
from sys import modules
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeVar

from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Paragraph
from core.documents.maths import Rich, figure
from core.evaluation.selection import Selection
from core.explain.association_rule import rule_working
from core.explain.tree.growth import Growth
from core.scheme.kinds.associator import Associations, Associator
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.clusterer import Clustering
from core.scheme.kinds.distance import Distance
from core.scheme.kinds.filter import Filter
from core.scheme.kinds.selection import AttributeScorer, SubsetScorer
from core.support.arrays import Floats, Ints
from core.support.errors import OptionError

_Arguments = ParamSpec("_Arguments")
_Answer = TypeVar("_Answer")


class Hook(Generic[_Arguments, _Answer]):
    """A `singledispatch` function that first imports the working of its subject, which an ordinary run never loads.

    For a class in `name.py`, that is `name_working.py` beside it, or `working.py` in the same folder.
    """

    def __init__(self, default: Callable[Concatenate[Any, _Arguments], _Answer]) -> None:
        update_wrapper(self, default)
        self._name = default.__name__
        self._dispatch = singledispatch(default)
        self.register = self._dispatch.register

    def __call__(self, subject: object, /, *arguments: _Arguments.args, **named: _Arguments.kwargs) -> _Answer:
        for kind in type(subject).__mro__:
            _import_working_of(kind.__module__)
        return self._dispatch(subject, *arguments, **named)

    def __reduce__(self) -> str:
        return self._name  # it goes to a worker by name, as a function does


@cache
def _import_working_of(module: str) -> None:
    if folder := getattr(modules.get(module), "__package__", None):
        for name in filter(find_spec, (f"{module}_working", f"{folder}.working")):
            import_module(name)


class Query(NamedTuple):
    """A row whose prediction is to be explained."""

    row: Dataset
    distribution: Floats
    """What the model answers for it."""
    training: tuple[Dataset, Ints] | None = None
    """The user's table, and the rows of it that the model learnt from, if they are at hand."""


class StepWorking(NamedTuple):
    """What a filter does to some data, attribute by attribute or, if it has `title`, in parts of its own."""

    attributes: Sequence[int]
    write: Callable[[int], Document]
    """Gives the working of one of them. It is sent to a worker, so it cannot be a lambda."""
    noun: str = "changes"
    verb: str = "changed"
    most: int | None = None
    """How many of them a printed working has."""
    title: Callable[[int], str] | None = None
    """Names a part that is not an attribute."""

    def written(self, most: int | None = None) -> Document:
        """One after another, and no more than `most` of them."""
        shown = self.attributes[: self.most][:most]
        document = [block for index in shown for block in self.write(index)]
        if others := len(self.attributes) - len(shown):
            rest = "The other is" if others == 1 else f"The other {others} are"
            document.append(Paragraph(f"{rest} {self.verb} alike.", aside=True))
        return document


@Hook
def model_working(model: Model | Clustering, data: Dataset) -> Document:
    """How the model came from this data. A classifier's model from a file is given no rows."""
    return []


@Hook
def prediction_working(model: Model, query: Query) -> Document:
    """Why the model gives the row its prediction."""
    return []


@Hook
def model_and_growth(classifier: Classifier, data: Dataset) -> tuple[Model, Growth] | None:
    """The model that `fit` would give, and how each node of its tree was chosen, from growing the tree just once."""
    return None


@Hook
def tree_growth(classifier: Classifier, data: Dataset) -> Growth | None:
    """Learn again from data that `fit` accepted, and keep how each node of the tree was chosen."""
    return learnt[1] if (learnt := model_and_growth(classifier, data)) else None


@Hook
def step_working(scheme: Filter, data: Dataset) -> StepWorking | None:
    """What the filter does to data that it accepts."""
    return None


@Hook
def associations_working(
    scheme: Associator, data: Dataset, found: Associations, cycle: int = -1, most: int | None = None
) -> Document:
    """How the rules were found, with the item sets of one cycle, and no more than `most` candidates of each level."""
    return rule_working(found.rules, len(data), 0) if len(found.rules) else []


@Hook
def merit_working(scorer: AttributeScorer, attribute: int, merit: float) -> Document:
    """How one attribute comes by its merit."""
    return [Equation("Merit", "", "", figure(merit))]


@Hook
def subset_working(scorer: SubsetScorer, subset: Ints, selection: Selection) -> Document:
    """How the best subset of a search comes by its merit."""
    return [Equation("Merit", "", "", figure(scorer.merit(subset)))]


@Hook
def distance_formula(distance: Distance, differences: Sequence[str]) -> tuple[Rich, Rich]:
    """The formula, and the same with these differences put in."""
    return "", ""


def because(reason: str) -> Document:
    """The working of a prediction that a sentence explains."""
    return [Heading("Why", 3), Paragraph(reason)]


def whole_step_working(scheme: Filter, data: Dataset) -> Document:
    """For the attributes that the filter works on."""
    if (working := step_working(scheme, data)) is None:
        raise OptionError(
            f"{scheme.short_name()} has no working to show. These have one: Center, Discretize, InterquartileRange, "
            "MergeNominalValues, NominalToBinary, Normalize, PrincipalComponents, ReplaceMissingValues, Standardize "
            "and StringToWordVector."
        )
    scheme.check(data)
    nothing = f"The filter converts no attribute of this data, so it makes no {working.noun}."
    return working.written() or [Paragraph(nothing)]
