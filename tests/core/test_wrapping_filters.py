"""Filters that wrap another scheme or use the class. Their agreement with Weka is in recorded/wrapping_filters."""

from dataclasses import replace

import numpy as np
import pytest

import core
from core.algorithms.classifiers.misc.loading import saved_model
from core.dataset.attribute import Attribute, Kind
from core.dataset.preparation import prepared
from core.dataset.sparse import values_of
from core.dataset.table import Dataset
from core.documents.blocks import Paragraph, Table
from core.explain.hooks import step_working
from core.formats.opening import read_file
from core.scheme.parsing import parse_scheme
from core.scheme.registry import Registry
from core.support.errors import PukekoError

ADDING_COLUMNS = [
    "AddClassification -classification -distribution -W NaiveBayes",
    "ClassConditionalProbabilities",
    "PartitionMembership -W RandomForest -- -I 3",
    "ClusterMembership -W EM -- -N 2",
    "KernelFilter -K RBFKernel",
    "PartitionedMultiFilter -F Normalize -R 1-2 -F PKIDiscretize -R 4",
]


def scheme(line, **options):
    return replace(parse_scheme(line, Registry()), **options)


def sample(name):
    return read_file(name).data.with_class(-1)


def names(data):
    return [attribute.name for attribute in data.attributes]


def dictionary_filter(tmp_path, content, flags=""):
    (path := tmp_path / "words.txt").write_bytes(content)
    return scheme(f"FixedDictionaryStringToWordVector {flags}", dictionary_file=str(path))


@pytest.mark.parametrize("line", ADDING_COLUMNS)
def test_a_model_of_the_result_takes_a_raw_file_with_no_class(line):
    iris = sample("iris")
    filtered = scheme(line).apply(iris)
    rows = np.array([140, 3, 77])
    ready = prepared(filtered.header(), iris.take(rows).select([3, 2, 1, 0])).data
    assert np.allclose(ready.block(filtered.predictors), filtered.take(rows).block(filtered.predictors))


@pytest.mark.parametrize("line", [*ADDING_COLUMNS, "RemoveMisclassified -W OneR", "MergeNominalValues"])
def test_saves_and_reopens_inside_a_filtered_classifier(line, tmp_path):
    data = sample("contact-lenses" if line == "MergeNominalValues" else "iris")
    classifier = scheme("FilteredClassifier", filter=scheme(line))
    core.save_model(model := classifier.fit(data), tmp_path / "m.model", classifier=classifier)
    assert saved_model(str(tmp_path / "m.model")).predict(data) == model.predict(data)


def test_a_saved_model_labels_other_data_and_is_not_read_again(tmp_path):
    iris = sample("iris")
    tree = scheme("J48")
    core.save_model(model := tree.fit(iris), path := tmp_path / "m.model", classifier=tree)
    adding = scheme("AddClassification -classification", serialized_classifier_file=str(path))
    assert "-W" not in adding.arguments()
    fitted = adding.fit(iris.take(np.arange(5)))
    path.unlink()
    labels = iris.class_attribute.labels
    assert [labels[int(code)] for code in fitted.apply(iris).column("classification")] == model.predict(iris)


def test_the_error_flag_needs_no_column_of_predictions():
    result = scheme("AddClassification -error -remove-old-class -W J48").apply(sample("iris"))
    assert (names(result)[4:], result.class_index, result.column("error").sum()) == (["error"], None, 3)


def test_a_second_classification_is_refused_by_name():
    adding = scheme("AddClassification -classification")
    assert "already has 'classification'" in adding.problems(adding.apply(sample("iris")))[0].message


def test_misclassified_rows_go_from_the_training_data_only():
    iris = sample("iris")
    removing = scheme("RemoveMisclassified -W J48 -I 1")
    fitted, cleaned = removing.fit_and_apply(iris)
    assert (len(cleaned), len(replace(removing, invert=True).apply(iris)), len(fitted.apply(iris))) == (147, 3, 150)
    assert removing.is_supervised  # so that a later cross-validation is marked as too good


def test_every_class_is_clustered_even_if_the_class_comes_first():
    result = scheme("ClusterMembership -W EM -- -N 1").apply(sample("iris").select([4, 0, 1, 2, 3]))
    assert names(result) == ["pCluster_0_0", "pCluster_1_0", "pCluster_2_0", "class"]
    assert np.allclose(result.block([0, 1, 2]).sum(axis=0), 1)


def test_the_kernel_skips_the_class_wherever_it_is():
    iris = sample("iris")
    first, last = (scheme("KernelFilter").apply(each) for each in (iris.select([4, 0, 1, 2, 3]), iris))
    assert np.array_equal(values_of(first), values_of(last))


def test_the_kernel_can_compare_with_the_rows_of_a_file(tmp_path):
    iris = sample("iris")
    core.save(iris.take(np.array([0, 100])), path := tmp_path / "two.arff")
    result = scheme("KernelFilter -P AllFilter", init_file=str(path)).apply(iris)
    assert names(result) == ["Kernel 0", "Kernel 1", "class"]
    assert result.column(1)[0] == pytest.approx(5.1 * 6.3 + 3.5 * 3.3 + 1.4 * 6 + 0.2 * 2.5)


def test_the_working_shows_each_test_and_why_all_labels_merged():
    document = step_working(scheme("MergeNominalValues"), sample("contact-lenses")).write(0)
    tests = [block for block in document if isinstance(block, Table)][-1]
    assert [row[-1] for row in tests.rows] == ["merge", "merge"]
    assert document[-1] == Paragraph("No pair differed significantly, so all the labels have become one.")


def test_hundreds_of_labels_merge_although_their_groupings_outnumber_any_float():
    labels = np.arange(700.0).repeat(40)
    attributes = [Attribute("code", Kind.NOMINAL, tuple(map(str, range(700)))), sample("iris").class_attribute]
    data = Dataset.from_columns("made up", attributes, np.array([labels, labels % 3])).with_class(1)
    assert np.array_equal(scheme("MergeNominalValues -O").apply(data).column(0), labels % 3)


def test_a_saved_dictionary_gives_the_vectors_that_it_came_from(tmp_path):
    reviews = sample("reviews")
    path = str(tmp_path / "saved.txt")
    learnt = scheme("StringToWordVector -C -T -I -N 1 -L", dictionary_file_to_save_to=path).apply(reviews)
    fixed = scheme("FixedDictionaryStringToWordVector -C -T -I -N -L", dictionary_file=path).apply(reviews)
    assert fixed.attributes == learnt.attributes
    assert np.array_equal(values_of(fixed), values_of(learnt))


def test_a_plain_list_keeps_every_word_and_is_not_read_again(tmp_path):
    reviews = sample("reviews")
    fitted = dictionary_filter(tmp_path, b"soup\r\n\r\nbread \r\nsoup\r\nzebra").fit(reviews)
    (tmp_path / "words.txt").unlink()
    result = fitted.apply(reviews)
    assert (names(result), values_of(result)[1:, 0].tolist()) == (["liked", "soup", "bread", "zebra"], [1, 1, 0])


@pytest.mark.parametrize(
    ("content", "flags", "cause"),
    [
        (b"soup", "-I", "how many texts have each word"),
        (b"@@@numDocs=3@@@\nsoup,2\nbread", "-I", "how many texts have each word"),
        (b"@@@numDocs=3@@@\nsoup,2", "-N", "average length"),
        (b"\xac\xed\x00\x05", "", "binary form"),
        (b"\n", "", "lists no word"),
        (b"liked", "", "attributeNamePrefix"),
    ],
)
def test_a_dictionary_that_will_not_do_is_refused(content, flags, cause, tmp_path):
    with pytest.raises(PukekoError, match=cause):
        dictionary_filter(tmp_path, content, flags).apply(sample("reviews"))


@pytest.mark.parametrize(
    ("line", "name", "cause"),
    [
        ("AddClassification -W LinearRegression", "iris", "LinearRegression needs a numeric"),
        ("RemoveMisclassified -C 5", "iris", "counts from 0, so it can be 4 at most"),
        ("ClassConditionalProbabilities -C -N", "iris", "leave nothing"),
        ("ClassOrder", "cpu", "needs a nominal class"),
        ("PartitionMembership -W Bagging -- -W OneR", "iris", "cannot take its nodes from OneR"),
        ("ClusterMembership -W SimpleKMeans", "iris", "SimpleKMeans gives none"),
        ("KernelFilter", "weather.numeric", "outlook and windy. Turn them into numbers with NominalToBinary"),
        ("KernelFilter -F cpu", "iris", "does not fit this data"),
        ("KernelFilter -K RBFKernel -kernel-factor -A", "iris", "0 or more"),
        ("PartitionedMultiFilter -F Center -F Normalize -R 1", "iris", "2 filters .* and 1 range"),
        ("PartitionedMultiFilter -F RemovePercentage", "iris", "turns 150 rows into 75"),
        ("FixedDictionaryStringToWordVector", "reviews", "needs a dictionaryFile"),
    ],
)
def test_a_refusal_names_the_cause(line, name, cause):
    with pytest.raises(PukekoError, match=cause):
        scheme(line).apply(sample(name))


def test_tables_past_the_limits_are_refused_before_any_work():
    attributes = [Attribute("id", Kind.NOMINAL, tuple(map(str, range(1001)))), sample("iris").class_attribute]
    ids = Dataset.from_columns("made up", attributes, np.zeros((2, 3))).with_class(1)
    assert "1,000 at most" in scheme("MergeNominalValues").problems(ids)[0].message
    long = sample("iris").take(np.zeros(5001, dtype=int))
    assert "initFile" in scheme("KernelFilter").problems(long)[0].message
