"""Reading the declarations at the top of an ARFF file."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from core.compat.dates import date_pattern
from core.compat.numbers import parse_number
from core.dataset.attribute import Attribute, Kind
from core.formats.arff_tokens import UNCLOSED_QUOTE, UNCLOSED_QUOTES, LineError, split_line, unquoted
from core.support.errors import did_you_mean, shortened

_KEYWORDS = ("@relation", "@attribute", "@data")
_KEEL = ("@input", "@inputs", "@output", "@outputs")
_TYPES = dict.fromkeys(["numeric", "real", "integer"], Kind.NUMERIC) | {"string": Kind.STRING, "date": Kind.DATE}
_QUOTE_SPACES = "A name with a space in it needs quotes, as in 'wind speed'."


class Header(NamedTuple):
    relation: str
    attributes: tuple[Attribute, ...]
    data_line: int
    """The number of the line that says @data."""
    data_offset: int
    """Where in the text the line after it starts."""
    notes: list[tuple[int, str]]
    """What was assumed, and on which line."""


@dataclass
class _Line:
    number: int
    tokens: list[str]
    end: int

    @property
    def keyword(self) -> str:
        return self.tokens[0].lower()

    def error(self, cause: str) -> LineError:
        return LineError(self.number, cause)


def read_header(text: str) -> Header:
    """Read up to @data. `text` ends with a line break."""
    lines = _lines(text)
    line = next(lines, None)
    if line is None:
        raise LineError(1, "The file is empty: an ARFF file starts with @relation.")
    relation = _relation(line)
    attributes: list[Attribute] = []
    declared_on: dict[str, int] = {}
    notes: list[tuple[int, str]] = []
    for line in lines:
        if line.keyword == "@data":
            if not attributes:
                raise line.error("No @attribute line comes before @data.")
            if len(line.tokens) > 1:
                raise line.error("@data stands alone on its line; the rows start on the next one.")
            return Header(relation, tuple(attributes), line.number, line.end, notes[-1:])
        if line.keyword in _KEEL:
            notes.append((line.number, "KEEL's @inputs and @outputs are passed over. The class is the last attribute."))
            continue
        if line.keyword != "@attribute":
            raise _unexpected(line, "@attribute or @data", "The rows must come after a line that says @data.")
        attribute = _attribute(line, lines)
        if attribute.name in declared_on:
            earlier = declared_on[attribute.name]
            raise line.error(f"Attribute '{attribute.name}' is declared twice, first on line {earlier}. Rename one.")
        declared_on[attribute.name] = line.number
        attributes.append(attribute)
    raise line.error("The file ends here without a line that says @data.")


def _lines(text: str) -> Iterator[_Line]:
    start = number = 0
    while start < len(text):
        end = text.index("\n", start) + 1
        number += 1
        if tokens := split_line(text[start : end - 1]):
            if number > 1 and not UNCLOSED_QUOTES.isdisjoint(tokens):
                raise LineError(number, UNCLOSED_QUOTE)
            yield _Line(number, tokens, end)
        start = end


def _unexpected(line: _Line, expected: str, advice: str) -> LineError:
    word = shortened(line.tokens[0])
    if "@" + word.lower() in _KEYWORDS or (word.startswith("@") and line.keyword not in _KEYWORDS):
        return line.error(f"Expected {expected} but found '{word}'.{did_you_mean(word, _KEYWORDS)}")
    return line.error(f"Expected {expected} but found '{word}'. {advice}")


def _relation(line: _Line) -> str:
    if line.keyword != "@relation":
        raise _unexpected(line, "@relation", "An ARFF file starts with @relation and a name; a comment starts with %.")
    if not UNCLOSED_QUOTES.isdisjoint(line.tokens):
        raise line.error(UNCLOSED_QUOTE)
    if len(line.tokens) != 2:
        raise line.error(f"@relation takes one name. {_QUOTE_SPACES}")
    return unquoted(line.tokens[1])


def _attribute(line: _Line, later: Iterator[_Line]) -> Attribute:
    _join_wrapped_labels(line, later)
    if len(line.tokens) < 3 or line.tokens[1] == "{":
        raise line.error("@attribute takes a name and then a type: numeric, string, date or labels in { }.")
    name = unquoted(line.tokens[1])
    type_name = line.tokens[2]
    rest = line.tokens[3:]
    kind = _TYPES.get(type_name.lower().partition("[")[0])
    if type_name == "{":
        close = rest.index("}")
        attribute, rest = _nominal(line, name, rest[:close]), rest[close + 1 :]
    elif kind is Kind.DATE and rest and rest[0] != "{":
        attribute, rest = _date(line, name, unquoted(rest[0])), rest[1:]
    elif kind is not None:
        attribute = Attribute(name, kind)
        if kind is Kind.NUMERIC and rest[:1] != ["{"]:
            rest = []  # a range such as [0,5] is allowed here, and means nothing
    else:
        raise _unknown_type(line, name, type_name)
    return replace(attribute, weight=_weight(line, name, rest)) if rest else attribute


def _join_wrapped_labels(line: _Line, later: Iterator[_Line]) -> None:
    """A label list copied from a PDF may start or go on below its @attribute."""
    is_open = line.tokens.count("{") > line.tokens.count("}")
    while is_open or len(line.tokens) == 2:
        below = next(later, None)
        if below is None or below.keyword in _KEYWORDS or not (is_open or below.tokens[0] == "{"):
            if is_open:
                raise line.error("A list of labels is opened with { but never closed with }.")
            return
        line.tokens += below.tokens
        is_open = "}" not in below.tokens


def _nominal(line: _Line, name: str, tokens: list[str]) -> Attribute:
    labels = tuple(map(unquoted, tokens))
    for label, count in Counter(labels).items():
        if count > 1:
            raise line.error(
                f"Attribute '{name}' declares the label '{shortened(label)}' twice. "
                "A label with a space in it needs quotes, as in 'very high'."
            )
    return Attribute(name, Kind.NOMINAL, labels)


def _date(line: _Line, name: str, pattern: str) -> Attribute:
    try:
        date_pattern(pattern)
    except ValueError as error:
        raise line.error(f"Attribute '{name}': {error}. A pattern looks like \"yyyy-MM-dd HH:mm\".") from None
    return Attribute(name, Kind.DATE, date_format=pattern)


def _unknown_type(line: _Line, name: str, type_name: str) -> LineError:
    if type_name.lower() == "relational":
        return line.error(
            f"Attribute '{name}' is relational: it holds a table in each cell, which Pukeko does not support. "
            "Flatten the data into one row per case."
        )
    if any(token == "{" or token.lower() in _TYPES for token in line.tokens[3:]) and type_name.lower() != "nominal":
        return line.error(f"'{shortened(type_name)}' after attribute '{name}' is not a type. {_QUOTE_SPACES}")
    return line.error(
        f"Attribute '{name}' has the unknown type '{shortened(type_name)}'. Use numeric, string, date, "
        f"or list its labels, as in {{yes,no}}.{did_you_mean(type_name, _TYPES)}"
    )


def _weight(line: _Line, name: str, tokens: list[str]) -> float:
    with suppress(ValueError):
        match tokens:
            case ["{", number, "}"] if (weight := parse_number(number)) >= 0:
                return weight
    raise line.error(f"Unexpected '{shortened(' '.join(tokens))}' after the type of attribute '{name}'.")
