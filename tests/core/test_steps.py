"""Applied steps, matching a test set, and moving filters inside an evaluation."""

import pytest

import core
from core.dataset.headers import matched
from core.evaluation.refiltering import leaking_steps, refiltered, steps_not_applied_to
from core.evaluation.steps import apply_step
from core.formats.csv_writer import csv_text
from tests.support import table


def steps_of(sample, *configurations):
    steps, data = [], core.load(sample)
    for configuration in configurations:
        steps.append(apply_step(core.data_filter(configuration), steps[-1].after if steps else data))
    return steps


@pytest.mark.parametrize(
    ("configuration", "words"),
    [
        ("Remove -R 1", "Remove: removed 1 attribute (outlook)."),
        ("Normalize", "Normalize: changed the values of 2 attributes (temperature and humidity)."),
        ("Reorder -R 2,1,3-last", "Reorder: reordered the attributes."),
        ("AddID", "AddID: added 1 attribute (ID)."),
        ("RemovePercentage", "RemovePercentage: went from 14 to 7 instances."),
        ("Randomize", "Randomize: put the instances in another order."),
        ("ClassBalancer", "ClassBalancer: changed the weights."),
        ("ReplaceMissingValues", "ReplaceMissingValues: changed nothing."),
    ],
)
def test_a_step_says_what_it_changed(configuration, words):
    assert str(steps_of("weather.numeric", configuration)[0]) == words


def test_only_a_supervised_filter_before_a_held_out_test_leaks():
    steps = steps_of("iris", "Normalize", "supervised.attribute.Discretize", "Remove -R 1")
    assert leaking_steps(steps, core.CrossValidation()) == steps[1:]
    assert not leaking_steps(steps, core.TrainingSet())
    assert not leaking_steps(steps[:1], core.PercentageSplit())
    assert not leaking_steps(steps_of("iris", "StratifiedRemoveFolds"), core.CrossValidation())


def test_several_steps_become_one_classifier_that_takes_the_raw_test_set():
    steps, raw = steps_of("iris", "Center", "unsupervised.attribute.Discretize", "Remove -R 1"), core.load("iris")
    assert steps_not_applied_to(raw, steps) == steps
    assert steps_not_applied_to(steps[0].after, steps) == steps[1:]
    classifier, data = refiltered(core.classifier("J48"), steps[-1].after, steps)
    wrapped = core.evaluate(classifier, data, core.SuppliedTestSet(raw))
    direct = core.evaluate(core.classifier("J48"), steps[-1].after, core.TrainingSet())
    assert (wrapped.predictions.distributions == direct.predictions.distributions).all()


def test_steps_that_made_the_class_cannot_move_inside():
    steps = steps_of("cpu", "NumericToNominal -R last")
    assert refiltered(core.classifier("J48"), steps[-1].after, steps) is None


def test_labels_are_matched_by_name_and_an_unknown_one_is_refused():
    training = table("x {a,b,c}; y {p,q}", ["a,p"])
    test = matched(training, table("y {q,p}; x {c,a}", ["p,c", "q,?"]))
    assert test.attributes == training.attributes
    assert "".join(csv_text(test)).split() == ["x,y", "c,p", ",q"]
    with pytest.raises(core.PukekoError, match="'x' has the labels a, b and c in the training data but a and d"):
        matched(training, table("x {a,d}; y {p,q}", []))


def test_text_that_looks_like_a_formula_stays_text_in_csv():
    assert "".join(csv_text(table("=a string; n real", ["'=1+1',-2", "'x,y',?"]))).split() == [
        '"\'=a",n',
        '"\'=1+1",-2',
        '"x,y",',
    ]
