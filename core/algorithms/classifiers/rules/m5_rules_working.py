"""The working of a prediction by M5Rules: the rules that were tried, and the formula of the first that fits."""

from core.algorithms.classifiers.functions.scores_working import used_terms
from core.algorithms.classifiers.functions.sums import MOST_LINES, omitted, sum_working
from core.algorithms.classifiers.rules.m5_rules import M5Rule, M5RulesModel
from core.algorithms.classifiers.trees.m5p.working import coding_remarks
from core.documents.blocks import Document, Heading, Mark, Table, row_marks
from core.documents.maths import amount
from core.explain.hooks import Query, prediction_working
from core.support.arrays import Floats
from core.support.errors import shortened


@prediction_working.register
def _prediction(model: M5RulesModel, query: Query) -> Document:
    values = model.coding.columns(query.row)
    tried = model.rules[: model.first_fitting(values)[0] + 1]
    rows = [
        [str(number), " and ".join(map(shortened, model.conditions(rule))) or "Any case", _verdict(model, rule, values)]
        for number, rule in list(enumerate(tried, 1))[-MOST_LINES:]
    ]
    formula = tried[-1].model
    terms = used_terms(model.coding.names, formula[:-1], values[:, 0])
    return [
        *coding_remarks(query.row),
        Heading("The rules, in turn", 3),
        Table(["No.", "Conditions", "Does it fit?"], rows, row_marks(len(rows) - 1, 3, Mark.GOOD)),
        *omitted(len(tried), "rules that were tried"),
        Heading(f"The formula of rule {len(tried)}", 3),
        *sum_working("Prediction", terms, formula[-1], query.distribution[0]),
    ]


def _verdict(model: M5RulesModel, rule: M5Rule, values: Floats) -> str:
    failed = next((bound.column for bound in rule.bounds if not bound.is_met(values)[0]), None)
    if failed is None:
        return "Yes"
    return f"No: {shortened(model.coding.names[failed], 32)} is {amount(values[failed, 0])}"
