from tests.student import Student
from tests.support import squeezed


def test_the_elbow_and_the_silhouette_leave_out_what_the_tab_does(student):
    student.open_sample("iris")
    student.go_to("Cluster")
    student.click("Classes to clusters evaluation")
    student.click("Choose k...")
    chooser = Student(student.side_window(), student.context)
    chooser.click("Start")
    view = chooser.find("Choose k")
    assert len(view.content.images) == 2
    assert "3 6.9981" in squeezed(view.text)
