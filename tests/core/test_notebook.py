"""What Jupyter shows."""

import pickle
import re
import subprocess
import sys
from html import unescape
from pathlib import Path

import nbformat
import pukeko
import pytest
from nbclient import NotebookClient

from core.experiments.executors import InThisProcess
from core.support import notebook
from scripts.record_experiments import FOLDER
from tests.support import squeezed, table

LAB = Path(__file__).parents[2] / "docs" / "lab-1.ipynb"
SLOW_WORK = """
from core.support import notebook
notebook._DELAY = notebook._INTERVAL = 0
shown = []
get_ipython().display_pub.register_hook(lambda sent: shown.append(sent["content"]["data"]["text/html"]) or sent)
pukeko.evaluate("J48", weather)
print(shown)
"""


def read(html):
    return squeezed(unescape(re.sub(r"<style>.*?</style>|<[^>]*>", " ", html)))


@pytest.mark.filterwarnings("ignore:Proactor event loop")  # ZeroMQ's remark on Windows
def test_the_example_notebook_does_lab_1_and_long_work_shows_a_bar_that_goes_away(tmp_path):
    book = nbformat.read(LAB, 4)
    book.cells += map(nbformat.v4.new_code_cell, ["import sys; print('PySide6' in sys.modules)", SLOW_WORK])
    NotebookClient(book, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    *lab, (qt,), slow = [cell.outputs for cell in book.cells if cell.cell_type == "code"]
    shown = [each.get("text") or each.data["text/html"] for outputs in lab for each in outputs]
    text = " ".join(map(read, shown))
    figures = "85.7143 -0.0426 0.2467 0.9403 0.7353 64.2857 71.4286 91.2281 0.1518 0.5204"
    assert [figure for figure in figures.split() if figure not in text] == []
    assert "Id3 cannot use numeric attributes: temperature and humidity" in text
    assert sum("<img" in each for each in shown) >= 5
    assert qt.text == "False\n"
    assert re.search(r"<progress value=.0.[1-9]\d*.></progress> Fold 3 of 10.*''\]", slow[-1].text)


MARKED = "<img/src=x>$a$"


def drawn():
    rows = [f"'{MARKED}',1,'{MARKED}'", "b,2,no"] * 6
    data = table(f"'{MARKED}' {{'{MARKED}',b}}; x real; '<b>y' {{'{MARKED}',no}}", rows)
    result, clusters = pukeko.evaluate("J48", data, pukeko.TrainingSet()), pukeko.cluster("SimpleKMeans", data)
    yield from (data, result, result.model, result.predictions, pukeko.working(result), pukeko.report(result))
    yield from (
        clusters,
        clusters.model,
        clusters.saved,
        pukeko.working(clusters),
        pukeko.associate("Apriori", data.select([0, 2])),
    )


def test_users_text_stays_text():
    for each in drawn():
        html = each._repr_html_()
        assert MARKED in read(html), each
        assert not re.search("<img/|<b>y", html)
        assert "mathjax_ignore" in html


def test_the_rules_of_style_reach_nothing_else_on_the_page():
    (sheet,) = re.findall("<style>(.*)</style>", pukeko.load("iris")._repr_html_())
    assert {each.split()[0] for rule in re.findall(r"([^{}]+)\{", sheet) for each in rule.split(",")} == {".pukeko"}


def test_curves_analyses_and_plots_draw_themselves():
    iris = pukeko.load("iris")
    curve = pukeko.learning_curve("OneR", iris, [50, 100], folds=2, executor=InThisProcess())
    for each in (curve, pukeko.choose_k("SimpleKMeans", iris, [2, 3]), pukeko.plot_boundary("OneR", iris, 2, 3)):
        assert "data:image/png" in each._repr_html_()
    analysis = pukeko.analyse(FOLDER / "folds.arff.gz")
    assert "(base)" in read(analysis._repr_html_())
    assert 'class="fraction"' in analysis.working(1, 2)._repr_html_()


def test_what_is_long_is_shown_by_its_ends():
    words = pukeko.data_filter("StringToWordVector").apply(pukeko.load("ReutersCorn-test"))
    assert len(html := words._repr_html_()) < 20_000
    assert "604 rows" in read(html)
    shown = read(pukeko.evaluate("NaiveBayesMultinomial", words, pukeko.TrainingSet())._repr_html_())
    assert re.search("Run information.*lines are left out here.*Confusion Matrix", shown)


def test_a_working_is_still_plain_text():
    working = pukeko.filter_working("Normalize", pukeko.load("iris"))
    assert isinstance(working, str)
    assert pickle.loads(pickle.dumps(working)) == working


@pytest.mark.parametrize("blocked", ["", "pandas sklearn IPython"])
def test_the_extras_are_not_imported_unasked_nor_needed(blocked):
    program = f"""
import sys
sys.modules.update(dict.fromkeys({blocked.split()}))
import pukeko
from pukeko import *
result = evaluate("J48", load("iris"))
result._repr_html_()
print([name for name in ("pandas", "sklearn", "IPython", "PySide6") if sys.modules.get(name)])
for asking in (result.predictions.to_pandas, lambda: __import__("pukeko.estimators")):
    try: asking()
    except ImportError as error: print(error)
"""
    said = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert said.startswith("[]")
    assert re.findall(r"pip install \".\[(\w+)", said) == blocked.split()[:2]


def test_a_script_that_has_only_imported_the_kernel_gets_no_bar(monkeypatch, capsys):
    pytest.importorskip("ipykernel.kernelapp")
    monkeypatch.setattr(notebook, "_DELAY", 0)
    pukeko.evaluate("J48", pukeko.load("iris"))
    assert capsys.readouterr().out == ""
