"""What the recordings of the generators cannot show."""

import shlex

import numpy as np
import pytest

import core
from core.algorithms.generators import decision_list, shared
from core.cli.main import main
from core.compat.random import JavaRandom
from core.scheme.base import Family
from core.scheme.parsing import parse_scheme
from core.scheme.registry import Registry
from core.support import progress


@pytest.fixture
def pukeko(capsys):
    return lambda line: (main(shlex.split(line)), *capsys.readouterr())


def generator(line):
    return parse_scheme(line, Registry(), Family.GENERATOR)


def test_generated_data_is_ready_to_learn_from():
    data = core.generate("Agrawal -n 300 -P 0")
    assert data.class_attribute.name == "group"
    assert (
        core.evaluate("J48", data).metrics.accuracy == core.evaluate("J48", data, core.TrainingSet()).metrics.accuracy
    )


def test_the_values_keep_every_decimal():
    assert core.generate("MexicanHat -R 0..1").column("x")[0] == 0.7308781907032909


def test_the_bare_name_bayes_net_is_the_classifier_except_among_generators(pukeko):
    assert pukeko("run BayesNet -h")[1].startswith("weka.classifiers.bayes.BayesNet")
    assert pukeko("run classification.BayesNet -n 1")[1].count("Value") == 10
    assert core.generate("BayesNet").attributes[0].name == "class"
    assert "Generators:\n  classifiers.classification.Agrawal" in pukeko("run -h")[1]


def test_bayes_net_heeds_a_single_seed_and_the_last_of_two():
    assert generator("BayesNet -S 3").seed == generator("BayesNet -S 1 -S 3").seed == 3


@pytest.mark.parametrize("name", ["made.arff", "made.csv", "made.arff.gz"])
def test_a_file_has_the_header_that_standard_output_lacks(pukeko, tmp_path, name):
    _, out, notes = pukeko("run BIRCHCluster -a 2 -c")
    assert "@data" not in out
    assert "-o FILE" in notes
    assert pukeko(f"run BIRCHCluster -a 2 -c -o {(tmp_path / name).as_posix()}") == (0, "", "")
    saved, made = core.load(tmp_path / name), core.generate("BIRCHCluster -a 2 -c")
    assert saved.attributes == made.attributes
    assert np.allclose(saved.columns, made.columns, atol=1e-6)


def test_a_schemes_line_has_exact_spans_though_the_output_rounds_them():
    scheme = generator("MexicanHat -R 0.123..4")
    assert "-R 0.123..4 " in scheme.command
    assert scheme.changes == "-R 0.123..4"
    assert "-R_0.12..4_" in scheme.generate().data.relation
    assert generator("BIRCHCluster -N 7").changes == "-N 7..7"


def test_other_options_give_the_data_another_name():
    lines = ["RDG1", "RDG1 -n 50", "Expression -E a1+2", "Expression -E a1*2"]
    names = [generator(line).data_name for line in lines]
    assert names[:2] == ["RDG1", "RDG1-n50"]
    assert len(set(names)) == len(names)


@pytest.mark.parametrize(
    "line",
    [
        "RDG1 -N 4 -V",
        "LED24",
        "BayesNet",
        "RandomRBF -n 99",
        "MexicanHat -N 1",
        "BIRCHCluster -a 3",
        'SubspaceCluster -a 2 -b 2 -C "-G 1 -D 0,1 -N 71" -C "-A 1-2 -D 0,9,0,1 -N 60 -I" -C "-G 1 -D 0,1 -N 9"',
    ],
)
def test_the_size_of_a_batch_changes_nothing_and_progress_is_reported(line, monkeypatch):
    whole = core.generate(line)
    monkeypatch.setattr(shared, "_BATCH_CELLS", 30)
    monkeypatch.setattr(decision_list, "_BATCH_CELLS", 30)
    fractions = []
    with progress.watched(lambda fraction, _: fractions.append(fraction)):
        assert np.array_equal(core.generate(line).columns, whole.columns, equal_nan=True)
    assert len(fractions) > 3
    assert np.diff(fractions).min() > -1e-9


def test_mixed_draws_are_those_made_one_by_one():
    bounds = np.tile([0, 7, 0, 2**30 + 1], 20)  # the last is rejected half the time
    single = JavaRandom(5)
    expected = [single.integer(bound) if bound else single.fraction() for bound in bounds.tolist()]
    assert JavaRandom(5).mixed(bounds).tolist() == expected


def test_a_decision_list_has_a_limit(monkeypatch):
    monkeypatch.setattr(decision_list, "MOST_RULES", 20)
    with pytest.raises(core.PukekoError, match="over 20 rules"):
        core.generate("RDG1 -M 10")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("LED24 -n 1000001", "at most 25,000,000 values"),
        ("BIRCHCluster -N 1..2000000000", "at most 25,000,000 values"),
        ("RandomRBF -a 2000 -C 2000", "at most 1,000,000"),
        ("classification.BayesNet -N 40 -A 780", "39 parents"),
        ("classification.BayesNet -N 3", "from 2, which just connects them, to 3"),
        ("RDG1 -I 10", "leaves 0 attributes"),
        ("RDG1 -t iris", "RDG1 has no option -t. Its options are -r -S -n"),
        ("Agrawal -F 11", "10 (Function 10)"),
        ("MexicanHat -R 1..x", "maxRange (-R) must be a number"),
        ("MexicanHat -R", "-R needs a value"),
        ("MexicanHat -R 1..2 -R 3..4", "given twice"),
        ("regression.Expression -E a2", "there is no a2"),
        ("BIRCHCluster -M 2", "needs the pattern Grid"),
        ("SubspaceCluster -a 3", "omits 2-3"),
        ("SubspaceCluster -b 1", "needs -I"),
        ("SubspaceCluster -b 1 -m 1", "both list 1"),
        ("SubspaceCluster -b one", "take attribute numbers"),
        ('SubspaceCluster -C "-A 2"', "only 1"),
        ('SubspaceCluster -C "-A 1 -G 1"', "only one of"),
        ('SubspaceCluster -C "-D 1,2,3"', "two numbers for each attribute"),
        ('SubspaceCluster -C "-D 5,1"', "the lower first"),
        ('SubspaceCluster -a 2 -C "-A 1-2"', "must give 4 numbers"),
        ('SubspaceCluster -b 1 -C "-D 0,2 -I"', "from 0 to 1"),
        ('SubspaceCluster -C "-U 1 -D 1.2,1.4 -I"', "no whole number"),
    ],
)
def test_a_refusal_names_its_cause(pukeko, line, message):
    status, out, error = pukeko(f"run {line}")
    assert (status, out) == (1, "")
    assert message in error
