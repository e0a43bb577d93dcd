"""What every scheme must do. Pukeko's tests run these checks on each registered scheme; a package's tests can too:

    @pytest.mark.parametrize("check", contract.checks_for(MyLearner))
    def test_contract(check):
        check(MyLearner())

A check raises AssertionError if the scheme falls short.
"""

from collections.abc import Callable
from typing import Any

from core.contract import by_kind, checks
from core.scheme.base import DataScheme, Scheme
from core.scheme.kinds.associator import Associator
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.clusterer import Clusterer
from core.scheme.kinds.generator import Generator
from core.scheme.kinds.selection import Evaluator, Search

__all__ = ["checks_for"]


def checks_for(scheme_type: type[Scheme]) -> list[Callable[[Any], None]]:
    found: list[Callable[[Any], None]] = [checks.is_documented, checks.options_survive_the_command_line]
    if issubclass(scheme_type, DataScheme):
        found += [checks.refuses_what_it_does_not_accept, checks.copes_with_awkward_data, checks.works_with_each_option]
        found += [checks.hides_nothing_of_pukekos, checks.is_repeatable, checks.treats_sparse_rows_alike]
        if issubclass(scheme_type, Evaluator):  # what it works out never leaves the worker
            found.append(by_kind.scores_a_move_as_the_subset_that_it_makes)
        else:
            found += [checks.survives_pickling, checks.survives_saving]
    if issubclass(scheme_type, Search):
        found.append(by_kind.finds_the_telling_attribute)
    if issubclass(scheme_type, Classifier):
        found += [checks.gives_probabilities, checks.never_sees_the_test_class, checks.ignores_rows_with_no_class]
    if issubclass(scheme_type, Clusterer):
        found += by_kind.FOR_CLUSTERERS
    if issubclass(scheme_type, Associator):
        found += by_kind.FOR_ASSOCIATORS
    if issubclass(scheme_type, Generator):
        found += by_kind.FOR_GENERATORS
    return found
