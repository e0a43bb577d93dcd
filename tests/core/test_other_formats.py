"""XRFF, Weka's JSON, C4.5, LibSVM and folders of texts."""

import gzip
import math
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import core
from core.cli.main import main
from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.formats import recognising, text_folder
from core.formats.arff_writer import arff_text
from core.formats.opening import read_content, read_file
from core.formats.saving import save_data
from core.support.errors import DataError, OptionError

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)
NAMES = {"xrff": "t.xrff", "json": "t.json", "c45": "t.names", "libsvm": "t.libsvm"}
TEXTS = st.text("ab1 ,.:|?'\"\\n<&%{}@é‘\t\n", max_size=5) | st.sampled_from(["?", "continuous", "ignore", "Class"])
MIXED = """@relation 'a <b>'
@attribute x numeric {2.0}
@attribute note string
@attribute day date 'yyyy-MM-dd HH:mm'
@attribute class {'c d','?'}
@data
1.5,'x\\ny','2020-01-02 03:04','?',{0.5}
?,hi,?,'c d'
{0 2,1 hi,3 ?}
"""


@st.composite
def tables(draw, kinds, texts=TEXTS, with_missing=True, last=None):
    count = draw(st.integers(1, 4))
    names = draw(st.lists(texts, min_size=2, max_size=4, unique=True))
    attributes, columns = [], []
    for name in names:
        kind = last if last and name == names[-1] else draw(st.sampled_from(kinds))
        labels = ()
        if kind is Kind.NUMERIC:
            values = st.floats(allow_nan=False).map(lambda value: value + 0.0)
        elif kind is Kind.DATE:
            values = st.integers(0, 2 * 10**9).map(lambda seconds: 1000.0 * seconds)
        else:
            labels = tuple(draw(st.lists(texts, min_size=1, max_size=3, unique=True)))
            values = st.integers(0, len(labels) - 1)
        attributes.append(Attribute(name, kind, labels))
        columns.append(
            draw(st.lists(values | st.just(math.nan) if with_missing else values, min_size=count, max_size=count))
        )
    data = Dataset.from_columns(draw(texts), attributes, np.array(columns, dtype=float)).with_class(-1)
    weights = draw(st.lists(st.sampled_from([1, 0, 0.1, 3]), min_size=count, max_size=count))
    is_sparse = draw(st.lists(st.booleans(), min_size=count, max_size=count))
    return replace(data, weights=np.array(weights, dtype=float), sparse_rows=np.array(is_sparse))


def reopened(data, format_name):
    with tempfile.TemporaryDirectory() as folder:
        save_data(data, Path(folder, NAMES[format_name]), format_name=format_name)
        return read_file(Path(folder, NAMES[format_name])).data


def arff(data):
    return "".join(arff_text(data))


def cells(data):
    return [[each.text(value, 330) for value in data.column(at)] for at, each in enumerate(data.attributes)]


def opened(text, name="t.txt", like=None):
    return read_content(text.encode(), name, like=like).data


def printed(capsys, *words):
    assert main(["run", *map(str, words)]) == 0
    return capsys.readouterr().out


@SEEDED
@given(tables(list(Kind)))
def test_json_keeps_everything(data):
    assert arff(reopened(data, "json")) == arff(data)


@SEEDED
@given(tables(list(Kind), TEXTS.map(str.strip)))
def test_xrff_keeps_everything_and_the_class(data):
    found = reopened(data.with_class(0), "xrff")
    assert (arff(found), found.class_index) == (arff(data), 0)


@SEEDED
@given(tables([Kind.NUMERIC, Kind.NOMINAL], last=Kind.NOMINAL))
def test_c45_keeps_values_and_labels(data):
    found = reopened(data, "c45")
    assert cells(found) == cells(data)
    assert found.attributes[:-1] == data.attributes[:-1]
    assert found.class_attribute.labels == data.class_attribute.labels


@SEEDED
@given(tables([Kind.NUMERIC, Kind.NOMINAL, Kind.DATE], with_missing=False))
def test_libsvm_keeps_the_numbers(data):
    found = reopened(data, "libsvm")
    assert np.array_equal(found.class_values, data.class_values)
    assert np.array_equal(found.block(found.predictors), data.block(found.predictors))
    assert not data.block(data.predictors[len(found.predictors) :]).any()


@pytest.mark.parametrize("name", [*NAMES.values(), "t.data"])
@SEEDED
@given(
    st.lists(
        st.tuples(st.floats(0, 1), st.integers(0, 12), st.text('<>/"{}[]:,.|-19e?& \n\0é', max_size=3)), max_size=3
    )
)
def test_a_damaged_file_opens_or_gives_a_data_error(name, damages):
    format_name = next((key for key, each in NAMES.items() if each == name), "c45")
    data = opened(MIXED) if format_name in ("xrff", "json") else core.load("weather.numeric")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        save_data(data, path, format_name=format_name)
        text = path.read_text("utf-8").rpartition("]\n>")[2]  # without the DOCTYPE, which is most of an XRFF file
        for share, length, filling in damages:
            at = int(share * len(text))
            text = text[:at] + filling + text[at + length :]
        path.write_text(text, "utf-8")
        with suppress(DataError):
            assert arff(read_file(path).data).startswith("@relation")


def xrff(values, doctype="", attribute='<attribute name="a" type="string"/>'):
    header = f"<header><attributes>{attribute}</attributes></header>"
    body = f"<body><instances><instance>{values}</instance></instances></body>"
    return f'{doctype}<dataset name="t">{header}\n{body}</dataset>'


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("t", xrff("<value>&e;</value>", '<!DOCTYPE dataset [<!ENTITY e "x">]>'), "entity of its own, 'e'"),
        ("t", xrff("<value>&e;</value>", '<!DOCTYPE dataset [<!ENTITY e SYSTEM "none.txt">]>'), "expands none"),
        ("t", xrff("<value>&e;</value>", '<!DOCTYPE dataset SYSTEM "none.dtd">'), "expands none"),
        ("t", xrff("<value/><value/>"), "line 2: This row has 2 values, but 1 attribute is declared"),
        (
            "t",
            xrff("<value>x</value>", attribute='<attribute name="a" type="numeric"/>'),
            "line 2: 'x' is not a number",
        ),
        ("t", xrff("", attribute='<attribute name="a" type="relational"/>'), "'a' is relational"),
        ("t", xrff("<cell/>"), "no <cell> inside <instance>"),
        ("t", xrff("<value/>")[:-5], "line 2: The XML is damaged"),
        ("t", "<dataset><header><notes>" + "<a>" * 50, "up to 20 levels"),
        ("t", '{"header": ' + "[" * 200_000, "nested too deeply"),
        (
            "t",
            '{"header": {"attributes": [{"name": "a", "type": "numeric"}]},\n"data": [,',
            "line 2: The JSON is damaged",
        ),
        ("t", '{"header": {"attributes": [{"name": "a", "type": "date"}]}, "data": [{"values": [1]}]}', "row 1 of the"),
        ("t", '{"header": {"attributes": [{"name": "\\ud800", "type": "date"}]}, "data": []}', "no character"),
        ("t", '// made up\n{"header": {}}', "line 1: The JSON is damaged"),
        ("t", '{"header": {"attributes": [{"type": "date"}]}}', 'Attribute 1: "name" is missing'),
        ("t", '[{"a": 1}]', "a layout other than Weka's"),
        ("t.libsvm", "1 1:2\nyes 1:2", "line 2: 'yes' does not belong"),
        ("t.libsvm", "1 1:2 1:3", "index 1 is given twice"),
        ("t.libsvm", "1 99999999999:2", "up to 100,000"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_refusal_names_the_cause(name, text, message):
    with pytest.raises(DataError, match=message):
        opened(text, name)


def test_long_markup_is_refused_unread(monkeypatch):
    monkeypatch.setattr(recognising, "LONGEST_MARKUP", 50)
    with pytest.raises(DataError, match="too large"):
        opened(xrff("<value/>"))


def test_save_goes_by_the_name_only_for_csv(tmp_path):
    data = core.load("weather.numeric")
    for name in [*NAMES.values(), "t.data"]:
        core.save(data, tmp_path / name)
        assert (tmp_path / name).read_text().startswith("@relation")
        assert arff(core.load(tmp_path / name)) == arff(data)
    core.save(data, tmp_path / "t.gz", format="xrff")
    assert gzip.decompress((tmp_path / "t.gz").read_bytes()).startswith(b"<?xml")
    assert arff(core.load(tmp_path / "t.gz")) == arff(data)
    with pytest.warns(UserWarning, match="LibSVM does not record the names of the attributes, or labels"):
        core.save(data, tmp_path / "t", format="libsvm")
    with pytest.raises(OptionError, match="no format 'xml'"):
        core.save(data, tmp_path / "t", format="xml")


@pytest.mark.parametrize(
    ("format_name", "declarations", "rows", "message"),
    [
        ("libsvm", "a numeric\n@attribute b numeric", "?,1", "ReplaceMissingValues"),
        ("libsvm", "a string\n@attribute b numeric", "x,1", "no strings"),
        ("c45", "a numeric\n@attribute b numeric", "1,1", "nominal class"),
        ("xrff", "a {x,' x'}", "x", "outer spaces"),
        ("xrff", "a string", "'\\f.'", "control character"),
    ],
)
def test_what_a_format_cannot_hold_is_refused(format_name, declarations, rows, message, tmp_path):
    with pytest.raises(DataError, match=message):
        core.save(opened(f"@relation r\n@attribute {declarations}\n@data\n{rows}"), tmp_path / "t", format=format_name)
    assert not list(tmp_path.glob("t*"))


def test_c45_as_people_write_it(tmp_path):
    names = "| made up\n>50K, <=50K.\n\nage: Continuous. | years\nid: ignore.\njob: Self employed,\n  Civil.\n"
    (tmp_path / "pay.names").write_text(names)
    (tmp_path / "pay.data").write_text("39, 7, Self employed, <=50K.\n\n?, 8, Civil, >50K\n")
    for name in ("pay.names", "pay.data"):
        assert cells(core.load(tmp_path / name)) == [["39", "?"], ["Self employed", "Civil"], ["<=50K", ">50K"]]
    (tmp_path / "pay.names").write_text("job.\nage: continuous.\njob: a, b.\nid: continuous.\n")
    (tmp_path / "pay.data").write_text("1,a,2\n")
    assert core.load(tmp_path / "pay.data").class_attribute.name == "job"


@pytest.mark.parametrize(
    "prose", ["1. Title: Plants\n2. Sources: none\n", "Plants\n\nDonor: A. N. Other\n", "Plants\n"]
)
def test_a_data_file_beside_prose_is_a_table(prose, tmp_path):
    (tmp_path / "plants.names").write_text(prose)
    (tmp_path / "plants.data").write_text("5.1,3.5,a\n4.9,3.0,b\n")
    assert [each.name for each in read_file(tmp_path / "plants.data").data.attributes] == ["att1", "att2", "att3"]
    with pytest.raises(DataError, match=r"open plants\.data instead"):
        core.load(tmp_path / "plants.names")


def test_a_title_and_a_credit_are_not_c45(tmp_path):
    (tmp_path / "plants.names").write_text("Plants\nDonor: Anon\n")
    (tmp_path / "plants.data").write_text("5.1,3.5,a\n4.9,3.0,b\n")
    assert len(read_file(tmp_path / "plants.data").data.attributes) == 3


def test_libsvm_is_known_by_its_lines_and_a_test_set_gets_every_column():
    training = opened("# made up\n+1 0:1 3:0.5\n\n-1 2:2 # why\n")
    assert cells(training) == [["1", "0"], ["0", "0"], ["0", "2"], ["0.5", "0"], ["1", "-1"]]
    assert opened("1 1:4\n", like=training).attributes == training.attributes
    assert not opened("1 10:30\n2 11:45\n").sparse_rows.any()


def test_the_class_of_an_xrff_file_holds_unless_another_is_named(tmp_path, capsys):
    core.save(core.load("weather.nominal").with_class(0), tmp_path / "t.xrff", format="xrff")
    assert "predicts class value: sunny" in printed(capsys, "ZeroR", "-t", tmp_path / "t.xrff")
    assert "predicts class value: yes" in printed(capsys, "ZeroR", "-t", tmp_path / "t.xrff", "-c", "last")


def test_json_says_that_its_marked_class_is_not_taken(tmp_path):
    core.save(core.load("weather.nominal").with_class(0), tmp_path / "t.json", format="json")
    with pytest.warns(UserWarning, match="marks 'outlook' as its class"):
        assert core.load(tmp_path / "t.json").class_index == 4


@pytest.mark.parametrize(
    ("kind", "name"), [("XRFF", "t.xrff"), ("JSON", "t.json"), ("C45", "t.names"), ("CSV", "t.csv")]
)
def test_a_loader_prints_what_its_saver_saved(kind, name, tmp_path, capsys):
    printed(capsys, f"{kind}Saver", "-i", "weather.numeric", "-o", tmp_path / name)
    rows = printed(capsys, f"{kind}Loader", tmp_path / name).partition("@data")[2]
    assert rows == printed(capsys, "ArffLoader", "weather.numeric").partition("@data")[2]


def test_csv_loader_follows_its_flags(tmp_path, capsys):
    (tmp_path / "t.csv").write_text("1;'a;b';2020;7\nNA;c;2021;x\n")
    flags = ["-H", "-F", ";", "-M", "NA", "-L", "2:z", "-D", "3", "-format", "yyyy"]
    lines = printed(capsys, "CSVLoader", tmp_path / "t.csv", *flags).split("\n")
    assert [line.split(" ", 2)[2] for line in lines[2:6]] == ["numeric", "{z,a;b,c}", "date yyyy", "string"]
    assert lines[-3:-1] == ["1,a;b,2020,7", "?,c,2021,x"]


@pytest.fixture
def texts(tmp_path):
    files = {"b/1": b"caf\xe9", "a/2": b"two\r\n", "a/1": b"one", "a/.DS_Store": b"\0", "a/deep/x": b"x", "top": b"x"}
    for name, content in files.items():
        (tmp_path / "texts" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "texts" / name).write_bytes(content)
    (tmp_path / "texts" / "none").mkdir()
    return tmp_path / "texts"


def test_a_folder_has_a_class_for_each_subfolder(texts, capsys):
    with pytest.warns(UserWarning, match="1 file is not UTF-8"):
        data = core.load(texts)
    assert cells(data) == [["one", "two\r\n", "café"], ["a", "a", "b"]]
    assert data.class_attribute.labels == ("a", "b", "none")
    rows = printed(capsys, "TextDirectoryLoader", "-dir", texts, "-charset", "ISO-8859-5").split()[-3:]
    assert rows == ["one,a", "cafщ,b", "'two\\r\\n',a"]


def test_a_folder_that_is_not_of_texts_is_refused(texts, monkeypatch):
    with pytest.raises(DataError, match="a subfolder for each class"):
        core.load(texts / "b")
    (texts / "b" / "photo.png").write_bytes(b"\x89PNG\0")
    with pytest.raises(DataError, match=r"photo\.png is not plain text"):
        core.load(texts)
    monkeypatch.setattr(text_folder, "MOST_TEXTS", 2)
    with pytest.raises(DataError, match="too large"):
        core.load(texts)
