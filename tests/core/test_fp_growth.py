"""The FP-tree, the sets that are mined from it, and its working."""

import numpy as np
import pytest
from hypothesis import given, strategies as st

import core
from core.algorithms.associations import fp_levels, fp_tree
from core.algorithms.associations.item_sets import large_item_sets
from core.algorithms.associations.items import Items, labels_of
from core.cli.main import main
from core.documents.blocks import Figure
from core.documents.illustrated import illustrated
from core.documents.latex import save_latex
from core.figures.fp_tree import text_width
from core.formats.opening import read_content
from tests.core.test_associations import flags
from tests.support import squeezed

# The worked example of Han and Kamber's "Data Mining: Concepts and Techniques".
SALES = "I1,I2,I5\nI2,I4\nI2,I3\nI1,I2,I4\nI1,I3\nI2,I3\nI1,I3\nI1,I2,I3,I5\nI1,I2,I3\n"
TREE = """
null
|   I2: 7
|   |   I1: 4
|   |   |   I3: 2
|   |   |   |   I5: 1
|   |   |   I4: 1
|   |   |   I5: 1
|   |   I3: 2
|   |   I4: 1
|   I1: 2
|   |   I3: 2

"""


def mined(options, sales=SALES):
    data = read_content(sales.encode(), "sales.txt", core.ImportSettings(baskets=True)).data
    return core.associate(f"FPGrowth {options}", data)


def pictures(document):
    return [block.picture for block in document if isinstance(block, Figure)]


@given(st.integers(0, 1000), st.integers(1, 140), st.integers(1, 30), st.integers(0, 4), st.sampled_from([1, 50, 9999]))
def test_the_tree_gives_the_sets_that_apriori_does(seed, count, needed, most_items, batch):
    data = flags(np.random.default_rng(seed).choice([0, 1, 1, 1, np.nan], (6, count)))
    items = Items(data, labels_of(data, range(6)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fp_tree, "_BATCH", batch)
        levels = fp_levels.frequent_levels(items, needed, most_items)
    for ours, theirs in zip(levels, large_item_sets(items, needed)[: most_items or None], strict=True):
        assert all(map(np.array_equal, ours, theirs))


def test_too_many_sets_are_refused(monkeypatch):
    monkeypatch.setattr(fp_levels, "MOST_ITEM_SETS", 12)
    with pytest.raises(core.PukekoError, match=r"more than 12 large item sets.*Raise minCount.*maxNumberOfItems"):
        mined("-min-count 2")


def test_the_command_line_gives_the_textbooks_answer(tmp_path, capsys):
    (file := tmp_path / "sales.txt").write_text(SALES)
    assert main(["explain", "FPGrowth", "-t", str(file), "--baskets", "-min-count", "2"]) == 0
    text = capsys.readouterr().out
    assert TREE in text
    for expected in (
        "I2 7 frequent I1 6 frequent I3 6 frequent I4 2 frequent I5 2 frequent",
        "8 I1, I2, I3, I5 I2, I1, I3, I5",
        "I5 {I2, I1: 1}, {I2, I1, I3: 1} ⟨I2: 2, I1: 2⟩ {I2, I5: 2}, {I1, I5: 2}, {I2, I1, I5: 2}",
        "I2 2 frequent I1 2 frequent I3 1 dropped",
        "I3 {I2: 2}, {I2, I1: 2}, {I1: 2} ⟨I2: 4, I1: 2⟩, ⟨I1: 2⟩ {I2, I3: 4}, {I1, I3: 4}, {I2, I1, I3: 2}",
        "I1, I3 {I2: 2} ⟨I2: 2⟩ {I2, I1, I3: 2}",
    ):
        assert expected in squeezed(text)


@pytest.mark.parametrize(
    ("options", "said", "absent"),
    [
        ("-min-count 8", "no tree to build", "null"),
        ("-min-count 5", "No count reaches 5, so the conditional FP-tree is empty", "Sets that end in I5"),
        ("-min-count 2 -I 1", "the frequent items are the only sets", "pattern base"),
        ("-min-count 2 -I 2", "Frequent sets: {I5: 2}, {I2, I5: 2}, {I1, I5: 2}", "{I2, I1, I5: 2}"),
    ],
)
def test_the_working_stops_where_the_search_does(options, said, absent):
    text = squeezed(core.working(mined(options)))
    assert said in text
    assert absent not in text


def test_large_data_is_shown_in_part_and_says_so():
    result = core.associate("FPGrowth", core.load("supermarket"))
    text = squeezed(core.working(result))
    for expected in ("the first 10 of 4627 rows", "with the highest counts", "the 8 at each end", "null …"):
        assert expected in text
    assert len(pictures(result.working(brief=True))) <= 5
    for picture in pictures(result.working()):
        halves = np.array([text_width(label) for label in picture.labels]) / 2
        x, y = picture.centres.T
        overlaps = (abs(x - x[:, None]) < halves + halves[:, None]) & (y == y[:, None])
        assert overlaps.sum() == len(x) <= 61


def test_a_very_long_basket_is_cut_short():
    basket = ",".join(f"thing{number}" for number in range(60))
    result = mined("-I 2 -N 1", f"{basket}\n{basket}\n")
    assert "thing19 and 40 more" in squeezed(core.working(result))
    assert len(pictures(result.working())[0].header) == 18


def test_latex_keeps_a_small_tree_small(tmp_path):
    save_latex(illustrated(mined("-min-count 4").working), tmp_path / "key.tex")
    text = (tmp_path / "key.tex").read_text(encoding="utf-8")
    assert r"\langle" in text
    assert r"[width=0.7\linewidth]{key-3.png}" not in text
    assert "{key-3.png}" in text
