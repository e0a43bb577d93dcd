"""What programs may rely on. Add to these lists, and add keywords with defaults, but change nothing else."""

import inspect
import pkgutil
import re
from dataclasses import fields
from functools import cache
from pathlib import Path

import numpy as np
import pukeko
import pytest
from pukeko import contract as pukeko_contract, estimators, extend as pukeko_extend

import core
from core import contract, estimators as core_estimators, extend
from core.experiments.executors import InThisProcess
from scripts import record_flags
from scripts.record_experiments import FOLDER

DOCS = Path(__file__).parents[2] / "docs"

CALLS = [
    "analyse(results, *, field=None, base=1, significance=0.05, corrected=True, swap=False, rows=(), columns=(), "
    "sort_by=None, hide=())",
    "associate(associator, data)",
    "choose_k(clusterer, data, counts=None)",
    "classifier(configuration)",
    "cluster(clusterer, data, mode=None, *, ignore=())",
    'compare(classifiers, data, mode=None, *, discretize="first")',
    "cross_table(data, attribute, *, bins=None)",
    "data_filter(configuration)",
    "evaluate(classifier, data, mode=None, *, fold_models=False)",
    "experiment(classifiers, data, *, folds=10, split=None, preserve_order=False, runs=10, out=None, executor=None)",
    "filter_working(filter, data)",
    "generate(configuration)",
    "learning_curve(classifier, data, percentages=None, *, folds=10, runs=1, executor=None)",
    "load(path, settings=None, *, like=None)",
    "load_model(path)",
    "predict(model, data, *, keep=(), probabilities=False, out=None)",
    "reevaluate(model, test, *, is_raw=False)",
    "report(result, *, entropy=False, predictions=None, costs=None, toggle=None)",
    "save(data, path, *, format=None)",
    "save_boundary(source, data, x, y, path, *, all_rows=False)",
    "save_model(source, path, *, classifier=None)",
    "save_plot(source, kind, path, *, x=None, y=None, colour=None, label=None, bins=None)",
    "select_attributes(evaluator, search, data, mode=None)",
    "summarize(data, attribute)",
    "every_core()",
    "from_pandas(frame, *, relation=None, strings=(), weights=None)",
    "load_clusters(path)",
    "model_table(source, kind, *, node=None)",
    "plot(source, kind, *, x=None, y=None, colour=None, label=None, bins=None)",
    "plot_boundary(source, data, x, y, *, all_rows=False)",
    "run_setup(path, *, out=None, executor=None)",
    "sweep(classifier, data, option, values, *, folds=10, runs=1, executor=None)",
    "working(result, *, row=None, case=None, costs=None)",
    "ClassesToClusters()",
    "CrossValidation(folds=10, seed=1)",
    "PercentageSplit(percent=66, seed=1, preserve_order=False)",
    "SuppliedTestSet(data, *, is_raw=False)",
    "TrainingSet()",
]
OTHER_NAMES = {"Dataset", "ImportSettings", "PukekoError"}

MEMBERS = {
    "Dataset": "relation attributes class_attribute weights column(attribute) with_class(attribute) take(rows) "
    "with_rows(rows) to_pandas()",
    "Attribute": "name labels kind is_nominal is_numeric",
    "Summary": "missing distinct unique label_counts label_weights spread quartiles",
    "Quartiles": "lower median upper",
    "Spread": "minimum maximum mean deviation",
    "Filter": "apply(data) fit(data)",
    "Fitted filter": "apply(data)",
    "Classifier": "fit(data)",
    "Model": "header classify(*values) predict(data) distributions(data) size() members()",
    "Member": "name weight model",
    "Result": "model metrics predictions threshold_curve(label)",
    "Predictions": "table() to_pandas()",
    "Metrics": "total unclassified mean_absolute_error root_mean_squared_error relative_absolute_error "
    "root_relative_squared_error",
    "Metrics of a nominal class": "accuracy kappa matrix matrix_to_pandas() by_class",
    "Metrics of a numeric class": "correlation",
    "By class": "tp_rate fp_rate precision recall f_measure mcc roc_area prc_area",
    "Threshold curve": "roc_area prc_area as_dataset()",
    "Comparison": 'text(format="text") warnings rows',
    "Row of a comparison": "data scheme test figures size seconds verdict result reason",
    "Analysis": 'text(format="text", *, std_devs=False) table() working(line, column) ranks()',
    "Curve": "table()",
    "Clustering": "model assignments clusters(data)",
    "Saved clusters": "count clusters(data)",
    "Choice of k": "table()",
    "Model of clusters": "count",
    "Associations": "rules",
    "Selection": "selected merits reduced transformed",
}

PACKAGE_NAMES = set(
    """
    Attribute Capabilities Classifier Conversion DataError Dataset Entry Filter Floats Ints Kind Model Package integer
    real report_progress storable switch text word_choice
    Associations Associator AttributeScorer Clusterer Clustering Distance Document Equation Evaluator Factor Found
    Growth Heading JavaRandom LazyModel Mark Mask NOISE Paragraph Problem Query RowFilter RuleLine RuleList Search Space
    Stemmer StepWorking StopwordsHandler SubsetScorer Table Tokenizer Tree TreeModel TreeNode aligned because built_in
    certain cluster_figure counted distance_equation factors_working filled_table gain_growth java_double merit_working
    model_working neighbours_working nested prediction_working prior ratio row_lines row_list scaling_working
    step_working totals tree_growth typical_values
    CrossValidation Drawing DrawnTree Measures OptionError Scheme Seeded Trials TwoWayNode TwoWayTest TwoWayTree
    WrapperModel drawn file_name held_out stratified tested_on wrapped written_growth
    exp log model_and_growth
    ClassTables Reachability amount class_tables figure reachability_working read_file save_data weka_order
    """.split()  # noqa: SIM905
)

# A package may have a field of any other name, so a new member of a base class can break it. Prefer a function.
SCHEME_MEMBERS = "about arguments as_chosen changes check command conflict debug do_not_check_capabilities fit implied "
SCHEME_MEMBERS += "line options problems short_name value_of "
BASE_MEMBERS = {
    extend.Model: "after_predicting case classify distributions drawable_tree graph members predict reason "
    "rule_lines size",
    extend.WrapperModel: "after_predicting case classify distributions inner_data members predict size",
    extend.TwoWayTest: "conditions passes",
    extend.Classifier: SCHEME_MEMBERS
    + "batch_size draws_rows_with_no_class growth is_seeded_by_row_text num_decimal_places settled",
    extend.Filter: SCHEME_MEMBERS + "apply fit_and_apply heeds_row_weights is_supervised settled",
    extend.Clusterer: SCHEME_MEMBERS + "memory_needed",
    extend.Clustering: "clusters count fit_text log_densities",
    extend.Associator: SCHEME_MEMBERS + "capabilities most_labels",
    extend.Evaluator: SCHEME_MEMBERS + "judges_subsets",
    extend.Search: SCHEME_MEMBERS + "needs_subsets run",
}


@cache
def objects():
    weather, scale = core.load("weather.numeric"), core.data_filter("Normalize")
    result, comparison = core.evaluate("Vote -B OneR", weather, core.TrainingSet()), core.compare(["OneR"], [weather])
    clustering, summary = core.cluster("FarthestFirst", weather), core.summarize(weather, "humidity")
    return {
        "Dataset": [weather],
        "Attribute": weather.attributes,
        "Summary": [summary, core.summarize(weather, -1)],
        "Spread": [summary.spread],
        "Quartiles": [summary.quartiles],
        "Filter": [scale],
        "Fitted filter": [scale.fit(weather)],
        "Classifier": [core.classifier("J48")],
        "Model": [result.model],
        "Member": result.model.members(),
        "Result": [result, core.reevaluate(result.model, weather), comparison.rows[0].result],
        "Predictions": [result.predictions],
        "Metrics": [result.metrics],
        "Metrics of a nominal class": [result.metrics],
        "Metrics of a numeric class": [core.evaluate("ZeroR", weather.with_class("humidity")).metrics],
        "By class": [result.metrics.by_class],
        "Threshold curve": [result.threshold_curve("yes")],
        "Comparison": [comparison],
        "Row of a comparison": comparison.rows,
        "Analysis": [core.analyse(FOLDER / "folds.arff.gz")],
        "Curve": [core.learning_curve("OneR", weather, executor=InThisProcess())],
        "Clustering": [clustering],
        "Saved clusters": [clustering.saved],
        "Choice of k": [core.choose_k("SimpleKMeans", weather, [1, 2])],
        "Model of clusters": [clustering.model],
        "Associations": [core.associate("Apriori", core.load("weather.nominal"))],
        "Selection": [core.select_attributes("PrincipalComponents", "Ranker", weather)],
    }


def promises(kind):
    return re.findall(r"\w+(?:\(.*?\))?", MEMBERS[kind])


def assert_offers(owner, promise):
    name, bracket, _ = promise.partition("(")
    member = getattr(owner, name)
    assert callable(member) == bool(bracket), promise
    if bracket:
        parameters = inspect.signature(member).parameters.values()
        # The window tells a test set which file it came from.
        bare = [each.replace(annotation=each.empty) for each in parameters if each.name != "file"]
        assert f"{name}{inspect.Signature(bare)}".replace("'", '"') == promise


def table_rows(page, heading):
    """The first two cells of each row, in the tables that have this first heading."""
    text = (DOCS / page).read_text(encoding="utf-8")
    tables = re.findall(rf"^\| (?:{heading}) \|.*\n.*\n((?:\|.*\n)+)", text, re.MULTILINE)
    return [[cell.strip() for cell in line.split("|")[1:3]] for table in tables for line in table.splitlines()]


def test_the_public_names_are_just_these():
    assert set(core.__all__) == set(dir(core)) == {each.partition("(")[0] for each in CALLS} | OTHER_NAMES
    assert set(extend.__all__) == PACKAGE_NAMES
    assert contract.__all__ == ["checks_for"]


def test_pukeko_is_another_name_for_the_same_things():
    assert dir(pukeko) == dir(core)
    assert all(getattr(pukeko, name) is getattr(core, name) for name in [*core.__all__, "__version__"])
    assert (pukeko_extend.Model, pukeko_contract.checks_for) == (extend.Model, contract.checks_for)
    assert estimators.Classifier is core_estimators.Classifier
    assert core_estimators.__all__ == [
        "Classifier",
        "Clusterer",
        "Regressor",
        "Sampler",
        "Transformer",
        "expected_failed_checks",
    ]


def test_no_module_hides_a_public_name():
    assert not {module.name for module in pkgutil.iter_modules(core.__path__)} & set(core.__all__)


@pytest.mark.parametrize("call", CALLS)
def test_the_signatures_stay(call):
    assert_offers(core, call)


def test_the_import_settings_stay():
    names = {"sheet", "separator", "header_row", "decimal_mark", "day_first", "keep_all_rows", "types", "query"}
    assert {field.name for field in fields(core.ImportSettings)} == names | {"baskets", "basket_ids"}


@pytest.mark.parametrize("kind", MEMBERS)
def test_the_members_stay(kind):
    assert objects()[kind]
    for each in objects()[kind]:
        for promise in promises(kind):
            assert_offers(each, promise)


def test_the_columns_of_tables_stay():
    def names(table):
        return ", ".join(attribute.name for attribute in table.attributes)

    result, rules = objects()["Result"][0], objects()["Associations"][0].rules
    assert names(result.predictions.table()).startswith("Row, Actual, Predicted, Verdict, P(yes), P(no), outlook")
    assert names(rules) == (
        "No., Premise, Consequence, Support, Confidence, Lift, Leverage, Conviction, "
        "Rows with premise, Rows with consequence, Rows with both"
    )
    assert list(objects()["Row of a comparison"][0].figures) == ["Accuracy (%)", "Kappa", "ROC area"]


def test_the_manual_promises_just_these():
    assert sorted(call.strip("`") for call, _ in table_rows("python.md", "Function|Mode")) == sorted(CALLS)
    members = {
        kind: [each for each in re.findall(r"`(.*?)`", text) if not each.startswith(("len(", "str("))]
        for kind, text in table_rows("python.md", "Object")
    }
    assert members == {kind: promises(kind) for kind in MEMBERS}
    first_cells = " ".join(names for names, _ in table_rows("packages.md", "From `core.extend`"))
    assert set(re.findall(r"`(\w+)[^`]*`", first_cells)) == PACKAGE_NAMES


def test_what_a_package_calls_stays(tmp_path):
    kind, kinds = extend.Kind.NOMINAL, frozenset(extend.Kind[name] for name in ("NUMERIC", "NOMINAL", "STRING", "DATE"))
    weather = core.load("weather.numeric")
    rows = np.arange(len(weather))
    calls = [
        (extend.Package, {"title": "", "description": "", "schemes": ()}, {}),
        (extend.Entry, {"full_name": "weka.filters.A", "target": "a:A", "aliases": ()}, {}),
        (extend.Attribute, {"name": "a", "kind": kind, "labels": ("b",)}, {}),
        (extend.Capabilities, {}, {"attributes": kinds, "classes": kinds}),
        (extend.Capabilities, {}, {"missing_values": True, "row_weights": True, "needs_rows": True}),
        (extend.Capabilities, {}, {"two_classes": True}),
        (extend.switch, {"flag": "-A", "default": True}, {"help": "a"}),
        (extend.text, {"flag": "-A", "default": "a"}, {"help": "a"}),
        (extend.integer, {"flag": "-A", "default": 1}, {"least": 0, "most": 2, "help": "a"}),
        (extend.real, {"flag": "-A", "default": 1.0}, {"least": 0, "most": 2, "help": "a"}),
        (extend.word_choice, {"flag": "-A", "words": {"a": kind}, "default": kind}, {"help": "a"}),
        (extend.file_name, {"flag": "-A"}, {"help": "a"}),
        (extend.file_name, {"flag": "-A", "default": "."}, {"help": "a"}),
        (extend.drawn, {"flag": "-A"}, {"help": "a"}),
        (extend.wrapped, {"flag": "-A", "default": core.classifier("J48")}, {"base": extend.Classifier, "help": "a"}),
        (extend.Measures, {"figures": {"A": 1}}, {}),
        (extend.TwoWayNode, {"class_weights": rows, "share": 1.0, "test": None}, {}),
        (extend.Trials, {"options": ["a"], "settings": rows, "measure": "b", "scores": rows, "chosen": 0}, {}),
        (extend.stratified, {"data": weather, "rows": rows, "folds": 2}, {}),
        (extend.held_out, {"rows": rows, "folds": 2, "fold": 0}, {}),
        (extend.tested_on, {"classifier": core.classifier("J48"), "data": weather, "splits": [(rows, rows)]}, {}),
        (extend.class_tables, {"data": weather}, {"missing_merge": False, "binarize": True}),
        (extend.Reachability, {"rows": rows, "core_distances": rows, "reachabilities": rows}, {}),
        (extend.reachability_working, {"order": extend.Reachability(rows, rows / 2, rows / 2)}, {}),
        (extend.weka_order, {"values": rows / 2}, {}),
        (extend.amount, {"value": 0.5}, {}),
        (extend.figure, {"value": 0.5}, {}),
        (extend.read_file, {"name": "iris"}, {}),
        (extend.save_data, {"data": weather, "path": tmp_path / "weather.arff"}, {}),
        (extend.storable, {"name": "a"}, {}),
        (extend.report_progress, {"fraction": 0.5}, {}),
        (contract.checks_for, {"scheme_type": extend.Filter}, {}),
    ]
    for function, leading, keywords in calls:
        assert list(inspect.signature(function).parameters)[: len(leading)] == list(leading)
        function(**leading, **keywords)
    more = ["predictors", "block(attributes)", "class_count", "class_values", "classes", "labelled()", "header()"]
    for promise in [*more, "with_replaced(attributes, replacement)"]:
        assert_offers(objects()["Dataset"][0], promise)
    for promise in ["select(attributes)", "index_of(attribute)"]:
        assert_offers(weather, promise)
    tables = extend.class_tables(weather)
    for promise in ["measured(measure)", "table(attribute)"]:
        assert_offers(tables, promise)
    assert tables.table(0)._fields == ("values", "classes", "counts", "remark")
    assert_offers(extend.read_file("iris"), "data")
    assert_offers(extend.JavaRandom(1), "any_integer()")
    assert_offers(extend.CrossValidation(), "rounds(data)")
    assert_offers(extend.Drawing(), "problems(data)")
    tree, _ = extend.Drawing().tree(weather)
    walking = "of_nodes(header, nodes) walk(top=0) children(node) leaves() path(node) test_at(node) arrivals(data)"
    for promise in re.findall(r"\w+(?:\(.*?\))?", f"{walking} cut_back(to_leaves) class_weights numbers learner(node)"):
        assert_offers(tree, promise)


@pytest.mark.parametrize("base", BASE_MEMBERS)
def test_the_base_classes_take_no_more_names(base):
    assert {name for name in dir(base) if not name.startswith("_")} <= set(BASE_MEMBERS[base].split())


def test_every_flag_and_name_of_a_scheme_stays():
    promised, accepted = record_flags.promised(), record_flags.accepted()
    assert not {owner: lost for owner, words in promised.items() if (lost := words - accepted.get(owner, set()))}
    assert accepted == promised, "To promise the new ones too: python -m scripts.record_flags"
