import pytest

from explorer.widgets.file_dialogs import OTHER_FORMATS
from tests.core.test_database import make_school


@pytest.mark.parametrize(
    ("kind", "name"), list(zip(OTHER_FORMATS, ["w.xrff", "w.json", "w.names", "w.libsvm"], strict=True))
)
def test_each_format_is_saved_and_opened(student, kind, name, tmp_path):
    student.open_sample("weather.numeric")
    with student.answering(tmp_path / "w.arff", kind):
        student.click("Save...")
    assert not (tmp_path / name).read_text().startswith("@relation")
    student.open_file(tmp_path / name)
    assert f"Opened {name}: 14 instances, 5 attributes" in student.context.workspace.log_lines[-1]


def test_a_folder_of_texts_is_opened(student, tmp_path):
    for label in ("spam", "ham"):
        (tmp_path / "mail" / label).mkdir(parents=True)
        (tmp_path / "mail" / label / "1.txt").write_text(f"Some {label}")
    with student.answering(tmp_path / "mail"):
        student.menu("File", "Open folder of texts...")
    student.wait()
    assert student.context.workspace.data.class_attribute.labels == ("ham", "spam")


def test_a_database_gives_a_table_or_a_query(student, tmp_path):
    with student.answering(make_school(tmp_path)):
        student.click("Open DB...")
    student.wait()
    assert "3 instances, 4 attributes" in student.read()
    student.select("Table", 'odd "name')
    student.wait()
    assert "Binary values" in student.notices()
    student.find("Query").setPlainText("DELETE FROM marks")
    student.click("OK")
    assert "only reads" in student.notices()
    endless = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) FROM n"
    student.find("Query").setPlainText(endless)
    student.click("Execute", wait=False)
    student.click("Stop")
    assert "Stopped." in student.read()
    student.find("Query").setPlainText("SELECT mark, passed FROM marks WHERE mark > 0")
    student.click("OK")
    data = student.context.workspace.data
    assert (data.relation, len(data), len(data.attributes)) == ("QueryResult", 2, 2)
    student.menu("File", "Import settings...")
    student.wait()
    assert "WHERE mark > 0" in student.find("Query").toPlainText()
    student.click("Cancel")
