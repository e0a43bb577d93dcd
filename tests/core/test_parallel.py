import math
import multiprocessing
import os
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import core
from core.algorithms.classifiers.trees.j48 import J48
from core.scheme.options import text
from core.support import helpers, parallel, processes, progress


@pytest.fixture(autouse=True)
def eager(monkeypatch):
    monkeypatch.setattr(processes, "is_ours", True)
    monkeypatch.setattr(parallel, "_WORTH_HELP", -math.inf)
    monkeypatch.setattr(parallel, "_LOOK_INTERVAL", 0.001)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1}, raising=False)
    with core.every_core():
        yield


def once_helped(flag, act, task):
    """The first process waits until a helper has taken a task."""
    if multiprocessing.parent_process():
        flag.touch()
        return act(task)
    while not flag.exists():
        time.sleep(0.01)
    return task, os.getpid()


def answer(task):
    return task, os.getpid()


def report(_):
    progress.report(0.5)


def die(_):
    os._exit(1)


def shared(function, count=6):
    with parallel.SharedTasks(function, range(count), count, 0) as shared:
        return shared.finish()


def twice_helped(folder, task):
    """A helper is given its second task only once its first answer has been taken back."""
    if multiprocessing.parent_process():
        (folder / f"{task}.taken").touch()
    while not multiprocessing.parent_process() and len(list(folder.glob("*.taken"))) < 2:
        time.sleep(0.01)
    return answer(task)


def test_a_helper_joins_in_and_the_order_is_kept(tmp_path):
    tasks, doers = zip(*shared(partial(twice_helped, tmp_path)), strict=True)
    assert tasks == tuple(range(6))
    assert len(set(doers)) == 2
    assert not [child for child in multiprocessing.active_children() if child.pid in doers]


def test_what_a_dying_helper_had_taken_is_still_done(tmp_path):
    assert shared(partial(once_helped, tmp_path / "flag", die)) == [(task, os.getpid()) for task in range(6)]


def test_a_helper_reports_no_progress(tmp_path):
    def note(*_):
        (tmp_path / f"{os.getpid()}.reported").touch()

    with progress.watched(note):
        shared(partial(once_helped, tmp_path / "flag", report))
    assert [path.stem for path in tmp_path.glob("*.reported")] == [str(os.getpid())]


def test_a_script_gets_no_helpers(monkeypatch):
    processes.may_share.set(False)
    monkeypatch.setattr(helpers, "started", lambda *_: pytest.fail("it started helpers"))
    assert {pid for _, pid in shared(lambda task: time.sleep(0.01) or answer(task))} == {os.getpid()}


class HelpedJ48(J48):
    """Its folds wait for a helper, however long that takes to start."""

    flag: str = text("-flag", help="The file by which a helper says that it has begun.")

    def _learn(self, data):
        if len(data) < 600:
            once_helped(Path(self.flag), answer, 0)
        return super()._learn(data)


def test_folds_give_the_same_digits_with_help(monkeypatch, tmp_path):
    soybean, mode = core.load("soybean"), core.CrossValidation(5)
    helped = core.evaluate(HelpedJ48(flag=str(tmp_path / "flag")), soybean, mode).predictions
    processes.may_share.set(False)
    alone = core.evaluate("J48", soybean, mode).predictions
    assert np.array_equal(helped.rows, alone.rows)
    assert np.array_equal(helped.distributions, alone.distributions)


SCRIPT = """
import os, pathlib, time
import core
from core.support import helpers, parallel
print("started", flush=True)
helpers.usable_cores, first, flag = lambda: 2, os.getpid(), pathlib.Path("flag")
def doer(_):
    if os.getpid() != first: flag.touch()
    while not flag.exists(): pass
    return os.getpid()
with core.every_core(), parallel.SharedTasks(doer, range(6), 6, 0) as shared:
    print(len(shared.finish()), flag.exists())
"""


def test_a_script_that_asks_for_every_core_is_not_run_again_in_each(tmp_path):
    (tmp_path / "script.py").write_text(SCRIPT)
    said = subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path, text=True, timeout=120)
    assert said.split() == ["started", "6", "True"]
