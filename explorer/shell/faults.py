"""What happens to an exception that nothing caught. Qt goes on afterwards, so the student can still save."""

import sys
import traceback
from types import TracebackType

from PySide6.QtWidgets import QMessageBox, QWidget

from core.support.errors import PukekoError, failure_message
from explorer.state.context import Context
from explorer.widgets.file_dialogs import show_failure

_ADVICE = " Your data and results are safe. If the window misbehaves, save the workspace and start again."


class FaultReporter:
    """For `sys.excepthook`."""

    def __init__(self, window: QWidget, context: Context) -> None:
        self._window, self._context, self._last = window, context, ""

    def __call__(self, kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        message = failure_message(error) + ("" if isinstance(error, PukekoError) else _ADVICE)
        is_repeat, self._last = message == self._last, message
        if not is_repeat:
            details = "".join(traceback.format_exception(kind, error, trace))
            print(details, file=sys.stderr)
            self._context.workspace.log(details, message)
        # A fault while painting comes again with every repaint, and must not bury the window in boxes.
        if not (is_repeat and "paint" in _slot_name(trace)) and not self._window.findChild(QMessageBox):
            show_failure(self._window, self._context, message)


def _slot_name(trace: TracebackType | None) -> str:
    """The name of the function that Qt called."""
    return trace.tb_frame.f_code.co_name if trace else ""
