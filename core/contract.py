"""What every scheme must do. Pukeko's tests run these checks on each registered scheme; a package's tests can too:

    @pytest.mark.parametrize("check", contract.checks_for(MyLearner))
    def test_contract(check):
        check(MyLearner())

A check raises AssertionError if the scheme falls short.
"""

import dataclasses
import pickle
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, get_type_hints

import numpy as np

from core.arrays import Floats
from core.associations import contract as associator_contract
from core.associations.base import Associations, Associator
from core.catalogue import BUILT_IN
from core.classifiers.base import Classifier, Model
from core.clusterers import contract as clusterer_contract
from core.clusterers.base import Clusterer, Clustering
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset, sparse_columns
from core.errors import DataError, OptionError
from core.filters.base import Filter, FittedFilter
from core.formats.cost_matrix import CostMatrix
from core.scheme.base import DataScheme, Scheme
from core.scheme.command_text import split_arguments
from core.scheme.cost_option import Costs
from core.scheme.option_types import Choice, Integer, Option, Range, Real, Switch
from core.scheme.parsing import build_scheme
from core.scheme.registry import Registry
from core.selection import contract as selection_contract
from core.selection.base import Evaluator, Search
from core.storage.faults import StorageFault
from core.storage.files import reloaded

_ROWS = 40


def checks_for(scheme_type: type[Scheme]) -> list[Callable[[Any], None]]:
    checks: list[Callable[[Any], None]] = [is_documented, options_survive_the_command_line]
    if issubclass(scheme_type, DataScheme):
        checks += [refuses_what_it_does_not_accept, copes_with_awkward_data, works_with_each_option]
        checks += [is_repeatable, treats_sparse_rows_alike]
        if issubclass(scheme_type, Evaluator):  # what it works out never leaves the worker
            checks.append(selection_contract.scores_a_move_as_the_subset_that_it_makes)
        else:
            checks += [survives_pickling, survives_saving]
    if issubclass(scheme_type, Search):
        checks.append(selection_contract.finds_the_telling_attribute)
    if issubclass(scheme_type, Classifier):
        checks += [gives_probabilities, never_sees_the_test_class, ignores_rows_with_no_class]
    if issubclass(scheme_type, Clusterer):
        checks += clusterer_contract.CHECKS
    if issubclass(scheme_type, Associator):
        checks += associator_contract.CHECKS
    return checks


def example(scheme_type: type[Scheme]) -> Scheme:
    """A scheme to check: the default, but with a cost matrix if it takes one, since none suits all data."""
    costs = CostMatrix.of([[0, 1, 2], [3, 0, 1], [1, 5, 0]])
    return scheme_type(**{option.field: costs for option in scheme_type.options() if isinstance(option, Costs)})


def variations(scheme: Scheme) -> Iterator[Scheme]:
    """The scheme with each option changed in turn, where that is valid on its own."""
    for option in scheme.options():
        for value in _other_values(option):
            with suppress(OptionError):
                yield dataclasses.replace(scheme, **{option.field: value})


def is_documented(scheme: Scheme) -> None:
    assert type(scheme).__doc__, "the class needs a docstring: it is the scheme's help"
    assert all(option.help for option in scheme.options()), "every option needs help"
    flags = [flag for option in scheme.options() for flag in option.flags]
    assert len(set(flags)) == len(flags), "two options share a flag"


def options_survive_the_command_line(scheme: Scheme) -> None:
    registry = Registry(BUILT_IN)
    for each in (scheme, *variations(scheme)):
        assert build_scheme(type(each), split_arguments(each.command)[1:], registry) == each, each.command


def refuses_what_it_does_not_accept(scheme: DataScheme) -> None:
    for kind in set(Kind) - scheme.capabilities.attributes:
        problems = scheme.problems(_table([kind], Kind.NOMINAL))
        assert any("attribute0" in problem.message for problem in problems), f"a {kind.value} attribute is not named"


def copes_with_awkward_data(scheme: DataScheme) -> None:
    """It may work or refuse, but it may not fail in any other way."""
    data = _suitable(scheme)
    columns, lines = data.block(range(len(data.attributes))), np.arange(len(data.attributes))[:, np.newaxis]
    is_class, is_every_third = lines == data.class_index, (np.arange(_ROWS) + lines) % 3 == 0
    for awkward in (
        data.header(),
        data.take(np.arange(1)),
        data.select([len(data.attributes) - 1]),
        *(dataclasses.replace(data, columns=np.where(where, 0, columns)) for where in (is_class, ~is_class)),
        *(
            dataclasses.replace(data, columns=np.where(where, np.nan, columns))
            for where in (is_class, ~is_class, is_every_third)
        ),
        *(dataclasses.replace(data, weights=weights) for weights in (np.arange(_ROWS) % 4 / 2, np.zeros(_ROWS))),
    ):
        with suppress(OptionError, DataError):
            _outcome(scheme, awkward)


def works_with_each_option(scheme: DataScheme) -> None:
    for each in variations(scheme):
        assert isinstance(each, DataScheme)
        with suppress(OptionError, DataError):
            _outcome(each, _suitable(scheme))


def is_repeatable(scheme: DataScheme) -> None:
    data = _suitable(scheme)
    before = pickle.dumps((data.attributes, data.columns, data.weights))
    _assert_same(_outcome(scheme, data), _outcome(scheme, data))
    assert pickle.dumps((data.attributes, data.columns, data.weights)) == before, "the data was changed"


def treats_sparse_rows_alike(scheme: DataScheme) -> None:
    data = _suitable(scheme)
    if isinstance(scheme, Classifier) and scheme.is_seeded_by_row_text:
        data = dataclasses.replace(data, sparse_rows=np.ones(_ROWS, dtype=bool))
    dense, sparse = _outcome(scheme, data), _outcome(scheme, _sparse(data))
    quotes_rows = isinstance(scheme, Clusterer)  # in the form that they came in
    _assert_same(dense, (dense[0], sparse[1]) if quotes_rows else sparse)


def survives_pickling(scheme: Classifier | Filter) -> None:
    """Schemes, and what they learn, travel between the window and its worker."""
    data = _suitable(scheme)
    assert pickle.loads(pickle.dumps(scheme)) == scheme
    assert type(pickle.loads(pickle.dumps(fitted := scheme.fit(data)))) is type(fitted)


def survives_saving(scheme: Classifier | Filter) -> None:
    """With each option, the scheme and what it learns come back from a file, and then do just as they did."""
    data, declared = _suitable(scheme), get_type_hints(type(scheme).fit)["return"]
    gappy = np.where(np.arange(_ROWS) % 7 == 0, np.nan, data.block(range(len(data.attributes))))
    trials = [(each, data) for each in (scheme, *variations(scheme))]
    trials += [
        (scheme, each)
        for each in (dataclasses.replace(data, columns=gappy), _sparse(data), data.select([len(gappy) - 1]))
    ]
    for each, training in trials:
        assert isinstance(each, Classifier | Filter | Clusterer | Associator)
        try:
            expected = _behaviour(fitted := each.fit(training), training)
        except (OptionError, DataError):
            continue
        try:
            assert reloaded(each, Scheme) == each
            _assert_same(expected, _behaviour(reloaded(fitted, declared), training))
        except StorageFault as fault:
            raise AssertionError(f"{each} cannot be saved: {fault}. See Storing a model, in docs/code.md.") from fault


def gives_probabilities(scheme: Classifier) -> None:
    data = _suitable(scheme)
    distributions = scheme.fit(data).distributions(data)
    assert distributions.shape == (len(data), data.class_count)
    assert scheme.fit(data).distributions(data.header()).shape == (0, data.class_count)
    if data.class_attribute.is_nominal:
        sums = distributions.sum(axis=1)
        assert (distributions >= 0).all()
        assert (np.isclose(sums, 1) | (sums == 0)).all()


def never_sees_the_test_class(scheme: Classifier) -> None:
    data = _suitable(scheme)
    model = scheme.fit(data)
    assert np.array_equal(model.distributions(data), model.distributions(_without_class(data, np.arange(_ROWS))))


def ignores_rows_with_no_class(scheme: Classifier) -> None:
    if any(isinstance(scheme.value_of(option), Filter) for option in scheme.options()):
        return  # a filter may learn from such rows
    if scheme.draws_rows_with_no_class:
        return
    data = _suitable(scheme)
    padded = _without_class(data.take(np.arange(_ROWS + 2) % _ROWS), np.arange(_ROWS, _ROWS + 2))
    assert np.allclose(scheme.fit(padded).distributions(data), scheme.fit(data).distributions(data))


def _other_values(option: Option) -> list[object]:
    match option:
        case Switch():
            return [not option.default]
        case Choice():
            return list(option.choices)
        case Integer():
            return [option.default + 2]
        case Real():
            return [option.default / 2 or 0.5]
        case Range():
            return ["1,2-last"]
    return []


def _suitable(scheme: DataScheme) -> Dataset:
    """A table that the scheme accepts, and so does any scheme inside it."""
    if isinstance(scheme, Associator):
        return associator_contract.baskets()
    parts = [scheme, *map(scheme.value_of, scheme.options())]
    accepted = [part.capabilities for part in parts if isinstance(part, DataScheme)]
    kinds = [kind for kind in Kind if all(kind in each.attributes for each in accepted)]
    kinds.sort(key=lambda kind: kind is not Kind.NUMERIC)  # a default formula may compute with the first attribute
    return _table(kinds * 2, next(kind for kind in Kind if all(kind in (each.classes or Kind) for each in accepted)))


def _table(kinds: list[Kind], class_kind: Kind) -> Dataset:
    """Made-up rows in which each attribute says something about the class."""
    random, codes = np.random.default_rng(1), np.arange(_ROWS) % 3
    attributes, columns = [], []
    for number, kind in enumerate([*kinds, class_kind]):
        labels = () if kind in (Kind.NUMERIC, Kind.DATE) else ("red one", "green two", "blue three")
        noise = random.integers(0, 3, _ROWS) * (random.random(_ROWS) < 0.4) * (number < len(kinds))
        attributes.append(Attribute(f"attribute{number}", kind, labels))
        columns.append((codes + noise) % 3 if labels else 2 * codes + random.integers(0, 5, _ROWS))
    return Dataset.from_columns("contract", attributes, np.array(columns, dtype=np.float64)).with_class(-1)


def _sparse(data: Dataset) -> Dataset:
    dense = data.block(range(len(data.attributes)))
    attributes, rows = dense.nonzero()
    stored = sparse_columns(attributes, rows, dense[attributes, rows], (len(dense), _ROWS))
    return dataclasses.replace(data, columns=stored, sparse_rows=np.ones(_ROWS, dtype=bool))


def _without_class(data: Dataset, rows: np.ndarray) -> Dataset:
    columns = data.block(range(len(data.attributes)))
    columns[data.class_index, rows] = np.nan
    return dataclasses.replace(data, columns=columns)


def _outcome(scheme: DataScheme, data: Dataset) -> tuple[object, Floats]:
    if isinstance(scheme, Classifier | Clusterer | Associator):
        return _behaviour(scheme.fit(data), data)
    if isinstance(scheme, Evaluator):
        return selection_contract.outcome(scheme, data)
    assert isinstance(scheme, Filter)
    return _contents(scheme.apply(data))


def _behaviour(fitted: Model | FittedFilter | Clustering | Associations, data: Dataset) -> tuple[object, Floats]:
    if isinstance(fitted, Clustering):
        return clusterer_contract.behaviour(fitted, data)
    if isinstance(fitted, Associations):
        return fitted.text, _contents(fitted.rules)[1]
    return (str(fitted), fitted.distributions(data)) if isinstance(fitted, Model) else _contents(fitted.apply(data))


def _contents(filtered: Dataset) -> tuple[object, Floats]:
    return filtered.attributes, filtered.block(range(len(filtered.attributes)))


def _assert_same(first: tuple[object, Floats], second: tuple[object, Floats]) -> None:
    assert first[0] == second[0]
    assert np.array_equal(first[1], second[1], equal_nan=True)
