"""The working behind one association rule's support, confidence, lift, leverage and conviction."""

from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Heading, Mark, Paragraph, Table
from core.documents.maths import Fraction, Rich, Strong, Var, figure, share
from core.scheme.shapes.association_rules import COUNT_COLUMNS
from core.support.errors import OptionError, counted

_X, _Y, _N = Var("X"), Var("Y"), Var("n")
_BOTH = (_X, " and ", _Y)


def rule_working(rules: Dataset, n: int, line: int) -> Document:
    """For this line of a table of rules, which were found in `n` rows."""
    if not 0 <= line < len(rules):
        raise OptionError(f"There is no rule {line + 1}: the run lists {counted(len(rules), 'rule')}.")
    cells = {each.name: (each, rules.column(index)[line]) for index, each in enumerate(rules.attributes)}
    premise, consequence = (each.text(value) for each, value in (cells["Premise"], cells["Consequence"]))
    a, b, c = (int(cells[name][1]) for name in COUNT_COLUMNS)

    def equation(name: str, formula: Rich, numbers: Rich) -> Equation:
        return Equation(name, formula, numbers, figure(cells[name][1]))

    def rows(*what: Rich) -> Rich:
        return "rows with ", what

    def support(*what: Rich) -> Rich:
        return "support(", what, ")"

    grid = [[c, a - c, a], [b - c, n - a - b + c, n - a], [b, n - b, n]]
    sides: list[Rich] = [("With ", _X), ("Without ", _X), "All"]
    return [
        Heading(f"Rule {line + 1}"),
        Paragraph((Strong("IF "), premise, Strong(" THEN "), consequence)),
        Paragraph((_X, " is the premise, ", _Y, " the consequence, and ", _N, " the number of rows.")),
        Table(
            ["Rows", ("With ", _Y), ("Without ", _Y), "All"],
            [[side, *map(str, counts)] for side, counts in zip(sides, grid, strict=True)],
            {(0, 1): Mark.CHOSEN},
        ),
        equation("Support", Fraction(rows(_BOTH), _N), share(c, n)),
        equation("Confidence", Fraction(rows(_BOTH), rows(_X)), share(c, a)),
        equation("Lift", Fraction("confidence", support(_Y)), Fraction(f"{c} / {a}", f"{b} / {n}")),
        Paragraph(_meaning(c * n - a * b, c / a, b / n)),
        equation(
            "Leverage",
            (support(_BOTH), " − ", support(_X), " × ", support(_Y)),
            (share(c, n), " − ", share(a, n), " × ", share(b, n)),
        ),
        equation(
            "Conviction",
            Fraction((rows(_X), " × (1 − ", support(_Y), ")"), ("1 + ", rows(_X, " but not ", _Y))),
            Fraction(f"{a} × (1 − {b} / {n})", f"1 + {a - c}"),
        ),
        Paragraph("Weka adds the 1 below the line. Without it, a rule that is never wrong scores infinity.", True),
    ]


def _meaning(excess: int, confidence: float, base_rate: float) -> Rich:
    verdict = "go together" if excess > 0 else "tend to keep apart" if excess < 0 else "are independent"
    shares = f", against {base_rate:.1%} of all rows. So the two {verdict}."
    return _Y, f" is in {confidence:.1%} of the rows with ", _X, shares
