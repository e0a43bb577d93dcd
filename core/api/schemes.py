"""Schemes from the lines that name them. In a script, a package's scheme needs no installing."""

from functools import cache
from typing import Any, cast

from core.dataset.arguments import expect
from core.scheme.base import Family
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.filter import Filter
from core.scheme.parsing import parse_scheme
from core.scheme.registry import Registry


def classifier(configuration: str) -> Classifier:
    """The classifier that a line such as `J48 -C 0.25 -M 1` names."""
    return cast(Classifier, named("configuration", configuration, Family.CLASSIFIER))


def data_filter(configuration: str) -> Filter:
    """The filter that a line such as `supervised.attribute.Discretize -D` names."""
    return cast(Filter, named("configuration", configuration, Family.FILTER))


def as_classifier(given: Classifier | str) -> Classifier:
    expect("classifier", given, Classifier | str, "a classifier or its line")
    return classifier(given) if isinstance(given, str) else given


def named(argument: str, line: str, family: Family) -> Any:
    expect(argument, line, str, f"the line that names the {family.noun}")
    return parse_scheme(line, _registry(), family)


@cache
def _registry() -> Registry:
    return Registry()
