"""Machine code is kept between runs, but never outlives the source that it was made from."""

import os
import subprocess
import sys

import pytest

FILES = {
    "constants": "STEP = 1.0\n",
    "inner": "from core.support.compiled import compiled\nfrom loops.constants import STEP\n"
    "@compiled\ndef stepped(x): return x + STEP\n",
    "outer": "from core.support.compiled import compiled\nfrom loops.inner import stepped\n"
    "@compiled\ndef twice(x): return 2 * stepped(x)\n",
}
PROGRAM = """
import sys
import core.algorithms.classifiers.functions.smo
from loops import outer
print("numba" in sys.modules, outer.twice(10.0), len(outer.twice.dispatcher.stats.cache_hits))
"""


@pytest.fixture
def loops(tmp_path):
    (folder := tmp_path / "loops").mkdir()
    for name, text in {"__init__": "", **FILES}.items():
        (folder / f"{name}.py").write_text(text)
    return folder


def run(loops, **environment):
    """Whether importing a learner imported Numba, the answer, and how often the cache served."""
    command = [sys.executable, "-B", "-c", PROGRAM]
    return subprocess.check_output(command, cwd=loops.parent, env=os.environ | environment, text=True).strip()


def test_a_change_to_any_file_behind_a_function_renews_its_machine_code(loops):
    assert [run(loops), run(loops)] == ["False 22.0 0", "False 22.0 1"]
    for name, old, new, answer in [("constants", "1.0", "2.0", 24), ("inner", "+", "-", 16), ("outer", "2", "3", 24)]:
        path = loops / f"{name}.py"
        before = path.stat()
        path.write_text(FILES[name].replace(old, new))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # the same size and time, as after some copies
        assert run(loops) == f"False {answer}.0 0"


def test_it_runs_where_no_cache_can_be_written(loops):
    (loops / "__pycache__").touch()  # a file, in the way of the folder
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(loops / "outer.py" / "home"))
    assert run(loops, **nowhere) == "False 22.0 0"
