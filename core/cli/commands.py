"""Which general flags go with a scheme. Only the module that is needed gets imported."""

from abc import ABC, abstractmethod
from importlib import import_module
from typing import Any, cast

from core.cli.inputs import DataFlags
from core.scheme.base import Family


class Command(DataFlags, ABC):
    """Its options are the general flags. The first names the data."""

    @abstractmethod
    def run(self, scheme: Any, typed_options: list[str]) -> str:
        """What to print. `typed_options` are the scheme's own, as they were typed."""


_COMMANDS = {
    ("run", Family.CLASSIFIER): "core.cli.classify:ClassifierCommand",
    ("explain", Family.CLASSIFIER): "core.cli.explain:ExplainCommand",
    ("run", Family.CLUSTERER): "core.cli.cluster:ClusterCommand",
    ("explain", Family.CLUSTERER): "core.cli.cluster:ExplainClusterCommand",
    ("run", Family.ASSOCIATOR): "core.cli.associate:AssociatorCommand",
    ("explain", Family.ASSOCIATOR): "core.cli.associate:ExplainAssociatorCommand",
    ("run", Family.FILTER): "core.cli.filter:FilterCommand",
    ("explain", Family.FILTER): "core.cli.explain:ExplainFilterCommand",
    ("run", Family.ATTRIBUTE_EVALUATOR): "core.cli.select:SelectCommand",
    ("explain", Family.ATTRIBUTE_EVALUATOR): "core.cli.select:ExplainSelectionCommand",
    ("run", Family.GENERATOR): "core.cli.generate:GeneratorCommand",
    ("run", Family.CONVERTER): "core.cli.convert:ConverterCommand",
}

RUNNABLE = [family for verb, family in _COMMANDS if verb == "run"]


def command_type(verb: str, family: Family) -> type[Command] | None:
    """None for schemes that are only parts of others."""
    module, _, name = _COMMANDS.get((verb, family), "").partition(":")
    return cast(type[Command], getattr(import_module(module), name)) if name else None
