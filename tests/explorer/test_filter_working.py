import math
import statistics

import pytest

from tests.explorer.test_working import shown

TEMPERATURES = [85, 80, 83, 70, 68, 65, 64, 72, 69, 75, 75, 72, 81, 71]
MEAN = statistics.mean(TEMPERATURES)
NOTES = "@relation notes\n@attribute text string\n@attribute n numeric\n@attribute class {x,y}\n@data\n"
NOTES += "'fig fig plum',1,x\n'plum pear',?,x\n'lime',6,y\n"


def working(student, path, **options):
    student.apply(f"unsupervised.attribute.{path}", **options)
    student.click("Show working")
    return student.side_window()


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("Normalize", f"{(80 - 64) / (85 - 64):.4f}"),
        ("Center", f"{85 - MEAN:.4f}"),
        ("Standardize", f"{(85 - MEAN) / statistics.stdev(TEMPERATURES):.4f}"),
        ("InterquartileRange", "temperature: 0 outliers"),
        ("NominalToBinary", "outlook: 3 labels, 3 new attributes"),
        ("PrincipalComponents", "The correlation matrix"),
    ],
)
def test_the_working_of_a_filter_on_the_weather(student, path, expected):
    student.open_sample("weather.numeric")
    assert expected in shown(student, working(student, path))


@pytest.fixture
def notes(student, tmp_path):
    (tmp_path / "notes.arff").write_text(NOTES)
    student.open_file(tmp_path / "notes.arff")


def test_the_cells_that_are_filled_in(student, notes):
    assert "2 ? 3.5" in shown(student, working(student, "ReplaceMissingValues"))


def test_tf_idf_of_a_chosen_row(student, notes):
    window = working(student, "StringToWordVector", ticks=("IDFTransform", "outputWordCounts"))
    assert f"plum 2 {math.log(3 / 2):.4f}" in shown(student, window)
    student.select("Part", "Row 1", window)
    assert f"{2 * math.log(3):.4f}" in shown(student, window)


def test_the_terms_of_linear_regression(student):
    student.open_sample("cpu")
    student.go_to("Classify")
    assert "0.6298 * CACH" in student.run("functions.LinearRegression")
    student.go_to("Working")
    text = shown(student)
    assert "0.6298 more per unit" in text
    assert "leaves out 1 term: CHMIN" in text
    assert "Run again with all terms" in text
