"""A document as plain text, for a terminal or the clipboard. A figure without a text is left out."""

import textwrap
from typing import Self

from core.documents.blocks import Block, Document, Equation, Figure, Heading, Listing, Paragraph, Table
from core.documents.maths import plain
from core.support.notebook import DrawsItself

_WIDTH = 100


def document_text(document: Document) -> str:
    shown = (block for block in document if not isinstance(block, Figure) or block.text)
    return "\n\n".join(map(_block_text, shown)) + "\n"


def _block_text(block: Block) -> str:
    match block:
        case Heading(text, level):
            return f"=== {text} ===" if level < 3 else f"--- {text} ---"
        case Paragraph(content):
            lines = plain(content).splitlines()
            return "\n".join(textwrap.fill(line, _WIDTH, break_on_hyphens=False) for line in lines)
        case Equation():
            return _equation_text(block)
        case Table():
            return _table_text(block)
        case Listing(text) | Figure(text=text):
            return text.strip("\n")


def _equation_text(equation: Equation) -> str:
    name = plain(equation.name)
    worked = " = ".join(filter(None, map(plain, (equation.numbers, equation.result))))
    sides = filter(None, [plain(equation.formula), worked])
    return name + f"\n{' ' * len(name)}".join(f" = {side}" for side in sides)


def _table_text(table: Table) -> str:
    lines = [[" ".join(plain(cell).split()) for cell in row] for row in (table.headings, *table.rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    pads = [str.ljust if table.is_text(column) else str.rjust for column in range(len(widths))]
    padded = ([pad(cell, width) for pad, cell, width in zip(pads, line, widths, strict=True)] for line in lines)
    return "\n".join("  ".join(cells).rstrip() for cells in padded)


class Working(DrawsItself, str):
    """A document as a script gets it: text, which a notebook shows with its tables, fractions and figures."""

    document: Document

    def __new__(cls, document: Document, text: str | None = None) -> Self:
        working = super().__new__(cls, document_text(document) if text is None else text)
        working.document = document
        return working

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)
