from tests.explorer.test_working import shown
from tests.support import squeezed

LINE = "Classifier configuration"


def test_the_rules_page_lists_a_rule_learners_rules(student):
    student.open_sample("weather.nominal")
    student.run("rules.PART")
    student.go_to("Rules")
    assert "IF outlook = overcast THEN play = yes 4 0" in shown(student, name="Rules")


def test_the_options_editor_opens_the_cost_editor(student):
    student.open_sample("weather.nominal")
    student.go_to("Classify")
    student.choose("meta.CostSensitiveClassifier")
    assert "needs a cost matrix" in student.read()
    student.click(LINE)
    student.click("costMatrix")
    student.find("Costs").item(1, 0).setText("5")
    student.click("OK")
    assert student.find("costMatrix").text() == "[0.0 1.0; 5.0 0.0]"
    student.click("OK")
    assert "ZeroR predicts class value: no Cost Matrix 0 1 5 0" in squeezed(student.run())
