from unittest import mock

import pytest
from PySide6.QtWidgets import QFileDialog

from explorer.jobs import queue as jobs
from explorer.shell.app import create_window
from tests.student import Student


@pytest.fixture(scope="session")
def idle_workers():
    """A worker takes a second to start, so each window hands its own on to the next."""
    yield (workers := [])
    for worker in workers:
        worker.kill()


@pytest.fixture
def student(qapp, qtbot, idle_workers, monkeypatch):
    new_worker = jobs.Worker
    monkeypatch.setattr(jobs, "Worker", lambda: idle_workers.pop() if idle_workers else new_worker())
    for dialog in ("getOpenFileName", "getOpenFileNames", "getSaveFileName"):  # or the test would wait for ever
        monkeypatch.setattr(QFileDialog, dialog, mock.Mock(side_effect=AssertionError("a file was asked for")))
    window = create_window(qapp)
    window.resize(1280, 700)
    window.show()
    student = Student(window)
    yield student
    runner = window.context.jobs
    if runner._spare and not runner._spare.has_ended and not runner.running:
        idle_workers.append(runner._spare)
        runner._spare = None
    window.close_without_asking()
    window.deleteLater()
    student.settle()
