"""A run of the Associate tab."""

from dataclasses import dataclass

import numpy as np

from core import explain
from core.compat.numbers import rounded
from core.dataset.table import Dataset
from core.documents.blocks import Document, Paragraph, Table
from core.documents.maths import figure
from core.results.base import Request, Result
from core.results.reports.classifier_output import data_lines, labelled_lines
from core.scheme.kinds.associator import Associations, Associator
from core.scheme.shapes.association_rules import COLUMNS
from core.support.errors import counted

_MOST_RULES = 30  # in a lab report
_MOST_CANDIDATES = 20


@dataclass(frozen=True, eq=False, repr=False)
class AssociatorResult(Result):
    stored_as = "AssociateOutput"

    request: "AssociatorRequest"
    found: Associations

    @property
    def rules(self) -> Dataset:
        """A row for each rule, with its two sides, its metrics and its counts."""
        return self.found.rules

    def figures(self) -> Document:
        """Weka's text does not give a rule's support, so the report has the table too."""
        rules = self.rules
        shown = rules.take(np.arange(min(len(rules), _MOST_RULES)))
        headings = COLUMNS[: COLUMNS.index("Lift") + 1]
        rows = list(zip(*(_cells(shown, name) for name in headings), strict=True))
        more = Paragraph(f"These are the first {len(shown)} of {len(rules)} rules.", aside=True)
        return [Table(headings, rows), *([more] if len(shown) < len(rules) else [])] if rows else []

    def working(self, brief: bool = False) -> Document:
        return self.working_of(-1, _MOST_CANDIDATES if brief else None)

    def working_of(self, cycle: int | None, most: int | None = None) -> Document:
        return explain.associations_working(self.request.scheme, self.request.data, self.found, cycle or 0, most)


@dataclass(frozen=True, eq=False)
class AssociatorRequest(Request):
    stored_as = "AssociateRequest"

    scheme: Associator

    def information(self) -> str:
        lines = [("Scheme:", self.scheme.command), *data_lines(self.data)]
        return f"=== Run information ===\n\n{labelled_lines(lines)}"

    def run(self) -> AssociatorResult:
        found = self.scheme.fit(self.data)
        text = f"{self.information()}=== Associator model (full training set) ===\n\n{found.text}\n"
        support = f" at support {rounded(found.cycles[-1].support, 3)}" if found.cycles else ""
        return AssociatorResult(self, text, counted(len(found.rules), "rule") + support, found)

    def python(self) -> list[str]:
        return [f"result = pukeko.associate({self.scheme.line!r}, data)", "print(pukeko.report(result))"]

    def flags(self, data_file: str, test_file: str) -> list[str]:
        return ["-t", data_file]


def _cells(rules: Dataset, name: str) -> list[str]:
    attribute = rules.attributes[rules.index_of(name)]
    is_plain = attribute.is_nominal or name == "No."
    return [attribute.text(value) if is_plain else figure(value) for value in rules.column(name).tolist()]
