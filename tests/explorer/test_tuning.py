"""Entering CVParameters in the options editor."""

import pytest

LINE = "Classifier configuration"


@pytest.fixture
def editing(student):
    student.open_sample("weather.numeric")
    student.go_to("Classify")
    student.choose("meta.CVParameterSelection")
    student.click(LINE)
    student.choose("trees.J48")
    return student


def test_parameters_are_typed_and_added_as_in_a_handout(editing):
    editing.type("New CVParameters", "C 0.1 0.5 5")
    editing.click("Add")
    editing.type("New CVParameters", "M 1 2 2")  # it counts even without Add
    editing.click("OK")
    output = editing.run()
    assert "'-C' ranged from 0.1 to 0.5 with 5.0 steps" in output
    assert "'-M' ranged from 1.0 to 2.0 with 2.0 steps" in output


def test_a_wrong_parameter_is_explained_and_can_be_deleted(editing):
    editing.type("New CVParameters", "M 1 10 5")
    editing.click("Add")
    assert "Put R at its end to round the values" in editing.read()
    assert not editing.find("OK").isEnabled()
    editing.click("Delete")
    assert editing.find("OK").isEnabled()
