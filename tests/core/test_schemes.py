"""Options, capabilities, the registry and packages."""

import dataclasses

import pytest
from hypothesis import given, strategies as st

import core
from core.scheme.base import Family
from core.scheme.capabilities import Remedy
from core.scheme.command_text import join_arguments, split_arguments
from core.scheme.lacking import NEAREST
from core.scheme.registry import NotInstalledError, Registry
from core.support.errors import DataError, OptionError
from core.support.settings import Settings
from tests.support import table

PACKAGE = "simpleEducationalLearningSchemes"


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("J48", "J48 -C 0.25 -M 2"),
        ("trees>J4.8 -M 1 -U", "J48 -U -M 1"),
        ("weka.classifiers.trees.J48 –C 0.0001", "J48 -C 1.0E-4 -M 2"),
        ("j48 -R -B", "J48 -R -B -N 3 -Q 1 -M 2"),
        ("J48 -C 0.123456789 -batch-size 7", "J48 -C 0.12345679 -M 2 -batch-size 7"),
        (
            "IBk -I -A “LinearNNSearch -A ManhattanDistance”",
            r'IBk -K 1 -W 0 -I -A "weka.core.neighboursearch.LinearNNSearch '
            r'-A \"weka.core.ManhattanDistance -R first-last\""',
        ),
    ],
)
def test_a_configuration_prints_as_in_weka(typed, shown):
    assert str(core.classifier(typed)) == shown


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("J48 -M forty", "minNumObj .* whole number.*'forty'"),
        ("J48 -C 1.5", "confidenceFactor .* above 0 and below 1"),
        ("J48 -M", "-M needs a value"),
        ("J48 -m 2", "no option -m. Did you mean '-M'"),
        ("J48 -M 2 -M 3", "given twice"),
        ("J48 -U -R", "cannot be unpruned"),
        ("J48 -U -C 0.1", "not used by an unpruned"),
        ("J48 -N 5", "only used by reducedErrorPruning"),
        ("NaiveBayes -K -D", "Choose one"),
        ("IBk -I -F", "distanceWeighting .* twice"),
        ("IBk -A J48", "no neighbour search named 'J48'"),
        ('IBk -A "LinearNNSearch', "never closed"),
        ("NaiveBays", "Did you mean 'NaiveBayes'"),
        ("AllFilter", "no classifier named"),
    ],
)
def test_a_bad_configuration_is_explained(typed, message):
    with pytest.raises(OptionError, match=message):
        core.classifier(typed)


@given(st.lists(st.text("ab \"'\\%\t-", min_size=1), max_size=4))
def test_arguments_survive_two_levels_of_nesting(arguments):
    outer = split_arguments(join_arguments(["-A", "scheme " + join_arguments(arguments)]))
    assert split_arguments(outer[1]) == ["scheme", *arguments]


@pytest.mark.parametrize(
    ("scheme", "sample", "words", "remedy"),
    [
        ("Id3", "weather.numeric", "numeric attributes: temperature and humidity", Remedy.DISCRETIZE),
        ("J48", "cpu.with.vendor", "nominal class, but 'class' is numeric", Remedy.PICK_CLASS),
        ("J48", "cpu", "choose another scheme", None),
        ("Prism", "breast-cancer", "missing values, which occur in node-caps and breast-quad", Remedy.FILL_IN),
    ],
)
def test_a_refusal_names_the_fault_and_the_remedy(scheme, sample, words, remedy):
    (problem,) = core.classifier(scheme).problems(core.load(sample))
    assert words in problem.message
    assert problem.remedy is remedy


def test_strings_and_weights_are_refused_by_schemes_that_cannot_use_them():
    with pytest.raises(DataError, match=r"note.*StringToWordVector"):
        core.classifier("J48").fit(table("note string; y {a,b}", ["hello,a"]))
    with pytest.raises(DataError, match="row weights"):
        core.classifier("OneR").fit(table("x numeric; y {a,b}", ["1,a,{2}"]))


@pytest.mark.parametrize(
    ("query", "path"),
    [("J4.8", "trees.J48"), ("c4.5", "trees.J48"), ("trees > ID3", "trees.Id3"), ("k-NN", "lazy.IBk")],
)
def test_search_knows_the_handouts_names(query, path):
    assert [entry.path for entry in Registry().search(query, Family.CLASSIFIER)] == [path]


def test_a_package_starts_uninstalled_and_stays_as_it_is_set():
    with pytest.raises(NotInstalledError, match=f"pukeko packages install {PACKAGE}"):
        Registry(Settings()).load("Id3")
    Registry(Settings()).set_installed(PACKAGE, True)
    assert Registry(Settings()).load("Id3").short_name() == "Id3"
    Registry(Settings()).set_installed(PACKAGE, False)
    assert not Registry(Settings()).is_installed(PACKAGE)


def test_other_peoples_packages_arrive_through_entry_points_and_a_broken_one_only_gives_a_message(
    tmp_path, monkeypatch
):
    (info := tmp_path / "extras-1.2.dist-info").mkdir()
    (info / "METADATA").write_text("Name: extras\nVersion: 1.2\n")
    (info / "entry_points.txt").write_text("[pukeko.packages]\ngood = extras_good:PACKAGE\nbad = extras_bad:PACKAGE\n")
    (tmp_path / "extras_bad.py").write_text("1 / 0")
    (tmp_path / "extras_good.py").write_text(
        "from core.algorithms.classifiers.rules.zero_r import ZeroR\n"
        "from core.scheme.packages import Entry, Package\n"
        "class Mine(ZeroR): full_name = 'weka.classifiers.misc.Mine'\n"
        "PACKAGE = Package('Mine', '', (Entry(Mine.full_name, 'extras_good:Mine'),))\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    registry = Registry(Settings())
    registry.set_installed("good", True)
    assert registry.load("misc.Mine").short_name() == "Mine"
    with pytest.raises(OptionError, match="bad could not be loaded: ZeroDivisionError"):
        registry.set_installed("bad", True)


def test_damaged_settings_count_as_none_and_unwritable_ones_hold_for_now(home):
    home.mkdir()
    (home / "settings.json").write_text("{not json")
    settings = Settings()
    assert settings.texts("recent") == []
    (home / "settings.json").unlink()
    home.rmdir()
    home.write_text("a file where the folder should be")
    with pytest.raises(DataError, match="Cannot save the settings"):
        settings.store("recent", ["a"])
    assert settings.texts("recent") == ["a"]


def test_a_scheme_that_only_weka_has_is_named_with_the_nearest():
    registry = Registry()
    for name, nearest in NEAREST.items():
        with pytest.raises(OptionError, match=f"Weka has {name}, but .* {registry.find(nearest).path}"):
            registry.find(f"weka.somewhere.{name}")
    with pytest.raises(OptionError, match=r"Weka has LibSVM, but Pukeko does not\. The nearest .* functions\.SMO"):
        core.classifier("Bagging -W weka.classifiers.functions.LibSVM")


def test_a_scheme_is_a_value_that_cannot_be_changed():
    tree = core.classifier("J48 -M 5")
    other = dataclasses.replace(tree, min_num_obj=6)
    assert len({tree, core.classifier("J48 -M 5"), other}) == 2
    assert (tree.min_num_obj, str(other)) == (5, "J48 -C 0.25 -M 6")
    with pytest.raises(dataclasses.FrozenInstanceError):
        tree.min_num_obj = 7
    with pytest.raises(TypeError, match="does not take 'min_obj'"):
        dataclasses.replace(tree, min_obj=7)
