"""The loan applicants of Agrawal, Imielinski and Swami (1993)."""

from enum import Enum
from typing import NamedTuple

import numpy as np

from core.algorithms.generators.shared import RowGenerator, nominal
from core.compat.random import JavaRandom
from core.dataset.attribute import Attribute
from core.scheme.kinds.generator import Draft
from core.scheme.options import real, switch, word_choice
from core.support import progress
from core.support.arrays import Floats

_LABELS = {"elevel": range(5), "car": range(1, 21), "zipcode": range(9)}
_NO_COMMISSION_FROM = 75_000
_ROWS_PER_REPORT = 256

# What group 0 needs under 40, from 40 to 59, and from 60. Money is in thousands.
_SALARIES = (50, 100), (75, 125), (25, 75)
_EDUCATION = (0, 1), (1, 3), (2, 4)
# The same, if a first condition fails and if it holds.
_SALARIES_BY_EDUCATION = ((50, 100), (25, 75)), ((75, 125), (50, 100)), ((25, 75), (50, 100))
_LOANS_BY_SALARY = ((200, 400), (100, 300)), ((300, 500), (200, 400)), ((100, 300), (300, 500))


class GroupFunction(Enum):
    AGE = "Function 1"
    SALARY = "Function 2"
    EDUCATION = "Function 3"
    SALARY_BY_EDUCATION = "Function 4"
    LOAN_BY_SALARY = "Function 5"
    EARNINGS = "Function 6"
    LESS_LOAN = "Function 7"
    LESS_EDUCATION = "Function 8"
    LESS_BOTH = "Function 9"
    WITH_EQUITY = "Function 10"


class _Person(NamedTuple):
    """The nominal values are positions among the labels."""

    salary: float
    commission: float
    age: int
    elevel: int
    car: int
    zipcode: int
    hvalue: float
    hyears: int
    loan: float


class Agrawal(RowGenerator):
    """Made-up applicants for a loan, sorted into two groups by one of ten known functions.

    Function 1 looks at age alone. Functions 2 to 6 ask for a band of salary, education or loan that depends on age,
    which suits trees and rules. Functions 7 to 10 ask whether a weighted sum is above 0, which suits linear models.

    The group is decided before the numbers are perturbed. As in Weka, perturbing also caps hvalue at 135000.
    """

    full_name = "weka.datagenerators.classifiers.classification.Agrawal"

    function: GroupFunction = word_choice(
        "-F",
        {str(number): member for number, member in enumerate(GroupFunction, 1)},
        GroupFunction.AGE,
        common=True,
        help="The rule that decides the group.",
    )
    balance_class: bool = switch("-B", common=True, help="Draw until the two groups take turns, so that they are even.")
    perturbation_fraction: float = real(
        "-P", 0.05, least=0, most=1, common=True, help="How far noise may move a number, as a share of its range."
    )

    def _shape(self) -> tuple[int, int]:
        return self.num_examples, len(_Person._fields) + 1

    def _draw(self, random: JavaRandom) -> Draft:
        rows = np.empty(self._shape())
        shifts = np.zeros((self.num_examples, 6))
        for row in range(self.num_examples):  # where a row's draws begin depends on the values of the row before
            while True:
                person = _person(random)
                group = int(not _is_in_first_group(person, self.function))
                if not self.balance_class or group == row % 2:
                    break
            rows[row] = (*person, group)
            if self.perturbation_fraction:
                shifts[row] = [random.fraction() if each != 1 or person.commission else 0.5 for each in range(6)]
            if row % _ROWS_PER_REPORT == 0:
                progress.report(row / self.num_examples)
        if self.perturbation_fraction:
            _perturb(dict(zip(_Person._fields, rows.T, strict=False)), shifts.T, self.perturbation_fraction)
        attributes = [nominal(name, _LABELS[name]) if name in _LABELS else Attribute(name) for name in _Person._fields]
        return Draft([*attributes, nominal("group", range(2))], rows.T)


def _person(random: JavaRandom) -> _Person:
    salary = 20_000 + 130_000 * random.fraction()
    commission = 0.0 if salary >= _NO_COMMISSION_FROM else 10_000 + 65_000 * random.fraction()
    age = 20 + random.integer(61)
    elevel, car, zipcode = [random.integer(len(labels)) for labels in _LABELS.values()]
    hvalue = (9 - zipcode) * 100_000 * (0.5 + random.fraction())
    hyears = 1 + random.integer(30)
    return _Person(salary, commission, age, elevel, car, zipcode, hvalue, hyears, random.fraction() * 500_000)


def _is_in_first_group(person: _Person, function: GroupFunction) -> bool:
    age_band = (person.age >= 40) + (person.age >= 60)
    if function is GroupFunction.AGE:
        return age_band != 1
    has_salary = _within(person.salary, _SALARIES[age_band])
    has_education = _within(person.elevel, _EDUCATION[age_band], unit=1)
    income = 2 * (person.salary + person.commission) / 3
    match function:
        case GroupFunction.SALARY:
            return has_salary
        case GroupFunction.EDUCATION:
            return has_education
        case GroupFunction.SALARY_BY_EDUCATION:
            return _within(person.salary, _SALARIES_BY_EDUCATION[age_band][has_education])
        case GroupFunction.LOAN_BY_SALARY:
            return _within(person.loan, _LOANS_BY_SALARY[age_band][has_salary])
        case GroupFunction.EARNINGS:
            return _within(person.salary + person.commission, _SALARIES[age_band])
        case GroupFunction.LESS_LOAN:
            return income - person.loan / 5 - 20_000 > 0
        case GroupFunction.LESS_EDUCATION:
            return income - 5_000 * person.elevel - 20_000 > 0
        case GroupFunction.LESS_BOTH:
            return income - 5_000 * person.elevel - person.loan / 5 - 10_000 > 0
    equity = person.hvalue * max(person.hyears - 20, 0) / 10
    return income - 5_000 * person.elevel + equity / 5 - 10_000 > 0


def _within(value: float, band: tuple[int, int], unit: int = 1_000) -> bool:
    return band[0] * unit <= value <= band[1] * unit


def _perturb(columns: dict[str, Floats], shifts: Floats, fraction: float) -> None:
    """In place. `shifts` has a line of draws for each numeric attribute."""
    least_commission = np.where(columns["commission"], 10_000, 0)
    ranges_and_limits: dict[str, tuple[Floats | float, Floats | float, float]] = {
        "salary": (130_000, 20_000, 150_000),
        "commission": (65_000, least_commission, 75_000),
        "age": (60, 20, 80),
        "hvalue": ((9 - columns["zipcode"]) * 100_000, 0, 135_000),
        "hyears": (29, 1, 30),
        "loan": (500_000, 0, 500_000),
    }
    for (name, (width, least, most)), shift in zip(ranges_and_limits.items(), shifts, strict=True):
        moved = (columns[name] + width * (2 * (shift - 0.5)) * fraction).clip(least, most)
        columns[name][:] = np.floor(moved + 0.5) if name in ("age", "hyears") else moved
