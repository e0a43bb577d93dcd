"""`pukeko run` and `pukeko explain` for an associator."""

import time

from core import documents, explain
from core.cli.commands import Command
from core.cli.inputs import note
from core.compat.numbers import java_double
from core.dataset.table import Dataset
from core.scheme.kinds.associator import Associations, Associator
from core.scheme.options import integer, text
from core.support import progress


class AssociatorCommand(Command):
    training_file: str = text("-t", help="The data: a file, or the name of a sample.")

    def run(self, scheme: Associator, typed_options: list[str]) -> str:
        data = self._data(scheme)
        start = time.perf_counter()
        found = self._mine(scheme, data)
        seconds = round(time.perf_counter() - start, 3)
        note(found.advice)
        return f"{found.text}\n=== Evaluation ===\n\nElapsed time: {java_double(seconds)}s\n"

    def _data(self, scheme: Associator) -> Dataset:
        return self._training_data(self.training_file, "", f"run {scheme.short_name()} -t baskets", share=0.2)

    def _mine(self, scheme: Associator, data: Dataset) -> Associations:
        with progress.stage(0.2, 1):
            return scheme.fit(data)


class ExplainAssociatorCommand(AssociatorCommand):
    rule: int = integer("-rule", 0, least=0, help="Explain only the rule with this number.")
    item_set: str = text("-item-set", help="Explain only the rules of this item set: its items, with commas.")

    def run(self, scheme: Associator, typed_options: list[str]) -> str:
        found = self._mine(scheme, data := self._data(scheme))
        if names := [name.strip() for name in self.item_set.split(",") if name.strip()]:
            return documents.document_text(explain.item_set_working(scheme, data, found, names)).rstrip("\n")
        if self.rule:
            return documents.document_text(
                explain.rule_working(found.rules, found.row_count or len(data), self.rule - 1)
            ).rstrip("\n")
        return documents.document_text(explain.associations_working(scheme, data, found)).rstrip("\n")
