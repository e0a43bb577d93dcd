"""What M5P and M5Rules share: the options, the preparation of the data, the steps to a tree, and a model's text."""

from abc import ABC

import numpy as np

from core.algorithms.classifiers.functions.inputs import Coding, coded
from core.algorithms.classifiers.trees.m5p import cuts
from core.algorithms.classifiers.trees.m5p.growing import Node, Table, grown
from core.algorithms.classifiers.trees.m5p.node_models import fit_and_prune
from core.algorithms.filters.supervised.attribute.nominal_to_binary import NominalToBinary
from core.algorithms.filters.unsupervised.attribute.remove import RemoveUseless
from core.algorithms.filters.unsupervised.attribute.replace_missing import ReplaceMissingValues
from core.compat.numbers import rounded
from core.compat.random import JavaRandom
from core.dataset.attribute import Kind
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, Capabilities
from core.scheme.kinds.classifier import Classifier
from core.scheme.option_types import Option
from core.scheme.options import integer, real, switch
from core.scheme.shapes.model_tree import Formula
from core.support import progress
from core.support.arrays import Ints
from core.support.errors import DataError

_GROWING_SHARE = 0.3  # of the time taken
_MOST_FOR_LINES = 60  # columns
_LARGEST_CLASS = 1e140


class M5(Classifier, ABC):
    capabilities = Capabilities(
        attributes=ALL_BUT_STRINGS,
        classes=frozenset({Kind.NUMERIC, Kind.DATE}),
        row_weights=False,
        needs_rows=True,
        splits_labels=True,
    )

    unpruned: bool = switch("-N", common=True, help="Keep the tree as grown. It will have many small leaves.")
    use_unsmoothed: bool = switch("-U", common=True, help="Do not blend a leaf's model with those of the nodes above.")
    build_regression_tree: bool = switch("-R", common=True, help="Predict a constant at each leaf, not a formula.")
    kuenzel_et_al_split_selection: bool = switch(
        "-kuenzel-et-al-split-selection", help="Cut where a linear model on each side fits best. This is slower."
    )
    min_num_instances: float = real("-M", 4.0, common=True, help="A node with fewer rows than this, or 4, is a leaf.")
    num_decimal_places: int = integer("-num-decimal-places", 4, least=0, most=300, help="Decimals in the models.")

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        """As in Weka, these come before the general ones, and a subclass's own come last."""
        own = {option.field: option for option in super().options()}
        return tuple(own[name] for name in dict.fromkeys([*vars(M5), *own]) if name in own)

    @property
    def description(self) -> str:
        kind = "regression" if self.build_regression_tree else "model"
        return f"M5 {'unpruned' if self.unpruned else 'pruned'} {kind}"

    @property
    def figure_decimals(self) -> int:
        """For thresholds and percentages."""
        return max(self.num_decimal_places - 1, 0)

    def prepared(self, data: Dataset) -> tuple[Coding, Dataset]:
        """A table of numbers with no gaps, shuffled."""
        filters = ReplaceMissingValues(), NominalToBinary(), RemoveUseless()
        coding, table = coded(self.short_name(), data.labelled(), filters)
        if np.abs(table.class_values).max() > _LARGEST_CLASS:
            raise DataError(f"{self.short_name()} cannot use class values above {_LARGEST_CLASS:g}. Scale them down.")
        if self.kuenzel_et_al_split_selection and len(coding.names) > _MOST_FOR_LINES:
            raise DataError(
                f"kuenzelEtAlSplitSelection takes up to {_MOST_FOR_LINES} columns, and this data makes "
                f"{len(coding.names)}. Turn it off, or remove some attributes."
            )
        return coding, table.take(JavaRandom(1).shuffled(np.arange(len(table))))

    def tree(self, table: Table, rows: Ints) -> Node:
        """The root of the tree for these rows, with a model at each node."""
        gains = cuts.line_gains if self.kuenzel_et_al_split_selection else cuts.variance_gains
        with progress.stage(0, _GROWING_SHARE):
            root = grown(table, rows, self.min_num_instances, gains)
        with progress.stage(_GROWING_SHARE, 1):
            fit_and_prune(table, root, has_lines=not self.build_regression_tree, prunes=not self.unpruned)
        return root

    def leaf_figures(self, leaf: Node, root: Node) -> str:
        """Its rows, and its unsmoothed model's error as a percentage of the standard deviation at the root."""
        if not root.deviation > 0:
            return str(len(leaf.rows))
        return f"{len(leaf.rows)}/{rounded(100 * (leaf.error / root.deviation), self.figure_decimals)}%"

    def formula_text(self, formula: Formula) -> str:
        def signed(value: float) -> str:
            return f"{'-' if value < 0 else '+'} {rounded(abs(value), self.num_decimal_places)}"

        sizes = [signed(size) for size in formula.coefficients]
        sizes[:1] = [rounded(size, self.num_decimal_places) for size in formula.coefficients[:1]]
        terms = "".join(f"\n\t{size} * {name} " for size, name in zip(sizes, formula.names, strict=True))
        return f"\n{formula.outcome} = {terms}\n\t{signed(formula.constant)}"

    def condition_text(self, name: str, threshold: float, is_above: bool, above: str = ">") -> str:
        return f"{name} {above if is_above else '<='} {rounded(threshold, self.figure_decimals)}"
