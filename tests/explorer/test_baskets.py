"""An exercise on frequent item sets, from typing the sales to the rules of one set."""

from itertools import combinations

from PySide6.QtCore import QUrl

from core.documents.blocks import Suggestion
from tests.core.test_baskets import ITEMS, count, lines, strong_rules, yes_and_no


def start(student, ticks=(), **options):
    student.go_to("Associate")
    student.set_options("Associator configuration", ticks, **options)
    student.click("Start")


def working(student):
    student.go_to("Working")
    student.wait()
    return student.find("Working")


def take_up(student, action):
    view = working(student)
    blocks = enumerate(view.content.document)
    (place,) = [at for at, each in blocks if isinstance(each, Suggestion) and each.action == action]
    view.anchorClicked.emit(QUrl(f"change:{place}"))
    student.wait()


def test_typed_baskets_give_the_levels_and_the_rules_of_a_clicked_set(student):
    student.click("New data set")
    student.click("Type baskets...")
    student.find("Baskets").setPlainText(lines("T{0}: {1}", ", "))
    assert "7 baskets of 5 items" in student.notices()
    student.click("OK")
    start(student, minCount="2", minMetric="0.7")
    pairs = [f"{{{a}=t, {b}=t}}" for a, b in combinations(ITEMS, 2) if count([a, b]) >= 2]
    assert f"L2 = {{{', '.join(pairs)}}}" in " ".join(working(student).text.split())
    student.go_to("Item sets")
    student.wait()
    line = student.rows("Large item sets").index(["L3", "{bread=t, jam=t, tea=t}", "2"])
    student.click_cell("Large item sets", line, 1)
    table = student.find("Rules of the item set").content.document[-1]
    kept = [rule for rule in strong_rules(2, 0.7) if rule[1] == ("bread", "jam", "tea")]
    assert len(table.rows) == 6
    assert [row[-1] for row in table.rows].count("kept") == len(kept) == 1


def test_a_refused_file_is_read_as_baskets(student, tmp_path):
    (file := tmp_path / "sales.csv").write_text(lines("T{0},{1}", ","))
    student.open_file(file)
    assert "looks like baskets" in student.notices()
    student.click("Read as baskets...")
    student.click("OK")
    assert [row[2] for row in student.rows("Attribute list")] == ITEMS


def test_the_label_and_the_count_are_offered(student, tmp_path):
    (file := tmp_path / "sales.arff").write_text(yes_and_no())
    student.open_file(file)
    start(student, lowerBoundMinSupport="0.22", minMetric="0.5", numRules="2")
    assert "The search stopped at a support of" in student.notices()
    take_up(student, "List every rule with 2 rows or more")
    take_up(student, "Take 'yes' as bought")
    student.go_to("Rules")
    assert len(student.rows("Rules")) == len(strong_rules(2, 0.5))
