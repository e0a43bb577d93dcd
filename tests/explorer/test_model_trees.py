from tests.explorer.test_working import click_node, shown


def test_a_model_tree_shows_the_formula_at_each_leaf(student):
    student.open_sample("cpu")
    student.run("trees.M5P")
    window = student.visualize("Visualize tree")
    leaf = window.canvas.nodes[1].box
    assert [leaf.caption, *leaf.lines[:2]] == ["LM1 (165/12.903%)", "class = 11.0971", "− 0.0055 × MYCT"]
    assert "Term Coefficient MYCT -0.0055" in click_node(student, window, 1)
    window.close()
    student.go_to("Rules")
    assert "THEN class = 11.0971 − 0.0055 × MYCT" in shown(student, name="Rules")


def test_a_logistic_model_tree_has_a_formula_for_each_class(student):
    student.open_sample("iris")
    student.run("trees.LMT")
    window = student.visualize("Visualize tree")
    leaf = window.canvas.picture.tree.leaves()[0]
    lines = window.canvas.nodes[leaf].box.lines
    assert [line.partition(" = ")[0] for line in lines] == ["Iris-setosa", "Iris-versicolor", "Iris-virginica"]
    assert "A class's score is its constant" in click_node(student, window, leaf)
