"""A Bayesian network that has been learnt: its predictions, its text and its shapes."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import product

import numpy as np

from core.algorithms.classifiers.bayes.net.bif import network_text
from core.algorithms.classifiers.bayes.net.comparison import NetworkComparison
from core.algorithms.classifiers.bayes.net.scores import Score, network_score
from core.algorithms.classifiers.bayes.net.tables import Cases, ProbabilityTable
from core.compat.arithmetic import ratio, totals
from core.compat.elementary import exp, log
from core.compat.numbers import java_double
from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Model
from core.scheme.kinds.filter import FittedFilter
from core.scheme.shapes.measures import Measures
from core.scheme.shapes.network import Network, NodeTable
from core.scheme.shapes.tree import DotGraph
from core.support.arrays import Floats, Ints
from core.support.errors import counted


@dataclass(frozen=True, eq=False, repr=False)
class BayesNetModel(Model):
    filters: tuple[FittedFilter, ...]
    """They turn every value into a label."""
    modelled: Dataset
    """The header after them."""
    tables: tuple[ProbabilityTable, ...]
    row_count: int
    use_ad_tree: bool
    comparison: NetworkComparison | None

    def cases(self, data: Dataset) -> Cases:
        for fitted in self.filters:
            data = fitted.apply(data)
        return Cases.of(data)

    def cells(self, cases: Cases, node: int) -> Ints:
        """Each row's cell of a node's table, counted line by line. If that depends on the class, a column for each."""
        family = [*self.tables[node].parents, node]
        cells = cases.combinations(family)[:, np.newaxis]
        if cases.class_node not in family:
            return cells
        stride = cases.line_count(family[family.index(cases.class_node) + 1 :])
        steps = np.arange(self.header.class_count) - cases.combinations([cases.class_node])[:, np.newaxis]
        return cells + stride * steps

    def _distributions(self, data: Dataset) -> Floats:
        cases = self.cases(data)
        logs = np.zeros((len(data), self.header.class_count))
        for node, table in enumerate(self.tables):
            with np.errstate(divide="ignore"):
                logs += log(table.probabilities()).take(self.cells(cases, node))
        products = np.nan_to_num(exp(logs - logs.max(axis=1, keepdims=True)))  # NaN if every class is ruled out
        return ratio(products, totals(products)[:, np.newaxis], otherwise=0)

    def size(self) -> str:
        arrows = sum(len(table.parents) for table in self.tables)
        return f"{counted(len(self.tables), 'node')}, {counted(arrows, 'arrow')}"

    def _shapes(self) -> Iterable[object]:
        sources = np.array([parent for table in self.tables for parent in table.parents], dtype=np.intp)
        targets = np.arange(len(self.tables)).repeat([len(table.parents) for table in self.tables])
        yield Network([attribute.name for attribute in self.modelled.attributes], sources, targets, self._node_table)
        yield DotGraph(partial(network_text, self.modelled, self.tables))
        yield self._measures()

    def _node_table(self, node: int) -> NodeTable:
        attribute = self.modelled.attributes[node]
        parents = [self.modelled.attributes[parent] for parent in self.tables[node].parents]
        names = [parent.name for parent in parents]
        title = f"P({attribute.name}{' | ' if names else ''}{', '.join(names)})"
        combinations = list(product(*(parent.labels for parent in parents)))
        return NodeTable(title, [*names, *attribute.labels], combinations, self.tables[node].probabilities())

    @cached_property
    def _scores(self) -> dict[Score, float]:
        return {score: network_score(score, self.tables, self.row_count) for score in Score}

    def _measures(self) -> Measures:
        missing, extra, turned, divergence = self.comparison or (0, 0, 0, 0.0)
        figures = {"ExtraArcs": extra, "MissingArcs": missing, "ReversedArcs": turned, "Divergence": divergence}
        names = {Score.BAYES: "Bayes", Score.BDEU: "BDeu", Score.MDL: "MDL", Score.AIC: "AIC", Score.ENTROPY: "Entropy"}
        return Measures(figures | {f"{name}Score": self._scores[score] for score, name in names.items()})

    def __str__(self) -> str:
        attributes = self.modelled.attributes
        lines = [
            "Bayes Network Classifier",
            "Using ADTree" if self.use_ad_tree else "not using ADTree",
            f"#attributes={len(attributes)} #classindex={self.modelled.class_index}",
            "Network structure (nodes followed by parents)",
        ]
        for attribute, table in zip(attributes, self.tables, strict=True):
            parents = "".join(f"{attributes[parent].name} " for parent in table.parents)
            lines.append(f"{attribute.name}({len(attribute.labels)}): {parents}")
        for score, figure in self._scores.items():
            lines.append(f"LogScore {'Bayes' if score is Score.BAYES else score.value}: {java_double(figure)}")
        if self.comparison:
            missing, extra, turned, divergence = self.comparison
            lines += [f"Missing: {missing} Extra: {extra} Reversed: {turned}", f"Divergence: {java_double(divergence)}"]
        return "".join(f"{line}\n" for line in lines)
