"""The working of SimpleCart: the Gini sums at each node, and how cross-validation chose the size of the tree."""

from collections.abc import Iterable
from functools import partial

import numpy as np

from core.algorithms.packages.cart.candidates import Batch, gini
from core.algorithms.packages.cart.growing import Grower, Part, Split, Stop
from core.algorithms.packages.cart.simple_cart import SimpleCart, SimpleCartModel
from core.extend import (
    Dataset,
    Document,
    Equation,
    Floats,
    Growth,
    Heading,
    Mark,
    Model,
    Paragraph,
    Table,
    TwoWayTree,
    counted,
    model_and_growth,
    model_working,
    written_growth,
)

_MOST_RANKED = 30
_MOST_TREES = 40
_MOST_CLASSES = 7  # in a table or a sum
_LONGEST_TEST = 60


@model_and_growth.register
def _growth(scheme: SimpleCart, data: Dataset) -> tuple[Model, Growth]:
    model = scheme.fit(data)
    assert isinstance(model, SimpleCartModel)
    data = data.labelled()
    return model, written_growth(model.tree, data, partial(_node, scheme, model.tree, data))


def _node(scheme: SimpleCart, tree: TwoWayTree, data: Dataset, node: int) -> Document:
    reached = tree.visits(node, data)
    part = Part(reached.rows, reached.weights, tree.class_weights[node])
    grower = scheme.grower(data)
    batches = list(grower.candidates.at(part.rows, part.weights)) if tree.children(node) else None
    choice = (batches and grower.best(part, batches)) or grower.choice(part)  # so that a large node is scored only once
    least = f"{scheme.min_num_obj:g}"
    if choice is Stop.ONE_CLASS:
        return [Paragraph("These rows are all of one class, so there was nothing left to test.")]
    if choice is Stop.TOO_LIGHT:
        return [Paragraph(f"A node needs twice minNumObj rows to be split, and minNumObj is {least}.")]
    if choice is Stop.NO_GAIN:
        return [Paragraph("No test lowers the Gini index here, so this is a leaf.")]
    splits = _best_by_attribute(grower, part, batches or grower.candidates.at(part.rows, part.weights))
    best = splits[0] if isinstance(choice, Stop) else choice
    verdict = f"{_title(data, best)} lowers the Gini index most, by {best.gain:.4f}"
    if choice is Stop.SMALL_BRANCH:
        verdict += f". But one of its branches would get fewer rows than minNumObj, {least}, so this is a leaf."
    elif tree.children(node):
        verdict += ", so it is tested."
    else:
        verdict += ". It was grown here, but pruning took it out. The Working page shows how the size was chosen."
    ranked = [best, *(each for each in splits if each.test.attributes != best.test.attributes)]
    lines = [[_title(data, each), f"{_remainder(each):.4f}", f"{each.gain:.4f}"] for each in ranked[:_MOST_RANKED]]
    cut_short = Paragraph(f"These {len(lines)} of {len(ranked)} have the highest gains.", aside=True)
    return [
        Heading("Choosing a test", 3),
        Table(["Each attribute's best test", "Gini index after", "Gain"], lines, _marked(0, 3)),
        *[cut_short] * (len(lines) < len(ranked)),
        Paragraph(verdict),
        *_sums(data, part, best),
    ]


def _best_by_attribute(grower: Grower, part: Part, batches: Iterable[Batch]) -> list[Split]:
    """From the best down. An attribute in which the rows do not differ has none."""
    splits = []
    for batch in batches:
        splits += [grower.best(part, [batch.only(line)]) for line in range(len(batch.attributes))]
    return sorted(filter(None, splits), key=lambda each: (-each.gain, each.test.attributes))


def _sums(data: Dataset, part: Part, split: Split) -> Document:
    index = split.test.attributes[0]
    name = data.attributes[index].name
    sides = split.left.class_weights, split.right.class_weights
    present = np.flatnonzero(part.class_weights)
    present = present if len(present) <= _MOST_CLASSES else present[:0]
    conditions = [_short(each) for each in split.test.conditions(data)]
    headings = ["Branch", *(data.class_attribute.labels[code] for code in present), "Rows"]
    rows = [[each, *map(_amount, [*side[present], side.sum()])] for each, side in zip(conditions, sides, strict=True)]
    document: Document = [Heading(f"Testing {name}", 3), Table(headings, rows)]
    if lacking := part.weights[np.isnan(data.column(index)[part.rows])].sum():
        remark = f"Rows of weight {_amount(lacking)} lack this value, and are shared out as the others are."
        document.append(Paragraph(remark, aside=True))
    for branch, side in zip(("first", "second"), sides, strict=True):
        document.append(Equation(f"Gini index of the {branch} branch", "", _squares(side), f"{gini(side):.4f}"))
    whole = _amount(part.class_weights.sum())
    terms = " + ".join(f"{_amount(side.sum())}/{whole} × {gini(side):.4f}" for side in sides)
    after = f"{_remainder(split):.4f}"
    return [
        *document,
        Equation("Gini index after", "Σ share of the rows × index of the branch", terms, after),
        Equation("Gain", "before − after", f"{gini(part.class_weights):.4f} − {after}", f"{split.gain:.4f}"),
    ]


def _remainder(split: Split) -> float:
    sides = np.column_stack([split.left.class_weights, split.right.class_weights])
    return float(sides.sum(axis=0) @ gini(sides) / sides.sum())


def _squares(class_weights: Floats) -> str:
    whole = _amount(class_weights.sum())
    terms = [f"({_amount(each)}/{whole})²" for each in class_weights if each > 1e-9]
    return " − ".join(["1", *terms[:_MOST_CLASSES], *["…"] * (len(terms) > _MOST_CLASSES)])


def _title(data: Dataset, split: Split) -> str:
    return _short(f"{data.attributes[split.test.attributes[0]].name} {split.test.conditions(data)[0]}")


def _short(text: str) -> str:
    return text if len(text) <= _LONGEST_TEST else text[: _LONGEST_TEST - 1] + "…"


def _amount(weight: float) -> str:
    return f"{weight:.2f}".rstrip("0").rstrip(".")


def _marked(row: int, width: int) -> dict[tuple[int, int], Mark]:
    return {(row, column): Mark.CHOSEN for column in range(width)}


@model_working.register
def _pruning(model: SimpleCartModel, _: Dataset) -> Document:
    if not model.pruning:
        return []
    alphas, leaf_counts, error_rates, allowance, chosen = model.pruning
    first = max(0, min(chosen - _MOST_TREES // 2, len(alphas) - _MOST_TREES))
    rows = [
        [f"{alphas[each]:.6f}", str(leaf_counts[each]), f"{error_rates[each]:.4f}"]
        for each in range(first, min(first + _MOST_TREES, len(alphas)))
    ]
    lowest = f"{error_rates.min():.4f}"
    rule = f"The smallest tree with the lowest error rate, {lowest}, is kept."
    if allowance:
        rule = f"The lowest error rate is {lowest}, and its standard error is {allowance:.4f}. "
        rule += "The smallest tree within that of the lowest is kept."
    cut_short = Paragraph(f"These are {len(rows)} of the {len(alphas)} trees.", aside=True)
    return [
        Heading("Cost-complexity pruning"),
        Paragraph(
            "A test's α is the training error rate that it and the tests below it save, for each leaf that they add. "
            "Taking out the test with the least α, again and again, gives ever smaller trees. The same is done to a "
            "tree in each fold, and the rows that were held out there give an error rate for each α."
        ),
        Table(["α", "Leaves", "Error rate in the folds"], rows, _marked(chosen - first, 3)),
        *[cut_short] * (len(rows) < len(alphas)),
        Paragraph(f"{rule} It has {counted(model.tree.leaf_count, 'leaf', 'leaves')}."),
    ]
