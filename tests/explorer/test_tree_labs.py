"""The labs, click for click, with the handout's figures."""

import core
from core.formats.samples import SAMPLE_FOLDER
from tests.support import HIKES, squeezed


def captions(tree_window):
    return [(item.box.condition, item.box.caption) for item in tree_window.canvas.nodes.values()]


def test_lab_1_trees_rules_kappa_roc(student):
    # 1. The data
    student.open_file(SAMPLE_FOLDER / "weather.nominal.arff")
    assert (student.find("Instances").text(), student.find("Attributes").text()) == ("14", "5")
    student.click_cell("Attribute list", 4, 2)
    assert student.rows("Statistics") == [["1", "yes", "9", "9"], ["2", "no", "5", "5"]]

    # 2. The package
    student.menu("Tools", "Package manager")
    line = student.rows("Packages").index(["simpleEducationalLearningSchemes", core.__version__, "Not installed"])
    student.click_cell("Packages", line, 0)
    student.click("Install")
    assert student.rows("Packages")[line][2] == "Installed"
    student.click("Close")

    # 3. Id3
    student.go_to("Classify")
    student.click("Use training set")
    output = student.run("trees.Id3")
    assert "outlook = sunny\n|  humidity = high: no" in output
    assert "outlook = rainy\n|  windy = TRUE: no" in output
    assert "Correctly Classified Instances 14 100 %" in squeezed(output)
    assert "Kappa statistic 1 " in squeezed(output)
    student.click("Cross-validation")
    assert "85.7143 %" in student.run()

    # 4. J48
    output = squeezed(student.run("trees.J48"))
    for figure in (
        "Leaves : 5",
        "tree : 8",
        "Instances 7 50 %",
        "Kappa statistic -0.0426",
        "5 4 | a = yes 3 2 | b = no",
    ):
        assert figure in output
    tree = student.visualize("Visualize tree")
    assert captions(tree)[:4] == [
        ("", "outlook"),
        ("= sunny", "humidity"),
        ("= overcast", "yes (4.0)"),
        ("= rainy", "windy"),
    ]
    tree.close()

    # 5. Id3 on numbers
    student.open_file(SAMPLE_FOLDER / "weather.numeric.arff")
    student.go_to("Classify")
    student.choose("trees.Id3")
    assert not student.find("Start").isEnabled()
    assert "Id3 cannot use numeric attributes: temperature and humidity" in student.notices()
    student.go_to("Preprocess")
    student.choose("supervised.attribute.Discretize")
    student.click("Apply")
    assert "Id3\n\n\noutlook = sunny" in student.run()

    # 6. NaiveBayes and IBk
    student.open_file(SAMPLE_FOLDER / "weather.nominal.arff")
    output = squeezed(student.run("bayes.NaiveBayes"))
    for figure in ("(0.63) (0.38)", "sunny 3.0 4.0", "7 2 | a = yes 4 1 | b = no"):
        assert figure in output
    student.click("More options...")
    student.choose("PlainText")
    student.click("Prediction output configuration")
    student.click("outputDistribution")
    student.click("OK")
    student.click("OK")
    output = student.run()
    assert "*0.926,0.074" in output
    assert "0.282,*0.718" in output
    assert "57.1429 %" in student.run("lazy.IBk")
    student.set_options(KNN="3")
    assert "using 3 nearest neighbour(s)" in student.run()
    student.click("Classifier configuration")
    student.select("distanceWeighting", "Weight by 1/distance")
    student.click("OK")
    assert "using 3 inverse-distance-weighted nearest" in student.run()

    # 7. The ROC curve
    student.run("trees.J48")
    curve = student.visualize("Visualize threshold curve", "yes")
    assert student.panel_titles(curve)[0] == "Plot (Area under ROC = 0.6333)"
    assert [student.find(name, curve).currentText() for name in ("X", "Y", "Colour")] == [
        "X: False Positive Rate (Num)",
        "Y: True Positive Rate (Num)",
        "Colour: Threshold (Num)",
    ]
    curve.close()

    # 8. labor
    student.open_file(SAMPLE_FOLDER / "labor.arff")
    assert "73.6842 %" in student.run("trees.J48")
    assert "89.4737 %" in student.run("bayes.NaiveBayes")
    assert "82.4561 %" in student.run("lazy.IBk")
    student.set_options(KNN="3")
    assert "91.2281 %" in student.run()


def lab_2(student, path):
    """The captions of the Id3 tree and of the J48 tree."""
    student.open_file(path)
    student.run("trees.Id3")  # the click in the chooser installs its package
    id3 = captions(student.visualize("Visualize tree"))
    student.choose("trees.J48")
    student.set_options(minNumObj="1")
    assert "Scheme:       weka.classifiers.trees.J48 -C 0.25 -M 1\n" in student.run()
    return id3, captions(student.visualize("Visualize tree"))


def test_lab_2_a_small_tree_and_a_new_case(student, tmp_path):
    (path := tmp_path / "hikes.arff").write_text(HIKES)
    id3, j48 = lab_2(student, path)
    assert id3[0] == j48[0] == ("", "track")
    assert ("= spring", "null (0.0)") in id3
    assert ("= winter", "Abandoned (2.0)") in j48
    model = core.classifier("Id3").fit(core.load(path))
    assert str(model).startswith("Id3\n\n\ntrack = coast: Finished")
    assert [model.classify("forest", "no", season) for season in ("summer", "spring")] == ["Finished", None]
