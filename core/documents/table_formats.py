"""Tables and their notes as Markdown and LaTeX, to paste into a report. Users' text stays text in both."""

import re
from collections.abc import Callable, Sequence

from core.documents.blocks import Paragraph, Table
from core.documents.maths import Rich, Strong, plain

_MARKDOWN_SPECIALS = re.compile(r"[\\`*_\[\]<>|$&~#^@]|^[-+=](?!\d)")
_NEGATIVE = re.compile(r"-[\d.]+")
_SHRUNK_TO_FIT = (
    r"\noindent\resizebox{\ifdim\width>\linewidth\linewidth\else\width\fi}{!}{% needs \usepackage{graphicx}"
)
_LATEX_ESCAPES = str.maketrans(
    {character: f"\\{character}" for character in "&%$#_{}"}
    # At the start of a row, these would be read as part of the \\ that ends the one before.
    | {character: f"{{{character}}}" for character in "[*"}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
    }
)


def markdown(blocks: Sequence[Table | Paragraph]) -> str:
    parts = (_markdown_table(each) if isinstance(each, Table) else _markdown(each.content) for each in blocks)
    return "\n\n".join(parts) + "\n"


def latex(blocks: Sequence[Table | Paragraph]) -> str:
    parts = (latex_table(each, latex_text) if isinstance(each, Table) else latex_text(each.content) for each in blocks)
    return "\n\n".join(parts) + "\n"


def _markdown_table(table: Table) -> str:
    rule = [":--" if table.is_text(column) else "--:" for column in range(len(table.headings))]
    head, *body = ([_markdown(cell) for cell in line] for line in (table.headings, *table.rows))
    return "\n".join(f"| {' | '.join(line)} |" for line in (head, rule, *body))


def latex_table(table: Table, cell: Callable[[Rich], str]) -> str:
    sides = "".join("l" if table.is_text(column) else "r" for column in range(len(table.headings)))
    head, *body = (" & ".join(map(cell, line)) + r" \\" for line in (table.headings, *table.rows))
    lines = [f"\\begin{{tabular}}{{{sides}}}", r"\hline", head, r"\hline", *body, r"\hline", r"\end{tabular}}"]
    return "\n".join([_SHRUNK_TO_FIT, *lines, r"\medskip"])


def _markdown(rich: Rich) -> str:
    return _written(rich, lambda text: _MARKDOWN_SPECIALS.sub(r"\\\g<0>", text), "**", "**")


def latex_text(rich: Rich) -> str:
    def escaped(text: str) -> str:
        if _NEGATIVE.fullmatch(text):
            return f"$-${text[1:]}"
        return re.sub("-(?=-)", "-{}", text.translate(_LATEX_ESCAPES))  # two hyphens would make a dash

    return _written(rich, escaped, r"\textbf{", "}")


def _written(rich: Rich, escaped: Callable[[str], str], open_strong: str, close_strong: str) -> str:
    if isinstance(rich, tuple):
        return "".join(_written(part, escaped, open_strong, close_strong) for part in rich)
    text = escaped(re.sub(r"\s+", " ", plain(rich)))
    if isinstance(rich, Strong):  # Markdown's stars must touch the words
        return open_strong + text.rstrip() + close_strong + (" " if text.endswith(" ") else "")
    return text
