"""A document as a .docx file, which a student can go on editing."""

import io
import re

import docx
from docx.document import Document as WordDocument
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Length, Pt, RGBColor
from docx.text.paragraph import Paragraph as WordParagraph

from core.documents.blocks import Equation, Figure, Heading, Listing, Paragraph, Table
from core.documents.illustrated import DOTS_PER_PIXEL, Illustrated, png_size
from core.documents.markup import Palette
from core.documents.maths import Fraction, Rich, Strong, Sub, Sup, Var, bracketed, plain
from core.support.direction import isolated

_PAPER = Cm(21), Cm(29.7)
_MARGIN = Cm(2)
_BODY = _PAPER[0] - 2 * _MARGIN, _PAPER[1] - 4 * _MARGIN  # with room for a heading and a caption
_PIXEL = Pt(0.75)
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def word_document(content: Illustrated) -> bytes:
    word = _blank()
    images = iter(content.images)
    for block in content.document:
        match block:
            case Heading(text, level):
                word.add_heading(_clean(text), level - 1)
                word.core_properties.title = word.core_properties.title or _clean(text)[:255]
            case Paragraph(rich, aside):
                _write(word.add_paragraph(style="Aside" if aside else None), rich)
            case Equation(name, formula, numbers, result):
                sides = [side for side in (name, formula, numbers, result) if side]
                _write(word.add_paragraph(), tuple(part for side in sides for part in (" = ", side))[1:])
            case Listing(text):
                word.add_paragraph(_clean(text.strip("\n")), style="Listing")
            case Table():
                _add_table(word, block)
            case Figure(_, caption):
                _add_figure(word, next(images), caption)
    word.save(file := io.BytesIO())
    return file.getvalue()


def _blank() -> WordDocument:
    word = docx.Document()
    word.core_properties.author = word.core_properties.comments = word.core_properties.title = ""
    page = word.sections[0]
    page.page_width, page.page_height = _PAPER
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
    word.styles["Normal"].font.name = "Calibri"
    word.styles["Normal"].font.size = Pt(10.5)
    word.styles["Normal"].paragraph_format.space_after = Pt(6)
    for name, font, size in (("Aside", "Calibri", 9.5), ("Cell", "Calibri", 9), ("Listing", "Courier New", 7)):
        style = word.styles.add_style(name, word.styles["Normal"].type)
        style.base_style = word.styles["Normal"]
        style.font.name = font
        style.font.size = Pt(size)
        style.paragraph_format.line_spacing = 1
    word.styles["Aside"].font.color.rgb = RGBColor.from_string(Palette().muted[1:])
    word.styles["Cell"].paragraph_format.space_after = Pt(1)
    return word


def _clean(text: str) -> str:
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", isolated(text))


def _write(paragraph: WordParagraph, rich: Rich) -> None:
    match rich:
        case tuple():
            for part in rich:
                _write(paragraph, part)
        case Fraction(top, bottom):
            _write(paragraph, (bracketed(top), "/", bracketed(bottom)))
        case str():
            paragraph.add_run(_clean(rich))
        case _:
            font = paragraph.add_run(_clean(rich.text)).font
            setattr(font, {Var: "italic", Strong: "bold", Sub: "subscript", Sup: "superscript"}[type(rich)], True)


def _add_table(word: WordDocument, table: Table) -> None:
    grid = word.add_table(0, len(table.headings), "Table Grid")
    lines = [[Strong(plain(heading)) for heading in table.headings], *table.rows]
    breadths = [min(max(len(plain(cell)) for cell in column), 36) + 3 for column in zip(*lines, strict=True)]
    for column, breadth in zip(grid.columns, breadths, strict=True):
        column.width = Length(int(breadth * min(_BODY[0] / sum(breadths), Pt(6))))
    is_text = list(map(table.is_text, range(len(breadths))))
    for row, line in enumerate(lines, -1):
        for place, (cell, rich) in enumerate(zip(grid.add_row().cells, line, strict=True)):
            paragraph = cell.paragraphs[0]
            paragraph.style = "Cell"
            paragraph.alignment = WD_ALIGN_PARAGRAPH.LEFT if is_text[place] else WD_ALIGN_PARAGRAPH.RIGHT
            _write(paragraph, rich)
            if mark := table.marks.get((row, place)):
                shade = {qn("w:val"): "clear", qn("w:fill"): getattr(Palette(), mark.value)[1:]}
                cell._tc.get_or_add_tcPr().append(OxmlElement("w:shd", shade))
    grid.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))  # repeated on each page
    word.add_paragraph(style="Cell")


def _add_figure(word: WordDocument, png: bytes, caption: str) -> None:
    width, height = (dots / DOTS_PER_PIXEL * _PIXEL for dots in png_size(png))
    word.add_picture(io.BytesIO(png), Length(int(width * min(1, _BODY[0] / width, _BODY[1] / height))))
    word.paragraphs[-1].paragraph_format.keep_with_next = True
    word.add_paragraph(_clean(caption), style="Aside")
