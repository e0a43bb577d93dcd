from itertools import combinations

import pytest

import core
from core.dataset.summary import histogram
from core.figures.export import save_image
from core.figures.pictures import CurvePicture, HistogramPicture, TreePicture
from core.figures.tree_layout import collapsed_past, collapsed_to_top, extent, lay_out
from core.support.errors import DataError
from tests.support import table


def width(text):
    return 7 * len(text)


@pytest.mark.parametrize(
    ("scheme", "sample"), [("J48", "segment-challenge"), ("J48", "soybean"), ("J48 -U", "credit-g")]
)
def test_no_two_nodes_or_conditions_overlap(scheme, sample):
    tree = core.classifier(scheme).fit(core.load(sample)).tree
    boxes = lay_out(tree, width)
    assert len(boxes) == len(tree)
    for left, right in combinations(boxes, 2):
        assert left.top != right.top or left.x + left.reach < right.x - right.reach


def test_a_large_tree_can_have_its_lower_levels_closed():
    tree = core.classifier("J48 -U -M 1").fit(core.load("credit-g")).tree
    assert 300 < len(lay_out(tree, width, collapsed_past(tree, 400))) <= 400 < len(tree)


def test_paper_gets_the_whole_of_a_small_tree_and_the_top_of_a_large_one():
    small, large = (core.classifier("J48").fit(core.load(name)).tree for name in ("ionosphere", "credit-g"))
    assert not collapsed_to_top(small)
    boxes = lay_out(large, width, collapsed_to_top(large))
    left, right, _ = extent(boxes)
    assert 10 < len(boxes) < len(large)
    assert right - left < 2000


@pytest.mark.parametrize(
    ("suffix", "start"), [("png", b"\x89PNG"), ("svg", b"<?xml"), ("pdf", b"%PDF"), ("jpg", b"\xff\xd8")]
)
def test_every_picture_saves_whatever_its_labels(suffix, start, tmp_path):
    data = table(r"'$\\frac{$' {_a,<b>}; y {'$p$ & q',味}", ["_a,味", "<b>,'$p$ & q'"] * 5)
    result = core.evaluate(core.classifier("J48"), data)
    pictures = (
        TreePicture(result.model.tree),
        HistogramPicture(histogram(data, 0)),
        CurvePicture(result.threshold_curve("味")),
    )
    for picture in pictures:
        save_image(picture, tmp_path / f"picture.{suffix}")
        assert (tmp_path / f"picture.{suffix}").read_bytes().startswith(start)


def test_an_unknown_image_format_is_refused(tmp_path):
    with pytest.raises(DataError, match="png, svg, pdf and jpg"):
        save_image(HistogramPicture(histogram(core.load("iris"), 0)), tmp_path / "picture.bmp")
