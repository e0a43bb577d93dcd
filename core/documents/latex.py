"""A document as a LaTeX file that pdflatex can typeset, with its figures in files beside it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from core.documents.blocks import Block, Equation, Figure, Heading, Listing, Paragraph, Table
from core.documents.illustrated import DOTS_PER_PIXEL, Illustrated, png_size
from core.documents.maths import Fraction, Rich, Strong, Sub, Sup, Var, bracketed, breadth
from core.documents.table_formats import latex_table, latex_text
from core.support.writing import FilePath, write_bytes, write_text

_PREAMBLE = r"""\documentclass[a4paper]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{amsmath,graphicx}
\setlength{\parindent}{0pt}
\setlength{\parskip}{6pt}
\begin{document}
\raggedright"""
_HEADINGS = {1: "section*", 2: "subsection*"}
_STYLES = {Var: "textit", Sub: "textsubscript", Sup: "textsuperscript", Strong: "textbf"}
_ROWS_ON_A_PAGE = 40  # a tabular cannot break
_WIDEST_STACK = 70  # nor can a fraction
_LINE_PIXELS = 640
_WIDEST_FIGURE = 0.7  # of a line; a small figure is not blown up to that
_MATHS = {  # pdflatex does not know these as text
    "Γ": r"\Gamma", "Σ": r"\Sigma", "α": r"\alpha", "δ": r"\delta", "λ": r"\lambda", "μ": r"\mu", "π": r"\pi",
    "σ": r"\sigma", "χ": r"\chi", "−": "-", "√": r"\surd", "≤": r"\le", "≥": r"\ge", "⇒": r"\Rightarrow",
    "⌊": r"\lfloor", "⌋": r"\rfloor", "ᵀ": "^T", "⁷": "^7", "⁻": "^-", "ᵢ": "_i", "ⱼ": "_j", "₁": "_1", "₂": "_2",
    "⟨": r"\langle", "⟩": r"\rangle",
}  # fmt: skip
_SYMBOLS = str.maketrans({sign: f"\\ensuremath{{{{}}{command}}}" for sign, command in _MATHS.items()})


def save_latex(content: Illustrated, path: FilePath) -> None:
    """The figures of `key.tex` go in `key-1.png`, `key-2.png` and so on."""
    stem = re.sub(r"[^\w-]+", "-", Path(path).stem)
    names = [f"{stem}-{number + 1}.png" for number in range(len(content.images))]
    for name, png in zip(names, content.images, strict=True):
        write_bytes(Path(path).with_name(name), [png])
    files = zip(names, content.images, strict=True)
    blocks = (_block(block, files) for block in content.document)
    write_text(path, ["\n\n".join([_PREAMBLE, *blocks, "\\end{document}\n"])])


def _block(block: Block, files: Iterator[tuple[str, bytes]]) -> str:
    match block:
        case Heading(text, level):
            return f"\\{_HEADINGS.get(level, 'subsubsection*')}{{{_rich(text)}}}"
        case Paragraph(content):
            return _rich(content)
        case Equation(name, formula, numbers, result):
            return " = ".join([*map(_rich, filter(None, [name, formula, numbers])), f"\\textbf{{{_rich(result)}}}"])
        case Table():
            starts = range(0, max(len(block.rows), 1), _ROWS_ON_A_PAGE)
            pages = (replace(block, rows=block.rows[start : start + _ROWS_ON_A_PAGE]) for start in starts)
            return "\n\n".join(latex_table(page, _rich) for page in pages)
        case Listing(text):
            lines = ("\\mbox{" + "~".join(map(_rich, line.split(" "))) + "}" for line in text.strip("\n").split("\n"))
            return "{\\ttfamily\\small\n" + "\\\\\n".join(lines) + "\\par}"
        case Figure(_, caption):
            name, png = next(files)
            share = min(png_size(png)[0] / DOTS_PER_PIXEL / _LINE_PIXELS, _WIDEST_FIGURE)
            return f"\\includegraphics[width={share:.2g}\\linewidth]{{{name}}}\n\n{_rich(caption)}"


def _rich(rich: Rich) -> str:
    match rich:
        case str():
            return latex_text(rich).translate(_SYMBOLS)
        case tuple():
            return "".join(map(_rich, rich))
        case Fraction(top, bottom) if breadth(rich) > _WIDEST_STACK:
            return _rich((bracketed(top), " / ", bracketed(bottom)))
        case Fraction(top, bottom):
            return f"$\\frac{{\\text{{{_rich(top)}}}}}{{\\text{{{_rich(bottom)}}}}}$"
    return f"\\{_STYLES[type(rich)]}{{{_rich(rich.text)}}}"
