"""Reading an expression such as `ifelse(a1 > 0, log(a1), 0)` into the steps that work it out.

The steps come in postfix order: `a1 + 2 * a3` gives a1, 2, a3, *, +. Unlike a tree, a flat list can be evaluated and
pickled without recursion, however long the sum.
"""

import re
from dataclasses import dataclass, replace
from enum import Enum, auto

from core.support.errors import OptionError, shortened

NESTING_LIMIT = 50
"""How deeply brackets, function calls, signs and powers may lie inside each other."""

_LEVELS = (("or", "|"), ("and", "&"), ("is",), ("=",), ("<", "<=", ">", ">=", "regexp"), ("+", "-"), ("*", "/"))
_PRECEDENCE = {operator: level for level, operators in enumerate(_LEVELS) for operator in operators}
_PREFIXES = ("-", "+", "not", "!")
_TOKEN = re.compile(
    r"""(?P<NUMBER>[0-9]+\.?[0-9]*) | (?P<TEXT>'[^']*'|"[^"]*") | (?P<NAME>[A-Za-z_][A-Za-z_0-9]*)
      | (?P<OPERATION>[<>=!]=|\*\*|&&|\|\||\S)""",
    re.VERBOSE,
)
_ADVICE = {
    "==": "Write = to compare numbers, or the word is to compare texts.",
    "!=": "Write not (x = y).",
    "**": "Write ^ for a power.",
    "&&": "Write & or the word and.",
    "||": "Write | or the word or.",
    ".": "A number starts with a digit, as in 0.5.",
    **dict.fromkeys("'\"", "This quote is never closed."),
}
_CONTEXT = 40  # characters shown on each side of a fault


class Role(Enum):
    NUMBER = auto()
    TEXT = auto()
    NAME = auto()
    OPERATION = auto()
    END = auto()


@dataclass(frozen=True)
class Step:
    role: Role
    word: str
    place: int
    """Where the word starts in the expression, from 0."""
    operands: int = 0


@dataclass(frozen=True)
class Expression:
    text: str
    steps: tuple[Step, ...] = ()

    def fault(self, step: Step, cause: str) -> OptionError:
        """An error that shows the expression with the step marked. A mark on the line below would need a fixed font."""
        end = step.place + len(step.word)
        before, after = self.text[max(0, step.place - _CONTEXT) : step.place], self.text[end : end + _CONTEXT]
        shown = re.sub(r"\s", " ", f"{before}»{step.word[:_CONTEXT]}«{after}")
        return OptionError(f"In the expression, at character {step.place + 1}: {cause}\n    {shown}")


def parse_expression(text: str) -> Expression:
    """Raises OptionError if the syntax is wrong. Names and types are checked later, against the data."""
    return _Parser(text).parse()


class _Parser:
    def __init__(self, text: str) -> None:
        self._expression = Expression(text)
        tokens = [Step(Role[str(match.lastgroup)], match[0], match.start()) for match in _TOKEN.finditer(text)]
        self._unread = [Step(Role.END, "", len(text)), *reversed(tokens)]
        self._steps: list[Step] = []
        self._depth = 0

    def parse(self) -> Expression:
        self._chain()
        self._expect("", "an operator such as + or *")
        return replace(self._expression, steps=tuple(self._steps))

    @property
    def _next(self) -> Step:
        return self._unread[-1]

    def _chain(self, lowest: int = 0) -> None:
        """Operands joined, from the left, by operators that bind at least this tightly."""
        self._operand()
        while (precedence := _PRECEDENCE.get(self._next.word, -1)) >= lowest:
            operator = self._unread.pop()
            self._chain(precedence + 1)
            self._apply(operator, 2)

    def _operand(self) -> None:
        """A value with its signs and its power. A power binds more tightly, so -2^2 is -4."""
        if self._depth > NESTING_LIMIT:
            cause = f"this is nested more than {NESTING_LIMIT} deep. Work out a part in an attribute of its own first."
            raise self._expression.fault(self._next, cause)
        self._depth += 1
        if self._next.word in _PREFIXES:
            prefix = self._unread.pop()
            self._operand()
            self._apply(prefix, 1)
        else:
            self._value()
            if self._next.word == "^":
                power = self._unread.pop()
                self._operand()
                self._apply(power, 2)
        self._depth -= 1

    def _value(self) -> None:
        if self._skip("("):
            self._chain()
            self._expect(")", "an operator or a closing bracket")
            return
        if self._next.role in (Role.OPERATION, Role.END) or self._next.word in _PRECEDENCE:
            raise self._unexpected("a value such as 2 or a1")
        token = self._unread.pop()
        if token.role is Role.NAME and self._skip("("):
            self._apply(token, self._arguments())
        else:
            self._steps.append(token)

    def _arguments(self) -> int:
        count = 0
        while not count or self._skip(","):
            self._chain()
            count += 1
        self._expect(")", "an operator, a comma or a closing bracket")
        return count

    def _apply(self, token: Step, operands: int) -> None:
        self._steps.append(replace(token, role=Role.OPERATION, operands=operands))

    def _skip(self, word: str) -> bool:
        if found := self._next.word == word:
            self._unread.pop()
        return found

    def _expect(self, word: str, wanted: str) -> None:
        if not self._skip(word):
            raise self._unexpected(wanted)

    def _unexpected(self, wanted: str) -> OptionError:
        word = self._next.word
        found = shortened(word, 20) if word else "the end"
        cause = f"expected {wanted}, but found {found}. {_ADVICE.get(word, '')}"
        return self._expression.fault(self._next, cause.strip())
