from tests.explorer.test_working import click_node, shown


def test_stepping_through_a_forest(student):
    student.open_sample("iris")
    student.run("trees.RandomForest")
    student.go_to("Members")
    assert "Member 1 of 100 · Weight 1 · 13 nodes" in student.read()
    assert not student.find("Previous").isEnabled()
    student.click("Next")
    student.settle()
    assert "Member 2 of 100 · Weight 1 · 15 nodes" in student.read()
    student.select("Show as", "Text")
    student.wait()
    assert "Size of the tree : 15" in student.find("Member's text").toPlainText()
    student.select("Show as", "Rules")
    student.click("Next")
    assert "7 rules, one for each leaf" in shown(student, name="Member's rules")
    student.click("Visualize tree")
    assert "All 150" in click_node(student, student.side_window(), 0)


def test_a_regression_tree_has_working_and_rules(student):
    student.open_sample("cpu")
    student.run("trees.REPTree")
    window = student.visualize("Visualize tree")
    root = click_node(student, window, 0)
    assert "Standard deviation 209 105.6220" in root
    assert "The test does better, so it stays." in root
    window.close()
    student.go_to("Rules")
    assert "THEN class = " in shown(student, name="Rules")
