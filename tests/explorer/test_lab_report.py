import re
from html.parser import HTMLParser

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocument

from explorer.report.page_breaks import page_edges, repeated_heading
from tests.explorer.test_working import HOSTILE, shown
from tests.support import squeezed


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.text, self.tags, self.links = "", set(), []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_a_lab_report_stands_alone_and_keeps_names_as_text(student, tmp_path):
    (path := tmp_path / "names.arff").write_text(HOSTILE)
    student.open_file(path)
    student.apply("supervised.attribute.Discretize")
    student.run("rules.ZeroR")
    student.run("bayes.NaiveBayes")
    student.click("Add to lab report", student.visualize("Predict a new case..."))
    student.run("trees.J48")
    student.go_to("Rules")
    assert "IF <b> = a&b THEN =1+1 = <b>" in shown(student, name="Rules")

    student.menu("File", "Lab report...")
    window = student.side_window()
    student.click("Working", window)
    student.find("Title", window).setText("<script>x</script>")
    results = student.find("Results to include", window)
    results.item(0).setCheckState(Qt.CheckState.Unchecked)
    results.setCurrentRow(2)
    student.find("Notes", window).setPlainText("It is <u>too</u> good.")
    for name, control in (("lab.html", "Save as HTML..."), ("lab.pdf", "Save as PDF...")):
        with student.answering(tmp_path / name):
            student.click(control, window)
        assert f"Saved {tmp_path / name}" in student.read(window)

    page = Page((tmp_path / "lab.html").read_text(encoding="utf-8"))
    for expected in ("<script>x</script>", "It is <u>too</u> good.", "IF <b> = a&b", "$x_1$: 1 cut", "A new case"):
        assert expected in page.text
    assert "2. J48 after Discretize on names" in page.text
    assert "ZeroR" not in page.text
    assert not page.tags & {"script", "u", "link"}
    assert len(page.links) == 3
    assert all(link.startswith("data:image/png") for link in page.links)
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "lab.pdf").read_bytes())) >= 4


def report_window(student):
    student.menu("File", "Lab report...")
    return student.side_window()


def listed(student, window):
    results = student.find("Results to include", window)
    items = map(results.item, range(results.count()))
    return [(item.text(), item.checkState() == Qt.CheckState.Checked) for item in items]


def test_a_report_says_nothing_twice(student, tmp_path):
    student.open_sample("weather.nominal")
    student.run("trees.J48")
    student.run()
    student.click("Use training set")
    student.run()
    student.menu("Tools", "Compare schemes...")
    student.click("Start")
    student.side_window().close()
    window = report_window(student)
    assert [(text.rpartition(" · ")[2], is_ticked) for text, is_ticked in listed(student, window)] == [
        ("10 folds", True),
        ("a repeat", False),
        ("training set", True),
        ("a repeat", False),
        ("table only", True),
        ("table only", True),
    ]
    student.click("Working", window)
    with student.answering(tmp_path / "lab.html"):
        student.click("Save as HTML...", window)
    text = squeezed(Page((tmp_path / "lab.html").read_text(encoding="utf-8")).text)
    assert re.findall(r"\d\. (\w+) on weather", text) == ["J48", "J48"]
    assert text.count("The root") == 1
    assert text.count("Accuracy and kappa") == 2
    assert "the same as for result 1 is not repeated" in text
    assert "Best: IBk" in text  # and not J48, for its 100% on the training set


def test_there_is_one_report_window_and_it_remembers_its_ticks(student):
    student.open_sample("iris")
    student.run("trees.J48")
    student.run("rules.OneR")
    window = report_window(student)
    student.click("None", window)
    assert not student.find("Save as PDF...", window).isEnabled()
    assert student.visualize("Lab report...") is window
    student.find("Notes", window).setPlainText("On OneR.")
    window.close()
    assert [is_ticked for _, is_ticked in listed(student, report_window(student))] == [False, True]
    assert [run.note for run in student.window.context.workspace.runs] == ["", "On OneR."]


@pytest.mark.parametrize("lines_before", range(10, 30, 3))
def test_no_page_ends_on_a_heading_or_inside_a_row(qapp, lines_before):
    rows = "".join(f"<tr><td>{number}<br>and more</td></tr>" for number in range(40))
    text = QTextDocument()
    text.setHtml(f"{'<p>line</p>' * lines_before}<h2>Heading</h2><p>Below it</p><table>{rows}</table>")
    text.setTextWidth(400)
    edges, block, places = page_edges(text, 500), text.begin(), {}
    while block.isValid():
        places[block.text()] = text.documentLayout().blockBoundingRect(block)
        block = block.next()
    assert len(edges) > 3
    assert not any(place.top() < edge < place.bottom() - 3 for edge in edges for name, place in places.items() if name)
    assert not any(places["Heading"].top() < edge < places["Below it"].bottom() for edge in edges)


def test_a_table_has_its_headings_on_every_page(qapp):
    text = QTextDocument()
    text.setHtml(f"<table><thead><tr><th>Name</th></tr></thead>{'<tr><td>x</td></tr>' * 80}</table><p>End</p>")
    text.setTextWidth(400)
    first, *later, _ = page_edges(text, 500)
    assert repeated_heading(text, first).isEmpty()
    assert later
    assert all(10 < repeated_heading(text, top).height() < 40 for top in later)
