"""Machine code is kept between runs, but never outlives the source that it was made from."""

import os
import shutil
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
import os, pathlib, sys
from core.support import machine_code
machine_code.INSTALLED, machine_code.is_installing = pathlib.Path("installed"), "INSTALLING" in os.environ
if "LOCKED" in os.environ: os.access = lambda *_: False
import core.algorithms.classifiers.functions.smo
from loops import outer
ten = 10 if "LOCKED" in os.environ else 10.0
print("numba" in sys.modules, outer.twice(ten), len(outer.twice.dispatcher.stats.cache_hits))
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
    environment = {**os.environ, "NUMBA_CACHE_DIR": str(loops.parent / "cache"), **environment}
    return subprocess.check_output(command, cwd=loops.parent, env=environment, text=True).strip()


def test_a_change_to_any_file_behind_a_function_renews_its_machine_code(loops):
    assert [run(loops), run(loops)] == ["False 22.0 0", "False 22.0 1"]
    for name, old, new, answer in [("constants", "1.0", "2.0", 24), ("inner", "+", "-", 16), ("outer", "2", "3", 24)]:
        path = loops / f"{name}.py"
        before = path.stat()
        path.write_text(FILES[name].replace(old, new))
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))  # the same size and time, as after some copies
        assert run(loops) == f"False {answer}.0 0"


def test_it_runs_where_no_cache_can_be_written(loops):
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(loops / "outer.py" / "home"))
    assert run(loops, **nowhere) == "False 22.0 0"


def test_code_made_at_install_serves_every_user_wherever_the_files_are_moved(loops):
    assert run(loops, INSTALLING="1") == "False 22.0 0"
    moved = shutil.copytree(loops.parent, loops.parent / "moved", copy_function=shutil.copyfile)
    assert run(moved / "loops") == "False 22.0 1"
    assert not (moved / "cache").exists()


def test_installing_makes_what_only_the_installers_own_cache_has(loops):
    run(loops)
    run(loops, INSTALLING="1")
    shutil.rmtree(loops.parent / "cache")
    assert run(loops) == "False 22.0 1"


def test_a_locked_installation_still_takes_arguments_of_other_types(loops):
    run(loops, INSTALLING="1")
    files = sorted(loops.parent.glob("installed/*/*"))
    assert run(loops, LOCKED="1") == "False 22.0 0"
    assert sorted(loops.parent.glob("installed/*/*")) == files


def test_installing_reaches_every_compiled_loop():
    program = """
import gc, importlib, pkgutil, core.algorithms
from core.cli.compile import COMMANDS, run_compiled
from core.support import compiled
compiled.forced = True
for line in COMMANDS: run_compiled(line)
for module in pkgutil.walk_packages(core.algorithms.__path__, "core.algorithms."): importlib.import_module(module.name)
loops = [each for each in gc.get_objects() if type(each) is compiled._CompiledOnDemand]
print(len(loops) > 50, [each.__name__ for each in loops if not each.is_loaded and not each._is_known])
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "True []"
