"""A node's working does not wait for the tree to be grown again, unless its growth is no longer at hand."""

from explorer.state import growths
from explorer.viewers.tree import node_pane


def root_working(student, row=-1):
    student.pick("Visualize tree", menu=student.result_menu(row))
    window = student.side_window()
    student.click("Show working", window)
    text = student.find("Working", window).text
    window.close()
    student.settle()
    return text


def test_the_tree_is_grown_just_once(student, monkeypatch):
    monkeypatch.delattr(node_pane, "growth_of")
    student.open_sample("weather.nominal")
    student.run("trees.J48")
    assert "outlook has the highest gain ratio" in root_working(student)


def test_an_older_tree_is_grown_again_with_the_same_working(student, monkeypatch):
    monkeypatch.setattr(growths, "_MOST_KEPT", 1)
    student.open_sample("weather.nominal")
    student.run("trees.J48")
    student.run()
    workspace = student.context.workspace
    assert workspace.growths.of(workspace.runs[0].result.tested) is None
    assert root_working(student, 1) == root_working(student, 0)
