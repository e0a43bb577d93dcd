"""Working out an expression for all the rows of a table at once."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cache, reduce
from typing import Any

import numpy as np

from core.algorithms.filters.expression_syntax import Expression, Role, Step
from core.compat.patterns import matches
from core.dataset.attribute import label_codes
from core.dataset.table import Dataset
from core.support.arrays import Floats, Mask
from core.support.errors import OptionError, counted, did_you_mean, listed, shortened

Variables = Mapping[str, Floats | float]
"""Numbers by name, besides the attributes."""


class _Type(Enum):
    NUMBER = "a number"
    TRUTH = "true or false"
    TEXT = "a text"


_NUMBER, _TRUTH, _TEXT = _Type


@dataclass(frozen=True, eq=False)
class _Value:
    """Both arrays have a cell for each row, or a single one that stands for all rows."""

    type: _Type
    cells: Any
    unknown: Any = False
    """The rows whose result depends on a missing value."""


@dataclass(frozen=True)
class _Operation:
    words: tuple[str, ...]
    takes: tuple[_Type, ...]
    gives: _Type
    compute: Callable[..., Any]
    needs: Callable[[Any], tuple[Any, ...]] | None = None
    """Given the first operand, the rows in which each operand is evaluated (short-circuiting). None: all rows."""

    def __call__(self, operands: list[_Value]) -> _Value:
        needed = self.needs(operands[0].cells) if self.needs else [True] * len(operands)
        missing = (np.logical_and(each.unknown, rows) for each, rows in zip(operands, needed, strict=True))
        return _Value(self.gives, self.compute(*(each.cells for each in operands)), reduce(np.logical_or, missing))


def _power(base: Floats, exponent: Floats) -> Floats:
    """Java leaves 1 to the power of NaN or of infinity undefined."""
    return np.where((np.abs(base) == 1) & ~np.isfinite(exponent), np.nan, np.float_power(base, exponent))


def _matches(texts: Any, patterns: Any) -> Any:
    """Each different text is matched only once."""
    match = cache(lambda text, pattern: matches(pattern, text))
    return np.vectorize(match, otypes=[bool])(texts, patterns)


_OF_ONE_NUMBER = {
    "+": np.positive,
    "-": np.negative,
    **{name: getattr(np, name) for name in ("abs", "sqrt", "log", "exp", "sin", "cos", "tan", "rint", "floor", "ceil")},
}
_ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide}
_COMPARISONS = {"=": np.equal, "<": np.less, "<=": np.less_equal, ">": np.greater, ">=": np.greater_equal}
_OPERATIONS = (
    *(_Operation((word,), (_NUMBER, _NUMBER), _NUMBER, compute) for word, compute in _ARITHMETIC.items()),
    *(_Operation((word,), (_NUMBER, _NUMBER), _TRUTH, compute) for word, compute in _COMPARISONS.items()),
    *(_Operation((word,), (_NUMBER,), _NUMBER, compute) for word, compute in _OF_ONE_NUMBER.items()),
    _Operation(("^", "pow"), (_NUMBER, _NUMBER), _NUMBER, _power),
    _Operation(("+",), (_TEXT, _TEXT), _TEXT, np.add),
    _Operation(("is",), (_TEXT, _TEXT), _TRUTH, np.equal),
    _Operation(("regexp",), (_TEXT, _TEXT), _TRUTH, _matches),
    _Operation(("not", "!"), (_TRUTH,), _TRUTH, np.logical_not),
    _Operation(("and", "&"), (_TRUTH, _TRUTH), _TRUTH, np.logical_and, lambda first: (True, first)),
    _Operation(("or", "|"), (_TRUTH, _TRUTH), _TRUTH, np.logical_or, lambda first: (True, ~first)),
    *(
        _Operation(("ifelse",), (_TRUTH, each, each), each, np.where, lambda test: (True, test, ~test))
        for each in _Type
    ),
)
_IS_MISSING = "ismissing"
_FUNCTIONS = [*filter(str.isalpha, _OF_ONE_NUMBER), "pow", "ifelse", _IS_MISSING]
_ATTRIBUTE = re.compile(r"(?:a|A|ATT)([0-9]{1,9})")


def evaluate(expression: Expression, data: Dataset, variables: Variables | None = None) -> Floats:
    """A number for each row: missing where it is undefined, or where a missing value was needed.

    Raises OptionError for a name or a type that does not fit the data.
    """
    result = _Evaluator(expression, data, variables or {}).result(_NUMBER, "A test fits in ifelse(test, 1, 0).")
    return np.where(result.unknown, np.full(len(data), np.nan), result.cells)


def holds(test: Expression, data: Dataset) -> Mask:
    """Whether the test is true of each row. A missing number fails every comparison, and a missing text is empty."""
    result = _Evaluator(test, data, {}).result(_TRUTH, "Compare it, as in ATT2 > 70 or ATT1 is 'sunny'.")
    return np.broadcast_to(result.cells, len(data))


@dataclass(frozen=True)
class _Evaluator:
    expression: Expression
    data: Dataset
    variables: Variables

    @np.errstate(all="ignore")  # 1/0 is Infinity, and log(-1) is missing
    def result(self, wanted: _Type, advice: str) -> _Value:
        stack: list[_Value] = []
        steps = self.expression.steps
        for number, step in enumerate(steps):
            if step.role is not Role.OPERATION:
                stack.append(self._value(step))
            elif step.word == _IS_MISSING:
                if step.operands != 1 or steps[number - 1].role is not Role.NAME:
                    raise self.expression.fault(step, "ismissing takes one attribute, as in ismissing(a1).")
                stack.append(_Value(_TRUTH, np.atleast_1d(stack.pop().unknown)))
            else:
                stack[-step.operands :] = [self._applied(step, stack[-step.operands :])]
        if stack[0].type is not wanted:
            cause = f"the result must be {wanted.value}, but it is {stack[0].type.value}. {advice}"
            raise self.expression.fault(steps[-1], cause)
        return stack[0]

    def _value(self, step: Step) -> _Value:
        if step.role is Role.NUMBER:
            return _Value(_NUMBER, np.array([float(step.word)]))
        if step.role is Role.TEXT:
            return _Value(_TEXT, np.array([step.word[1:-1]], dtype=object))
        if step.word in ("true", "false"):
            return _Value(_TRUTH, np.array([step.word == "true"]))
        if step.word in self.variables:
            numbers = np.atleast_1d(self.variables[step.word])
            return _Value(_NUMBER, numbers, np.isnan(numbers))
        index = self._attribute_index(step)
        attribute, column = self.data.attributes[index], self.data.column(index)
        if attribute.is_numeric:
            return _Value(_NUMBER, column, np.isnan(column))
        texts = np.array([*attribute.labels, ""], dtype=object)
        return _Value(_TEXT, texts[label_codes(column)], np.isnan(column))

    def _attribute_index(self, step: Step) -> int:
        count = len(self.data.attributes)
        match = _ATTRIBUTE.fullmatch(step.word)
        if match and 1 <= int(match[1]) <= count:
            return int(match[1]) - 1
        if step.word == "CLASS" and self.data.class_index is not None:
            return self.data.class_index
        names = [attribute.name for attribute in self.data.attributes]
        if match:
            advice = f"The data has {counted(count, 'attribute')}, numbered from a1."
        elif step.word == "CLASS":
            advice = "No attribute is set as the class."
        elif step.word in names:
            advice = f"Attributes go by number: write a{names.index(step.word) + 1}."
        else:
            advice = f"The names are {listed([f'a1 to a{count}', 'CLASS', *self.variables], 12)}."
        raise self.expression.fault(step, f"there is no {shortened(step.word)}. {advice}")

    def _applied(self, step: Step, operands: list[_Value]) -> _Value:
        named = [operation for operation in _OPERATIONS if step.word in operation.words]
        if not named:
            advice = did_you_mean(step.word, _FUNCTIONS) or f" The functions are {listed(_FUNCTIONS, 20)}."
            raise self.expression.fault(step, f"there is no function {shortened(step.word)}.{advice}")
        given = tuple(operand.type for operand in operands)
        for operation in named:
            if operation.takes == given:
                try:
                    return operation(operands)
                except OptionError as error:  # from a regular expression
                    raise self.expression.fault(step, str(error)) from None
        wanted = next((each.takes for each in named if len(each.takes) == len(given)), named[0].takes)
        advice = " Nominal attributes are texts: test one as in a1 is 'yes'." if _TEXT in given else ""
        raise self.expression.fault(step, f"{step.word} needs {_types(wanted)}, but got {_types(given)}.{advice}")


def _types(types: tuple[_Type, ...]) -> str:
    return listed([each.value for each in types])
