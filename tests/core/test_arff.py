import math

import numpy as np
import pytest
from hypothesis import given, strategies as st

import core
from core.dataset.attribute import Attribute, Kind
from core.formats import arff_rows, files
from core.formats.arff_plain_rows import PlainRowReader
from core.formats.arff_reader import read_arff
from core.formats.arff_writer import WEKA_DECIMALS, arff_text
from core.formats.samples import samples
from core.support.errors import DataError
from core.support.writing import write_text
from tests.support import table

HEADER = "@relation plants\n@attribute height numeric\n@attribute light {shade,'full sun'}\n@data\n"
CLEAN = HEADER + "1.5,shade\n?,'full sun'\n"


def text_of(data):
    return "".join(arff_text(data))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        ("% café\n" + CLEAN).encode("cp1252"),
        CLEAN.replace("'full sun'", "‘full sun’").encode(),
        CLEAN.replace("'full sun'", "“full sun”").encode(),
        CLEAN.replace("'", '"').encode(),
        CLEAN.replace("{shade,", "{shade,\n   ").encode(),
        CLEAN.replace(" {shade", "\n{shade").encode(),
        CLEAN.replace("@attribute", "@ATTRIBUTE\t").replace("numeric", "REAL [0,9]").encode(),
        (HEADER + "\n 15e-1\tshade, % it's a comment\n%\n? , 'full sun'").encode(),
    ],
)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_file_as_people_save_it_gives_the_same_table(content, tmp_path):
    (tmp_path / "plants.arff").write_bytes(content)
    assert text_of(core.load(tmp_path / "plants.arff")) == text_of(read_arff(CLEAN, "").data)


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (HEADER + "1,shade\n\n2,Shade\n", 7, ["'Shade'", "'light'", "shade and full sun", "Did you mean 'shade'"]),
        (HEADER + "1,shade\n2O,shade\n", 6, ["'2O'", "'height'", "number"]),
        (HEADER + "inf,shade\n", 5, ["'inf'"]),
        (HEADER + "-?,shade\n", 5, ["'-?'"]),
        (HEADER + "1,shad\nx,shade\n1\n", 5, ["'shad'"]),
        (HEADER + "1,5,shade\n", 5, ["3 values", "2 attributes", "decimal"]),
        (HEADER + "1\n", 5, ["1 value,", "2 attributes"]),
        (HEADER + "1,'full sun\n2,shade\n", 5, ["quote"]),
        (HEADER + "1,shade,{heavy}\n", 5, ["weight"]),
        (HEADER + "{1 shade, 0 2}\n", 5, ["must rise"]),
        (HEADER + "{2 1}\n", 5, ["0 to 1"]),
        (HEADER + "{0 1, 1}\n", 5, ["pairs"]),
        (HEADER + "{0 1}\n{1 dark}\n", 6, ["'dark'"]),
        (HEADER.replace("@data\n", "1,shade\n"), 4, ["@data"]),
        (HEADER.replace("@attribute light", "@atribute light"), 3, ["'@atribute'", "Did you mean '@attribute'"]),
        (HEADER.replace("light", "height"), 3, ["'height'", "twice", "line 2"]),
        (HEADER.replace("height", "plant height"), 2, ["needs quotes"]),
        (HEADER.replace("numeric", "numerical"), 2, ["Did you mean 'numeric'"]),
        (HEADER.replace("}", ""), 3, ["never closed"]),
        (HEADER.replace("'full sun'", "shade"), 3, ["'shade' twice"]),
        (HEADER.replace("numeric", "relational"), 2, ["'height'", "relational"]),
        (HEADER.replace("numeric", "date yyyy-MM-dd") + "2023-02-30,shade\n", 5, ["'2023-02-30'", "yyyy-MM-dd"]),
        ("height,light\n1,shade\n", 1, ["@relation"]),
        ("", 1, ["empty"]),
    ],
)
def test_an_error_names_the_file_the_line_and_the_cause(text, line, words):
    with pytest.raises(DataError) as refusal:
        read_arff(text, "plants.arff")
    assert str(refusal.value).startswith(f"plants.arff, line {line}: ")
    for word in words:
        assert word in str(refusal.value)


def test_batches_keep_their_rows_and_line_numbers(monkeypatch):
    monkeypatch.setattr(arff_rows, "_BATCH_CHARACTERS", 30)
    rows = [f"{number},shade" if number % 3 else f"{{0 {number}}}" for number in range(50)]
    assert read_arff(HEADER + "\n".join(rows), "").data.column("height").tolist() == list(range(50))
    with pytest.raises(DataError, match="line 55:"):
        read_arff(HEADER + "\n".join([*rows, "x,shade"]), "")


PLAIN_HEADER = (
    "@relation r\n@attribute x numeric\n@attribute y {a,1,nan,'b c'}\n@attribute z {z,far-longer-label}\n@data\n"
)


def outcome(text):
    try:
        return text_of(read_arff(text, "").data)
    except DataError as error:
        return str(error)


@pytest.mark.parametrize(
    "row",
    [
        *(f"{x},a,z" for x in ("?", "-0", "1e-7", ".5", "1.", "1d", "-?", "??", "nan", "+nan", "NaN", "inf", "1e999")),
        *(f"1,{y},z" for y in ("?", "1", "1.0", "nan", "+nan", "b c", "aa", "a?", "A")),
        *(f"1,a,{z}" for z in ("?", "far-longer-label", "far-longer-labels", "far-longer-label-still", "far")),
        *("", "1_0,a,z", "0x10,a,z", "1,a", "1,a,z,z", " 1 ,\ta,,z ", "1,a,z,{2}", "1,a,z % note", "1,a\0b,z"),
    ],
)
def test_the_short_cut_for_plain_rows_reads_what_the_full_reader_does(row, monkeypatch):
    text = PLAIN_HEADER + "2.5,1,z\n" * 60 + row + "\n?,?,?\n"
    quick = outcome(text)
    monkeypatch.setattr(PlainRowReader, "read", lambda *_: None)
    assert quick == outcome(text)


def test_plain_rows_take_the_short_cut():
    reader = PlainRowReader(read_arff(PLAIN_HEADER, "").data.attributes)
    np.testing.assert_equal(reader.read("?,1,far-longer-label\n" * 60)[:, -1], [math.nan, 1, 1])


def test_two_commas_in_a_row_are_one_with_a_note():
    reading = read_arff(HEADER + "1,shade\n2,,shade\n", "plants.arff")
    assert reading.data.column("height").tolist() == [1, 2]
    assert "line 6" in reading.notes[0]
    assert not read_arff(HEADER.replace("numeric", "string") + "'a,,b',shade\n", "").notes


def test_sparse_rows_weights_strings_and_dates_are_written_as_weka_writes_them():
    data = table(
        "n numeric {0.5}; kind {a,b}; note string; day date yyyy-MM-dd",
        ['{0 0, 1 b, 2 "it\'s"},{2}', "0.1234567,?,'?',2001-2-3", "{0 ?}"],
    )
    assert data.weights.tolist() == [2, 1, 1]
    assert "".join(arff_text(data, WEKA_DECIMALS)).splitlines()[2:] == [
        "@attribute n numeric {0.5}",
        "@attribute kind {a,b}",
        "@attribute note string",
        "@attribute day date yyyy-MM-dd",
        "",
        "@data",
        r"{1 b,2 'it\'s'},{2}",
        "0.123457,?,'?',2001-02-03",
        r"{0 ?,2 'it\'s'}",
    ]


@given(
    st.text(), st.lists(st.text(), min_size=1, max_size=4, unique=True), st.lists(st.floats(), min_size=4, max_size=4)
)
def test_what_is_written_reads_back(name, labels, numbers):
    attributes = Attribute(name, Kind.NOMINAL, tuple(labels)), Attribute(name + "x")
    data = core.Dataset.from_columns(name, attributes, np.array([np.arange(4.0) % len(labels), numbers]))
    again = read_arff(text_of(data), "").data
    assert (again.relation, again.attributes) == (name, attributes)
    np.testing.assert_array_equal(again.columns, data.columns)


@given(
    st.lists(st.sampled_from([*"{},'\"%?\n\\ 01", "shade", "@data", "@attribute", "date", "‘", "e"]), max_size=14),
    st.booleans(),
)
def test_any_text_is_read_or_refused_with_a_line(pieces, in_header):
    text = HEADER.replace("numeric", "".join(pieces)) if in_header else HEADER + "".join(pieces)
    try:
        outcome = read_arff(text, "x").data.relation
    except DataError as error:
        outcome = str(error)
    assert outcome == "plants" or outcome.startswith("x, line ")


def test_a_failed_save_leaves_the_old_file_whole(tmp_path):
    def pieces():
        yield "half of it"
        raise OSError(28, "No space left on device")

    (path := tmp_path / "data.arff").write_text("old")
    with pytest.raises(DataError, match="No space left"):
        write_text(path, pieces())
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("data.arff", "old")]


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 100)
    with pytest.raises(DataError, match="too large"):
        core.load("iris")


def test_a_name_finds_a_sample_unless_it_is_a_file_or_in_another_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert [len(core.load(name)) for name in ("iris", "iris.arff", "data/iris.arff")] == [150] * 3
    (tmp_path / "iris.arff").write_text(CLEAN)
    assert len(core.load("iris.arff")) == 2
    with pytest.raises(DataError, match="no file"):
        core.load("homework/iris.arff")
    with pytest.raises(DataError, match="Did you mean 'labor'"):
        core.load("labour")


@pytest.mark.parametrize("sample", samples(), ids=lambda sample: sample.name)
@pytest.mark.filterwarnings("ignore::UserWarning")
def test_every_sample_opens_and_is_credited(sample):
    data = core.load(sample.path)
    if sample.name == "reviews-test":  # its classes are there to be predicted
        assert (len(data), len(data.labelled())) == (6, 0)
    elif sample.name == "baskets":  # it has no class, and ? is a thing that was not bought
        assert len(data) >= 14
    else:
        assert len(data) >= 14
        assert sample.path.suffix == ".csv" or not math.isnan(data.class_values.sum())  # those are messy on purpose
    assert sample.about.endswith(".")
    assert "Debian" in sample.credit or "Made up" in sample.credit
