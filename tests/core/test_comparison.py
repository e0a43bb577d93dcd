import csv
import io
import re
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import core
from core.cli import main as command_line
from core.documents.blocks import Figure, Paragraph, Table
from core.documents.table_formats import latex, markdown
from core.documents.text import document_text
from core.evaluation.steps import apply_step
from core.experiments.batch import Batch, Discretizing
from core.figures.export import image_bytes
from core.figures.overlay import CurveKind
from core.results.comparison.curves import first_overlay
from core.results.comparison.document import comparison_document
from core.results.comparison.table import Comparison
from core.results.source import Source
from tests.support import squeezed, table

HOSTILE = ["<b>", "a&b", "$x_1$", "=1+1"]


def source(name):
    return Source(Path(f"{name}.arff"), core.load(name))


def runs(lines, data, mode=Batch.mode):
    return Batch([core.classifier(line) for line in lines], mode).run([data])


def verdicts(comparison):
    return {row.scheme: row.verdict for row in comparison.rows}


@pytest.fixture(scope="module")
def lab():
    return core.compare(["Id3", "J48", "NaiveBayes", "IBk"], ["weather.nominal", "student", "labor"])


@pytest.fixture
def pukeko(capsys):
    return lambda line: (command_line.main(shlex.split(line)), *capsys.readouterr())


def test_the_table_has_the_figures_of_lab_1(lab):
    text = squeezed(str(lab))
    assert "weather.nominal J48 10 folds 50.0000 -0.0426 0.6333 8 nodes, 5 leaves" in text
    assert "weather.nominal Id3 10 folds 85.7143" in text
    assert [round(row.figures["Accuracy (%)"], 4) for row in lab.rows[9:]] == [73.6842, 89.4737, 82.4561]
    assert [row.verdict for row in lab.rows[8:]] == ["", "poorest", "best", ""]
    assert lab.rows[-1].size == "57 stored rows"


def test_an_unfit_scheme_gives_the_reason_that_discretizing_would_not_mend(lab):
    assert lab.rows[8].reason.startswith("Id3 cannot handle missing values, which occur in duration")
    assert lab.table().rows[8][-1] == "Id3 cannot handle missing values"
    assert "labor: Id3 cannot handle missing values, which occur in" in str(lab)


def test_discretizing_first_matches_preprocess_and_is_warned_of(lab):
    ranges = core.data_filter("supervised.attribute.Discretize").apply(core.load("student"))
    assert lab.rows[4].scheme == "Id3 after Discretize"
    assert lab.rows[4].figures["Kappa"] == core.evaluate(core.classifier("Id3"), ranges).metrics.kappa
    assert [warning[:61] for warning in lab.warnings] == [
        "Id3 after Discretize on student: This score is likely to be t"
    ]


def test_the_other_ways_to_discretize():
    honest = core.compare(["Id3"], ["student"], discretize="folds")
    inside = core.evaluate(core.classifier("FilteredClassifier -W Id3"), core.load("student"))
    assert (honest.rows[0].figures["Kappa"], honest.warnings) == (inside.metrics.kappa, [])
    assert "cannot use numeric attributes" in core.compare(["Id3"], ["student"], discretize="never").rows[0].reason
    supplied = core.compare(["Id3"], ["iris"], core.SuppliedTestSet(core.load("iris"))).rows[0]
    assert supplied.scheme == "Id3 with Discretize inside"
    assert supplied.figures["Accuracy (%)"] > 90


def test_a_run_that_fails_midway_leaves_the_rest():
    failing, going_on = core.compare(["FilteredClassifier -F AllFilter -W Id3", "OneR"], ["iris"]).rows
    assert "numeric attributes" in failing.reason
    assert (going_on.size, going_on.verdict) == ("3 rules", "")


def test_ties_are_broken_by_kappa_and_otherwise_shared():
    assert verdicts(core.compare(["NaiveBayes", "IBk"], ["weather.nominal"])) == {
        "NaiveBayes": "poorest",
        "IBk": "best",
    }
    assert verdicts(core.compare(["J48", "J48"], ["weather.nominal"])) == {"J48": "", "J48 (2)": ""}
    assert list(verdicts(core.compare(["J48", "Id3", "J48"], ["weather.nominal"])).values()) == [
        "poorest",
        "best",
        "poorest",
    ]


def test_a_numeric_class_is_ranked_by_its_errors_in_a_table_of_its_own():
    comparison = core.compare(["ZeroR", "IBk"], ["cpu", "weather.nominal"])
    metrics = core.evaluate(core.classifier("IBk"), core.load("cpu")).metrics
    assert [row.verdict for row in comparison.rows[:2]] == ["poorest", "best"]
    assert comparison.rows[1].figures["RMSE"] == metrics.root_mean_squared_error
    assert {"Correlation", "MAE"} <= comparison.rows[1].leads
    assert [each.headings[3] for each in comparison.blocks() if isinstance(each, Table)] == [
        "Accuracy (%)",
        "Correlation",
    ]
    assert first_overlay(comparison.groups[0]) is None


@pytest.mark.parametrize(
    ("mode", "told"),
    [
        (core.TrainingSet(), "(10 folds; training set)"),
        (core.CrossValidation(seed=2), "(10 folds; 10 folds, seed 2)"),
        (core.PercentageSplit(80, preserve_order=True), "(10 folds; 80% split, in order)"),
    ],
)
def test_unlike_test_modes_are_warned_of(mode, told):
    iris = source("iris")
    assert (
        f"modes differ on iris {told}" in Comparison.of(runs(["OneR"], iris) + runs(["ZeroR"], iris, mode)).warnings[0]
    )


def test_unlike_test_rows_are_warned_of():
    iris = source("iris")
    step = apply_step(core.data_filter("RemovePercentage"), iris.data)
    halved = replace(iris, data=step.after, steps=(step,))
    assert "not all tested on the same rows" in Comparison.of(runs(["OneR"], iris) + runs(["OneR"], halved)).warnings[0]
    apart = Comparison.of(runs(["OneR"], iris) + runs(["OneR"], source("labor"), core.CrossValidation(5)))
    assert "differ between the data sets" in apart.warnings[0]


def test_another_class_or_folder_is_another_data_set():
    first = replace(source("weather.nominal"), path=Path("a/w.arff"))
    others = [replace(first, data=first.data.with_class("windy")), replace(first, path=Path("b/w.arff"))]
    groups = Comparison.of(Batch([core.classifier("ZeroR")]).run([first, *others])).groups
    assert [group.name for group in groups] == ["w (in a, class play)", "w (in a, class windy)", "w (in b)"]


def test_the_curves_are_those_of_each_result(lab):
    roc = first_overlay(lab.groups[0])
    assert (roc.label, roc.guessing, roc.traces[1].name, roc.traces[1].area) == ("yes", (0, 1), "J48", "0.6333")
    for trace in roc.traces:
        assert -np.trapezoid(trace.y, trace.x) == pytest.approx(float(trace.area), abs=1e-4)
        assert (trace.matrices.sum(axis=1) == 14).all()
    recall = first_overlay(lab.groups[2], "good", CurveKind.PRECISION_RECALL)
    assert recall.guessing == pytest.approx((37 / 57, 37 / 57))
    assert recall.traces[0].colour == roc.traces[1].colour  # J48 in both, though Id3 has no curve on labor


def test_a_class_without_rows_has_no_curves():
    data = table("x {a,b}; class {unused,p,q}", ["a,p", "b,q"] * 5)
    (group,) = core.compare(["OneR", "ZeroR"], [data]).groups
    assert first_overlay(group, "unused") is None
    assert first_overlay(group).label == "p"


def test_the_document_has_the_table_the_verdicts_and_the_curves(lab):
    document = comparison_document([row.run for row in lab.rows])
    assert [each.picture.data for each in document if isinstance(each, Figure)] == [
        "weather.nominal",
        "student",
        "labor",
    ]
    assert "labor, 10 folds --- Scheme Accuracy (%) Kappa" in squeezed(document_text(document))
    assert "Best: NaiveBayes. Poorest: J48." in document_text(document)
    assert comparison_document([lab.rows[0].run]) == []


def test_hostile_names_stay_text():
    rows = [f"{value},'{label}'" for value, label in enumerate(HOSTILE)] * 3
    data = table(f"x numeric; class {{{','.join(map(repr, HOSTILE))}}}", rows)
    comparison = core.compare(["J48", "ZeroR"], [replace(data, relation=name) for name in HOSTILE])
    cells = list(csv.reader(io.StringIO(comparison.text("csv"))))
    assert [line[0] for line in cells[1::2]] == ["<b>", "a&b", "$x_1$", "'=1+1"]
    assert cells[2][6] == ""  # ZeroR has no size
    assert float(cells[2][4]) < 0  # a negative kappa is still a number
    assert re.findall(r"^\| (\S+) \| J48", comparison.text("markdown"), re.M) == [
        r"\<b\>",
        r"a\&b",
        r"\$x\_1\$",
        "=1+1",
    ]
    in_latex = re.findall(r"^(\S+) & J48", comparison.text("latex"), re.M)
    assert in_latex == [r"\textless{}b\textgreater{}", r"a\&b", r"\$x\_1\$", "=1+1"]
    assert b"$x_1$, class $x_1$" in image_bytes(first_overlay(comparison.groups[2], "$x_1$"), "svg")


def test_text_cannot_break_a_row():
    blocks = [Table(["Name", "n"], [["[a|b]\n\\c", "-1.5"], ["50% --#", "2"]]), Paragraph("- *note*")]
    assert markdown(blocks).splitlines()[1:] == [
        "| :-- | --: |",
        r"| \[a\|b\] \\c | -1.5 |",
        r"| 50% --\# | 2 |",
        "",
        r"\- \*note\*",
    ]
    assert r"{[}a\textbar{}b] \textbackslash{}c & $-$1.5 \\" in latex(blocks)
    assert r"50\% -{}-\# & 2 \\" in latex(blocks)


@pytest.mark.parametrize(
    ("call", "told"),
    [
        (lambda: core.compare("J48", ["iris"]), "two lists"),
        (lambda: core.compare(["J48"], core.load("iris")), "two lists"),
        (lambda: core.compare([], ["iris"]), "at least one scheme"),
        (lambda: core.compare(["J48"], []), "at least one data set"),
        (lambda: core.compare(["ZeroR"] * 501, ["iris"]), "up to 500"),
        (lambda: core.compare(["J48"], ["iris"], discretize="yes"), "first, folds and never"),
        (lambda: core.compare(["ZeroR"], ["iris"]).text("word"), "no format 'word'"),
    ],
)
def test_the_api_says_why_it_refuses(call, told):
    with pytest.raises(core.PukekoError, match=told):
        call()


def test_the_command_prints_each_format(pukeko):
    line = 'compare J48 "IBk -K 3" -t weather.nominal -t labor'
    assert "labor IBk -K 3 10 folds 91.2281" in squeezed(pukeko(line)[1])
    assert 'labor,"IBk -K 3","10 folds",91.2281,' in pukeko(f"{line} -format csv")[1]
    assert "| labor | IBk -K 3 | 10 folds | **91.2281** |" in pukeko(f"{line} -format markdown")[1]
    assert r"labor & IBk -K 3 & 10 folds & \textbf{91.2281} &" in pukeko(f"{line} -format latex")[1]
    assert "5 folds, seed 3" in pukeko(f"{line} -x 5 -s 3")[1]


def test_the_command_keeps_warnings_out_of_csv_and_saves_curves(pukeko, tmp_path):
    plot = tmp_path / "curves.svg"
    flags = f"-no-cv -format csv -curve-file '{plot}' -curve-label no -precision-recall"
    status, out, err = pukeko(f"compare J48 OneR -t weather.nominal {flags}")
    assert (status, len(out.splitlines())) == (0, 3)
    assert err.startswith("Warning: A test on the training set")
    assert all(text in plot.read_text(encoding="utf-8") for text in ("class no", "PRC area", "Recall"))


def test_the_command_has_help(pukeko):
    assert "pukeko compare SCHEME" in pukeko("-h")[1]
    assert all(
        flag in pukeko("compare -h")[1] for flag in ("-format", "-discretize", *(each.value for each in Discretizing))
    )


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("", "Name the classifiers"),
        ("J48 -t", "-t needs a value"),
        ("IBk -K 3 -t iris", "goes in double quotes"),
        ("Id3 -t iris", "not installed"),
        ("Normalize -t iris", "no classifier named"),
        ("J48 -t irs", "Did you mean 'iris'"),
        ("J48 -t cpu", "needs a nominal class"),
        ("J48 -t iris -format doc", "-format is one of"),
        ("J48 -t iris -curve-label x", "only apply to a saved plot"),
        ("J48 -t iris -t labor -curve-file c.png", "only one -t"),
        ("ZeroR -t cpu -curve-file c.png", "need a nominal class"),
        ("ZeroR -t iris -curve-file c.png -curve-label rose", "rose"),
    ],
)
def test_the_command_says_why_it_refuses(pukeko, line, told):
    status, out, err = pukeko(f"compare {line}")
    assert (status, out) == (1, "")
    assert told in err


def test_a_score_that_leaks_is_not_the_best():
    rows = core.compare(["Id3", "OneR", "ZeroR"], ["iris"]).rows
    assert rows[0].figures["Accuracy (%)"] > rows[1].figures["Accuracy (%)"]
    assert [row.verdict for row in rows] == ["", "best", "poorest"]
