"""The manual and the reference of schemes, in the Help window."""

import re

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest

from core.scheme.packages import Entry, FoundPackage, Package
from core.scheme.registry import Registry
from explorer.help.manual import MANUAL_FOLDER, manual_pages, page_html
from explorer.help.reference import scheme_page


def heading(window):
    return window.view.toPlainText().partition("\n")[0]


def click_link(student, view, text):
    view.setTextCursor(found := view.document().find(text))
    found.setPosition(found.selectionStart() + 2)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.cursorRect(found).center())
    student.settle()


def test_f1_opens_one_window_at_the_current_tab(student):
    student.open_sample("iris")
    student.go_to("Visualize")
    student.window.activateWindow()
    student.wait_until(student.window.isActiveWindow)
    QTest.keyClick(student.window, Qt.Key.Key_F1)
    assert heading(window := student.side_window()) == "Plots"
    student.go_to("Classify")
    student.menu("Help", "Manual")
    assert student.side_window() is window
    assert heading(window) == student.find("Contents", window).currentItem().text() == "The Explorer"
    assert window.view.verticalScrollBar().value() > 0


def test_links_lead_on_and_back_and_pictures_fit(student):
    student.menu("Help", "First steps: Lab 1")
    window = student.side_window()
    for width in (1100, 700):
        window.resize(width, 600)
        student.settle()
        picture = window.view.document().resource(
            QTextDocument.ResourceType.ImageResource, QUrl("images/threshold-curve.png")
        )
        assert 0.8 < picture.width() / window.view.viewport().width() < 1
    click_link(student, window.view, "One table")
    assert heading(window) == "Comparing classifiers"
    student.click("Back", window)
    assert heading(window).startswith("Lab 1")


def test_the_reference_describes_a_scheme_and_search_finds_it(student):
    student.menu("Help", "Reference of schemes")
    window = student.side_window()
    click_link(student, window.view, "trees.Id3")
    assert "install simpleEducationalLearningSchemes under Tools" in window.view.toPlainText()
    search = student.find("Search the help", window)
    QTest.keyClicks(search, "C4.5\r")
    assert heading(window) == "trees.J48"
    assert re.search(r"confidenceFactor\n.*default 0.25.\n-C VALUE", window.view.toPlainText())
    assert {mark.cursor.selectedText() for mark in window.view.extraSelections()} == {"C4.5"}
    QTest.keyClicks(search, " <zzz")
    assert "No page or scheme" in student.read(window)


def test_every_schemes_help_is_shown_word_for_word(qapp):
    registry, document = Registry(), QTextDocument()
    for entry in registry.entries():
        document.setHtml(page_html(scheme_page(entry, registry)))
        scheme = entry.load()
        for text in (*scheme.about(), *(option.help for option in scheme.options() if not option.inert)):
            assert " ".join(text.split()) in document.toPlainText()


def test_a_scheme_that_cannot_be_loaded_has_a_page_that_says_why():
    entry = Entry("weka.classifiers.misc.Gone", "no_such_module:Gone")
    registry = Registry(discover=lambda: [FoundPackage("gone", "1", Package("Gone", "", (entry,)))])
    assert "No module named" in page_html(scheme_page(entry, registry))


@pytest.mark.parametrize("name", manual_pages())
def test_every_link_and_picture_of_the_manual_leads_somewhere(name):
    markup = page_html(manual_pages()[name])
    for picture in re.findall(r'<img src="(.*?)"', markup):
        assert (MANUAL_FOLDER / picture).exists()
    for page, anchor in re.findall(r'<a href="([^#"]*)#?(.*?)"', markup):
        target = page_html(manual_pages()[page or name])
        assert not anchor or f'name="{anchor}"' in target
