"""Writing XRFF, in Weka's layout."""

import math
import re
from collections.abc import Iterator
from functools import partial

from core.compat.numbers import java_double, rounded
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.formats.arff_tokens import Tokens
from core.formats.text_rows import each_once, written_rows
from core.formats.xrff_reader import BLANKS
from core.support.arrays import Floats
from core.support.errors import DataError, listed, shortened

_NAMED = {"&": "&amp;", '"': "&quot;", "'": "&apos;", "<": "&lt;", ">": "&gt;"}
_ESCAPES = str.maketrans(_NAMED | {each: f"&#{ord(each)};" for each in "\t\n\r"})
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PROLOGUE = """\
<?xml version="1.0" encoding="utf-8"?>

<!DOCTYPE dataset
[
   <!ELEMENT dataset (header,body)>
   <!ATTLIST dataset name CDATA #REQUIRED>
   <!ATTLIST dataset version CDATA "3.9.7">

   <!ELEMENT header (notes?,attributes)>
   <!ELEMENT body (instances)>
   <!ELEMENT notes ANY>   <!--  comments, information, copyright, etc. -->

   <!ELEMENT attributes (attribute+)>
   <!ELEMENT attribute (labels?,metadata?,attributes?)>
   <!ATTLIST attribute name CDATA #REQUIRED>
   <!ATTLIST attribute type (numeric|date|nominal|string|relational) #REQUIRED>
   <!ATTLIST attribute format CDATA #IMPLIED>
   <!ATTLIST attribute class (yes|no) "no">
   <!ELEMENT labels (label*)>   <!-- only for type "nominal" -->
   <!ELEMENT label ANY>
   <!ELEMENT metadata (property*)>
   <!ELEMENT property ANY>
   <!ATTLIST property name CDATA #REQUIRED>

   <!ELEMENT instances (instance*)>
   <!ELEMENT instance (value*)>
   <!ATTLIST instance type (normal|sparse) "normal">
   <!ATTLIST instance weight CDATA #IMPLIED>
   <!ELEMENT value (#PCDATA|instances)*>
   <!ATTLIST value index CDATA #IMPLIED>   <!-- 1-based index (only used for instance format "sparse") -->
   <!ATTLIST value missing (yes|no) "no">
]
>

"""
"""The format's declaration, which Weka checks a file against as it reads it."""


def xrff_text(data: Dataset, decimals: int) -> Iterator[str]:
    yield f'{_PROLOGUE}<dataset name="{_escaped(data.relation)}" version="3.9.7">\n'
    declarations = (_declaration(each, index == data.class_index) for index, each in enumerate(data.attributes))
    yield _element(1, "header", _element(2, "attributes", "".join(declarations)))
    yield _element(1, "body", _element(2, "instances", "".join(_instances(data, decimals))))
    yield "</dataset>\n"


def xrff_losses(data: Dataset) -> list[str]:
    padded = [f"'{each.name}'" for each in data.attributes if any(text != text.strip(BLANKS) for text in each.labels)]
    return [f"the spaces and line breaks around the values of {listed(padded)}"] if padded else []


def _element(depth: int, tag: str, content: str, facts: str = "") -> str:
    indent = "   " * depth
    return f"{indent}<{tag}{facts}>\n{content}{indent}</{tag}>\n" if content else f"{indent}<{tag}{facts}/>\n"


def _declaration(attribute: Attribute, is_class: bool) -> str:
    facts = ' class="yes"' if is_class else ""
    if attribute.kind is Kind.DATE:
        facts += f' format="{_escaped(attribute.date_format)}"'
    facts += f' name="{_escaped(attribute.name)}" type="{attribute.kind.value}"'
    content = ""
    indent = "   " * 5
    if attribute.is_nominal:
        labels = [_escaped(each.strip(BLANKS)) for each in attribute.labels]
        if len(set(labels)) < len(labels):
            raise DataError(f"XRFF cannot tell apart labels of '{attribute.name}' that differ only in outer spaces.")
        content = _element(4, "labels", "".join(f"{indent}<label>{each}</label>\n" for each in labels))
    if attribute.weight != 1:
        weight = f'{indent}<property name="weight">{java_double(attribute.weight)}</property>\n'
        content += _element(4, "metadata", weight)
    return _element(3, "attribute", content, facts)


def _instances(data: Dataset, decimals: int) -> Iterator[str]:
    start = "   " * 4 + "<value"
    for texts, owners, weight in written_rows(data, partial(_value_endings, decimals)):
        facts = "" if weight == 1 else f' weight="{rounded(weight, decimals)}"'
        if owners is None:
            yield _element(3, "instance", start + start.join(texts), facts)
        else:
            values = (f'{start} index="{owner + 1}"{text}' for owner, text in zip(owners, texts, strict=True))
            yield _element(3, "instance", "".join(values), f' type="sparse"{facts}')


def _value_endings(decimals: int, attribute: Attribute, values: Floats) -> Tokens:
    """What follows `<value` and any index."""

    def ending(value: float) -> str:
        if math.isnan(value):
            return ' missing="yes"/>\n'
        return f">{_escaped(attribute.text(value, decimals).strip(BLANKS))}</value>\n"

    return each_once(values, ending)


def _escaped(text: str) -> str:
    if found := _NOT_IN_XML.search(text):
        raise DataError(f"XML cannot hold the control character {found[0]!r} in {shortened(text)!r}. Save as ARFF.")
    return text.translate(_ESCAPES)
