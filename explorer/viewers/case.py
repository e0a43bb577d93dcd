"""Type in a new case, and see the prediction and its working change."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit, QWidget

from core.dataset.attribute import Attribute
from core.explain.prediction import case_working
from core.results.classify import ClassifierResult
from core.results.run import Case, Run
from core.support.errors import DataError, shortened
from explorer.state.context import Context
from explorer.viewers.document import DocumentView
from explorer.widgets.basics import MARGIN, SideWindow, button, column, drop_down, label, named, panel, set_role
from explorer.widgets.panes import scroll_area, splitter

MOST_FIELDS = 300


class CaseWindow(SideWindow):
    def __init__(self, parent: QWidget, context: Context, run: Run, result: ClassifierResult) -> None:
        super().__init__(parent, f"New case: {run.full_title}", QSize(1080, 680))
        self._run, self._workspace = run, context.workspace
        self._case: Case = ()
        self._add = button("Add to lab report", self._add_to_report)
        self._result, self.view = result, DocumentView(context)
        header, form = result.model.header, QFormLayout()
        example = result.evaluation.predictions.data if result.evaluation else header
        self._fields: list[tuple[Attribute, QComboBox | QLineEdit]] = []
        for index in header.predictors:
            attribute = header.attributes[index]
            first_value = example.attributes[index].text(example.column(index)[0]) if len(example) else ""
            field = self._field(attribute, first_value)
            form.addRow(label(shortened(attribute.name, 22)), field)
            self._fields.append((attribute, field))
        hint = label("Leave a value empty, or ?, if it is missing.", "muted", wrap=True)
        left = panel("New case", column(scroll_area(form), hint, self._add))
        halves = splitter(left, panel("Prediction", column(self.view)), [340, 740])
        halves.setStretchFactor(1, 1)
        self.setLayout(column(halves, margin=MARGIN))
        self._work_out()

    def _field(self, attribute: Attribute, text: str) -> QComboBox | QLineEdit:
        if not attribute.is_nominal:
            line = named(attribute.name, QLineEdit(text))
            line.textEdited.connect(self._work_out)
            return line
        labels = drop_down(attribute.name, [*attribute.labels, "?"])
        labels.setCurrentText(text)
        labels.currentIndexChanged.connect(self._work_out)
        return labels

    def _work_out(self) -> None:
        values, faults = [], []
        for attribute, field in self._fields:
            values.append(text := field.currentText() if isinstance(field, QComboBox) else field.text().strip() or "?")
            try:
                if attribute.is_numeric and text != "?":
                    attribute.encode(text)
                set_role(field, "")
            except DataError as error:
                faults.append(str(error))
                set_role(field, "error")
        self._case = tuple(values)
        self._add.setEnabled(not faults and self._case not in self._run.cases)
        if faults:
            self.view.say(faults[0])
        else:
            pairs = zip(self._fields, values, strict=True)
            case = ", ".join(f"{attribute.name} = {text}" for (attribute, _), text in pairs)
            task = f"With {self._run.request.scheme.short_name()} and this data, predict the case {case}."
            self.view.offer_exercise(self._run.request.data, task)
            self.view.work_out(case_working, self._result.model, self._result.evaluation, values)

    def _add_to_report(self) -> None:
        self._run.cases += (self._case,)
        self._run.is_ticked, self._run.is_brief = True, False
        self._add.setEnabled(False)
        self._workspace.log("The case is in this result's working, under File, Lab report...")
