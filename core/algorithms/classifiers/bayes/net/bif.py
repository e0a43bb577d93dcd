"""XML BIF 0.3, the format in which Bayesian networks are exchanged."""

import html
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from core.algorithms.classifiers.bayes.net.tables import ProbabilityTable
from core.compat.numbers import java_double
from core.compat.quoting import quoted
from core.dataset.table import Dataset
from core.formats.files import read_text
from core.support.arrays import Floats
from core.support.errors import DataError, shortened

_HEAD = """<?xml version="1.0"?>
<!-- DTD for the XMLBIF 0.3 format -->
<!DOCTYPE BIF [
\t<!ELEMENT BIF ( NETWORK )*>
\t      <!ATTLIST BIF VERSION CDATA #REQUIRED>
\t<!ELEMENT NETWORK ( NAME, ( PROPERTY | VARIABLE | DEFINITION )* )>
\t<!ELEMENT NAME (#PCDATA)>
\t<!ELEMENT VARIABLE ( NAME, ( OUTCOME |  PROPERTY )* ) >
\t      <!ATTLIST VARIABLE TYPE (nature|decision|utility) "nature">
\t<!ELEMENT OUTCOME (#PCDATA)>
\t<!ELEMENT DEFINITION ( FOR | GIVEN | TABLE | PROPERTY )* >
\t<!ELEMENT FOR (#PCDATA)>
\t<!ELEMENT GIVEN (#PCDATA)>
\t<!ELEMENT TABLE (#PCDATA)>
\t<!ELEMENT PROPERTY (#PCDATA)>
]>


<BIF VERSION="0.3">
<NETWORK>"""


def network_text(header: Dataset, tables: Sequence[ProbabilityTable]) -> str:
    lines = [_HEAD, _element("NAME", header.relation)]
    for attribute in header.attributes:
        outcomes = (_element("OUTCOME", label) for label in attribute.labels)
        lines += ['<VARIABLE TYPE="nature">', _element("NAME", attribute.name), *outcomes, "</VARIABLE>"]
    for attribute, table in zip(header.attributes, tables, strict=True):
        given = (_element("GIVEN", header.attributes[parent].name) for parent in table.parents)
        figures = ("".join(f"{java_double(each)} " for each in line) for line in table.probabilities().tolist())
        lines += ["<DEFINITION>", _element("FOR", attribute.name), *given, "<TABLE>", *figures, "</TABLE>"]
        lines.append("</DEFINITION>")
    return "\n".join([*lines, "</NETWORK>", "</BIF>", ""])


def _element(tag: str, text: str) -> str:
    return f"<{tag}>{html.escape(quoted(text)).replace('&#x27;', '&apos;')}</{tag}>"


class Variable(NamedTuple):
    """A node of a network that was read."""

    parents: list[str]
    probabilities: Floats
    """An axis for each parent, and a last one for the node itself."""


def read_network(name: str) -> dict[str, Variable]:
    """The nodes, by name."""
    text = read_text(Path(name).expanduser())
    try:
        if "<!ENTITY" in text:  # which could swell without limit
            raise ValueError("it declares entities")
        return _variables(ElementTree.fromstring(text.lstrip()))
    except (ElementTree.ParseError, ValueError) as error:
        raise DataError(f"BIFFile (-B): {name} is not a network in XML BIF: {shortened(str(error), 120)}.") from None


def _variables(root: ElementTree.Element) -> dict[str, Variable]:
    sizes = {each.findtext("NAME", "").strip(): len(each.findall("OUTCOME")) for each in root.iter("VARIABLE")}
    variables = {}
    for definition in root.iter("DEFINITION"):
        name = definition.findtext("FOR", "").strip()
        parents = [(each.text or "").strip() for each in definition.findall("GIVEN")]
        if len({*parents, name} & sizes.keys()) <= len(parents):
            raise ValueError(f"the definition of '{name}' names a variable twice, or one that is not declared")
        shape = [sizes[each] for each in (*parents, name)]
        figures = np.array(definition.findtext("TABLE", "").split(), dtype=np.float64)
        if len(figures) != math.prod(shape):
            raise ValueError(f"the table of '{name}' has {len(figures)} numbers, and needs {math.prod(shape)}")
        variables[name] = Variable(parents, figures.reshape(shape))
    if not variables or len(variables) < len(sizes):
        raise ValueError("it needs a VARIABLE and a DEFINITION for each node")
    return variables
