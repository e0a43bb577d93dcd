"""FilteredClassifier and MultiFilter. Their agreement with Weka is tested in tests/recorded/instance_filters."""

import pickle
from dataclasses import replace

import numpy as np
import pytest

from core.algorithms.classifiers.meta.filtered_classifier import FilteredClassifier
from core.algorithms.classifiers.meta.weighted_sample import sampled_by_weight
from core.algorithms.classifiers.rules.one_r import OneR
from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.algorithms.classifiers.trees.j48 import J48
from core.algorithms.filters.all_filter import AllFilter
from core.algorithms.filters.multi_filter import MultiFilter
from core.algorithms.filters.supervised.attribute.discretize import Discretize
from core.api.schemes import data_filter
from core.compat.random import JavaRandom
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.evaluation.classification import evaluate
from core.evaluation.modes import CrossValidation
from core.scheme.shapes.offering import shape_of
from core.scheme.shapes.tree import Tree
from core.support.errors import DataError, OptionError
from tests.support import table


def steps(sparse=False):
    """The class is `high` from x = 10 up."""
    pattern = "{{0 {},1 {}}}" if sparse else "{},{}"
    rows = [pattern.format(x, "high" if x >= 10 else "low") for x in range(20)]
    return table("x numeric; y {low,high}", rows).with_class(-1)


def watcher(learnt_from, converted):
    """A filter that notes the tables that it is given."""

    class Watcher(AllFilter):
        def _learn(self, data):
            learnt_from.append(data)
            return lambda later: converted.append(later) or later

        def _convert_first(self, conversion, data):
            return data

    return Watcher()


@pytest.mark.parametrize("sparse", [False, True])
def test_the_filter_never_learns_from_a_test_row_or_sees_its_class(sparse):
    learnt_from, converted = [], []
    evaluate(FilteredClassifier(filter=watcher(learnt_from, converted)), steps(sparse), CrossValidation(4))
    assert len(converted) == 4
    for training, test in zip(learnt_from[1:], converted, strict=True):
        assert sorted([*training.column("x"), *test.column("x")]) == list(range(20))
        assert np.isnan(test.class_values).all()
        assert isinstance(test.columns, np.ndarray) != sparse


def test_a_raw_case_can_be_classified_even_after_pickling():
    model = pickle.loads(pickle.dumps(FilteredClassifier().fit(steps())))
    assert [model.classify(3), model.classify(42)] == ["low", "high"]


def test_the_tree_inside_can_be_drawn():
    tree = shape_of(FilteredClassifier(classifier=FilteredClassifier(filter=AllFilter())).fit(steps()), Tree)
    assert tree.condition(0, 1) == "= '(-inf-9.5]'"
    assert shape_of(FilteredClassifier(classifier=ZeroR()).fit(steps()), Tree) is None


def test_a_row_that_the_filter_removes_gets_no_answer():
    scheme = FilteredClassifier(filter=data_filter("RemoveWithValues -C 1 -S 5"))
    assert scheme.fit(steps()).predict(steps().take(np.array([19, 2, 6]))) == ["high", None, "low"]
    numeric = FilteredClassifier(filter=data_filter("RemoveWithValues -L 1"), classifier=ZeroR())
    assert numeric.fit(steps().with_class(0)).predict(steps().take(np.array([2, 19]))) == [None, 14.5]


def test_problems_are_found_without_running_the_filter():
    learnt_from = []
    assert FilteredClassifier(filter=watcher(learnt_from, [])).problems(steps().with_class(0)) == []
    assert learnt_from == []
    assert "Discretize needs a nominal class" in FilteredClassifier().problems(steps().with_class(0))[0].message


def test_a_refusal_of_filtered_data_names_the_filter():
    with pytest.raises(DataError, match=r"^After the filter AllFilter, .*J48 needs a nominal class"):
        FilteredClassifier(filter=AllFilter(), classifier=J48()).fit(steps().with_class(0))
    with pytest.raises(OptionError, match=r"^After the filter Remove, .*there are only 1"):
        data_filter('MultiFilter -F "Remove -R 1" -F "Remove -R 2"').apply(steps())


@pytest.mark.parametrize("line", ["Remove -R last", "RemoveWithValues -L 1 -H", "RemoveWithValues -L 2,1 -V -H"])
def test_a_filter_may_not_change_the_class(line):
    with pytest.raises(DataError, match="removes or changes the class, 'y'"):
        FilteredClassifier(filter=data_filter(line)).fit(steps())


def test_the_check_of_the_class_can_be_turned_off():
    reordering = data_filter("RemoveWithValues -L 2,1 -V -H")
    model = FilteredClassifier(filter=reordering, do_not_check_for_modified_class_attribute=True).fit(steps())
    assert "@attribute y {high,low}" in str(model)


def test_rows_are_drawn_in_proportion_to_their_weights():
    kinds = np.arange(8000) % 4
    data = Dataset.from_columns("kinds", [Attribute("kind", Kind.NUMERIC)], kinds[np.newaxis].astype(float))
    sample = sampled_by_weight(replace(data, weights=kinds * 0.5), JavaRandom(1))
    assert (sample.weights == 1).all()
    assert np.bincount(sample.column(0).astype(int)) / 8000 == pytest.approx([0, 1 / 6, 2 / 6, 3 / 6], abs=0.02)


def test_a_classifier_that_refuses_weights_gets_a_sample_by_weight():
    weighted = replace(steps(), weights=np.repeat([0.0, 3.0], 10))
    assert FilteredClassifier(filter=AllFilter(), classifier=OneR()).fit(weighted).classify(0) == "high"


def test_each_filter_of_a_multi_filter_treats_later_data_as_it_would_alone():
    fitted, first = MultiFilter(filters=(data_filter("RemoveRange -R 9-10"), Discretize())).fit_and_apply(steps())
    assert len(first) == 18
    assert first.attributes[0].labels[0] == "'(-inf-8.5]'"
    assert fitted.apply(steps()).column(0).tolist() == [0] * 9 + [1] * 11


def test_a_multi_filter_is_supervised_if_any_filter_inside_is():
    assert not MultiFilter().is_supervised
    assert MultiFilter(filters=(AllFilter(), MultiFilter(filters=(Discretize(),)))).is_supervised


def test_a_multi_filter_overwrites_the_seeds_inside_it():
    scheme = data_filter('MultiFilter -F "Randomize -S 9" -F "StratifiedRemoveFolds -S 9" -S 4')
    assert [each.seed for each in scheme.filters] == [4, 9]
