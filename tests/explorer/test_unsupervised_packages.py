"""XMeans and OPTICS in the Cluster tab."""

from core.documents.blocks import Figure
from core.storage.files import read_workspace, write_workspace
from tests.explorer.test_cluster import prepare, started


def test_the_reachability_plot_opens_from_the_result(student, tmp_path):
    prepare(student, "iris", "OPTICS", "Classes to clusters evaluation", epsilon="0.4")
    assert "Unclustered instances : 150" in started(student)
    plot = student.visualize("Visualize reachability plot")
    student.wait()
    assert "the clusters that DBSCAN finds" in plot.content.view.text
    assert any(isinstance(block, Figure) for block in plot.content.view.content.document)
    plot.close()
    assert write_workspace(student.window.context.workspace.snapshot(), tmp_path / "lab.pukeko") == ()
    assert not read_workspace(tmp_path / "lab.pukeko")[1]  # the default of databaseOutput is no file to warn of


def test_x_means_is_chosen_with_wekas_options(student):
    prepare(student, "iris", "XMeans", "Classes to clusters evaluation")
    options = '-I 1 -M 1000 -J 1000 -L 2 -H 4 -B 1.0 -C 0.5 -D "weka.core.EuclideanDistance -R first-last" -S 10'
    assert f"weka.clusterers.XMeans {options}\n" in started(student)
