"""The right half of Classify: a run's text, its predictions, and any note about its score."""

import numpy as np
from PySide6.QtWidgets import QGroupBox, QTabWidget

from core.errors import counted
from core.evaluation.predictions import Predictions
from explorer.context import Context
from explorer.runs import Run
from explorer.views.predictions_view import PredictionsView
from explorer.widgets.basics import MARGIN, column
from explorer.widgets.notice import Notice
from explorer.widgets.report_view import ReportView

_TEXT, _PREDICTIONS = range(2)


class ResultPane(QGroupBox):
    def __init__(self, context: Context) -> None:
        super().__init__("Classifier output")
        self._predictions: Predictions | None = None
        self._chosen_page = _TEXT
        self._text, self._table, self._note = ReportView("Classifier output"), PredictionsView(context), Notice()
        self._text.setPlaceholderText("Choose a classifier and press Start.")
        self._pages = QTabWidget()
        self._pages.setObjectName("pages")
        self._pages.addTab(self._text, "Text")
        self._pages.addTab(self._table, "Predictions")
        self._pages.tabBarClicked.connect(self._note_choice)
        self._pages.currentChanged.connect(self._fill_table)
        layout = column(self._note, self._pages, grow=self._pages)
        layout.setContentsMargins(MARGIN, 4, MARGIN, MARGIN)
        self.setLayout(layout)
        self.show_run(None)

    def show_run(self, run: Run | None) -> None:
        self._predictions = predictions = run.output.predictions if run and run.output else None
        unlabelled = int(np.isnan(predictions.actual).sum()) if predictions else 0
        no_score = predictions is not None and unlabelled == len(predictions.rows)
        if no_score:
            self._note.tell(
                "The test rows have no class, so there is nothing to score. Here is what the model predicts for them."
            )
        elif run and run.caveat and run.output:
            self._note.tell(run.caveat, "warning", run.remedy)
        else:
            left_out = f"The score leaves out {counted(unlabelled, 'test row')} with no class. See Predictions."
            self._note.tell(left_out if unlabelled else "")
        self._pages.setTabEnabled(_PREDICTIONS, predictions is not None)
        self._pages.setCurrentIndex(_PREDICTIONS if no_score else self._chosen_page if predictions else _TEXT)
        self._text.show_text(run.text if run else "", at_end=True)
        self._fill_table()

    def _note_choice(self, page: int) -> None:
        self._chosen_page = page if self._pages.isTabEnabled(page) else self._chosen_page

    def _fill_table(self) -> None:
        """Only once it is looked at."""
        if self._predictions and self._pages.currentIndex() == _PREDICTIONS:
            self._table.show_predictions(self._predictions)
