"""`pukeko run` and `pukeko explain` for an associator."""

import time

from core import documents, explain
from core.cli.commands import Command
from core.cli.inputs import open_data
from core.compat.numbers import java_double
from core.dataset.table import Dataset
from core.scheme.kinds.associator import Associations, Associator
from core.scheme.options import integer, text
from core.support import progress
from core.support.errors import OptionError


class AssociatorCommand(Command):
    training_file: str = text("-t", help="The data: a file, or the name of a sample.")

    def run(self, scheme: Associator, typed_options: list[str]) -> str:
        data, start = self._data(scheme), time.perf_counter()
        found = self._found(scheme, data)
        return (
            f"{found.text}\n=== Evaluation ===\n\nElapsed time: {java_double(round(time.perf_counter() - start, 3))}s\n"
        )

    def _data(self, scheme: Associator) -> Dataset:
        if not self.training_file:
            raise OptionError(f"Name the data with -t, as in: pukeko run {scheme.short_name()} -t baskets")
        with progress.stage(0, 0.2):
            return open_data(self.training_file, "")

    def _found(self, scheme: Associator, data: Dataset) -> Associations:
        with progress.stage(0.2, 1):
            return scheme.fit(data)


class ExplainAssociatorCommand(AssociatorCommand):
    rule: int = integer("-rule", 0, least=0, help="Explain only the rule with this number.")

    def run(self, scheme: Associator, typed_options: list[str]) -> str:
        found = self._found(scheme, data := self._data(scheme))
        if self.rule:
            return documents.document_text(explain.rule_working(found.rules, len(data), self.rule - 1)).rstrip("\n")
        return documents.document_text(explain.associations_working(scheme, data, found)).rstrip("\n")
