"""A document as HTML, in the part of that language that both browsers and Qt's text engine understand."""

import html
from abc import ABC, abstractmethod
from dataclasses import dataclass

from core.documents.blocks import Block, Document, Equation, Figure, Heading, Listing, Paragraph, Table
from core.documents.maths import Fraction, Rich, Strong, Sub, Sup, Var, bracketed, breadth
from core.support.direction import isolated

_TAGS = {Var: "i", Sub: "sub", Sup: "sup", Strong: "b"}
_LINE = 84  # characters
_WIDEST_STACK = 70  # a stacked fraction cannot break at the end of a line


@dataclass(frozen=True)
class Palette:
    """The defaults are for paper."""

    muted: str = "#5b6275"
    line: str = "#d5d9e6"
    good: str = "#dcf3e4"
    bad: str = "#fde3de"
    chosen: str = "#e7eafd"
    other: str = "#fdf3d7"

    def style_sheet(self) -> str:
        return f"""
            h1 {{ font-size: x-large; }}
            h2 {{ font-size: large; margin-top: 18px; margin-bottom: 4px; }}
            h3 {{ font-size: medium; margin-top: 14px; margin-bottom: 2px; }}
            h4 {{ font-size: medium; margin-top: 12px; margin-bottom: 2px; }}
            p {{ margin-top: 4px; margin-bottom: 6px; white-space: pre-wrap; }}
            .aside {{ color: {self.muted}; }}
            table {{ border-collapse: collapse; margin-top: 4px; margin-bottom: 6px; }}
            .equation td {{ padding: 2px; vertical-align: middle; }}
            .grid td, .grid th {{ padding: 3px 9px; border-bottom: 1px solid {self.line}; vertical-align: middle; }}
            .grid th {{ color: {self.muted}; font-weight: normal; vertical-align: bottom; }}
            .good {{ background-color: {self.good}; }}
            .bad {{ background-color: {self.bad}; }}
            .chosen {{ background-color: {self.chosen}; }}
            .other {{ background-color: {self.other}; }}
        """


def escape(text: str) -> str:
    return html.escape(isolated(text))


class Markup(ABC):
    """Browsers and Qt need different HTML for fractions and figures, so a subclass supplies those."""

    @abstractmethod
    def fraction(self, fraction: Fraction) -> str: ...

    @abstractmethod
    def figure(self, figure: Figure) -> str: ...

    def cell_style(self, content: Rich) -> str:
        """Further attributes for a cell of a table."""
        return ""

    def document(self, document: Document) -> str:
        return "\n".join(map(self._block, document))

    def rich(self, rich: Rich) -> str:
        match rich:
            case str():
                return escape(rich)
            case tuple():
                return "".join(map(self.rich, rich))
            case Fraction(top, bottom) if breadth(rich) > _WIDEST_STACK:
                return self.rich((bracketed(top), " / ", bracketed(bottom)))
            case Fraction():
                return self.fraction(rich)
        return f"<{_TAGS[type(rich)]}>{escape(rich.text)}</{_TAGS[type(rich)]}>"

    def _block(self, block: Block) -> str:
        match block:
            case Heading(text, level):
                return f"<h{level}>{escape(text)}</h{level}>"
            case Paragraph(content, aside):
                return f'<p class="{"aside" if aside else ""}">{self.rich(content)}</p>'
            case Equation():
                return self._equation(block)
            case Table():
                return self._table(block)
            case Listing(text):
                return f"<pre>{escape(text.strip(chr(10)))}</pre>"
            case Figure():
                return self.figure(block)

    def _equation(self, equation: Equation) -> str:
        name, formula, numbers = map(self.rich, (equation.name, equation.formula, equation.numbers))
        worked = " =&nbsp;".join(filter(None, [numbers, f"<b>{self.rich(equation.result)}</b>"]))
        if formula and breadth((equation.name, equation.formula, equation.numbers, equation.result)) > _LINE:
            first = f'<td style="white-space: nowrap">{name}</td><td>= {formula}</td>'
            return f'<table class="equation"><tr>{first}</tr><tr><td></td><td>= {worked}</td></tr></table>'
        return f'<table class="equation"><tr><td>{" = ".join(filter(None, [name, formula, worked]))}</td></tr></table>'

    def _table(self, table: Table) -> str:
        sides = ["left" if table.is_text(column) else "right" for column in range(len(table.headings))]

        def cell(tag: str, row: int, column: int, content: Rich) -> str:
            mark = f' class="{table.marks[row, column].value}"' if (row, column) in table.marks else ""
            return f'<{tag} align="{sides[column]}"{mark}{self.cell_style(content)}>{self.rich(content)}</{tag}>'

        head = "".join(cell("th", -1, column, content) for column, content in enumerate(table.headings))
        rows = "".join(
            f"<tr>{''.join(cell('td', row, column, content) for column, content in enumerate(cells))}</tr>"
            for row, cells in enumerate(table.rows)
        )
        return f'<table class="grid"><thead><tr>{head}</tr></thead>{rows}</table>'
