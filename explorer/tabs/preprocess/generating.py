"""The windows of Generate...: choosing a generator, and reading what it has made."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QWidget

from core.scheme.base import Family
from core.scheme.kinds.generator import Generator
from core.scheme.registry import built_in
from explorer.scheme_editor.scheme_box import SchemeBox
from explorer.state.context import Context
from explorer.widgets.basics import MARGIN, Dialog, SideWindow, button, column, default_button, label, row, tick_box
from explorer.widgets.file_dialogs import ARFF_FILES, save_text
from explorer.widgets.report_view import ReportView


class GeneratorDialog(Dialog):
    wanted = Signal(object, bool)
    """The generator, and whether to show its text."""

    def __init__(self, parent: QWidget, context: Context, last_used: Generator | None) -> None:
        super().__init__(parent, "DataGenerator")
        box = SchemeBox[Generator](context, Family.GENERATOR, last_used or built_in("RDG1", Generator))
        about = label(role="muted", wrap=True)
        as_text = tick_box("Show generated data as text, incl. comments", False)

        def describe() -> None:
            about.setText(f"{box.chosen.about()[0]} Click the line to change its options.")

        box.changed.connect(describe)
        describe()
        self.accepted.connect(lambda: self.wanted.emit(box.chosen, as_text.isChecked()))
        choice = row(box, default_button("Generate", self.accept), grow=box)
        self.setLayout(column(choice, about, None, row(as_text, None, button("Cancel", self.reject)), margin=14))
        self.setMinimumSize(760, 150)


class GeneratedText(SideWindow):
    def __init__(self, parent: QWidget, context: Context, name: str, text: str) -> None:
        super().__init__(parent, "Generated Instances (incl. comments)", QSize(860, 620))
        view = ReportView("Generated text")
        view.show_text(text)
        save = button("Save", lambda: save_text(self, context, "Save generated data", name, text, ARFF_FILES))
        self.setLayout(column(view, row(None, save, button("Close", self.close)), margin=MARGIN))
