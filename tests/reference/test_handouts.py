"""The labs on the handouts' own files, which the project does not hold. Each test has a twin on data that it does."""

import re
from pathlib import Path

import pytest

import core
from tests.core.test_text import words
from tests.core.test_working import evaluated
from tests.explorer.test_filter_labs import WORDS, accuracy, first_steps_of_lab_4
from tests.explorer.test_tree_labs import lab_2
from tests.support import squeezed, stable_lines

REFERENCE = Path(__file__).parents[3] / "shared"


def test_lab_2_with_the_handouts_own_file(student):
    id3, j48 = lab_2(student, films := REFERENCE / "data" / "films.arff")
    assert id3[0] == ("", "CountryOfOrigin")
    assert f"Size of the tree : \t{len(j48)}\n" in student.output
    assert core.classifier("Id3").fit(core.load(films)).classify("Europe", "no", "comedy") == "Success"


def test_the_gains_of_lab_2():
    text = squeezed(core.working(evaluated("Id3", core.load(REFERENCE / "data" / "films.arff"))))
    for name, gain in (("CountryOfOrigin", "0.2755"), ("BigStar", "0.0349"), ("Genre", "0.1735")):
        assert re.search(rf"{name} [\d.]+ {gain}", text)


def test_lab_4_with_the_handouts_own_files(student):
    data = REFERENCE / "data"
    assert first_steps_of_lab_4(student, data / "oil-train.arff", data / "oil-test.arff") == (
        33,
        ["yes", "no", "no", "no"],
    )

    student.open_file(data / "ReutersCorn-train.arff")
    student.apply(WORDS)
    assert student.find("Attributes").text() == "2234"
    student.click("Undo StringToWordVector")
    student.supply_test_set(data / "ReutersCorn-test.arff")
    assert "573 7 | a = 0 9 15 | b = 1" in squeezed(student.run())

    student.open_file(data / "ReutersGrain-train.arff")
    student.supply_test_set(data / "ReutersGrain-test.arff")

    def figures():
        output = student.run()
        others, grain = re.search(r"(\d+) \d+ \| a = 0 \d+ (\d+) \| b", squeezed(output)).groups()
        return round(accuracy(output)), int(grain), int(others), re.search(r"Weighted Avg.*", output)[0].split()[-2]

    assert figures() == (96, 38, 544, "0.906")
    for path, expected in (("NaiveBayes", (80, 46, 439, "0.885")), ("NaiveBayesMultinomial", (91, 52, 496, "0.973"))):
        student.click("Classifier configuration")
        student.choose(f"bayes.{path}", within=student.find("classifier"))
        student.click("OK")
        assert figures() == expected
    student.set_options(ticks=["outputWordCounts"])
    assert figures() == (91, 54, 496, "0.962")
    student.click("Classifier configuration")
    student.choose("Rainbow", within=student.find("stopwordsHandler"))
    student.fill_in(ticks=["lowerCaseTokens"])
    assert figures() == (93, 56, 504, "0.978")


@pytest.mark.parametrize(
    ("options", "count"),
    [("", 2234), ("-M 3 -prune-rate 10 -I", 1123), ('-W 300 -tokenizer "NGramTokenizer -max 2"', 479)],
)
def test_the_size_of_the_reuters_dictionary(options, count):
    assert len(words(options).apply(core.load(REFERENCE / "data" / "ReutersCorn-train.arff")).attributes) == count


@pytest.mark.parametrize(
    ("name", "scheme", "sample", "mode", "listing"),
    [
        ("id3-training-weather.nominal", "Id3", "weather.nominal", core.TrainingSet(), "Null"),
        ("j48-cv10-weather.nominal", "J48", "weather.nominal", None, "Null"),
        ("j48-split66-iris", "J48", "iris", core.PercentageSplit(), "Null"),
        (
            "j48-supplied-test-segment",
            "J48",
            "segment-challenge",
            core.SuppliedTestSet(core.load("segment-test")),
            "Null",
        ),
        (
            "naivebayes-cv10-predictions-weather.nominal",
            "NaiveBayes",
            "weather.nominal",
            None,
            "PlainText -distribution",
        ),
        (
            "naivebayes-cv10-predictions-weather.numeric",
            "NaiveBayes",
            "weather.numeric",
            None,
            "PlainText -distribution",
        ),
    ],
)
def test_the_output_pane_is_wekas_to_the_byte(name, scheme, sample, mode, listing):
    text = core.report(core.evaluate(core.classifier(scheme), core.load(sample), mode), predictions=listing)
    assert stable_lines(text) == stable_lines((REFERENCE / "design" / "explorer-output" / f"{name}.txt").read_text())
