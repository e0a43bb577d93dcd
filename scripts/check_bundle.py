"""Do Lab 1 and more in a self-contained folder, on Linux, in a locked room. docs/teachers.md says how to run it."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

from scripts.bundle import locked_room
from scripts.bundle.locked_room import Room
from scripts.bundle.screen import Screen, wait_for, xdotool

PACKAGE = "simpleEducationalLearningSchemes"
MARKS = [("hours", "passed"), (1.5, "no"), (2.5, "no"), (7.25, "yes"), (9.5, "yes")]  # made up


def workbook() -> bytes:
    """The least that makes an Excel file of the marks."""
    cells = {str: '<c t="inlineStr"><is><t>{}</t></is></c>', float: "<c><v>{}</v></c>"}
    rows = "".join(f"<row>{''.join(cells[type(cell)].format(cell) for cell in row)}</row>" for row in MARKS)
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationships><Relationship Id="a" Type="{relations}/{{}}" Target="{{}}"/></Relationships>'
    with zipfile.ZipFile(content := io.BytesIO(), "w") as book:
        book.writestr("_rels/.rels", link.format("officeDocument", "xl/workbook.xml"))
        book.writestr("xl/_rels/workbook.xml.rels", link.format("worksheet", "worksheets/a.xml"))
        book.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{relations}"><sheets><sheet name="A" r:id="a"/></sheets></workbook>'
        )
        book.writestr("xl/worksheets/a.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
    return content.getvalue()


def add_samples(room: Room) -> None:
    (samples := room.folder / "classroom" / "samples").mkdir(parents=True, exist_ok=True)
    (samples / "notes d'été.xlsx").write_bytes(workbook())
    (samples / "marks.csv").write_text("\n".join(f"{hours};{passed}".replace(".", ",") for hours, passed in MARKS))
    # Lab 1 is to install the package itself, so the classroom's setting is checked in another folder.
    assert "for all users" in room.command(
        "packages", "install", PACKAGE, "--all-users", PUKEKO_CLASSROOM="/tmp/shared"
    )


def command_line(room: Room) -> None:
    assert "Kappa statistic -0.0426" in room.command("run", "J48", "-t", "weather.nominal")
    assert "not installed yet" in room.command("run", "Id3", "-t", "weather.nominal")
    assert "85.7143 %" in room.command("run", "Id3", "-t", "weather.nominal", PUKEKO_CLASSROOM="/tmp/shared")
    assert "PUKEKO_HOME can name" in room.command("packages", "install", PACKAGE)
    assert "needs an administrator" in room.command("packages", "install", PACKAGE, "--all-users")
    for sample in ("marks", "notes d'été"):
        assert "hours <= 2.5: no (2.0)" in room.command("run", "J48", "-t", sample, "-no-cv")
    stemming = ("-stemmer", "SnowballStemmer", "-stopwords-handler", "Rainbow")
    assert "@data {" in room.command("run", "StringToWordVector", "-i", "reviews", *stemming)
    for compiled, figure in (("SMO", "96 %"), ("RandomTree", "92 %")):
        assert figure in room.command("run", compiled, "-t", "iris", "-v")
    assert "(broken)" not in room.command("packages", "list")
    assert "no display" in room.command(DISPLAY="")
    assert "cannot reach the display :9" in room.command(DISPLAY=":9")


def open_sample(screen: Screen, name: str, has_work: bool = True) -> None:
    screen.click("File", "Samples", name)
    if has_work and wait_for("the data or a question", lambda: _opened_or_asked(screen, name)) == "asked":
        screen.click("Don't save")
    wait_for(name, lambda: _opened_or_asked(screen, name) == "opened")


def _opened_or_asked(screen: Screen, sample: str) -> str | None:
    for name in (each.get_name() for each in screen.widgets()):
        if name == "Don't save" or (name.startswith(sample) and name.endswith("Pukeko Explorer")):
            return "asked" if name == "Don't save" else "opened"
    return None


def run(screen: Screen, scheme: str, *figures: str) -> None:
    screen.choose(scheme)
    screen.click("Start")
    screen.expect(*figures)


def save_images(screen: Screen, stem: Path, *starts: tuple[str, bytes]) -> None:
    for extension, start in starts:
        screen.click("Save image")
        screen.answer(path := stem.with_suffix(extension))
        wait_for(path.name, path.exists)
        assert path.read_bytes().startswith(start)
    xdotool("key", "ctrl+w")


def lab_1(room: Room, screen: Screen) -> None:
    screen.click("Open file...")
    screen.answer(Path("weather.nominal.arff"))
    screen.expect("weather.nominal.arff – Pukeko Explorer")
    screen.click("Tools", "Package manager", PACKAGE, "Install")
    screen.expect("lasts only until Pukeko is closed")
    screen.click("Close", "Classify", "Use training set")
    run(screen, "trees.Id3", "outlook = sunny | humidity = high: no", "Correctly Classified Instances 14 100 %")
    screen.click("Cross-validation", "Start")
    screen.expect("85.7143 %")
    open_sample(screen, "weather.numeric")
    screen.click("Classify")
    screen.expect("Id3 cannot use numeric attributes: temperature and humidity")
    screen.click("Preprocess")
    screen.choose("supervised.attribute.Discretize")
    screen.click("Apply", "Classify", "Start")
    screen.expect("weather-weka.filters.supervised.attribute.Discretize")
    open_sample(screen, "labor")
    screen.click("Classify")
    for scheme, accuracy in (("J48", "73.6842 %"), ("bayes.NaiveBayes", "89.4737 %"), ("IBk", "82.4561 %")):
        run(screen, scheme, accuracy)
    screen.click("Classifier configuration", "KNN")
    screen.type("3")
    screen.click("Start")
    screen.expect("91.2281 %")
    open_sample(screen, "weather.nominal")
    screen.click("Classify")
    run(screen, "bayes.NaiveBayes", "(0.63) (0.38)", "sunny 3.0 4.0", "7 2 | a = yes 4 1 | b = no")
    run(screen, "J48", "Number of Leaves : 5", "Kappa statistic -0.0426", "5 4 | a = yes 3 2 | b = no")
    screen.result_menu("Visualize tree")
    save_images(screen, room.work / "tree", (".png", b"\x89PNG"), (".svg", b"<?xml"))
    screen.result_menu("Visualize threshold curve", "yes")
    screen.expect("Area under ROC = 0.6333")
    save_images(screen, room.work / "curve", (".pdf", b"%PDF"), (".jpg", b"\xff\xd8"))


def lab_report(room: Room, screen: Screen) -> None:
    screen.click("File", "Lab report...", "Save as PDF...")
    screen.answer(path := room.work / "Bericht für heute.pdf")
    wait_for(path.name, path.exists)
    assert "-0.0426" in subprocess.check_output(["pdftotext", path, "-"], encoding="utf-8")
    xdotool("key", "ctrl+w")


def comparison(room: Room, screen: Screen) -> None:
    screen.click("Tools", "Compare schemes...")
    screen.expect("Compare schemes")
    screen.click("Start")
    screen.expect("Compare results", "85.71", "57.14")
    xdotool("key", "ctrl+w")


def every_tab(room: Room, screen: Screen) -> None:
    for tab in screen.neighbours("Preprocess"):
        screen.click_on(tab)


def help_pages(room: Room, screen: Screen) -> None:
    xdotool("key", "F1")
    screen.click("Lab 1: trees, kappa and ROC curves")
    screen.expect("Figures that surprise")
    screen.click("Search the help")
    screen.type("Prism")
    screen.expect("Its full name is weka.classifiers.rules.Prism")
    xdotool("key", "ctrl+w")


def saved_workspace(room: Room, screen: Screen) -> None:
    screen.click("File", "Save workspace as...")
    screen.answer(path := room.work / "Übung.pukeko")
    wait_for(path.name, path.exists)
    quit_program(screen)
    again = Screen(room.window(str(path)))
    again.expect("weather.nominal.arff – Pukeko Explorer")
    again.click("Classify")
    again.result_menu("View in main window")
    again.expect("Correctly Classified Instances")
    open_sample(again, "notes d'été")
    again.expect("9.5", "5.188")
    quit_program(again)


def twice_at_once(room: Room) -> None:
    home, files = room.work / "home", [room.work / name for name in ("first.csv", "second.csv")]
    for file in files:
        file.write_text("a,b\n1,x\n2,y\n")
    screens = [Screen(room.window(str(file), PUKEKO_HOME=str(home))) for file in files]
    for screen, file in zip(screens, files, strict=True):
        screen.expect(f"{file.name} – Pukeko Explorer")
    changes = [("View", "Dark"), ("Tools", "Package manager", PACKAGE, "Install", "Close")]
    for screen, file, clicks in zip(screens, files, changes, strict=True):
        xdotool("search", "--name", file.name, "windowactivate", "--sync")
        screen.click(*clicks)
        quit_program(screen)
    stored = json.loads((home / "settings.json").read_bytes())
    assert sorted(stored["recent_files"]) == [str(file) for file in files]
    assert (stored["appearance"], stored[f"package {PACKAGE}"]) == ("DARK", "installed")


def quit_program(screen: Screen) -> None:
    screen.click("File", "Quit")
    assert screen.process.wait(30) == 0


def main() -> None:
    if len(sys.argv) != 2 or not (Path(sys.argv[1]) / "pukeko-explorer").exists():
        raise SystemExit("Name a folder that scripts.make_bundle has made.")
    locked_room.enter()
    room = Room(Path(sys.argv[1]))
    add_samples(room)  # which also has Python load all that it needs, before it is taken away
    room.lock()
    command_line(room)
    print("passed: command_line", flush=True)
    screen = Screen(room.window())
    for step in (lab_1, lab_report, comparison, every_tab, help_pages, saved_workspace):
        step(room, screen)
        print(f"passed: {step.__name__}", flush=True)
    twice_at_once(room)
    print("passed: twice_at_once\nThe folder works in the locked room.")


if __name__ == "__main__":
    main()
