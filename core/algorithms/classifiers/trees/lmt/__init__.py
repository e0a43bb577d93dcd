"""LMT: a tree with a logistic regression at each leaf.

This file has the options, the outline and the text. `growing` makes the trees, from J48's tests or those of
`residuals` and from SimpleLogistic's models, and `pruning` cuts them back.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from core.algorithms.classifiers.functions import simple_logistic
from core.algorithms.classifiers.functions.inputs import require_table
from core.algorithms.classifiers.functions.simple_logistic.boosting import Examples, formula_parts, scores_of
from core.algorithms.classifiers.functions.simple_logistic.rounds import Criterion, Search, plain_folds, require_folds
from core.algorithms.classifiers.meta.iterative import softmax
from core.algorithms.classifiers.trees.j48.shared_options import midway_threshold
from core.algorithms.classifiers.trees.lmt.growing import Forest, Settings, grown
from core.algorithms.classifiers.trees.lmt.inputs import TreeInputs
from core.algorithms.classifiers.trees.lmt.pruning import prune
from core.compat.quoting import escaped
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, NOMINAL, Capabilities
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.tree_model import TreeModel
from core.scheme.options import integer, switch
from core.scheme.shapes.branching import Level
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.model_tree import ModelTree
from core.scheme.shapes.tree import DotGraph
from core.support import progress
from core.support.arrays import Floats

_MOST_ROUNDS = 200
_PATIENCE = 50
_SEARCH_SHARE = 0.3  # of the time taken


class LMT(Classifier):
    """A logistic model tree: a decision tree whose leaves predict by logistic regression.

    The root gets a model as in SimpleLogistic. The rows are split as in J48, and each child refines its parent's model
    on its own rows. Cross-validation then says how far to prune. Often nothing is left but the root, which means that
    one linear model does as well as any tree.

    A leaf such as "LM_2:5/15 (40)" uses the model LM_2. It added 5 rounds of boosting, which made 15 since the root,
    and it has 40 training rows.

    After N. Landwehr, M. Hall and E. Frank (2005), "Logistic model trees".
    """

    full_name = "weka.classifiers.trees.LMT"
    capabilities = Capabilities(
        attributes=ALL_BUT_STRINGS, classes=NOMINAL, row_weights=False, needs_rows=True, splits_labels=True
    )

    convert_nominal: bool = switch(
        "-B",
        help="Test one label against the rest. As in Weka, the models then get muddled columns if an attribute has "
        "three labels or more. To avoid that, leave this off and filter with NominalToBinary.",
    )
    split_on_residuals: bool = switch("-R", help="Choose tests by what the node's model gets wrong, not by the class.")
    fast_regression: bool = switch("-C", True, help="Choose the rounds once, at the root. Otherwise at every node.")
    error_on_probabilities: bool = switch("-P", help="Choose the rounds by the probabilities, not the labels.")
    num_boosting_iterations: int = integer("-I", -1, common=True, help="Rounds at each node. With -1 they are chosen.")
    min_num_instances: int = integer("-M", 15, common=True, help="Only a node with more rows than this is split.")
    weight_trim_beta: float = simple_logistic.trim_option()
    use_aic: bool = simple_logistic.akaike_option()
    do_not_make_split_point_actual_value: bool = midway_threshold()
    num_decimal_places: int = simple_logistic.decimals_option()

    def _learn(self, data: Dataset) -> Model:
        name = self.short_name()
        rows = data.labelled()
        require_folds(name, len(rows), "Add rows, or choose SimpleLogistic with useAIC.")
        inputs = TreeInputs.of(name, rows, self.convert_nominal)
        columns = inputs.binarizing.names
        require_table(name, len(rows), len(columns) + simple_logistic.ARRAYS_PER_CLASS * rows.class_count)
        table, examples = inputs.tables(rows)
        with progress.stage(0, _SEARCH_SHARE):
            settings = self._settings(examples)
        training, tested = plain_folds(examples, everything := np.arange(len(table)))
        with progress.stage(_SEARCH_SHARE, 1):
            forest = grown(table, examples, examples.level([everything, *training]), settings)
        if not (self.do_not_make_split_point_actual_value or self.split_on_residuals):
            forest.lower_thresholds(table)
        test_errors = forest.mistakes_below(table, examples, examples.level([everything[:0], *tested]))
        prune(forest, test_errors, list(map(len, tested)))
        tree, models = _finished(forest, table.header(), columns)
        return LMTModel(data.header(), tree, inputs, models, self.num_decimal_places)

    def _settings(self, examples: Examples) -> Settings:
        by_folds = Criterion.ABSOLUTE_ERROR if self.error_on_probabilities else Criterion.ERROR_RATE
        search = Search(Criterion.AKAIKE if self.use_aic else by_folds, _MOST_ROUNDS, _PATIENCE, self.weight_trim_beta)
        rounds = self.num_boosting_iterations
        if rounds < 0 and self.fast_regression:
            rounds = search.choice(examples, np.arange(len(examples.data)), examples.blank_models(1)[0]).rounds
        return Settings(max(rounds, 0), search, self.min_num_instances, self.split_on_residuals)


def _finished(forest: Forest, header: Dataset, columns: tuple[str, ...]) -> tuple[ModelTree, Floats]:
    """The first tree, and its nodes' models."""
    tree = forest.finished(header, laplace=False, full_thresholds=False)
    kept = forest.compacted()[1]
    rounds = forest.rounds[kept]
    captions = {
        leaf: f"LM_{number}:{rounds[leaf]}/{rounds[tree.path(leaf)].sum()} ({tree.weights[leaf]:.0f})"
        for number, leaf in enumerate(tree.leaves(), 1)
    }
    coefficients, constants = formula_parts(models := forest.models[kept])
    by_node = tree.class_weights, tree.weights, tree.labels, tree.probabilities, tree.shares
    return ModelTree(
        header,
        tree.splits,
        *by_node,
        captions=captions,
        columns=columns,
        coefficients=coefficients,
        constants=constants,
    ), models


@dataclass(frozen=True, eq=False, repr=False)
class LMTModel(TreeModel):
    tree: ModelTree
    inputs: TreeInputs
    models: Floats
    """For each node. See `simple_logistic.boosting`."""
    decimals: int

    def _distributions(self, data: Dataset) -> Floats:
        table, examples = self.inputs.tables(data)
        level = Level(np.arange(len(self.tree)), self.tree.leaves_of(table), np.arange(len(table)), table.weights)
        return np.nan_to_num(softmax(scores_of(self.models, examples.cells, level))).T

    def _shapes(self) -> Iterable[object]:
        return [
            self.tree,
            DotGraph(self._graph),
            Measures({"TreeSize": len(self.tree), "NumLeaves": self.tree.leaf_count}),
        ]

    def __str__(self) -> str:
        tree = self.tree
        labels = self.header.class_attribute.labels
        text = (
            f"Logistic model tree \n------------------\n{tree.outline('|   ', tree.leaf_text)}\n\n"
            f"Number of Leaves  : \t{tree.leaf_count}\n\nSize of the Tree : \t{len(tree)}\n"
        )
        for node in [0, *(branch.node for branch in tree.walk())]:
            text += "\n" if node else ""
            if not tree.children(node):
                formulas = labels, tree.columns, tree.coefficients[node], tree.constants[node], self.decimals
                text += f"{tree.leaf_text(node).partition(':')[0]}:{simple_logistic.formulas_text(*formulas)}"
        return text

    def _graph(self) -> str:
        def node_line(number: int, node: int) -> str:
            shape = "" if self.tree.children(node) else "shape=box style=filled"
            return f'N{number} [label="{escaped(self.tree.caption(node))}" {shape}]'

        return f"digraph LMTree {{\n{self.tree.graph_lines(node_line)}}}\n"
