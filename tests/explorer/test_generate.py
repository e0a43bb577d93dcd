"""Generate... in Preprocess."""

import core

LINE = "Generator configuration"
AS_TEXT = "Show generated data as text, incl. comments"


def test_generated_data_becomes_the_open_data_and_the_settings_are_kept(student):
    workspace = student.context.workspace
    student.click("Generate...")
    assert student.front.windowTitle() == "DataGenerator"
    assert student.find(LINE).text() == "RDG1 -S 1 -n 100 -a 10 -c 2 -N 0 -I 0 -M 1 -R 10"
    student.choose("classifiers.regression.MexicanHat")
    student.set_options(LINE, numExamples="30", minRange="0")
    student.click("Generate")
    assert "30 instances" in student.notices()
    assert (workspace.data.columns == core.generate("MexicanHat -n 30 -R 0..10").columns).all()
    started, command, finished = (line.partition(": ")[2] for line in workspace.log_lines[-3:])
    assert (started, finished) == ("Started MexicanHat", "Finished MexicanHat")
    assert command.startswith("Command: weka.datagenerators.classifiers.regression.MexicanHat -S 1 -n 30")

    student.click("Generate...")
    assert "Save your work before" in student.read()
    student.decline_to_save()
    assert student.find(LINE).text() == "MexicanHat -S 1 -n 30 -A 1.0 -R 0..10 -N 0.0 -V 1.0"


def test_the_text_has_the_comments_and_saves_as_a_file_that_opens(student, tmp_path):
    student.click("Generate...")
    student.choose("clusterers.BIRCHCluster")
    student.click(AS_TEXT)
    student.click("Generate")
    window = student.side_window()
    assert window.windowTitle() == "Generated Instances (incl. comments)"
    assert "% Cluster: c3" in student.find("Generated text", window).toPlainText()
    with student.answering(tmp_path / "made.arff"):
        student.click("Save", window)
    assert len(core.load(tmp_path / "made.arff")) == len(student.context.workspace.data)


def test_a_failure_leaves_the_data_as_it_was(student):
    student.open_sample("iris")
    student.click("Generate...")
    student.choose("classifiers.classification.BayesNet")
    student.set_options(LINE, numAttributes="40", numArcs="780")
    student.click("Generate")
    assert "Lower numArcs" in student.notices()
    assert len(student.context.workspace.data) == 150


def test_the_row_of_buttons_fits_the_screen(student):
    student.window.resize(1366, 690)
    student.open_sample("iris")
    for _ in range(2):
        student.apply("unsupervised.attribute.ReplaceMissingValues")
    student.click("Undo")
    assert student.window.width() == 1366
    assert student.find("Applied steps").width() > 1300
