"""CSV, TSV, xlsx and gzip, as students bring them. All the data here is made up."""

import gzip
import io
import subprocess
import sys
import zipfile
from datetime import date, datetime

import numpy as np
import openpyxl
import pytest
from hypothesis import given, settings, strategies as st

import core
from core.dataset.attribute import Attribute, Kind
from core.dataset.headers import matched
from core.formats import opening, sheet_grid
from core.formats.opening import read_content, read_file
from core.formats.reading import ImportSettings
from core.formats.saving import save_data
from tests.support import HIKES, table

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

CLEAN = """hut,beds,fee,opened,warm
O'Leary,12,7.5,2024-03-15,yes
Kea Flat,8,1250.25,2023-11-02,no
Tūī,?,-3,2022-01-30,yes
"""
BODY = CLEAN.partition("\n")[2]
CELLS = [
    ["hut", "beds", "fee", "opened", "warm"],
    ["O'Leary", 12, 7.5, date(2024, 3, 15), "yes"],
    ["Kea Flat", 8, 1250.25, date(2023, 11, 2), "no"],
    ["Tūī", None, -3, date(2022, 1, 30), "yes"],
]


def read(content, name="huts.csv", like=None, **chosen):
    return read_content(content.encode() if isinstance(content, str) else content, name, ImportSettings(**chosen), like)


def rows(data):
    return [
        [None if np.isnan(value) else each.text(value, 330) for each, value in zip(data.attributes, row, strict=True)]
        for row in data.block(range(len(data.attributes))).T
    ]


def kinds(data):
    return " ".join(each.kind.value for each in data.attributes)


def is_clean(data):
    clean = read(CLEAN).data
    return (data.attributes, rows(data)) == (clean.attributes, rows(clean))


def dated(*spellings):
    text = CLEAN
    for iso, spelling in zip(("2024-03-15", "2023-11-02", "2022-01-30"), spellings, strict=True):
        text = text.replace(iso, spelling)
    return text


def workbook(change=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, lines in sheets.items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append(line)
    change(book)
    book.save(content := io.BytesIO())
    return content.getvalue()


def test_a_clean_file_needs_no_note():
    reading = read(CLEAN)
    assert (reading.data.relation, reading.data.class_attribute.name, reading.notes) == ("huts", "warm", ())
    assert kinds(reading.data) == "nominal numeric numeric date nominal"
    assert reading.data.attributes[0].labels == ("O'Leary", "Kea Flat", "Tūī")
    assert rows(reading.data)[2] == ["Tūī", None, "-3", "2022-01-30", "yes"]


VARIANTS = {
    "utf-16": (CLEAN.encode("utf-16"), ""),
    "gzip": (gzip.compress(CLEAN.encode("utf-8-sig")), ""),
    "mac line ends": (CLEAN.replace("\n", "\r"), ""),
    "tabs": (CLEAN.replace(",", "\t"), "tabs"),
    "continental": (CLEAN.replace(",", ";").replace(".", ",").replace("1250", "1.250"), "decimal marks in 'fee'"),
    "thousands": (CLEAN.replace("1250.25", '"1,250.25"'), "thousands"),
    "currency": (CLEAN.replace("7.5", "$7.50").replace(",-3", ",-$3"), "sign $"),
    "accountant": (CLEAN.replace(",-3", ",(3)"), "negative"),
    "spaces": (CLEAN.replace("Kea Flat", '"Kea Flat"').replace(",", " , "), ""),
    "quoted": ("".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()), ""),
    "weka": (CLEAN.replace("O'Leary", r"'O\'Leary'").replace("Kea Flat", "'Kea Flat'"), ""),
    "margins": ("".join(f",{line},,\n,,,\n\n" for line in CLEAN.splitlines()), ""),
    "title": ("Huts, by fee\n\n" + CLEAN, "Line 1 ('Huts, by fee') is left out"),
    "details": ("Made,2024-01-01,,,\nBy,me,,,\n" + CLEAN, "Lines 1 and 2"),
    "groups": ("Place,,Money,,\n" + CLEAN, "Line 1"),
    "units": (CLEAN.replace("warm\n", "warm\n,count,NZD,,\n"), "Line 2 ('count, NZD') is left out"),
    "totals": (CLEAN + "Total,20,1254.75,,\n\nSource: made up\n", "Lines 5 and 7"),
    "hint": ("sep=;\n" + CLEAN.replace(",", ";"), ""),
    "fence": (f"```csv\n{CLEAN}```\n", ""),
    "NA": (CLEAN.replace("?", "NA"), "NA is read as missing in 'beds'"),
    "decomposed": (CLEAN.replace("ū", "u\N{COMBINING MACRON}"), ""),
    "day first": (dated("15/03/2024", "2/11/2023", "30/01/22"), "day first"),
    "month first": (dated("3/15/2024", "11/2/2023", "1/30/2022"), "month first"),
    "month names": (dated("15-Mar-24", '"November 2, 2023"', "30th Jan 2022"), ""),
}


@pytest.mark.parametrize(("content", "note"), VARIANTS.values(), ids=VARIANTS)
def test_a_variant_gives_the_clean_table_and_says_what_was_assumed(content, note):
    reading = read(content)
    assert is_clean(reading.data)
    assert note in " ".join(reading.notes)
    assert bool(note) == bool(reading.notes)
    content = content.encode() if isinstance(content, str) else content
    assert is_clean(read_content(content, "huts.csv", reading.settings).data)


@pytest.mark.parametrize(
    ("text", "names", "row_count"),
    [
        (BODY, "att1 att2 att3 att4 att5", 3),
        ("1,2,3\n4,5,6\n", "att1 att2 att3", 2),
        ("1.5  2 a\n3 4.5 b\n", "att1 att2 att3", 2),
        ("sun,hot,no\nsun,mild,yes\nrain,hot,no\n", "att1 att2 att3", 3),
        ("sky,heat,go\nsun,mild,yes\nrain,hot,no\n", "sky heat go", 2),
        ("Walks\nsky,heat\nsun,mild\nrain,hot\n", "sky heat", 2),
        ("sky,heat,go\nsun,,\nrain,hot,no\n", "sky heat go", 2),
        ("land,2023,2024\nnorth,4.5,5\nsouth,3,2\n", "land 2023 2024", 2),
        (",a,a\n0,1,2\n1,3,4\n", "att1 a a_3", 2),
        ("a,b,c\n1,2,x\na,b,c\n3,4,y\n", "a b c", 2),
        ("depth\n1,5\n2,25\n", "depth", 2),
        ("id,tags\n1,a;b;c\n2,d;e;f\n", "id tags", 2),
        ("a,b,go\n1,2,?\n", "a b go", 1),
        ("a,b\n", "a b", 0),
        ("a,b,c\nlost,lost,x\n1,2,y\n3,4,x\n", "a b c", 3),
        ("rating,n\nGood,1\nPoor,2\nAverage,3\n", "rating n", 3),
        ("sex,n\nTotal,1\nMale,2\nTotal,3\n", "sex n", 3),
    ],
)
def test_the_header_is_found(text, names, row_count):
    data = read(text).data
    assert (" ".join(each.name for each in data.attributes), len(data)) == (names, row_count)


def test_content_outranks_the_name():
    assert len(read(HIKES, "hikes.csv").data) == len(read(gzip.compress(HIKES.encode()), "hikes.xlsx").data) == 10
    assert is_clean(read(CLEAN, "huts.arff").data)
    assert is_clean(read(workbook(huts=CELLS), "huts.csv").data)


def test_a_stray_word_among_numbers_is_named():
    reading = read(CLEAN.replace("1250.25", "125O"))
    assert reading.notes == ("'fee' is read as labels, because '125O' on line 3 is not a number or a date.",)
    with pytest.raises(core.PukekoError, match=r"line 3: '125O' is not a number.*\n    Kea Flat,8,125O"):
        read(CLEAN.replace("1250.25", "125O"), types={"fee": "numeric"})


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("n,d\n1,01/02/2024\n2,03/04/2024\n", {"day_first": {True: "2024-02-01", False: "2024-01-02"}}),
        ("n\td\n1\t1,250\n2\t3,500\n", {"decimal_mark": {",": "1.25", ".": "1250"}}),
    ],
)
def test_a_true_ambiguity_is_not_guessed(text, answers):
    reading = read(text)
    assert (reading.is_ambiguous, kinds(reading.data)) == (True, "numeric nominal")
    assert "on line 2" in reading.notes[0]
    ((setting, results),) = answers.items()
    for answer, value in results.items():
        answered = read(text, **{setting: answer})
        assert (answered.is_ambiguous, rows(answered.data)[0][1]) == (False, value)


def test_one_column_shows_how_to_read_another():
    assert rows(read("a,b\n01/02/2024,25/02/2024\n").data) == [["2024-02-01", "2024-02-25"]]
    assert rows(read("a;b\n1.250;3,5\n").data) == [["1250", "3.5"]]


def test_settings_overrule_the_reader_and_print_as_python():
    chosen = ImportSettings(header_row=2, keep_all_rows=True, types={"zip": "nominal", "day": "date"})
    data = read_content(b"a,b\nzip,day\n007,45352\nTotal,45353\n", "z.csv", chosen).data
    assert rows(data) == [["007", "2024-03-01"], ["Total", "2024-03-02"]]
    assert {eval(repr(chosen))} == {chosen}
    with pytest.raises(core.PukekoError, match=r"no column 'fees' to give a type to. Did you mean 'fee'"):
        read(CLEAN, types={"fees": "nominal"})
    with pytest.raises(core.PukekoError, match="one character"):
        ImportSettings(separator="tab")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('a,b,c\n"x\ny",2,3\n\n4,5\n6,7,8\n', r"line 5: This row has 2 cells, but the table has 3 .*\n    4,5$"),
        ("a,b,c\n'x\\ny',2,3\n1,2,3\n4,5,5,6\n", "line 4: This row has 4 cells"),
        ("a,b\n" + "1,2\n" * 30_000 + "3\n", "line 30002: This row has 1 cell"),
        ('a,b\n1,2\n"x,3\n"y",4\n', "line 3: A double quote opens a cell"),
        ("\n \n", "is empty"),
        (b"\xd0\xcf\x11\xe0abc", "old Excel workbook"),
        (bytes(range(256)), "not text"),
        ("<!DOCTYPE html><html>", "a web page"),
        (gzip.compress(CLEAN.encode())[:-12], "cut short"),
        (workbook(huts=CELLS)[:-100], "damaged"),
        ("," * 100_000 + "x", "100,001 cells"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_broken_file_is_refused_with_its_true_line(content, message):
    with pytest.raises(core.PukekoError, match=message):
        read(content)


def test_a_workbook_opens_at_its_table_or_at_the_chosen_sheet():
    content = workbook(About=[["Made up"]], Huts=[["Huts"], [], *([None, *line] for line in CELLS)])
    reading = read(content, "huts.xlsx")
    assert is_clean(reading.data)
    assert (reading.settings.sheet, reading.settings.header_row) == ("Huts", 3)
    assert "The sheet 'Huts' is read, and not 'About'." in reading.notes
    assert read(content, sheet="About").data.attributes[0].name == "Made up"
    with pytest.raises(core.PukekoError, match=r"no sheet 'Hut'. It has About and Huts"):
        read(content, sheet="Hut")


def test_a_sheets_own_values_are_kept():
    lines = [list("abcdef"), ["x", 1.234, "2,5", True, datetime(2024, 1, 2, 3, 4), "=1/0"], [None, 1, "3", False]]
    reading = read(workbook(lambda book: book["s"].merge_cells("A2:A3"), s=lines))
    assert rows(reading.data) == [
        ["x", "1.234", "2.5", "TRUE", "2024-01-02T03:04:00", None],
        ["x", "1", "3", "FALSE", None, None],
    ]
    assert "never calculated" in " ".join(reading.notes)


def test_what_unpacks_to_too_much_is_refused(monkeypatch):
    with pytest.raises(core.PukekoError, match="spans 1,000,000 rows and 16,384 columns"):
        read(workbook(lambda book: book["s"].cell(1_000_000, 16_384, 1), s=CELLS))
    monkeypatch.setattr(opening, "LARGEST_UNPACKED", 1000)
    monkeypatch.setattr(sheet_grid, "LARGEST_UNPACKED", 1000)
    for content in (gzip.compress(b"1,2\n" * 1000), workbook(s=CELLS)):
        with pytest.raises(core.PukekoError, match=r"too large: .* may unpack to"):
            read(content)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("grade,n,go\nb,1,no\na,2,yes\n", [["b", "1", "no"], ["a", "2", "yes"]]),
        ("go,n,grade\n?,1,2\n?,,01\n", [["2", "1", None], ["01", None, None]]),
        ("grade,n,go\n2,?,\n", [["2", None, None]]),
    ],
)
@pytest.mark.parametrize("is_told", [True, False])
def test_a_test_set_fits_its_training_data(text, expected, is_told):
    training = table("grade {a,b,01,2,NA}; n real; go {yes,no}", ["a,1,yes", "b,2,no"])
    test = read(text, like=training if is_told else None).data
    assert (matched(training, test).attributes, rows(matched(training, test))) == (training.attributes, expected)
    core.evaluate(core.classifier("NaiveBayes"), training, core.SuppliedTestSet(test))


def test_the_training_data_settles_what_a_test_set_alone_cannot():
    training = table("grade {1,NA}; text string; go {yes,no}", ["1,a,yes"])
    test = read("1,007,no\nNA,12,no\n", like=training).data
    assert rows(matched(training, test)) == [["1", "007", "no"], ["NA", "12", "no"]]
    with pytest.raises(core.PukekoError, match="'grade' has the labels 1 and NA in the training data but 1 and 3"):
        matched(training, read("grade,text,go\n1,a,no\n3,b,no\n", like=training).data)


def test_the_command_line_takes_and_writes_tables(tmp_path):
    def run(*words, **more):
        command = [sys.executable, "-m", "explorer", "run", *map(str, words)]
        return subprocess.run(command, capture_output=True, check=True, **more)

    (tmp_path / "new.xlsx").write_bytes(workbook(s=[CELLS[0], ["Tūī", 3, 4, date(2024, 1, 1), "?"]]))
    run("AllFilter", "-o", tmp_path / "huts.csv", input=gzip.compress(CLEAN.encode()))
    assert is_clean(core.load(tmp_path / "huts.csv"))
    done = run("ZeroR", "-t", tmp_path / "huts.csv", "-T", tmp_path / "new.xlsx", "-p", "0")
    assert b"1:? 1:yes" in b" ".join(done.stdout.split())
    assert b"matched by name" in done.stderr


def test_saved_csv_is_standard_and_holds_no_formula(tmp_path):
    data = table("=a {=1+1,'x, \"y\"'}; n real; id {007,8}", ["=1+1,-0.1234567891,007", "'x, \"y\"',?,8,{2}", "?,?,?"])
    assert "the weights of the rows" in save_data(data, tmp_path / "out.csv")
    written = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()
    assert written == ['"\'=a",n,id', '"\'=1+1",-0.1234567891,"\'007"', '"x, ""y""",,"\'8"', "?,,"]
    assert rows(core.load(tmp_path / "out.csv")) == rows(data)


def test_the_name_chooses_the_format_that_is_saved(tmp_path):
    for name in ("a.tsv", "a.arff.gz", "a.arff"):
        core.save(read(CLEAN).data, tmp_path / name)
        assert is_clean(core.load(tmp_path / name))
    with pytest.raises(core.PukekoError, match=r"Cannot save a.xlsx"):
        core.save(read(CLEAN).data, tmp_path / "a.xlsx")
    assert len(list(tmp_path.iterdir())) == 3


AWKWARD = [
    "NA",
    "?",
    "",
    "007",
    "1",
    "2",
    "1.50",
    "1,5",
    "2024-01-02",
    "Total",
    "=1+1",
    "'(1-2]'",
    "a",
    "b",
    "-",
    "a b",
]
texts = st.sampled_from(AWKWARD) | st.text("ab1.,;|\t\r\n '\"\\=-?%@é\N{COMBINING MACRON}", max_size=5)


@st.composite
def tables(draw):
    row_count, attributes, columns = draw(st.integers(0, 6)), [], []
    for name in draw(st.lists(texts.filter(bool), min_size=1, max_size=4, unique=True)):
        kind = draw(st.sampled_from(Kind))
        labels = () if kind in (Kind.NUMERIC, Kind.DATE) else draw(st.lists(texts, min_size=1, max_size=3, unique=True))
        values = st.integers(0, len(labels) - 1) if labels else st.floats(allow_nan=False) | st.integers(0, 2030)
        if kind is Kind.DATE:
            values = st.integers(-(10**12), 10**13)
        attributes.append(Attribute(name, kind, tuple(labels), "yyyy-MM-dd'T'HH:mm:ss.SSS"))
        columns.append(draw(st.lists(values | st.just(np.nan), min_size=row_count, max_size=row_count)))
    return core.Dataset.from_columns("made up", attributes, np.array(columns, dtype=float))


@seeded
@given(data=tables(), name=st.sampled_from(["a.csv", "a.tsv"]))
def test_what_is_saved_reads_back_with_the_same_values(tmp_path_factory, data, name):
    core.save(data, path := tmp_path_factory.getbasetemp() / name)
    back = read_file(path).data
    assert [each.name for each in back.attributes] == [each.name for each in data.attributes]
    for index, attribute in enumerate(data.attributes):
        if attribute.is_numeric:
            np.testing.assert_array_equal(back.column(index), data.column(index))
        else:
            assert rows(back.select([index])) == rows(data.select([index]))


def damaged(content, edits):
    for place, cut, inserted in edits:
        place %= len(content) + 1
        content = content[:place] + inserted + content[place + cut :]
    return content


def reads_or_explains(content, **chosen):
    try:
        return len(rows(read(content, **chosen).data)) >= 0
    except core.PukekoError as error:
        return "huts.csv" in str(error)


scraps = st.text(",;\t\r\n\"' \\.-/:09eé\0<>=", max_size=4).map(str.encode) | st.binary(max_size=2)
edits = st.lists(st.tuples(st.integers(0, 3000), st.integers(0, 30), scraps), min_size=1, max_size=4)


@seeded
@given(st.sampled_from([content for content, _ in VARIANTS.values()]), edits, st.sampled_from([None, *Kind]))
def test_damaged_text_gives_a_table_or_a_clear_error(content, edits, kind):
    content = damaged(content.encode() if isinstance(content, str) else content, edits)
    assert reads_or_explains(content, types={"fee": kind.value, "opened": kind.value} if kind else {})


BOOK = zipfile.ZipFile(io.BytesIO(workbook(s=CELLS)))


@seeded
@given(st.sampled_from([name for name in BOOK.namelist() if name.startswith("xl/")]), edits)
def test_a_damaged_workbook_gives_a_table_or_a_clear_error(part, edits):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name in BOOK.namelist():
            archive.writestr(name, damaged(BOOK.read(name), edits if name == part else []))
    assert reads_or_explains(content.getvalue())
