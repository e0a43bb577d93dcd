"""Raw files through the steps of the training data."""

import numpy as np
import pytest

import core
from core.cli.main import main
from core.dataset import editing
from core.dataset.roles import codes_in, identifiers
from core.evaluation.steps import apply_step, redo_steps, step_between
from core.scheme.base import Family
from core.scheme.kinds.filter import changes_columns
from core.scheme.registry import Registry

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

TRAIN = "id,won,size,colour\n" + "".join(
    f"{n},{int(n > 6)},{n * 10},{'red' if n % 2 else 'blue'}\n" for n in range(1, 13)
)


def filtered(data, *lines):
    for line in lines:
        data = core.data_filter(line).apply(data)
    return data


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "train.csv").write_text(TRAIN)
    data = filtered(core.load("train.csv").with_class("won"), "NumericToNominal -R won", "Remove -R id", "Normalize")
    core.save_model(core.evaluate("IBk", data, core.TrainingSet()), "near.model")
    return tmp_path


def run(capsys, *arguments):
    return main(list(arguments)), *capsys.readouterr()


@pytest.mark.parametrize(
    "text",
    [
        "id,size,colour\n007,20,blue\n1.50,110,red\n",
        "colour;extra;size;id\r\nblue;x;20;007\r\nred;y;110,0;1.50\r\n",
        "id,won,size,colour\n007,?,20,blue\n1.50,,110,red\n",
    ],
)
def test_kept_columns_are_copied_as_written(folder, capsys, text):
    (folder / "test.csv").write_text(text, newline="")
    status, out, err = run(capsys, "predict", "near.model", "test.csv", "--keep", "id")
    assert (status, out) == (0, "id,won\n007,0\n1.50,1\n")
    assert "went through the steps of the training data: NumericToNominal, Remove and Normalize" in err


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id,colour\n1,red\n", "lacks 1 column that the model needs: size"),
        ("id,Size,colour\n1,3,red\n", "Size"),
        ("id,size,colour\n1,3,red\n2,big,red\n", "'big' on line 3"),
        ("id,size,colour\n", "no rows"),
    ],
)
def test_a_file_that_cannot_be_predicted_says_why(folder, capsys, text, message):
    (folder / "test.csv").write_text(text)
    status, out, err = run(capsys, "predict", "near.model", "test.csv", "--out", "out.csv")
    assert (status, out, (folder / "out.csv").exists()) == (1, "", False)
    assert message in err


def test_an_unseen_label_is_missing_and_a_formula_is_disarmed(folder, capsys):
    (folder / "test.csv").write_text("id,size,colour\n=1+1,20,green\n-5,20,\n")
    status, _, err = run(capsys, "predict", "near.model", "test.csv", "--keep", "id", "--out", "out.csv")
    assert status == 0
    assert "'colour' has 'green' in 1 row" in err
    assert (folder / "out.csv").read_text() == "id,won\n'=1+1,0\n-5,0\n"


@pytest.mark.parametrize(
    "name", [each.full_name for each in Registry().entries(Family.FILTER) if changes_columns(each.full_name)]
)
def test_a_step_gives_what_a_filtered_classifier_gives(name):
    raw = core.load("labor")
    train, test = raw.take(np.arange(40)), raw.take(np.arange(40, 57))
    wrapper = core.classifier(f"FilteredClassifier -F {name} -doNotCheckForModifiedClassAttribute -W J48")
    try:
        model = wrapper.fit(train)
        expected = model.distributions(test)
    except core.PukekoError:
        with pytest.raises(core.PukekoError):
            core.classifier("J48").fit(filtered(train, name))
        return
    stepped = model.scheme.filter.apply(train)  # with the seed that it was given there
    core.save_model(core.evaluate("J48", stepped, core.TrainingSet()), "step.model")
    table = core.predict("step.model", test, probabilities=True)
    assert np.allclose(table.column(-1), expected[:, -1])


def test_every_row_is_predicted_whatever_a_step_did_to_the_rows():
    iris = core.load("iris")
    model = core.classifier("J48").fit(filtered(iris, "RemovePercentage -P 10", "Normalize", "Randomize"))
    assert (core.predict(model, iris).class_values == iris.class_values).sum() > 140


def test_what_was_renamed_by_hand_is_renamed_alike():
    weather = core.load("weather.nominal")
    edited = editing.with_label_renamed(editing.renamed(weather, 0, "sky"), 0, 0, "bright")
    model = core.classifier("Id3").fit(step_between(weather, edited).after)
    assert np.array_equal(core.predict(model, weather).class_values, weather.class_values)


def test_a_test_set_is_used_as_it_is_with_a_warning_unless_it_is_raw():
    train, test = core.load("segment-challenge"), core.load("segment-test")
    scale = core.data_filter("Normalize").fit(train)
    by_hand = core.evaluate("IBk", scale.apply(train), core.SuppliedTestSet(scale.apply(test)))
    raw = core.evaluate("IBk", scale.apply(train), core.SuppliedTestSet(test, is_raw=True))
    assert raw.metrics.accuracy == by_hand.metrics.accuracy == pytest.approx(95.8025, abs=1e-4)
    with pytest.warns(UserWarning, match="went through Normalize, but the test set is used as it is"):
        assert core.reevaluate(raw.model, test).metrics.accuracy < 50


def test_the_command_line_points_the_way(folder, capsys):
    assert "NumericToNominal -R 2" in run(capsys, "run", "J48", "-t", "train.csv", "-c", "2")[2]
    (folder / "test.csv").write_text("id,won,size\n1,0,10\n")
    status, _, err = run(capsys, "run", "J48", "-t", "train.csv", "-T", "test.csv")
    assert status == 0
    assert "add -p 0" in err
    assert "1:?" in run(capsys, "run", "J48", "-t", "train.csv", "-T", "test.csv", "-p", "0")[1]
    (folder / "test.csv").write_text("id,won,size\n1,0,10\n2,1,big\n")
    assert "'big' on line 3" in run(capsys, "run", "J48", "-t", "train.csv", "-T", "test.csv")[2]
    for name in ("reviews", "reviews-test"):
        run(capsys, "run", "StringToWordVector", "-i", name, "-o", f"{name}-words.arff")
    words = "-t reviews-words.arff -T reviews-test-words.arff -c 1"
    assert "FilteredClassifier" in run(capsys, "run", "J48", *words.split())[2]


def test_ids_and_codes_are_recognised():
    shelter = core.load("shelter")
    assert [shelter.attributes[index].name for index in identifiers(shelter)] == ["PetId", "Name", "Chip"]
    assert (codes_in(shelter, 1), codes_in(shelter, 5)) == (["0", "1"], [])
    assert not any(identifiers(core.load(name)) for name in ("iris", "cpu", "weather.numeric", "reviews", "credit-g"))


def test_a_range_takes_names():
    def left(line):
        return [each.name for each in filtered(core.load("labor"), line).attributes]

    assert left("Remove -R duration,cost-of-living-adjustment-pension,last") == left("Remove -R 1,5-7,17")
    with pytest.raises(core.PukekoError, match=r"no attribute 'pensoin'.*pension"):
        left("Remove -R pensoin")


def test_quartiles_and_the_cross_table():
    weather = core.load("weather.numeric")
    assert core.summarize(weather, "temperature").quartiles == (69.25, 72, 78.75)
    table = core.cross_table(weather, "outlook")
    assert [table.column(name).tolist() for name in ("yes", "no", "Total")] == [[2, 4, 3], [3, 0, 2], [5, 4, 5]]
    assert core.cross_table(weather, "temperature", bins=3).column("Total").tolist() == [6, 4, 4]


@pytest.mark.parametrize("kind", ["histogram", "shares", "box"])
def test_the_plots_of_an_attribute_are_saved(folder, kind):
    core.save_plot(core.load("iris"), kind, "plot.svg", x="petalwidth")
    assert "Iris-setosa" in (folder / "plot.svg").read_text(encoding="utf-8")


def test_sentences_that_were_labels_at_first_keep_their_words(folder):
    core.save(core.load("reviews"), "reviews.csv")
    core.save(core.load("reviews-test"), "new.csv")
    as_labels = filtered(core.load("reviews.csv"), "NominalToString -C text", "StringToWordVector")
    as_strings = filtered(core.load("reviews"), "StringToWordVector")
    first, second = (core.classifier("NaiveBayesMultinomial").fit(each) for each in (as_labels, as_strings))
    found = core.predict(first, "new.csv", probabilities=True).column("P(yes)")
    assert np.allclose(found, core.predict(second, "reviews-test", probabilities=True).column("P(yes)"))
    assert not identifiers(core.load("reviews.csv"))


def test_a_doubtful_cell_is_read_as_in_the_training_file(folder):
    (folder / "a.csv").write_text(
        "day;area;price\n13/01/2022;1.000;10,5\n14/01/2022;2.000;20,5\n15/01/2022;4.000;40,5\n"
    )
    (folder / "b.csv").write_text("day;area\n01/03/2022;3.000\n")
    model = core.classifier("LinearRegression").fit(filtered(core.load("a.csv"), "Remove -R day"))
    assert core.predict(model, "b.csv").class_values == pytest.approx([30.5])
    assert (
        core.summarize(test := core.load("b.csv", like=core.load("a.csv")), 0).attribute.text(test.column(0)[0])
        == "2022-03-01"
    )


@pytest.mark.parametrize(
    ("before", "after", "note"),
    [
        ([], ["NumericToNominal -R won,size"], "'size' has '25' in 1 row"),
        (["Standardize"], ["NumericToNominal -R won"], "A step changed the numbers of 'won'"),
        (["unsupervised.attribute.Discretize"], [], "A step changed the numbers of 'won'"),
        (["Normalize -S 2"], ["RenameAttribute -R won -replace gain"], "A step changed the numbers of 'gain'"),
        ([], [], "'colour' has no value in any row"),
    ],
)
def test_what_could_mislead_is_said(folder, before, after, note):
    (folder / "test.csv").write_text("id,size,colour\n1,25,\n2,20,\n")
    data = filtered(filtered(core.load("train.csv"), *before).with_class("won"), *after)
    with pytest.warns(UserWarning, match=note):
        core.predict(core.classifier("IBk").fit(data), "test.csv")


def test_the_predictions_never_replace_their_input(folder, capsys):
    assert run(capsys, "predict", "near.model", "train.csv", "--out", "train.csv")[0] == 1
    assert (folder / "train.csv").read_text() == TRAIN


def test_a_later_step_follows_its_attributes_when_an_earlier_one_changes():
    first = apply_step(core.data_filter("Remove -R 1,2"), core.load("iris"))
    second = apply_step(core.data_filter("Remove -R 1"), first.after)
    assert redo_steps(core.data_filter("Remove -R 1"), [first, second])[1].title == "Remove -R petallength"
    with pytest.raises(core.PukekoError, match="petallength"):
        redo_steps(core.data_filter("Remove -R 3"), [first, second])
