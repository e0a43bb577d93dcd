"""Schemes from the lines that name them. In a script, a package's scheme needs no installing."""

from functools import cache
from typing import Any, TypeVar, cast

from core.api.outsider import Estimator, Outsider
from core.dataset.arguments import expect
from core.scheme.base import Family, Scheme
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.filter import Filter
from core.scheme.parsing import parse_scheme
from core.scheme.registry import Registry

_Scheme = TypeVar("_Scheme", bound=Scheme)
AnyClassifier = Classifier | str | Estimator


def classifier(configuration: str) -> Classifier:
    """The classifier that a line such as `J48 -C 0.25 -M 1` names."""
    return cast(Classifier, named("configuration", configuration, Family.CLASSIFIER))


def data_filter(configuration: str) -> Filter:
    """The filter that a line such as `supervised.attribute.Discretize -D` names."""
    return cast(Filter, named("configuration", configuration, Family.FILTER))


def as_classifier(given: AnyClassifier) -> Classifier:
    if isinstance(given, Estimator):
        return Outsider.of(given)
    return as_scheme("classifier", given, Classifier, Family.CLASSIFIER)


def as_scheme(argument: str, given: _Scheme | str, base: type[_Scheme], family: Family) -> _Scheme:
    expect(argument, given, base | str, f"{'an' if family.noun[0] == 'a' else 'a'} {family.noun} or its line")
    return cast(_Scheme, named(argument, given, family)) if isinstance(given, str) else given


def named(argument: str, line: str, family: Family) -> Any:
    expect(argument, line, str, f"the line that names the {family.noun}")
    return parse_scheme(line, _registry(), family)


@cache
def _registry() -> Registry:
    return Registry()
