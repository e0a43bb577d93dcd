import numpy as np
import pytest

import core
from core.dataset.attribute import Attribute, Kind
from core.figures.boundary_survey import boundaries
from core.figures.colouring import channels
from core.support.errors import DataError
from tests.support import table


def finest(source, data, x=0, y=1, **options):
    *_, picture = boundaries(core.classifier(source) if isinstance(source, str) else source, data, x, y, **options)
    return picture


def predicted_under_points(picture):
    regions, (x, y) = picture.regions, picture.places
    return regions.predictions[regions.up.at(y), regions.across.at(x)]


def test_a_trees_boundary_lies_at_its_threshold():
    picture = finest("J48", core.load("iris"), 3, 1)
    regions = picture.regions
    assert np.array_equal(regions.predictions[0] == 0, regions.across.values <= 0.6)
    assert "learnt again from just these two attributes. It ignores the other 2" in picture.remark
    assert picture.reading((0.07, 0.5)).endswith("predicts Iris-setosa, with probability 1.000")


def test_labels_and_missing_values_have_regions_of_their_own():
    data = table("a {p,q,r}; b numeric; c {x,y}", ["p,1,x", "q,1,y", "?,1,y", "p,?,y", "r,9,x", "r,5,?"] * 3)
    picture = finest("NaiveBayes", data)
    expected = core.classifier("NaiveBayes").fit(data).distributions(data).argmax(axis=1)
    assert np.array_equal(predicted_under_points(picture), expected[picture.rows])
    assert picture.reading((0.01, 0.01)).startswith("a = ?, b = ?: predicts")


def test_a_model_is_sliced_at_typical_values():
    data = core.load("cpu")
    model = core.classifier("LinearRegression").fit(data)
    picture = finest(model, data, 2, 3)
    case = data.block(data.predictors).mean(axis=1)
    case[[2, 3]] = picture.regions.across.values[7], picture.regions.up.values[90]
    assert picture.regions.predictions[90, 7] == pytest.approx(model.classify(*case.tolist()))
    assert "4 other attributes held at the mean" in picture.remark
    assert "predicted value" in picture.remark


def test_a_likelier_class_has_a_stronger_colour():
    picture = finest("Logistic", core.load("diabetes"), 1, 5)
    opacities, chances = channels(picture.backdrop(320, 320))[160, :, 3], picture.regions.chances[159]
    assert opacities[chances > 0.9].min() > np.median(opacities[chances < 0.6])


def test_a_large_table_is_sampled_and_says_so():
    columns = np.random.default_rng(1).random((3, 200_000))
    columns[2] = columns[0] > 0.5
    attributes = Attribute("a"), Attribute("b"), Attribute("c", Kind.NOMINAL, ("x", "y"))
    data = core.Dataset.from_columns("made up", attributes, columns).with_class(2)
    picture = finest("NaiveBayes", data)
    assert "a random 5,000 of the 200,000 rows" in picture.remark
    assert picture.caption == "1500 of 200000 instances"
    assert "random" not in finest("NaiveBayes", data, all_rows=True).remark


@pytest.mark.parametrize("rows", [["1,?,a", "1,?,b"], ["-1e308,1,a", "1e308,Infinity,b"], ["1,2,a"]])
def test_degenerate_axes_still_give_a_picture(rows):
    picture = finest("J48", table("x numeric; y numeric; c {a,b}", rows))
    assert picture.backdrop(8, 6).shape == (6, 8)
    assert "predicts" in picture.reading((0.5, 0.5))


@pytest.mark.parametrize(
    ("line", "x", "y", "expected"),
    [("J48", 0, 0, "two different"), ("J48", 0, 4, "is the class"), ("Id3", 0, 1, "cannot learn from just these two")],
)
def test_refusals(line, x, y, expected):
    with pytest.raises(DataError, match=expected):
        finest(line, core.load("iris"), x, y)


def test_a_saved_picture_says_how_it_was_made(tmp_path):
    core.save_boundary(core.classifier("J48"), core.load("iris"), "petallength", "petalwidth", tmp_path / "b.svg")
    content = (tmp_path / "b.svg").read_text(encoding="utf-8")
    assert "<image" in content
    assert "J48 has learnt again" in content
