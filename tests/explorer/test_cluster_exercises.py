"""Clustering exercises on made-up tables, against figures that are worked out here."""

import math
from itertools import combinations
from statistics import mean

import pytest
from PySide6.QtCore import QUrl
from PySide6.QtWidgets import QApplication

import core
from core.documents.blocks import Suggestion, Table
from core.figures.dendrogram import Dendrogram
from core.scheme.shapes.offering import shape_of
from tests.support import squeezed

pytestmark = pytest.mark.filterwarnings("ignore:There is one column", "ignore:Every value is missing")

POINTS = {"A1": (1, 9), "A2": (2, 4), "A3": (9, 3), "B1": (4, 7), "B2": (8, 6), "B3": (6, 2), "C1": (1, 1)}
POINTS_FILE = "point,x,y\n" + "".join(f"{name},{x},{y}\n" for name, (x, y) in POINTS.items())
TOWNS = "PQRST"
ROADS = dict(zip(combinations(TOWNS, 2), [9, 3, 6, 11, 7, 5, 10, 12, 2, 8], strict=True))


def road(one, other):
    return 0 if one == other else ROADS[min(one, other), max(one, other)]


def matrix_file(is_given=lambda row, column: True, filler=""):
    lines = [[row, *(str(road(row, to)) if is_given(row, to) else filler for to in TOWNS)] for row in TOWNS]
    return "".join(",".join(line) + "\n" for line in [["town", *TOWNS], *lines])


@pytest.fixture
def saved(tmp_path):
    def write(text):
        (path := tmp_path / "table.csv").write_text(text)
        return path

    return write


def prepare(student, path, scheme, **options):
    student.open_file(path)
    student.go_to("Cluster")
    student.choose(scheme)
    if options:
        student.set_options("Clusterer configuration", **options)


def working(student):
    student.go_to("Working")
    student.wait()
    return student.find("Working")


def follow(student, action):
    view = working(student)
    blocks = enumerate(view.content.document)
    place = next(place for place, block in blocks if isinstance(block, Suggestion) and block.action == action)
    view.anchorClicked.emit(QUrl(f"change:{place}"))
    student.wait()


def tables(document, title):
    return [block for block in document if isinstance(block, Table) and block.headings[0] == title]


def test_k_means_from_named_rows_is_stepped_through(student, saved):
    prepare(student, saved(POINTS_FILE), "SimpleKMeans", numClusters="3", startRows="A1, A2, C1")
    assert "'point' holds the rows' names" in student.notices()
    student.click("Ignore them")
    student.click("Start")
    follow(student, "Use unscaled distance")
    view = working(student)
    student.click("Next")
    assert "1 (row A2) 2 4" in squeezed(view.text)
    centres = [POINTS[name] for name in ("A1", "A2", "C1")]
    groups = []
    while student.find("Next").isEnabled():
        student.click("Next")
        far = {name: [math.dist(point, centre) for centre in centres] for name, point in POINTS.items()}
        joins = {name: line.index(min(line)) for name, line in far.items()}
        expected = [[name, *(f"{each:.4f}" for each in line), str(joins[name])] for name, line in far.items()]
        assert tables(view.content.document, "Row")[0].rows == expected
        groups.append([[name for name in POINTS if joins[name] == cluster] for cluster in range(3)])
        centres = [[mean(POINTS[name][axis] for name in group) for axis in (0, 1)] for group in groups[-1]]
        shown = tables(view.content.document, "New centroid")[0].rows
        assert [row[0] for row in shown] == [f"{at} ({', '.join(group)})" for at, group in enumerate(groups[-1])]
        assert [[float(cell) for cell in row[1:]] for row in shown] == [pytest.approx(c, abs=1e-4) for c in centres]
        assert [name.text for name in view.content.figures[0].picture.names] == list(POINTS)
    assert groups[-1] == groups[-2] != groups[0]
    assert "No row moved" in view.text
    student.click("Previous")
    assert f"Iteration {len(groups) - 1} of {len(groups)}" in view.text


def test_a_first_column_of_names_is_pointed_out(student, saved):
    prepare(student, saved(POINTS_FILE), "HierarchicalClusterer")
    student.click("Start")
    student.click("Use as row names")
    assert "looks like the rows' names" not in student.notices()
    assert "point" in student.find("Ignored attributes").text()
    assert "{A2} with {C1}" in working(student).text
    tree = student.visualize("Visualize tree").canvas.picture
    assert sorted(map(tree.leaf_text, range(len(POINTS)))) == list(POINTS)
    plot = student.find("Plot", student.visualize("Visualize cluster assignments"))
    assert [name.text for name in plot.picture.names()] == list(POINTS)


def test_a_distance_matrix_is_recognised_and_shrinks(student, saved):
    prepare(student, saved(matrix_file(lambda row, column: row >= column)), "HierarchicalClusterer")
    student.click("Start")
    follow(student, "Read it as distances")
    view = working(student)
    student.select("Step", "Merge 2")
    student.wait()
    assert "Merge 2: {P} with {R, T}" in view.text
    assert "min(9, 7, 10) = 7" in squeezed(view.text)
    assert tables(view.content.document, "Cluster")[0].rows == [["Q", "7", ""], ["S", "6", "5"]]
    assert "looks like the rows' names" not in student.notices()


def test_a_distance_matrix_is_typed(student):
    student.click("New data set")
    student.type("Rows", "3")
    for number, name in enumerate("UVW", 1):
        student.type(f"Name {number}", name)
        student.select(f"Type {number}", "Numeric")
    student.click("Type the rows")
    student.click_cell("Data", 0, 0)
    QApplication.clipboard().setText("0,4,1\n?,0,6\n?,?,0")
    student.pick("Paste", menu=student.find("Data"))
    student.click("OK")
    student.go_to("Cluster")
    student.choose("HierarchicalClusterer")
    student.set_options("Clusterer configuration", ticks=["distanceMatrix"])
    student.click("Start")
    assert "(U:1,W:1)" in student.find("Clusterer output").toPlainText()


@pytest.mark.parametrize(("link", "rule"), [("SINGLE", min), ("COMPLETE", max), ("AVERAGE", mean)])
@pytest.mark.parametrize(
    "text",
    [matrix_file(), matrix_file(lambda row, column: row < column), matrix_file(lambda row, column: row > column, "0")],
)
def test_every_matrix_follows_the_link(saved, text, link, rule):
    result = core.cluster(f"HierarchicalClusterer -matrix -L {link}", core.load(saved(text)))

    def between(pair):
        return rule(road(one, other) for one in pair[0] for other in pair[1])

    groups = list(TOWNS)
    for table in tables(result.working(), "Cluster"):
        pair = min(combinations(groups, 2), key=between)
        groups = sorted([*(group for group in groups if group not in pair), "".join(sorted("".join(pair)))])
        assert [row[0] for row in table.rows] == [", ".join(group) for group in groups[1:]]
        expected = [between((group, other)) for at, group in enumerate(groups) for other in groups[:at]]
        assert [float(cell) for row in table.rows for cell in row[1:] if cell] == pytest.approx(expected, abs=1e-4)
    assert result.clusters(result.request.data).tolist() == [int(town in groups[1]) for town in TOWNS]
    assert sorted(map(shape_of(result, Dendrogram).leaf_text, range(5))) == list(TOWNS)


@pytest.mark.parametrize("link", ["MEAN", "CENTROID", "WARD", "ADJCOMPLETE", "NEIGHBOR_JOINING"])
def test_the_marked_cell_is_the_link_of_the_next_merge(saved, link):
    result = core.cluster(f"HierarchicalClusterer -L {link}", core.load(saved(POINTS_FILE)), ignore=["point"])
    for step, expected in enumerate(result.model.merges.links, 1):
        (table,) = tables(result.working_of(step), "Row")
        ((row, column),) = table.marks
        assert float(table.rows[row][column]) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("start", ["-start-rows 1,4", '-start-centres "1,9; 4,7"', '-start-centres "(1, 9), (4, 7)"'])
def test_numbers_and_centres_start_as_names_do(saved, start):
    data = core.load(saved(POINTS_FILE))
    named, other = (
        core.cluster(f"SimpleKMeans {each}", data, ignore=["point"]) for each in ("-start-rows A1,B1", start)
    )
    assert str(other.model).replace("given centres", "given rows") == str(named.model)


def test_one_attribute_is_drawn_on_a_line_and_an_empty_cluster_is_dropped(saved):
    result = core.cluster('SimpleKMeans -start-centres "2; 500; 4"', core.load(saved("age\n1\n2\n4\n20\n24\n")))
    assert result.model.parts.centres.tolist() == [[pytest.approx(7 / 3), 22]]
    assert all(result.working_of(step)[1].picture.x_title == "age" for step in range(len(result.steps)))


@pytest.mark.parametrize(
    ("scheme", "text", "reason"),
    [
        ("SimpleKMeans -start-rows 1,9", "x\n1\n2\n", "'9', but there is no such row"),
        ("SimpleKMeans -start-rows 1,1", "x\n1\n2\n", "row 1 twice"),
        ("SimpleKMeans -start-rows 1,2 -N 3", "x\n1\n2\n", "2 rows, but numClusters"),
        ("SimpleKMeans -start-rows 1,2 -init 1", "x\n1\n2\n", "Set only one"),
        ("SimpleKMeans -start-centres 1,2", "x\n1\n2\n", "has 2 values"),
        ("SimpleKMeans -start-centres 1;far", "x\n1\n2\n", "'far' for 'x', which takes a number"),
        ("HierarchicalClusterer -matrix", POINTS_FILE, "7 rows and 2 columns besides the names"),
        ("HierarchicalClusterer -matrix", "a,b\n0,2\n3,0\n", "from a to b is 2, but the way back is 3"),
        ("HierarchicalClusterer -matrix", "a,b\n1,0.5\n0.5,1\n", "similarities"),
        ("HierarchicalClusterer -matrix", "a,b\n0,-2\n-2,0\n", "below 0"),
        ("HierarchicalClusterer -matrix", "a,b\n0,?\n?,0\n", "from a to b is missing"),
        ("HierarchicalClusterer -matrix", "n,a,b\nb,1,?\nc,2,3\n", "row 1 is 'b'"),
        ("HierarchicalClusterer -matrix -L WARD", "a,b\n0,2\n2,0\n", "WARD needs"),
    ],
)
def test_refusals_name_the_cause(saved, scheme, text, reason):
    with pytest.raises(core.PukekoError, match=reason):
        core.cluster(scheme, core.load(saved(text)))
