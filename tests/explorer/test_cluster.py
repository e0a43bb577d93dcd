import pytest
from PySide6.QtCore import Qt

import core
from core.documents.blocks import Figure
from core.results.lab_report import lab_report
from core.results.saved import Cover
from core.storage.files import read_workspace, write_workspace
from core.support import memory
from tests.explorer.test_copy_as import outputs  # noqa: F401
from tests.support import squeezed, stable_lines


def prepare(student, sample, scheme, mode="Use training set", **options):
    student.open_sample(sample)
    student.go_to("Cluster")
    student.choose(scheme)
    if options:
        student.set_options("Clusterer configuration", **options)
    student.click(mode)


def started(student):
    student.click("Start")
    return student.find("Clusterer output").toPlainText()


def test_k_means_against_the_classes(student):
    prepare(student, "iris", "SimpleKMeans", "Classes to clusters evaluation", numClusters="3")
    text = started(student)
    assert "sum of squared errors: 6.998114004826762" in text
    assert "Incorrectly clustered instances : 17.0 11.3333 %" in squeezed(text)
    plot = student.visualize("Visualize cluster assignments")
    assert "wrong (17)" in student.read(plot)
    plot.close()
    student.go_to("Working")
    student.wait()
    assert "Iteration 6" in student.find("Working").text


@pytest.mark.parametrize("mode", ["Percentage split", "Classes to clusters evaluation"])
def test_ignored_attributes_are_in_the_result_and_in_its_copies(student, outputs, mode):  # noqa: F811
    prepare(student, "weather.numeric", "FarthestFirst", mode)
    student.click("Ignore attributes")
    student.find("Attributes to ignore").item(1).setCheckState(Qt.CheckState.Checked)
    student.click("OK")
    text = started(student)
    assert "Ignored: temperature" in squeezed(text)
    script, command = outputs(student.result_menu)
    assert stable_lines(script) == stable_lines(text)
    assert squeezed(command).endswith(squeezed(text.rpartition("Clustered Instances")[2]))
    student.open_sample("weather.nominal")
    student.go_to("Cluster")
    assert student.find("Ignored attributes").text() == "None is ignored"


def test_a_dendrogram_is_cut_saved_and_kept(student, tmp_path):
    prepare(student, "weather.numeric", "HierarchicalClusterer")
    assert "Cluster 0\n((" in started(student)
    assert "'play' helped" in student.notices()
    tree = student.visualize("Visualize tree")
    student.find("Clusters", tree).setValue(4)
    student.click("Zoom in", tree)
    with student.answering(tmp_path / "tree.svg"):
        student.click("Save image", tree)
    assert "cluster 3 (2)" in (tmp_path / "tree.svg").read_text(encoding="utf-8")
    assert write_workspace(student.window.context.workspace.snapshot(), tmp_path / "lab.pukeko") == ()
    report = lab_report(read_workspace(tmp_path / "lab.pukeko")[0].runs, Cover())
    assert sum(isinstance(block, Figure) for block in report) == 2


def test_a_model_is_saved_loaded_and_tested_again(student, tmp_path):
    prepare(student, "iris", "SimpleKMeans", "Supplied test set")
    assert "no test set yet" in student.notices()
    core.save(core.data_filter("RemovePercentage -P 80").apply(core.load("iris")), tmp_path / "test.arff")
    student.click("Set...")
    with student.answering(tmp_path / "test.arff"):
        student.click("Open file...")
    student.click("Close")
    assert "0 30 (100%)" in squeezed(started(student))
    with student.answering(tmp_path / "k.model"):
        student.pick("Save model", menu=student.result_menu())
        student.go_to("Classify")
        student.menu("File", "Load model...")
    student.pick("Re-evaluate model on current test set", menu=student.result_menu())
    assert "Instances: 30 Clustered Instances 0 30" in squeezed(student.find("Clusterer output").toPlainText())
    with pytest.raises(core.PukekoError, match="holds clusters"):
        core.load_model(tmp_path / "k.model")


def test_too_many_rows_for_the_memory_turn_start_grey(student, monkeypatch):
    monkeypatch.setattr(memory, "available_memory", lambda: 60e6)
    prepare(student, "segment-challenge", "HierarchicalClusterer")
    assert student.find("Start").isEnabled()  # SINGLE keeps no table of pairs
    student.click("Clusterer configuration")
    student.select("linkType", "AVERAGE")
    student.click("OK")
    assert not student.find("Start").isEnabled()
    assert "60 MB is free" in student.notices()


def test_a_string_attribute_can_be_ignored(student, tmp_path):
    header = "@relation r\n@attribute name string\n@attribute x numeric\n@attribute y numeric\n@data\n"
    (path := tmp_path / "named.arff").write_text(header + "a,1,2\nb,3,4\n")
    student.open_file(path)
    student.go_to("Cluster")
    student.click("Ignore them")
    assert "Ignored: name" in squeezed(started(student))
