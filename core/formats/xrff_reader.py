"""Reading XRFF, which is ARFF in XML. Nothing is fetched, and no entity is expanded."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from xml.parsers import expat

from core.dataset.attribute import Attribute
from core.formats.arff_tokens import LineError
from core.formats.reading import Reading
from core.formats.text_rows import RowCollector, declared
from core.support import progress
from core.support.errors import DataError, shortened

DEEPEST = 20
BLANKS = " \t\r\n"
"""What is trimmed from each end of a label or a value."""

_PIECE = 2**22
_CHILDREN = {
    "": ("dataset",),
    "dataset": ("header", "body"),
    "header": ("notes", "attributes"),
    "attributes": ("attribute",),
    "attribute": ("labels", "metadata", "attributes"),
    "labels": ("label",),
    "metadata": ("property",),
    "body": ("instances",),
    "instances": ("instance",),
    "instance": ("value",),
}


@dataclass(slots=True)
class _Element:
    tag: str
    facts: dict[str, str]
    line: int
    pieces: list[str] = field(default_factory=list)
    children: list["_Element"] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.pieces).strip(BLANKS)

    def within(self, tag: str) -> list["_Element"]:
        """The children of the child with this tag."""
        return [each for child in self.children if child.tag == tag for each in child.children]


def read_xrff(text: str, source: str) -> Reading:
    """The class is the attribute that is marked so, or else the last."""
    body = text.lstrip()
    try:
        return _Parser().read(body)
    except LineError as error:
        line = error.line + text.count("\n", 0, len(text) - len(body))
        raise DataError(f"{source}, line {line}: {error.cause}") from None


class _Parser:
    """A row is handed on as soon as it ends, so a long file never becomes a tree."""

    def __init__(self) -> None:
        self._open = [_Element("", {}, 1)]
        self._relation = ""
        self._rows: RowCollector | None = None
        self._class: int | None = None
        self._expat = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.specified_attributes = True  # a DOCTYPE could otherwise add a long default to every element
        parser.EntityDeclHandler = parser.SkippedEntityHandler = self._refuse_entity
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = lambda text: self._open[-1].pieces.append(text)
        parser.EndElementHandler = self._end

    def read(self, text: str) -> Reading:
        try:
            for start in range(0, len(text), _PIECE):
                self._expat.Parse(text[start : start + _PIECE], False)
                progress.report(start / len(text))
            self._expat.Parse("", True)
        except expat.ExpatError as error:
            raise LineError(error.lineno, f"The XML is damaged here: {expat.ErrorString(error.code)}.") from None
        if self._rows is None:
            raise LineError(1, "There is no <header> that declares the attributes.")
        data = self._rows.table(self._relation).with_class(-1 if self._class is None else self._class)
        return Reading(data, has_own_class=self._class is not None)

    def _refuse_entity(self, name: str, *_: object) -> None:
        cause = f"The XML has an entity of its own, '{shortened(name)}'. Pukeko expands none: write its text instead."
        raise LineError(self._expat.CurrentLineNumber, cause)

    def _start(self, tag: str, facts: dict[str, str]) -> None:
        line = self._expat.CurrentLineNumber
        parent = self._open[-1].tag
        if len(self._open) > DEEPEST:
            raise LineError(line, f"The XML is nested too deeply: Pukeko reads up to {DEEPEST} levels.")
        if tag not in _CHILDREN.get(parent, ()) and not any(each.tag in ("notes", "property") for each in self._open):
            where = f"inside <{parent}>" if parent else "around the whole file"
            raise LineError(line, f"XRFF has no <{shortened(tag)}> {where}.")
        self._open.append(_Element(tag, facts, line))

    def _end(self, tag: str) -> None:
        element = self._open.pop()
        parent = self._open[-1]
        if tag == "instance" and parent.tag == "instances" and self._open[2].tag == "body":
            self._add_row(element)
            parent.pieces.clear()
        elif tag == "header" and len(self._open) == 2:
            self._relation = parent.facts.get("name", "")
            self._declare(element)
        else:
            parent.children.append(element)

    def _declare(self, header: _Element) -> None:
        if self._rows is not None:
            raise LineError(header.line, "There is a second <header>.")
        elements = header.within("attributes")
        with _at(header):
            self._rows = RowCollector(list(map(_attribute, elements)))
        self._class = next((index for index, each in enumerate(elements) if each.facts.get("class") == "yes"), None)

    def _add_row(self, row: _Element) -> None:
        if self._rows is None:
            raise LineError(row.line, "The <header> that declares the attributes must come before the rows.")
        texts = [None if each.facts.get("missing") == "yes" else each.text for each in row.children]
        weight = row.facts.get("weight", "1")
        if row.facts.get("type") == "sparse":
            self._rows.add_sparse(row.line, [each.facts.get("index", "") for each in row.children], 1, texts, weight)
        else:
            self._rows.add(row.line, texts, weight)


def _attribute(element: _Element) -> Attribute:
    facts = element.facts
    if "name" not in facts or "type" not in facts:
        raise LineError(element.line, 'An attribute needs a name and a type: <attribute name="age" type="numeric"/>.')
    labels = [each.text for each in element.within("labels")]
    weight = next((each.text for each in element.within("metadata") if each.facts.get("name") == "weight"), "1")
    with _at(element):
        return declared(facts["name"], facts["type"], labels, facts.get("format", ""), weight)


@contextmanager
def _at(element: _Element) -> Iterator[None]:
    try:
        yield
    except DataError as error:
        raise LineError(element.line, str(error)) from None
