"""A scheme: a classifier, a filter or a part of one, fully named by one line of text."""

import inspect
import re
from enum import Enum
from functools import cache
from typing import ClassVar, Self

from core.dataset.table import Dataset
from core.scheme.capabilities import Capabilities, Problem
from core.scheme.command_text import join_arguments
from core.scheme.options import Configurable, switch
from core.support.errors import DataError


class Family(Enum):
    """Schemes that can stand in for each other. The value is how their full names start and, after any *, end."""

    PREDICTION_OUTPUT = "weka.classifiers.evaluation.output.prediction."
    REGRESSION_OPTIMIZER = "weka.classifiers.functions.supportVector.*RegSMO|RegSMOImproved"
    KERNEL = "weka.classifiers.functions.supportVector."
    NETWORK_SEARCH = "weka.classifiers.bayes.net.search."
    NETWORK_ESTIMATOR = "weka.classifiers.bayes.net.estimate."
    CLASSIFIER = "weka.classifiers."
    CLUSTERER = "weka.clusterers."
    ASSOCIATOR = "weka.associations."
    FILTER = "weka.filters."
    ATTRIBUTE_EVALUATOR = "weka.attributeSelection.*Eval|PrincipalComponents"
    SEARCH_METHOD = "weka.attributeSelection."
    GENERATOR = "weka.datagenerators."
    CONVERTER = "weka.core.converters."
    NEIGHBOUR_SEARCH = "weka.core.neighboursearch."
    TOKENIZER = "weka.core.tokenizers."
    STEMMER = "weka.core.stemmers."
    STOPWORDS_HANDLER = "weka.core.stopwords."
    DISTANCE = "weka.core."

    @staticmethod
    @cache
    def of(full_name: str) -> "Family":
        for family in Family:  # the narrower ones are declared first
            endings = tuple(family.value.partition("*")[2].split("|"))
            if full_name.startswith(family.prefix) and full_name.endswith(endings):
                return family
        raise ValueError(f"{full_name} does not start like a scheme's name, as weka.classifiers.trees.J48 does")

    @property
    def prefix(self) -> str:
        return str(self.value).partition("*")[0]

    @property
    def noun(self) -> str:
        return self.name.lower().replace("_", " ")


def path_of(full_name: str) -> str:
    """A scheme's place in the chooser, such as `trees.J48`."""
    return full_name.removeprefix(Family.of(full_name).prefix)


class Scheme(Configurable):
    """A subclass's docstring is its help: one paragraph to sum it up, then more for those who ask."""

    full_name: ClassVar[str]

    @classmethod
    def short_name(cls) -> str:
        return cls.full_name.rpartition(".")[2]

    @classmethod
    def as_chosen(cls) -> Self:
        """As the chooser gives it. In Weka that is not always what a command line without options gives."""
        return cls()

    @classmethod
    def about(cls) -> list[str]:
        """The help text, by paragraph."""
        return [" ".join(paragraph.split()) for paragraph in (inspect.getdoc(cls) or "").split("\n\n")]

    @property
    def command(self) -> str:
        """The full name and the options. As in Weka, the space between them stays even if there are none."""
        return f"{self.full_name} {join_arguments(self.arguments())}"

    @property
    def line(self) -> str:
        """Its place in the chooser and its options: short, but never ambiguous."""
        return f"{path_of(self.full_name)} {join_arguments(self.arguments())}".rstrip()

    def __str__(self) -> str:
        return f"{self.short_name()} {join_arguments(self.arguments())}".rstrip()

    @property
    def changes(self) -> str:
        """The options that are not at their defaults, with short names for any schemes among them."""
        return re.sub(r"weka\.(?:[a-z]+\.)+", "", join_arguments(self.arguments(only_changed=True)))

    def problems(self, data: Dataset) -> list[Problem]:
        """Why the scheme cannot be used on this data; empty if it can."""
        return []


class DataScheme(Scheme):
    """A scheme that is run on data itself, such as a classifier or a filter, and is not just a part of another."""

    capabilities: ClassVar[Capabilities]

    debug: bool = switch("-output-debug-info", inert=True, help="Pukeko has no extra output to give.")
    do_not_check_capabilities: bool = switch(
        "-do-not-check-capabilities", inert=True, help="Pukeko always checks that the data suits the scheme."
    )

    def problems(self, data: Dataset) -> list[Problem]:
        return self.capabilities.problems(self.short_name(), data)

    def check(self, data: Dataset) -> None:
        refuse(self.problems(data))


def refuse(problems: list[Problem]) -> None:
    if problems:
        raise DataError("\n".join(problem.message for problem in problems))
