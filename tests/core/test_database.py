import sqlite3
from contextlib import closing

import pytest

import core
from core.cli.main import main
from core.formats import database
from core.formats.opening import read_file
from core.support.errors import DataError

SCHOOL = """
CREATE TABLE marks (name TEXT, mark REAL, sat TEXT, passed TEXT);
INSERT INTO marks VALUES ('Ana', 1.234, '2024-03-01', 'yes'), (NULL, NULL, NULL, NULL);
INSERT INTO marks VALUES ('Total', 70.125, '2024-03-02', 'no');
CREATE TABLE "odd ""name" (id INTEGER, photo BLOB);
INSERT INTO "odd ""name" VALUES (1, x'00');
"""


def make_school(folder):
    path = folder / "school #1%.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(SCHOOL)
    return path


@pytest.fixture
def school(tmp_path):
    (tmp_path / "db").mkdir()
    return make_school(tmp_path / "db")


def test_every_row_of_a_table_is_data(school):
    data = core.load(school, core.ImportSettings(sheet="marks"))
    assert (data.relation, len(data), data.class_attribute.labels) == ("marks", 3, ("yes", "no"))
    assert [each.kind.value for each in data.attributes] == ["nominal", "numeric", "date", "nominal"]
    assert [data.attributes[1].text(each) for each in data.column("mark")] == ["1.234", "?", "70.125"]


def test_it_says_what_it_assumed(school):
    assert "The first is read" in read_file(school).notes[0]
    assert (
        "Binary values are read as missing in photo." in read_file(school, core.ImportSettings(sheet='odd "name')).notes
    )


def test_a_query_on_the_command_line(school, capsys):
    assert main(["run", "ArffSaver", "-i", str(school), "--query", "SELECT name FROM marks WHERE mark < 5;"]) == 0
    assert capsys.readouterr().out.split() == [
        "@relation",
        "QueryResult",
        "@attribute",
        "name",
        "{Ana}",
        "@data",
        "Ana",
    ]


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM marks",
        "DROP TABLE marks",
        "CREATE TEMP TABLE t (a)",
        "PRAGMA journal_mode = WAL",
        "ATTACH '{}' AS other",
        "VACUUM INTO '{}'",
        "SELECT 1; DELETE FROM marks",
        "",
    ],
)
def test_nothing_but_reading_is_allowed(school, query):
    before = school.read_bytes()
    with pytest.raises(DataError, match="only reads"):
        core.load(school, core.ImportSettings(query=query.format(school.with_name("other.db"))))
    assert (school.read_bytes(), list(school.parent.iterdir())) == (before, [school])


def test_refusals_name_the_cause(school, monkeypatch):
    monkeypatch.setattr(database, "MOST_CELLS", 100)
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n"
    for settings, message in [
        ({"query": endless}, "too large"),
        ({"query": "SELECT grade FROM marks"}, "no such column: grade"),
        ({"sheet": "mark"}, "Did you mean 'marks'"),
    ]:
        with pytest.raises(DataError, match=message):
            core.load(school, core.ImportSettings(**settings))
    school.write_bytes(school.read_bytes()[:150])
    with pytest.raises(DataError, match="malformed"):
        core.load(school)
