"""BayesNet: search for a network of dependences, and then count each node's probability table."""

from typing import Self

from core.algorithms.classifiers.bayes.net.bif import read_network
from core.algorithms.classifiers.bayes.net.comparison import compared
from core.algorithms.classifiers.bayes.net.estimator import NetworkEstimator, SimpleEstimator
from core.algorithms.classifiers.bayes.net.model import BayesNetModel
from core.algorithms.classifiers.bayes.net.searches import K2, NetworkSearch
from core.algorithms.classifiers.bayes.net.tables import Cases
from core.algorithms.filters.supervised.attribute.discretize import Discretize
from core.algorithms.filters.unsupervised.attribute.replace_missing import ReplaceMissingValues
from core.dataset.table import Dataset
from core.scheme.capabilities import NOMINAL, NOMINAL_OR_NUMBER, Capabilities, Problem, Remedy
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.filter import Filter
from core.scheme.option_types import Option
from core.scheme.options import file_name, switch, wrapped
from core.support import progress
from core.support.errors import listed


class BayesNet(Classifier):
    """A Bayesian network: a graph in which each attribute has a table of probabilities, given its parents.

    A search chooses the arrows, and an estimator fills in the tables. A class is then scored by multiplying one entry
    of each table. By default the class is every attribute's only parent, which is naive Bayes. To let attributes
    depend on each other, choose the search TAN, or raise K2's maxNrOfParents.

    Numeric attributes are first cut into ranges by supervised Discretize, and missing values are replaced by the most
    frequent label or range. Visualize graph draws the network, with the table of each node.

    After N. Friedman, D. Geiger and M. Goldszmidt (1997), "Bayesian network classifiers".
    """

    full_name = "weka.classifiers.bayes.BayesNet"
    capabilities = Capabilities(attributes=NOMINAL_OR_NUMBER, classes=NOMINAL)

    use_ad_tree: bool = switch(
        "-D",
        True,
        label="useADTree",
        help="Changes one line of the model's text. Pukeko always counts in the same way.",
    )
    bif_file: str = file_name(
        "-B", label="BIFFile", help="A network in XML BIF, as -g prints it, to compare the learnt one with."
    )
    search_algorithm: NetworkSearch = wrapped(
        "-Q", K2.as_chosen(), base=NetworkSearch, common=True, help="How the arrows are chosen."
    )
    estimator: NetworkEstimator = wrapped(
        "-E", SimpleEstimator(), base=NetworkEstimator, common=True, help="How the probability tables are filled in."
    )

    @classmethod
    def as_chosen(cls) -> Self:
        return cls(use_ad_tree=False)

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        """Here Weka prints those that all classifiers have before its own."""
        return tuple(sorted(super().options(), key=lambda option: not option.inert))

    def problems(self, data: Dataset) -> list[Problem]:
        found = super().problems(data)
        nominal = (index for index in data.predictors if data.attributes[index].is_nominal)
        if empty := tuple(index for index in nominal if not data.attributes[index].labels):
            names = listed([data.attributes[index].name for index in empty])
            message = f"BayesNet cannot use nominal attributes that have no labels: {names}. Remove them."
            found.append(Problem(message, Remedy.REMOVE_ATTRIBUTES, empty))
        return found

    def _learn(self, data: Dataset) -> Model:
        header, data = data.header(), data.labelled()
        other = read_network(self.bif_file) if self.bif_file else None
        steps: list[Filter] = [Discretize()] if any(each.is_numeric for each in data.attributes) else []
        filters = []
        with progress.stage(0, 0.2):
            for step in (*steps, ReplaceMissingValues()):
                fitted, data = step.fit_and_apply(data)
                filters.append(fitted)
        cases = Cases.of(data)
        with progress.stage(0.2, 1):
            structure = self.search_algorithm.structure(cases)
        tables = tuple(self.estimator.table(cases, node, parents) for node, parents in enumerate(structure))
        comparison = compared(data, tables, other) if other else None
        return BayesNetModel(header, tuple(filters), data.header(), tables, len(data), self.use_ad_tree, comparison)
