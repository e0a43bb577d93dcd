"""An option whose value is a drawn tree. Start opens the drawing window for a scheme that has one.

As text, it is a list of steps. A name with spaces goes in single quotes.

    N0 split petallength petalwidth into N1 N2 rectangle 0.5,0 2.5,0.8; N2 use 'J48 -M 5'
"""

import re
import shlex
from dataclasses import replace
from typing import Any, TypeVar, Unpack, cast

from core.scheme.base import Family, Scheme
from core.scheme.drawing import Drawing, DrawnSplit, LeafLearner
from core.scheme.kinds.classifier import Classifier
from core.scheme.option_types import TypedOption
from core.scheme.options import Details, declared
from core.scheme.parsing import parse_scheme
from core.scheme.registry import Registry
from core.scheme.shapes.regions import Outline, OutlineKind
from core.support.errors import OptionError, shortened

_Scheme = TypeVar("_Scheme", bound=Scheme)

_SPLIT = "N0 split X Y into N1 N2 rectangle 0,0 2.5,1"
_KINDS = {kind.value: kind for kind in OutlineKind}


class Drawn(TypedOption):
    accepts = f"a drawn tree such as: {_SPLIT}; N2 use J48"

    def _read(self, text: str) -> Drawing:
        try:
            return _drawing(text)
        except OptionError as error:
            raise OptionError(f"{self.label} ({self.flag}) is not a drawn tree. {error}") from None

    def _valid(self, value: Any) -> Drawing:
        if isinstance(value, str):
            return self._read(value)
        if not isinstance(value, Drawing):
            raise ValueError(value)
        return value

    def text(self, value: Drawing) -> str:
        uses = (f"N{each.node} use {shlex.quote(each.classifier.line)}" for each in value.learners)
        return "; ".join([*map(_split_text, value.splits), *uses])


def drawn(flag: str, **details: Unpack[Details]) -> Drawing:
    return declared(Drawn(flag=flag, default=Drawing(), **details), Drawing())


def drawn_option(scheme: Scheme) -> Drawn | None:
    return next((option for option in scheme.options() if isinstance(option, Drawn)), None)


def with_drawing(scheme: _Scheme, drawing: Drawing) -> _Scheme:
    """The scheme as it is, if it takes none."""
    option = drawn_option(scheme)
    return cast(_Scheme, replace(cast(Any, scheme), **{option.field: drawing})) if option else scheme


def _split_text(split: DrawnSplit) -> str:
    words = [f"N{split.node}", "split", split.x, split.y, "into", *(f"N{child}" for child in split.children)]
    for outline in split.outlines:
        words += [outline.kind.value, *(f"{_number_text(x)},{_number_text(y)}" for x, y in outline.points)]
    return shlex.join(words)


def _number_text(number: float) -> str:
    return repr(number).removesuffix(".0")


def _drawing(text: str) -> Drawing:
    reader = shlex.shlex(text, posix=True, punctuation_chars=";")
    reader.whitespace_split = True
    reader.commenters = ""
    words = list(reader)
    splits = []
    learners = []
    while words:
        end = _step_length(words)
        match words[:end]:
            case [node, "split", x, y, "into", inside, outside, *rest]:
                splits.append(DrawnSplit(_node(node), x, y, (_node(inside), _node(outside)), _outlines(rest)))
            case [node, "use", line]:
                classifier = cast(Classifier, parse_scheme(line, Registry(), Family.CLASSIFIER))
                learners.append(LeafLearner(_node(node), classifier))
            case step:
                raise OptionError(f"'{shortened(' '.join(step))}' is like neither {_SPLIT} nor N2 use 'J48 -M 5'.")
        del words[: end + 1]
    return Drawing(tuple(splits), tuple(learners))


def _step_length(words: list[str]) -> int:
    """Up to the next semicolon that is not an attribute's name."""
    start = 4 if words[1:2] == ["split"] else 0
    return words.index(";", start) if ";" in words[start:] else len(words)


def _node(word: str) -> int:
    if not re.fullmatch(r"N[0-9]{1,9}", word):
        raise OptionError(f"'{shortened(word)}' is not a node, as N0 is.")
    return int(word[1:])


def _outlines(words: list[str]) -> tuple[Outline, ...]:
    found: list[tuple[OutlineKind, list[tuple[float, float]]]] = []
    for word in words:
        if word in _KINDS:
            found.append((_KINDS[word], []))
            continue
        try:
            x, y = map(float, word.split(","))
            found[-1][1].append((x, y))
        except (ValueError, IndexError):
            wanted = "rectangle, polygon or polyline, and then points such as 2.5,1"
            raise OptionError(f"An outline is the word {wanted}. '{shortened(word)}' does not fit that.") from None
    return tuple(Outline(kind, tuple(points)) for kind, points in found)
