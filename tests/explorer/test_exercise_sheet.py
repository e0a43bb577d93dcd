"""From a working to a sheet and its key."""

import re
from unittest import mock

import pytest
from PySide6.QtCore import Qt

import core
from core.documents.blocks import Equation, Listing, Paragraph
from core.documents.exercise import Exercise, data_table
from core.documents.illustrated import illustrated
from core.documents.latex import save_latex
from core.documents.maths import LOG2, Fraction
from tests.explorer.test_working import click_node, shown


def sheet_from(student, window=None):
    student.wait()
    student.click("Exercise sheet...", window)
    return student.side_window()


def root_sheet(student, sample="weather.nominal"):
    student.open_sample(sample)
    student.run("trees.J48")
    tree = student.visualize("Visualize tree")
    click_node(student, tree, 0)
    student.select("Work out in full", "Every candidate", tree)
    return sheet_from(student, tree)


def save(student, window, kind, path):
    with student.answering(path):
        student.click(f"Save as {kind}...", window)
    return path.read_bytes(), path.with_stem(f"{path.stem}-key").read_bytes()


def test_the_sheet_has_the_table_and_the_key_has_the_ticked_sums(student, tmp_path):
    window = root_sheet(student)
    student.find("Question", window).setPlainText("Find <b>each</b> gain & choose.")
    assert "14 rainy mild high TRUE no" in shown(student, window, "Sheet's text")
    parts = student.find("Parts of the key", window)
    (windy,) = parts.findItems("Testing windy", Qt.MatchFlag.MatchExactly)
    windy.setCheckState(Qt.CheckState.Unchecked)
    assert "Testing windy" not in shown(student, window, "Key's text")

    for kind, name, question in (("HTML", "a.html", b"&lt;b&gt;each"), ("LaTeX", "a.tex", rb"gain \& choose")):
        sheet, key = save(student, window, kind, tmp_path / name)
        assert question in sheet
        assert question in key
        assert sheet.count(b"overcast") == 4
        assert b"0.2467" not in sheet
        assert all(part in key for part in (b"0.2467", b"Testing temperature", b"Testing humidity"))
        assert b"Testing windy" not in key
    pages = [len(re.findall(rb"/Type /Page\b", each)) for each in save(student, window, "PDF", tmp_path / "a.pdf")]
    assert pages[0] == 1
    assert 1 <= pages[1] <= 2


def test_every_candidate_of_a_wide_table_is_worked_out_but_the_table_is_not_printed(student):
    window = root_sheet(student, "vote")
    assert len(student.find("Parts of the key", window).findItems("Testing", Qt.MatchFlag.MatchStartsWith)) == 16
    assert "room for 200 rows and 12 attributes, and this data has 435 rows" in student.read(window)
    assert not student.find("Print the data table", window).isEnabled()


def test_the_question_of_a_new_case_names_the_case(student):
    student.open_sample("weather.nominal")
    student.run("bayes.NaiveBayes")
    window = sheet_from(student, student.visualize("Predict a new case..."))
    assert "With NaiveBayes and this data, predict the case outlook = sunny" in shown(student, window, "Sheet's text")


def test_baskets_are_printed_as_lists(student):
    student.click("New data set")
    student.click("Type baskets...")
    student.find("Baskets").setPlainText("T1: bread, jam\nT2: jam, tea\nT3: bread, jam, tea")
    student.click("OK")
    student.go_to("Associate")
    student.click("Start")
    student.go_to("Working")
    assert "T1 bread, jam T2 jam, tea T3 bread, jam, tea" in shown(student, sheet_from(student), "Sheet's text")


def test_a_filter_is_set_on_the_data_before_it_and_a_typed_question_is_not_lost(student):
    student.open_sample("weather.numeric")
    student.apply("unsupervised.attribute.Normalize")
    student.click("Show working")
    window = sheet_from(student, student.side_window())
    assert "1 sunny 85 85 FALSE no" in shown(student, window, "Sheet's text")
    student.find("Question", window).setPlainText("Scale the temperatures.")
    with mock.patch("explorer.report.exercise.may_go_on", return_value=False):
        assert not window.close()
    with mock.patch("explorer.report.exercise.may_go_on", return_value=True):
        assert window.close()


def test_latex_has_fractions_and_symbols_and_no_commands_of_the_user(tmp_path):
    answer = [Equation("H", ("−", LOG2, Fraction("9", "14")), "", "0.6374"), Paragraph("50%"), Listing("a  $b")]
    save_latex(illustrated(Exercise(r"\input{x}", "", None, answer).key), tmp_path / "key.tex")
    text = (tmp_path / "key.tex").read_text()
    assert r"H = \ensuremath{{}-}log\textsubscript{2} $\frac{\text{9}}{\text{14}}$ = \textbf{0.6374}" in text
    assert all(part in text for part in (r"\textbackslash{}input\{x\}", r"50\%", r"a~~\$b"))


def test_a_large_table_is_refused():
    with pytest.raises(core.DataError, match="room for 200 rows"):
        data_table(core.load("vote"))
