"""The parts that a document is made of. A document is a list of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import TYPE_CHECKING

from core.documents.maths import Rich, plain
from core.scheme.changes import Change

if TYPE_CHECKING:  # a learner that only might show its working need not import every plot
    from core.figures.pictures import Picture


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2
    """1 is a document's title, 2 a section, and 3 and 4 are steps."""


@dataclass(frozen=True)
class Paragraph:
    content: Rich
    aside: bool = False
    """Whether it is a remark that a reader may skip."""


@dataclass(frozen=True, kw_only=True)
class Suggestion(Paragraph):
    """A remark that names another setting. In the window, a link after it runs again with that setting."""

    action: str
    """The link's text."""
    change: Change


@dataclass(frozen=True)
class Equation:
    """The formula, the formula with this data's numbers in it, and the result. Either of the first two may be empty."""

    name: Rich
    formula: Rich
    numbers: Rich
    result: Rich


class Mark(Enum):
    """The background of a table cell."""

    GOOD = "good"
    BAD = "bad"
    CHOSEN = "chosen"
    OTHER = "other"


@dataclass(frozen=True)
class Table:
    headings: Sequence[Rich]
    rows: Sequence[Sequence[Rich]]
    marks: Mapping[tuple[int, int], Mark] = field(default_factory=dict)
    """By row and column."""

    def is_text(self, column: int) -> bool:
        """Whether a column is set flush left. Columns of numbers are set flush right."""
        return any(plain(row[column]).strip("0123456789.,-−+%?×^/ s*") for row in self.rows)


def row_marks(row: int, width: int, mark: Mark = Mark.CHOSEN) -> dict[tuple[int, int], Mark]:
    return {(row, column): mark for column in range(width)}


@dataclass(frozen=True)
class Listing:
    """Text whose spaces and line breaks matter."""

    text: str


@dataclass(frozen=True)
class Figure:
    picture: "Picture"
    caption: str = ""
    text: str = ""
    """What stands for it in plain text, if anything can."""


Block = Heading | Paragraph | Equation | Table | Listing | Figure
Document = list[Block]


def below(document: Document) -> Document:
    """With every heading one level lower."""
    return [replace(block, level=block.level + 1) if isinstance(block, Heading) else block for block in document]
