"""What the recorded Weka output does not cover. Figures are Weka's unless a test works them out."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, strategies as st

import core
from core.algorithms.classifiers.trees import value_table
from core.algorithms.distances import sparse_comparison
from core.algorithms.text.stopwords import Rainbow
from core.algorithms.text.tokenizers import AlphabeticTokenizer, CharacterNGramTokenizer, NGramTokenizer, WordTokenizer
from core.dataset.table import Dataset, sparse_columns
from core.scheme.base import Family
from core.scheme.registry import Registry
from core.support.errors import DataError, OptionError
from tests.support import squeezed, table


def words(options=""):
    return core.data_filter(f"StringToWordVector {options}")


def texts(*rows):
    return table("text string; kind {a,b}", rows)


def names(data):
    return [attribute.name for attribute in data.attributes]


def cells(data):
    return data.block(range(len(data.attributes))).T.tolist()


def stored_sparse(data):
    """The same table in sparse storage, with rows that still count as written in full."""
    attributes, rows = data.columns.nonzero()
    return replace(data, columns=sparse_columns(attributes, rows, data.columns[attributes, rows], data.columns.shape))


@pytest.mark.parametrize(
    ("tokenizer", "text", "expected"),
    [
        (WordTokenizer(), "It's 3.5,\twell-made!", ["It", "s", "3", "5", "well-made"]),
        (WordTokenizer(delimiters="a-c"), "xaybz-w", ["x", "ybz", "w"]),
        (AlphabeticTokenizer(), "café b2b", ["caf", "b", "b"]),
        (NGramTokenizer(min_size=2), "a b. c d", ["a b c", "b c d", "a b", "b c", "c d"]),
        (NGramTokenizer(max_size=1, delimiters="a-c"), "xaybz-w", ["x", "y", "z-w"]),
        (CharacterNGramTokenizer(min_size=2), "a b", ["a ", "a b", " b"]),
    ],
)
def test_tokens(tokenizer, text, expected):
    assert tokenizer.tokens(text) == expected


def test_delimiters_are_shown_and_typed_with_escapes():
    (option,) = WordTokenizer.options()
    assert option.text(option.default) == r""" \r\n\t.,;:'"()?!"""
    assert option.parse(option.text("\t\\n")) == "\t\\n"


def test_words_sort_as_in_java():
    assert names(words("-O").apply(texts("'ﬁ 😀 é z Z 1',a")))[1:] == ["1", "Z", "z", "é", "😀", "ﬁ"]


def test_string_attributes_share_one_vocabulary_and_a_missing_text_has_no_words():
    data = table("title string; size real; body string; kind {a,b}", ["'x y',3,'y y',a", "?,?,z,b", "'',0,?,a"])
    result = words("-C").apply(data)
    assert (names(result), result.class_index) == (["size", "kind", "x", "y", "z"], 1)
    np.testing.assert_array_equal(cells(result), [[3, 0, 1, 3, 0], [np.nan, 1, 0, 0, 1], [0, 0, 0, 0, 0]])
    assert "StringToWordVector-R1,3-W1000" in result.relation


def test_later_data_gets_the_words_rarities_and_length_of_the_first():
    fitted = words("-C -I -N 1").fit(texts("'x x',a", "y,b"))
    later = fitted.apply(texts("'y new',?", "new,a"))
    assert names(later) == ["kind", "x", "y"]
    np.testing.assert_allclose(cells(later), [[np.nan, 0, 1.5 * math.log(2)], [0, 0, 0]])


def test_the_dictionary_is_saved_without_rows_that_have_no_class(tmp_path):
    replace(words(), dictionary_file_to_save_to=str(tmp_path / "words")).fit(texts("'x y',a", "y,b", "z,?"))
    assert (tmp_path / "words").read_text() == "@@@numDocs=2@@@\nx,1\ny,2\n"


def test_stems_are_counted_together():
    result = words("-L -C -stemmer SnowballStemmer").apply(texts("'Connected connections ponies',a"))
    assert (names(result), cells(result)) == (["kind", "connect", "poni"], [[0, 2, 1]])


def test_stop_words_come_from_the_file_as_it_is_now(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scheme, data = words('-stopwords-handler "WordsFromFile -stopwords stop.txt"'), texts("'The café Oil',a")
    (tmp_path / "stop.txt").write_text("# a comment\n the \ncafé\nOil\n", encoding="utf-8")
    assert names(scheme.apply(data)) == ["kind", "Oil"]
    (tmp_path / "stop.txt").write_text("oil")
    assert names(scheme.apply(data)) == ["kind", "The", "café"]


def test_use_stoplist_leads_to_rainbow():
    registry = Registry()
    found = [registry.search("useStoplist", family) for family in (Family.FILTER, Family.STOPWORDS_HANDLER)]
    assert [[entry.load().short_name() for entry in each] for each in found] == [["StringToWordVector"], ["Rainbow"]]
    assert len(Rainbow().words()) == 525


@pytest.mark.parametrize(
    ("options", "error", "advice"),
    [
        ("", DataError, "already there: kind. Set attributeNamePrefix"),
        ('-stemmer "SnowballStemmer -S portr"', OptionError, "Did you mean 'porter'"),
        ("-stopwords-handler WordsFromFile", OptionError, "no file to read"),
        ('-stopwords-handler "WordsFromFile -stopwords absent.txt"', DataError, "Cannot open absent.txt"),
        ('-tokenizer "NGramTokenizer -min 4"', OptionError, "NGramMaxSize"),
        ('-tokenizer "NGramTokenizer -delimiters z-a"', OptionError, "regular expression"),
        (r'-tokenizer "WordTokenizer -delimiters \"\""', OptionError, "one character or more"),
    ],
)
def test_a_mistake_is_explained(options, error, advice):
    with pytest.raises(error, match=advice):
        words(options).apply(texts("'so kind',a"))


def test_multinomial_bayes_by_hand():
    model = core.classifier("NaiveBayesMultinomial").fit(table("x real; y real; kind {a,b}", ["3,0,a", "0,1,b"]))
    a, b = (4 / 5) ** 2 * (1 / 5), (1 / 3) ** 2 * (2 / 3)
    assert model.distributions(model.header.with_rows([[2, 1, None]]))[0] == pytest.approx([a / (a + b), b / (a + b)])


def test_multinomial_bayes_names_a_negative_count():
    with pytest.raises(DataError, match="negative ones in y"):
        core.classifier("NaiveBayesMultinomial").fit(table("kind {a,b}; x real; y real", ["a,1,-1"]).with_class(0))


_ROW = st.tuples(
    *[st.sampled_from(["0", "0", "0", "1", "2.5", "-1", "?"])] * 2, *map(st.sampled_from, ["pppqr?", "ab"])
)
_ROWS = st.lists(_ROW.map(",".join), min_size=1, max_size=25)


@pytest.mark.parametrize(
    "line",
    [
        "J48 -U -M 1",
        "J48 -B -M 0",
        "NaiveBayes",
        "IBk -K 3 -I -X",
        'IBk -K 2 -A "LinearNNSearch -S -A \\"ManhattanDistance -D\\""',
        'IBk -A "LinearNNSearch -A ChebyshevDistance"',
    ],
)
@given(train=_ROWS, test=_ROWS)
def test_sparse_storage_changes_no_result(line, train, test):
    train, test = (table("u real; v real; w {p,q,r}; kind {a,b}", rows) for rows in (train, test))
    dense = core.classifier(line).fit(train)
    expected = str(dense), dense.after_predicting(train).distributions(test).tolist()
    with pytest.MonkeyPatch.context() as patch:  # so that even these tables are taken in several parts
        patch.setattr(value_table, "_BLOCK_CELLS", 2)
        patch.setattr(sparse_comparison, "_BATCH_CELLS", 20)
        sparse = core.classifier(line).fit(stored_sparse(train))
        answers = sparse.after_predicting(train).distributions(stored_sparse(test))
    assert (str(sparse), answers.tolist()) == expected


def test_ibk_overlooks_the_zeros_that_end_a_sparse_row():
    """So y seems to be constant, and the row that has nothing else is no distance from an empty one."""
    rows = ["{1 1,2 1}", "{0 b,2 1}", "{}"]
    data = table("kind {a,b}; x real; y real", rows).with_class(0)
    assert core.classifier("IBk").fit(data).distributions(data)[2].tolist() == [0.5, 0.5]


@pytest.mark.parametrize("line", ["J48", "NaiveBayes", "NaiveBayesMultinomial", "IBk"])
def test_word_vectors_are_never_spread_out(line, monkeypatch):
    data, spread, block = words().apply(core.load("reviews")), set(), Dataset.block
    # To settle its thresholds, J48 reads each word that it tests before pruning, one at a time.
    grown = f" {squeezed(str(core.classifier('J48 -U -O').fit(data)))}" * (line == "J48")
    tested = {index for index, each in enumerate(data.attributes) if f" {each.name} <= " in grown}
    column = Dataset.column
    monkeypatch.setattr(Dataset, "block", lambda self, chosen: spread.update(chosen) or block(self, chosen))
    monkeypatch.setattr(Dataset, "column", lambda self, chosen: spread.add(chosen) or column(self, chosen))
    monkeypatch.setattr(
        "core.algorithms.classifiers.bayes.naive_bayes._in_order_of_sums", lambda rows: rows
    )  # by column
    core.classifier(line).fit(data).distributions(data)
    assert len(spread - tested) <= 3 < len(data.attributes) - len(tested)


def test_the_text_lab_on_the_sample():
    model = core.classifier("FilteredClassifier -F StringToWordVector -W J48").fit(core.load("reviews"))
    assert "delicious <= 0\n|   friendly <= 0: no (14.0/2.0)" in str(model)
    assert model.predict(core.load("reviews-test")) == ["yes", "no", "yes", "no", "yes", "yes"]
