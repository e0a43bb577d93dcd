"""The queue: bounded, first come first served, and never waited for."""

import os
import threading
import time

import pytest

import core
from core.support import progress
from explorer.jobs import queue, worker


def when_there(path):
    while not path.exists():
        time.sleep(0.01)
    return os.getpid()


@pytest.fixture
def jobs(qapp, monkeypatch):
    monkeypatch.setattr(queue, "MOST_AT_ONCE", 2)
    yield (jobs := queue.JobQueue())
    jobs.shut_down()


def start(jobs, answers, function, *arguments):
    return jobs.start(function, *arguments, on_success=answers.append, on_failure=answers.append)


def test_jobs_past_the_bound_wait_their_turn(jobs, qtbot, tmp_path):
    answers = []
    started = [start(jobs, answers, when_there, tmp_path / name) for name in "abcd"]
    assert [job.worker is not None for job in started] == [True, True, False, False]
    assert started[2].activity == "Waiting for other work to finish"
    started[2].stop()
    for name in "ad":
        (tmp_path / name).touch()
    qtbot.waitUntil(lambda: len(answers) == 2, timeout=60_000)
    assert answers[0] == answers[1], "the last job gets the worker of the first"
    assert jobs.running == [started[1]]
    assert started[2].worker is None


def test_start_and_stop_return_while_a_worker_is_stuck_in_starting(jobs, qtbot, monkeypatch):
    may_start, real_start = threading.Event(), worker.Worker._start
    monkeypatch.setattr(worker.Worker, "_start", lambda *arguments: may_start.wait() and real_start(*arguments))
    answers = []
    (job := start(jobs, answers, len, bytes(10_000_000))).stop()  # more than a pipe holds
    assert not jobs.running
    may_start.set()
    qtbot.waitUntil(lambda: job.worker.has_ended, timeout=60_000)
    start(jobs, answers, len, "abc")
    qtbot.waitUntil(lambda: answers == [3], timeout=60_000)


def identity_after_progress(*tables):
    progress.report(0.5)
    return os.getpid(), id(tables[-1]), tables


def test_the_next_job_gets_the_same_worker_and_the_table_that_it_has(jobs, qtbot):
    iris, weather, answers = core.load("iris"), core.load("weather.nominal"), []
    for tables in ([iris], [weather, iris], [weather]):
        start(jobs, answers, identity_after_progress, *tables)
        qtbot.waitUntil(lambda: not jobs.running, timeout=60_000)
        assert list(map(id, answers[-1][2])) == list(map(id, tables))
    assert answers[0][:2] == answers[1][:2]
