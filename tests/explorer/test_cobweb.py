from tests.explorer.test_cluster import prepare, started


def test_a_node_of_the_tree_shows_its_category_utility(student):
    prepare(student, "weather.nominal", "Cobweb")
    assert "node 0 [14]" in started(student)
    window = student.visualize("Visualize tree")
    window.canvas.choose(0)
    student.wait()
    assert "Category utility" in window._pane.view.text
