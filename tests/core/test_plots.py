from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings, strategies as st

import core
from core.dataset.attribute import Attribute, Kind
from core.evaluation.margins import error_table, margin_curve, margins
from core.evaluation.predictions import Predictions
from core.figures.colouring import Colouring, channels
from core.figures.colours import NO_CLASS, SCALE, class_colour
from core.figures.export import image_bytes
from core.figures.matrix import MatrixPicture
from core.figures.pictures import HistogramsPicture
from core.figures.points import Points, Shape, pixels
from core.figures.result_plots import errors_picture, margins_picture
from core.figures.scales import Scale, jitter_offsets
from core.figures.scatter import ScatterPicture
from core.support.errors import DataError
from tests.support import table


def texts(scale, most=6, span=(0, 1)):
    return [text for _, text in scale.ticks(most, span)]


def hexes(inks):
    return ["#" + bytes(each[:3]).hex() for each in channels(inks)]


def predictions(scheme, data):
    return core.evaluate(core.classifier(scheme), data).predictions


def test_ticks_are_round_and_lie_where_their_values_do():
    scale = Scale.of(Attribute("a"), np.array([0.13, 0.95]))
    assert texts(scale) == ["0.2", "0.4", "0.6", "0.8", "1"]
    assert [place for place, _ in scale.ticks(6)] == pytest.approx(scale.places(np.arange(1, 6) / 5))
    assert texts(scale, span=(0.51, 0.6)) == ["0.56", "0.58", "0.6", "0.62"]


@pytest.mark.parametrize(
    ("first", "last", "wanted"),
    [
        ("1993-05-01", "2021-01-01", ["2000", "2010", "2020"]),
        ("2020-02-10", "2020-10-20", ["2020-03", "2020-05", "2020-07", "2020-09", "2020-11"]),
        ("2020-02-10T01:30", "2020-02-10T04:10", ["2020-02-10 02:00", "2020-02-10 03:00", "2020-02-10 04:00"]),
    ],
)
def test_dates_are_ticked_by_the_calendar(first, last, wanted):
    values = np.array([first, last], dtype="datetime64[ms]").astype(float)
    assert texts(Scale.of(Attribute("when", Kind.DATE), values)) == wanted


def test_labels_and_missing_values_spread_out_but_keep_to_their_lanes():
    values = np.array([np.nan, 0, 1] * 200)
    for jitter in (0, 1):
        scale = Scale.of(Attribute("a", Kind.NOMINAL, ("x", "y")), values, jitter)
        places = scale.places(values, jitter_offsets(600, 0))
        assert (places * 3).astype(int).tolist() == [0, 1, 2] * 200
        assert len(set(places)) == 600
        assert texts(scale) == ["?", "x", "y"]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.lists(st.floats(), max_size=4), st.sampled_from([Kind.NUMERIC, Kind.DATE]), st.floats(0, 1))
def test_any_numbers_land_on_the_axis_in_order(numbers, kind, jitter):
    values = np.sort(numbers)
    scale = Scale.of(Attribute("a", kind), values, jitter)
    shaken = scale.places(values, jitter_offsets(len(values), 0))
    assert ((shaken >= 0) & (shaken <= 1)).all()
    assert (np.diff(scale.places(values[~np.isnan(values)])) >= 0).all()
    assert len(scale.ticks(8)) <= 10
    assert str(scale)


def test_colours_are_those_of_the_histograms_or_run_from_blue_to_orange():
    data = table("n numeric; c {a,b}", ["1,b", "3,a", "?,?"])
    assert hexes(Colouring(data, 1).rgba) == [class_colour(1), class_colour(0), NO_CLASS]
    assert hexes(Colouring(data, 0).rgba) == [SCALE[0], SCALE[-1], NO_CLASS]
    assert [text for text, _ in Colouring(data, 1).key] == ["a", "b", "missing"]


@pytest.mark.parametrize("copies", [1, 5000])
def test_points_become_pixels_in_their_places_with_the_last_on_top(copies):
    inks = Colouring(table("c {a,b}", ["a", "b", "a"]), 0).rgba
    x, y = np.array([0.25, 0.25, 1.0]), np.array([0.75, 0.75, 0.0])
    image = pixels([Points(*(each.repeat(copies) for each in (x, y, inks)), 5)], 40, 20)
    assert (image[5, 10], image[19, 39], image[15, 10], image[19, 0]) == (inks[1], inks[0], 0, 0)


def test_a_square_is_hollow_and_a_cross_is_not():
    middle, inks = np.array([0.5]), Colouring(table("c {a}", ["a"]), 0).rgba
    square, cross = (pixels([Points(middle, middle, inks, 9, shape)], 20, 20) for shape in (Shape.SQUARE, Shape.CROSS))
    assert (square[10, 10], square[10, 14], cross[10, 10], cross[10, 14]) == (0, inks[0], inks[0], 0)


def test_an_outline_selects_the_rows_inside_it_and_submit_keeps_their_numbers():
    data = table("x numeric; y numeric", [f"{x},{y}" for x in range(3) for y in range(3)])
    notched = ((0, 0), (1, 0), (1, 1), (0.7, 1), (0.7, 0.3), (0.3, 0.3), (0.3, 1), (0, 1))
    picture = ScatterPicture(data, 0, 1, outlines=(notched,))
    assert picture.selected.tolist() == [0, 1, 2, 3, 6, 7, 8]
    kept = picture.submitted()
    assert (kept.caption, len(kept.table)) == ("7 of 9 instances", 7)
    assert [kept.row_number(row) for row in kept.rows_near((0.93, 0.93), (0.05, 0.05))] == [9]
    assert not len(kept.rows_near((0.5, 0.5), (0.05, 0.05)))


def test_a_subsample_follows_its_seed_and_moves_no_point():
    whole = MatrixPicture(core.load("iris"), range(5), range(5), jitter=0.5)
    sample = replace(whole, percent=10, seed=7)
    assert sample.caption == "a sample of 15 of 150 instances"
    assert set(sample.rows) != set(replace(sample, seed=8).rows)
    assert sample.places(2, 0).tolist() == whole.places(2, 0)[whole.rows.argsort()][sample.rows].tolist()


def made_up_predictions():
    data = table("'predicted c' numeric; c {a,b,c}", ["1,a", "2,b,{2}", "3,?", "4,c"])
    said = np.array([[0.5, 0.25, 0.25], [1, 0, 0], [0.125, 0.75, 0.125], [0.25, 0.25, 0.5]])
    return Predictions(data.with_class(1), np.array([3, 2, 1, 0]), np.zeros(4, dtype=int), said, np.ones((1, 3)))


def test_a_margin_is_the_lead_of_the_actual_class_and_its_curve_adds_up_weights():
    assert margins(made_up_predictions()) == pytest.approx([-0.25, np.nan, 0.625, -0.25], nan_ok=True)
    curve, rows = margin_curve(made_up_predictions())
    assert curve.columns.tolist() == [[-1, -0.25, -0.25, 0.625], [0, 1, 1, 2], [0, 1, 2, 4]]
    assert rows.tolist() == [-1, 0, 3, 1]
    with pytest.raises(DataError, match="nominal class"):
        margins(predictions("ZeroR", core.load("cpu")))


def test_the_table_of_errors_is_in_the_order_of_the_file_and_repeats_no_name():
    errors, _ = error_table(made_up_predictions())
    assert [each.name for each in errors.attributes] == ["predicted c", "prediction margin", "predicted c again", "c"]
    assert errors.column(2).tolist() == [2, 1, 0, 0]
    marks = [text for _, text in errors_picture(made_up_predictions()).mark_key]
    assert marks == ["right (1)", "wrong (2)", "class or prediction missing (1)"]


def test_errors_of_a_split_keep_their_true_rows_and_sparse_data_stays_sparse():
    data = table("a numeric; b numeric; c {x,y}", [f"{{0 {row + 1},2 {'xy'[row % 2]}}}" for row in range(12)])
    result = core.evaluate(core.classifier("J48"), data.with_class(2), core.PercentageSplit(50))
    picture = errors_picture(result.predictions)
    assert picture.row_numbers.tolist() == picture.data.column("a").tolist() != [1, 2, 3, 4, 5, 6]
    assert not isinstance(picture.data.columns, np.ndarray)


def test_a_greater_numeric_error_is_a_larger_cross_further_from_the_diagonal():
    picture = errors_picture(predictions("IBk", core.load("cpu")))
    crosses = [layer for layer in picture.layers() if layer.shape is Shape.CROSS]
    distances = [np.abs(layer.y - np.interp(layer.x, *picture.diagonal())).mean() for layer in crosses]
    assert crosses[-1].diameter > 4 * crosses[0].diameter
    assert distances == sorted(distances)
    assert not len(replace(picture, x=0).diagonal()[0])


@pytest.mark.parametrize("rows", [[], ["?,?,?"], ["1,'a\\nb',_a", "Infinity,?,?", "2,b,<b>"]])
def test_saved_plots_take_awkward_data_and_keep_its_text(rows):
    data = table(r"'$\\frac{$' numeric; note string; y {_a,<b>}", rows).with_class(2)
    pictures = ScatterPicture(data, 0, 1, 2), MatrixPicture(data, [0, 1], [2], 2), HistogramsPicture(data, range(3))
    for picture in pictures:
        svg = image_bytes(picture, "svg").decode()
        assert all(text in svg for text in (r"$\frac{$", "note", "_a", "&lt;b&gt;"))


def test_a_saved_curve_names_its_axes_and_a_crowd_is_saved_as_one_image():
    svg = image_bytes(margins_picture(made_up_predictions()), "svg").decode()
    assert all(text in svg for text in ("Margin", "Cumulative", "4 points"))
    crowd = core.Dataset.from_columns("crowd", map(Attribute, "xy"), np.random.default_rng(1).random((2, 50_000)))
    assert image_bytes(ScatterPicture(crowd, 0, 1), "svg").count(b"<image") == 1
