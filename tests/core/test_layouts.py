"""Tables in the layouts that other programs leave, and what is said about them. All are made up."""

import math

import pytest

from core.cli.main import main
from core.formats.opening import read_content
from core.formats.reading import ImportSettings
from core.support.errors import DataError


def read(text, name="a.csv", **settings):
    """Checks that the settings which come back give the same table."""
    content = text if isinstance(text, bytes) else text.encode()
    reading = read_content(content, name, ImportSettings(**settings))
    assert rows(read_content(content, name, reading.settings)) == rows(reading)
    return reading


def rows(reading):
    data = reading.data
    columns = [[each.text(value) for value in data.column(index)] for index, each in enumerate(data.attributes)]
    return [[each.name for each in data.attributes], *map(list, zip(*columns, strict=True))]


BOATS = [["name", "feet", "afloat"], ["Kea, II", "12.5", "yes"], ["Tui", "9", "no"], ["Weka", "30", "yes"]]


@pytest.mark.parametrize(
    "text",
    [
        'name,feet,afloat;;\r\n"Kea, II",12.5,yes;;\r\nTui,9,no;;\r\nWeka,30,yes;;\r\n',
        "name;feet;afloat,\nKea, II;12.5;yes\nTui;9;no,\nWeka;30;yes,\n",
        '"name,feet,afloat"\n"""Kea, II"",12.5,yes"\n"Tui,9,no"\n"Weka,30,yes"\n',
        'name,feet,afloat;\n"""Kea, II"",12.5,yes";\nTui,9,no;\nWeka,30,yes;\n',
        "name\tfeet\tafloat\nd\tc\td\n\t\tclass\nKea, II\t12.5\tyes\nTui\t9\tno\nWeka\t30\tyes\n",
        "name\tfeet\tafloat\ndiscrete\tcontinuous\tyes no\n\t\t\nKea, II\t12.5\tyes\nTui\t9\tno\nWeka\t30\tyes\n",
        'name,feet,afloat\n"Kea,\xa0II",12.5,yes\xa0\n\u200bTui,9,no\nWeka,30,yes\n',
    ],
)
def test_the_same_table(text):
    assert rows(read(text)) == BOATS


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("1.5  2\tred fox\n3    ?\tgrey owl\n", ["3", "?", "grey owl"]),
        ("1.5\t2\t\t7\n3\t4\t8\n5\t\t6\t9\n", ["5", "6", "9"]),
        ("who age\nann 31\nbo 25\ncy 40\n", ["cy", "40"]),
        ("sea go\ncalm yes\nrough no\ncalm no\nrough no\ncalm yes\n", ["calm", "yes"]),
        ("the light\ndeep shade\nfull sun\ndeep shade\nfull sun\nfull sun\n", ["full sun"]),
        ("when\tn\n2024-01-05 10:00\t1\n2024-01-06 11:00\t2\n", ["2024-01-06T11:00:00", "2"]),
        ('"Fern, Silver"\n"Pine, Red"\n"Beech, Black"\n', ["Beech, Black"]),
        ('n\n4\n""\n', ["?"]),
        ('a\tb\nx\t"one\ny\ttwo"\nz\t"three\n', ["z", '"three']),
        ("month,n\n1999/11,1\n2000/02,2\n", ["2000-02-01", "2"]),
        ("season,n\n2009-10,1\n2010-11,2\n", ["2010-11", "2"]),
    ],
)
def test_the_last_row(text, last):
    assert rows(read(text))[-1] == last


@pytest.mark.parametrize(
    ("text", "first_name"),
    [
        ("x,y,grade\nx,y,good\ny,x,poor\nx,x,good\ny,y,poor\n", "x"),
        ("tea,jam\ntea,\n,jam\ntea,jam\n", "tea"),
        ("spam,text\nspam,buy it now\nham,see you soon\nham,on my way\nspam,win a car\n", "spam"),
        ("ham,call me later\nspam,buy it now\nham,see you soon\nham,on my way\nspam,win a car\n", "att1"),
        ("ada,red,win\nbo,red,loss\ncy,blue,win\ndi,blue,win\ned,red,loss\n", "att1"),
    ],
)
def test_whether_a_line_of_words_is_the_header(text, first_name):
    assert rows(read(text))[0][0] == first_name


@pytest.mark.parametrize("text", ["a,b\nb,c,a\nc\nc,a,b,d\nd,a\n", "3;1;;\n1;2;3;\n2;;;\n2;3;1;4\n4;1;;\n"])
def test_baskets_are_refused_as_such(text):
    with pytest.raises(DataError, match="looks like baskets"):
        read(text)


def test_padded_lists_can_be_read_as_a_table_after_all():
    assert len(read("a,b,,\nb,c,a,\nc,,,\nc,a,b,d\nd,a,,\n", header_row=0).data) == 5


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("город,n\nПижь,1\n".encode("cp1251"), "read as Windows-1252"),
        ("a:b\nx:y\nz:w\n", "no separator was found"),
        ("at,n\n07:30:00,1\n18:05:00,2\n", "Times with no date are kept as labels in 'at'"),
        ("when,n\nJan-2021,1\nFeb-2021,2\n", "Months are kept as labels"),
        ("when,n\n01/2021,1\n02/2021,2\n", "Months are kept as labels"),
        ("a\tb\nd\tc\nclass\t\nx\t1\ny\t2\n", "marks 'a' as its class"),
        ("@relation r\n@attribute a real[0,1]\n@inputs a\n@outputs a\n@data\n0.5\n", "KEEL"),
        ("@relation r\n@attribute a real\n@data\n62%\n", "line 4: % starts a comment"),
    ],
)
def test_what_was_assumed_is_said(text, note):
    assert note in " ".join(read(text, "a.dat").notes)


def test_months_can_be_given_the_type_date():
    assert rows(read("when,n\nJan-2021,1\n02/2021,2\n", types={"when": "date"}))[2][0] == "2021-02-01"


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("@relation\xa0r\n@attribute\xa0a\xa0{x,\xa0y}\n@data\n\xa0y\n", "y"),
        ("@relation r\n@attribute a {x,\xa0y}\n@data\n\xa0y\n", "y"),
        ("@relation r\n@attribute a {x,'y z'}\n@data\n'y\xa0z'\n", "y z"),
        ("@relation r\n@attribute a {x,y\xa0z}\n@data\ny\xa0z\n", "y\xa0z"),
    ],
)
def test_no_break_spaces_in_arff(text, label):
    data = read(text, "a.arff").data
    assert (data.attributes[0].labels, data.column(0).tolist()) == (("x", label), [1])


@pytest.mark.parametrize("line", ["@attribute a {50%,75%}", "@attribute fat% real"])
def test_a_percent_sign_in_a_declaration_is_named_as_the_cause(line):
    with pytest.raises(DataError, match="line 2: % starts a comment"):
        read(f"@relation r\n{line}\n@data\n", "a.arff")


def test_the_command_line_takes_import_settings(tmp_path, capsys):
    (path := tmp_path / "a.txt").write_text("A title\nzip:sown:kg\n0123:01/02/2024:1,250\n")
    flags = [
        "--separator",
        ":",
        "--header-row",
        "2",
        "--day-first",
        "--decimal-mark",
        "comma",
        "--types",
        "zip=nominal",
    ]
    assert main(["run", "AllFilter", "-i", str(path), *flags]) == 0
    assert capsys.readouterr().out.endswith("0123,2024-02-01,1.25\n")
    assert main(["run", "AllFilter", "-i", str(path), "--types", "zip"]) == 1
    assert "--types takes pairs" in capsys.readouterr().err


def test_a_gap_in_a_single_column_stays():
    assert math.isnan(read('n\r\n4\r\n""\r\n5\r\n').data.column(0)[1])
