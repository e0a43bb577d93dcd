"""A copy of unsaved work, kept up to date so that a crash costs only seconds.

Each window has a file of its own, and holds a lock beside it. A file whose lock is free was left by a crash.
"""

import threading
import uuid
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from core import storage
from core.results.saved import WORKSPACE_SUFFIX, SavedWorkspace
from core.support.errors import failure_message
from explorer.state.context import Context

_INTERVAL = 2000  # milliseconds


class RecoveryFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # only the end of its process frees a lock, not its age

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    def discard(self) -> None:
        with suppress(OSError):
            for each in (self.path, *self.path.parent.glob(f".{self.path.name}.*.part")):
                each.unlink(missing_ok=True)
        self.release()


class Autosave(QObject):
    _failed = Signal(str)

    def __init__(self, parent: QObject, context: Context) -> None:
        super().__init__(parent)
        self._workspace, self._folder = context.workspace, context.settings.path.with_name("recovery")
        self._file = RecoveryFile(self._folder / f"{uuid.uuid4().hex}{WORKSPACE_SUFFIX}")
        self._written: object = None
        self._thread: threading.Thread | None = None
        self._has_warned = False
        self._failed.connect(self._warn)
        # Looking at intervals catches every kind of change, and makes one write of a burst of typing.
        self._timer = QTimer(self, interval=_INTERVAL)
        self._timer.timeout.connect(self.update_copy)
        self._timer.start()

    @property
    def is_writing(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def update_copy(self) -> None:
        state = self._workspace.state if self._workspace.unsaved_work else None
        if self.is_writing or state == self._written:
            return
        self._written = state
        if state is None:
            self._file.discard()
        elif self._claim():
            # A thread, since a job would take the worker that stands ready for the student's next click.
            self._thread = threading.Thread(target=self._write, args=(self._workspace.snapshot(),), daemon=True)
            self._thread.start()

    def left_by_crash(self) -> RecoveryFile | None:
        """The newest recovery file, claimed so that no other window offers it too."""
        with suppress(OSError):
            paths = sorted(self._folder.glob(f"*{WORKSPACE_SUFFIX}"), key=lambda path: -path.stat().st_mtime)
            return next((file for file in map(RecoveryFile, paths) if file.claim()), None)
        return None

    def adopt(self, restored: RecoveryFile) -> None:
        """Keep writing to the restored file, so that there is no moment without a copy."""
        self._discard()
        self._file, self._written = restored, self._workspace.state

    def stop(self) -> None:
        """The window is closing on purpose."""
        self._timer.stop()
        self._discard()

    def _discard(self) -> None:
        if self._thread:
            self._thread.join()
        self._file.discard()

    def _claim(self) -> bool:
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
        if not (is_claimed := self._file.claim()):
            self._warn(f"Cannot write in {self._folder}.")
        return is_claimed

    def _write(self, snapshot: SavedWorkspace) -> None:
        try:
            storage.write_workspace(snapshot, self._file.path, compress=False)
        except Exception as error:
            self._failed.emit(failure_message(error))

    def _warn(self, reason: str) -> None:
        if not self._has_warned:
            self._has_warned = True
            self._workspace.log(f"There is no copy to restore after a crash, so save the workspace yourself. {reason}")
