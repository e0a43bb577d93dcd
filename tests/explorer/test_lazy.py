from tests.explorer.test_working import shown


def test_the_rules_page_has_a_decision_tables_cells_and_the_working_page_its_search(student):
    student.open_sample("iris")
    student.run("rules.DecisionTable")
    student.go_to("Rules")
    assert "IF petalwidth = '(-inf-0.8]' THEN class = Iris-setosa 50 0" in shown(student, name="Rules")
    student.go_to("Working")
    assert "Add petalwidth 96.0000" in shown(student)
