"""The classifiers that adapt another: to row weights, to other attributes, and from a file."""

from dataclasses import replace

import numpy as np
import pytest

import core
from core.documents.text import document_text
from core.explain.prediction import case_working
from core.results.classify import TrainingRequest
from tests.support import squeezed, table

# Made up.
TRAIN = table(
    "size numeric; colour {red,green}; class {yes,no}", ["1,red,yes", "2,red,yes", "8,green,no", "9,green,no"]
)
OTHER = table("class {no,yes,maybe}; extra numeric; ' Colour' {pink,green}", ["no,0,green", "maybe,0,pink"])


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = core.evaluate("NaiveBayes", TRAIN, core.TrainingSet())
    core.save_model(result, "bayes.model")
    return result.model


def test_a_classifier_that_ignores_weights_is_made_to_follow_them():
    data = replace(TRAIN, weights=np.array([1e-9, 1e-9, 1, 1]))
    model = core.classifier("WeightedInstancesHandlerWrapper -W OneR").fit(data)
    assert model.predict(data) == ["no"] * 4
    assert "learnt from a sample" in document_text(case_working(model, None, [1, "red"]))


def test_what_cannot_be_mapped_is_missing():
    model = core.classifier("InputMappedClassifier -I -trim -W NaiveBayes").fit(TRAIN)
    as_mapped = TRAIN.with_rows([[None, "green", None], [None, None, None]])
    assert np.array_equal(model.distributions(OTHER), model.inner.distributions(as_mapped))


def test_names_must_be_just_the_same_unless_it_is_told_otherwise():
    model = core.classifier("InputMappedClassifier -W NaiveBayes").fit(TRAIN)
    assert model.distributions(OTHER).tolist() == [[0.5, 0.5]] * 2


def test_a_saved_model_answers_in_the_order_of_the_classes_at_hand(saved):
    data = table("colour {green,red}; size numeric; class {no,yes}", ["red,1,yes"])
    model = core.classifier("SerializedClassifier -model bayes.model").fit(data)
    assert np.array_equal(model.distributions(data), saved.distributions(data)[:, ::-1])
    assert f"File: bayes.model\n\n{saved}" in str(model)


def test_a_saved_model_is_mapped_to_the_data_at_hand(saved):
    data = OTHER.with_class("class")
    model = core.classifier("InputMappedClassifier -I -trim -L bayes.model").fit(data)
    assert model.predict(data)[0] == "no"
    assert "(numeric) size --> - missing (no match) (nominal) colour --> 3 (nominal) Colour" in squeezed(str(model))
    assert "size = ?, colour = green" in document_text(case_working(model, None, [0, "green"]))


@pytest.mark.parametrize("line", ["SerializedClassifier -model", "InputMappedClassifier -L"])
def test_opening_a_model_reads_no_file_that_it_names(line, saved, tmp_path):
    core.save_model(core.evaluate(f"{line} bayes.model", TRAIN, core.TrainingSet()), "outer.model")
    (tmp_path / "bayes.model").write_text("not a model")
    with pytest.warns(UserWarning, match="options that name other files: bayes.model"):
        reopened = core.load_model("outer.model")
    assert np.array_equal(reopened.distributions(TRAIN), saved.distributions(TRAIN))


@pytest.mark.parametrize(
    ("line", "data", "message"),
    [
        ("SerializedClassifier", TRAIN, "needs a saved model"),
        ("SerializedClassifier -model absent.model", TRAIN, "Cannot open absent.model"),
        ("SerializedClassifier -model bayes.model", TRAIN.select([0, 2]), "lacks 1 attribute: colour"),
        (
            "SerializedClassifier -model bayes.model",
            TRAIN.with_class("colour"),
            "predicts the nominal attribute 'class'",
        ),
        ("InputMappedClassifier -L bayes.model", table("class {yes,maybe}", ["yes"]), "can predict no, which"),
    ],
)
def test_a_refusal_names_its_cause(line, data, message, saved):
    with pytest.raises(core.PukekoError, match=message):
        core.classifier(line).fit(data)


def test_a_test_set_that_does_not_fit_is_scored_with_a_note():
    request = TrainingRequest(
        core.classifier("InputMappedClassifier -I -trim -W IBk"), TRAIN, core.SuppliedTestSet(OTHER)
    )
    assert not request.problems()
    result = request.run()
    assert (result.metrics.correct, result.metrics.ignored) == (1, 1)
    assert "same name and type for size" in result.remarks[0]
    assert "does not know in colour and class" in result.remarks[0]
    with pytest.warns(UserWarning, match="count as missing"):
        assert core.reevaluate(result.model, OTHER).metrics.correct == 1
