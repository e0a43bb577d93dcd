"""The line along the bottom: what happened last, the progress of any job, and the log."""

from PySide6.QtWidgets import QProgressBar, QStatusBar

from explorer.state.context import Context
from explorer.widgets.basics import ElidedLabel, button, holder, label, named, row
from explorer.widgets.report_view import TextWindow

_STEPS = 1000


class StatusLine(QStatusBar):
    def __init__(self, context: Context) -> None:
        super().__init__(sizeGripEnabled=False)
        self._context, self._last_status = context, "Welcome to Pukeko"
        self._status = named("Status", ElidedLabel())
        self._progress = QProgressBar(maximum=_STEPS, textVisible=False)
        self._progress.setFixedWidth(200)
        log = button("Log", self._show_log, "quiet", "Everything that was done, with the time")
        layout = row(label("Status", "muted"), self._status, self._progress, log, grow=self._status)
        layout.setContentsMargins(10, 0, 4, 0)
        self.addPermanentWidget(holder(layout), 1)
        context.workspace.status_changed.connect(self._set_status)
        context.jobs.changed.connect(self._refresh)
        self._refresh()

    def _set_status(self, status: str) -> None:
        self._last_status = status
        self._refresh()

    def _refresh(self) -> None:
        job = next(iter(self._context.jobs.running), None)
        self._progress.setVisible(job is not None)
        self._progress.setValue(round(job.fraction * _STEPS) if job else 0)
        self._status.setText(f"{job.activity}..." if job and job.activity else self._last_status)

    def _show_log(self) -> None:
        window = TextWindow(self, "Log", "\n".join(self._context.workspace.log_lines))
        self._context.workspace.logged.connect(window.view.appendPlainText)
        window.view.show_end()
        window.show()
