"""The checks for any scheme, and for classifiers. Each raises AssertionError if the scheme falls short."""

import dataclasses
import pickle
from contextlib import suppress
from typing import Any, cast, get_args, get_type_hints

import numpy as np

from core.contract import by_kind
from core.contract.examples import ROWS, as_sparse, made_up_table, suitable_table, variations, with_cells, without_class
from core.dataset.attribute import Kind
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.scheme.base import DataScheme, Scheme
from core.scheme.command_text import split_arguments
from core.scheme.irregular_options import End
from core.scheme.kinds.associator import Associations, Associator
from core.scheme.kinds.classifier import Classifier, Model
from core.scheme.kinds.clusterer import Clusterer, Clustering
from core.scheme.kinds.filter import Filter, FittedFilter
from core.scheme.kinds.selection import Evaluator
from core.scheme.parsing import build_scheme
from core.scheme.registry import Registry
from core.scheme.seeds import Seeded
from core.storage.faults import StorageFault
from core.storage.files import reloaded
from core.support.arrays import Floats
from core.support.errors import DataError, OptionError

_Fitting = Classifier | Filter | Clusterer | Associator


def is_documented(scheme: Scheme) -> None:
    assert type(scheme).__doc__, "the class needs a docstring: it is the scheme's help"
    assert all(option.help for option in scheme.options()), "every option needs help"
    apart = [option for option in scheme.options() if not (isinstance(option, End) and option.lower)]
    flags = [flag for option in apart for flag in option.flags]
    assert len(set(flags)) == len(flags), "two options share a flag"


def hides_nothing_of_pukekos(scheme: DataScheme) -> None:
    """A field named like a method of its base, such as a model's `size`, would only fail once the window calls that."""
    parts = [scheme, scheme.fit(suitable_table(scheme))] if isinstance(scheme, Classifier | Clusterer) else [scheme]
    for part in filter(dataclasses.is_dataclass, parts):
        base: Any = next(
            each for each in (Model, Clustering, *get_args(_Fitting), DataScheme) if isinstance(part, each)
        )
        taken = set(dir(base)) - {field.name for field in dataclasses.fields(base)}
        hidden = [field.name for field in dataclasses.fields(part) if field.name in taken]
        assert not hidden, f"{type(part).__name__} needs another name for {hidden}: {base.__name__} uses that itself"


def options_survive_the_command_line(scheme: Scheme) -> None:
    registry = Registry()
    for each in (scheme, *variations(scheme)):
        assert build_scheme(type(each), split_arguments(each.command)[1:], registry) == each, each.command


def refuses_what_it_does_not_accept(scheme: DataScheme) -> None:
    for kind in set(Kind) - scheme.capabilities.attributes:
        problems = scheme.problems(made_up_table([kind], Kind.NOMINAL))
        assert any("attribute0" in problem.message for problem in problems), f"a {kind.value} attribute is not named"


def copes_with_awkward_data(scheme: DataScheme) -> None:
    """It may work or refuse, but it may not fail in any other way."""
    data = suitable_table(scheme)
    lines = np.arange(len(data.attributes))[:, np.newaxis]
    is_class = lines == data.class_index
    is_every_third = (np.arange(ROWS) + lines) % 3 == 0
    for awkward in (
        data.header(),
        data.take(np.arange(1)),
        data.select([len(data.attributes) - 1]),
        *(with_cells(data, where, 0) for where in (is_class, ~is_class)),
        *(with_cells(data, where, np.nan) for where in (is_class, ~is_class, is_every_third)),
        *(dataclasses.replace(data, weights=weights) for weights in (np.arange(ROWS) % 4 / 2, np.zeros(ROWS))),
    ):
        with suppress(OptionError, DataError):
            _outcome(scheme, awkward)


def works_with_each_option(scheme: DataScheme) -> None:
    for each in variations(scheme):
        with suppress(OptionError, DataError):
            _outcome(each, suitable_table(scheme))


def is_repeatable(scheme: DataScheme) -> None:
    data = suitable_table(scheme)
    before = pickle.dumps((data.attributes, data.columns, data.weights))
    _assert_same(_outcome(scheme, data), _outcome(scheme, data))
    assert pickle.dumps((data.attributes, data.columns, data.weights)) == before, "the data was changed"


def treats_sparse_rows_alike(scheme: DataScheme) -> None:
    data = suitable_table(scheme)
    is_random_filter = isinstance(scheme, Filter) and isinstance(scheme, Seeded)  # its seed may take in a row's text
    if is_random_filter or (isinstance(scheme, Classifier) and scheme.is_seeded_by_row_text):
        data = dataclasses.replace(data, sparse_rows=np.ones(ROWS, dtype=bool))
    dense, sparse = _outcome(scheme, data), _outcome(scheme, as_sparse(data))
    quotes_rows = isinstance(scheme, Clusterer)  # in the form that they came in
    _assert_same(dense, (dense[0], sparse[1]) if quotes_rows else sparse)


def survives_pickling(scheme: _Fitting) -> None:
    """Schemes, and what they learn, travel between the window and its worker."""
    data = suitable_table(scheme)
    assert pickle.loads(pickle.dumps(scheme)) == scheme
    assert type(pickle.loads(pickle.dumps(fitted := scheme.fit(data)))) is type(fitted)


def survives_saving(scheme: _Fitting) -> None:
    """With each option, the scheme and what it learns come back from a file, and then do just as they did."""
    data = suitable_table(scheme)
    declared = get_type_hints(type(scheme).fit, localns={"Dataset": Dataset, "DataFrame": Dataset})["return"]
    with_missing = with_cells(data, np.arange(ROWS) % 7 == 0, np.nan)
    trials = [(each, data) for each in (scheme, *variations(scheme))]
    trials += [(scheme, each) for each in (with_missing, as_sparse(data), data.select([len(data.attributes) - 1]))]
    for each, training in trials:
        try:
            expected = _behaviour(fitted := each.fit(training), training)
        except (OptionError, DataError):
            continue
        try:
            assert reloaded(each, Scheme) == each
            _assert_same(expected, _behaviour(reloaded(fitted, declared), training))
        except StorageFault as fault:
            raise AssertionError(
                f"{each} cannot be saved: {fault}. See Storing a model, in docs/schemes.md."
            ) from fault


def gives_probabilities(scheme: Classifier) -> None:
    data = suitable_table(scheme)
    distributions = scheme.fit(data).distributions(data)
    assert distributions.shape == (len(data), data.class_count)
    assert scheme.fit(data).distributions(data.header()).shape == (0, data.class_count)
    if data.class_attribute.is_nominal:
        sums = distributions.sum(axis=1)
        assert (distributions > -1e-12).all()  # subtracting weights can leave a residue, as it does in Weka
        assert (np.isclose(sums, 1) | (sums == 0)).all()


def never_sees_the_test_class(scheme: Classifier) -> None:
    data = suitable_table(scheme)
    model = scheme.fit(data)
    assert np.array_equal(model.distributions(data), model.distributions(without_class(data, np.arange(ROWS))))


def ignores_rows_with_no_class(scheme: Classifier) -> None:
    has_filter = any(isinstance(scheme.value_of(option), Filter) for option in scheme.options())
    if has_filter or scheme.draws_rows_with_no_class:  # a filter may learn from such rows
        return
    data = suitable_table(scheme)
    padded = without_class(data.take(np.arange(ROWS + 2) % ROWS), np.arange(ROWS, ROWS + 2))
    assert np.allclose(scheme.fit(padded).distributions(data), scheme.fit(data).distributions(data))


def _outcome(scheme: DataScheme, data: Dataset) -> tuple[object, Floats]:
    if isinstance(scheme, Classifier | Clusterer | Associator):
        return _behaviour(scheme.fit(data), data)
    if isinstance(scheme, Evaluator):
        return by_kind.selection_outcome(scheme, data)
    return _contents(cast(Filter, scheme).apply(data))


def _behaviour(fitted: Model | FittedFilter | Clustering | Associations, data: Dataset) -> tuple[object, Floats]:
    if isinstance(fitted, Clustering):
        return by_kind.clustering_outcome(fitted, data)
    if isinstance(fitted, Associations):
        return fitted.text, _contents(fitted.rules)[1]
    return (str(fitted), fitted.distributions(data)) if isinstance(fitted, Model) else _contents(fitted.apply(data))


def _contents(filtered: Dataset) -> tuple[object, Floats]:
    return filtered.attributes, values_of(filtered)


def _assert_same(first: tuple[object, Floats], second: tuple[object, Floats]) -> None:
    assert first[0] == second[0]
    assert np.array_equal(first[1], second[1], equal_nan=True)
