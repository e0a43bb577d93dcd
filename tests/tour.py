"""A walk through every screen, for checks that hold for all of them."""

from PySide6.QtWidgets import QApplication, QTabBar, QWidget

from core.formats.samples import SAMPLE_FOLDER
from tests.student import submenu

VIEWS = ("Visualize", "View in separate", "Cost/Benefit", "Predict", "Lab report")


def screens(student):
    """Gives the name and the window of each screen, while it is on show."""
    window = student.window

    def opened(name):
        student.wait()
        front = QApplication.activePopupWidget() or QApplication.activeModalWidget() or student.side_window()
        yield name, front
        yield from pages(name, front)
        front.close()
        student.settle()

    def pages(name, front):
        for bar in student.visible(QTabBar, front):
            if bar is not window.tabs.tabBar():
                for page in [*range(1, bar.count()), 0]:
                    if bar.isTabEnabled(page) and bar.isTabVisible(page):
                        bar.setCurrentIndex(page)
                        student.wait()
                        yield f"{name}, {bar.tabText(page)}", front

    def clicked(*names):
        for name in names:
            student.click(name)
            yield from opened(name)

    def results(tab):
        student.click("Start")
        yield from pages(tab, window)
        menu = student.result_menu()
        paths = [
            [item.text(), *([submenu(item).actions()[0].text()] if submenu(item) else [])]
            for item in menu.actions()
            if item.isEnabled() and item.text().startswith(VIEWS)
        ]
        menu.close()
        for path in paths:
            with student.answering(SAMPLE_FOLDER / "weather.numeric.arff"):
                student.pick(*path, menu=student.result_menu())
            yield from opened(f"{tab}, {path[0]}")

    yield "Welcome", window
    student.open_sample("weather.numeric")
    yield from clicked("New data set")
    student.apply("unsupervised.attribute.Discretize", bins="3")
    yield "Preprocess", window
    yield from clicked("Choose", "Filter configuration", "Edit...", "Visualize All", "Show working")
    student.run("bayes.NaiveBayes")
    student.choose("trees.J48")
    yield from clicked("More options...", "Classifier configuration")
    for tab in map(window.tabs.tabText, range(1, window.tabs.count())):
        student.go_to(tab)
        yield tab, window
        if any(getattr(each, "text", str)() == "Start" for each in student.visible(QWidget, window)):
            yield from results(tab)
    student.click_cell("Plot Matrix", 0, 0)
    yield from opened("A plot")
    student.go_to("Classify")
    student.click("Supplied test set")
    yield from clicked("Set...", "Compare", "Log")
    for item in ("Package manager", "Compare schemes...", "Learning curve...", "Sweep an option..."):
        student.menu("Tools", item)
        yield from opened(item)
    lab = student.open_tool("Experimenter")
    lab.set_up_experiment(["weather.nominal", "iris"], ["rules.ZeroR", "rules.OneR"])
    yield "Setup", lab.window
    lab.go_to("Run")
    lab.click("Start")
    yield "Run", lab.window
    lab.go_to("Analyse")
    for page in ("Test output", "Table", "Working", "Box plots", "Ranks"):
        lab.go_to(page)
        lab.wait()
        yield page, lab.window
    for name in ("Test base", "Output Format"):
        lab.click(name)
        yield from opened(name)
