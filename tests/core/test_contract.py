from dataclasses import replace

import numpy as np
import pytest

import core
from core import contract
from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.contract import checks
from core.contract.examples import example, suitable_table
from core.scheme.kinds.classifier import Model, certain
from core.scheme.options import text
from core.scheme.registry import Registry

ENTRIES = Registry().entries()
LIGHTER = {  # by default, each of their fits builds hundreds of models
    "EM": {"num_folds": 2, "num_k_means_runs": 1},
    "meta.GridSearch": {"x_min": -1.0, "x_max": 0.0, "y_min": -1.0, "y_max": 0.0},
    "meta.IterativeClassifierOptimizer": {"num_folds": 2, "look_ahead_iterations": 2},
}
AIMED = {  # with their defaults, they refuse the contract's table
    "FilteredAssociator": {"class_index": 0},
    "unsupervised.attribute.ChangeDateFormat": {"attribute_index": "3"},
    "unsupervised.attribute.ReplaceMissingWithUserConstant": {"date_replacement_value": "2000-01-01T00:00:00"},
    "unsupervised.attribute.MergeManyValues": {"attribute_index": "2"},
    "unsupervised.attribute.MergeTwoValues": {"attribute_index": "2"},
}


@pytest.mark.parametrize(
    ("entry", "check"),
    [
        pytest.param(entry, check, id=f"{entry.path}-{check.__name__}")
        for entry in ENTRIES
        for check in contract.checks_for(entry.load())
    ],
)
def test_every_scheme_keeps_the_contract(entry, check, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # since some options write files
    assert entry.load().full_name == entry.full_name
    scheme = replace(example(entry.load()), **(LIGHTER | AIMED).get(entry.path, {}))
    if entry.path == "misc.SerializedClassifier":  # which does nothing without a file
        core.save_model(ZeroR().fit(suitable_table(scheme)), tmp_path / "saved.model", classifier=ZeroR())
        scheme = replace(scheme, model_file=str(tmp_path / "saved.model"))
    if entry.path == "unsupervised.attribute.FixedDictionaryStringToWordVector":
        (tmp_path / "words.txt").write_text("red\none\n", encoding="utf-8")
        scheme = replace(scheme, dictionary_file=str(tmp_path / "words.txt"))
    if entry.path == "ClassifierSubsetEval":  # which has nothing to test on without -T
        scheme = scheme.as_chosen()
    check(scheme)


def test_the_bundled_package_is_among_them():
    assert {"trees.Id3", "rules.Prism", "lazy.IB1", "bayes.NaiveBayesSimple"} <= {entry.path for entry in ENTRIES}


def test_the_contract_catches_a_cheat():
    class Peeking(Model):
        def _distributions(self, data):
            return certain(np.maximum(data.classes, 0), data.class_count)

        def __str__(self):
            return "peeks"

    class Cheat(ZeroR):
        def _learn(self, data):
            return Peeking(data.header())

    with pytest.raises(AssertionError):
        checks.never_sees_the_test_class(Cheat())


def test_the_contract_catches_a_field_that_hides_a_method():
    class Wordy(ZeroR):
        line: str = text("-L", help="Any text.")

    with pytest.raises(AssertionError, match=r"another name for \['line'\]"):
        checks.hides_nothing_of_pukekos(Wordy())
