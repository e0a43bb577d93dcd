"""`pukeko compile`: make all the machine code, so that no student waits for it. Installing from source does this."""

import shlex
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed

from core import cli
from core.cli.flags import Parser
from core.scheme.registry import Registry
from core.support import compiled, helpers, machine_code, progress
from core.support.errors import PukekoError
from core.support.settings import Settings

COMMANDS = [  # Those of a line share loops, which two processes must not make at once. The slowest come first.
    ["J48 -t labor", "ZeroR -t iris"],
    ["PART -t labor"],
    ["REPTree -t labor", "RandomForest -t labor -I 2 -O", "REPTree -t cpu"],
    ["SMO -t labor"],
    ["SMOreg -t cpu"],
    ["SMOreg -t cpu -I RegSMO"],
    ["MultilayerPerceptron -t labor -N 2"],
    ["SGD -t labor -E 2", "SGDText -t reviews -E 2", "SimpleLogistic -t labor", "LinearRegression -t cpu"],
    ["HierarchicalClusterer -t iris -L WARD", "HierarchicalClusterer -t iris -L MEAN"],
    ["LWL -t labor -K 9", "KStar -t labor", "Standardize -i iris", "Cobweb -t iris -force-batch-training"],
]


def parser() -> Parser:
    about = "Makes the machine code of the compiled schemes now:\nfor all users, if you may write to the installation."
    return Parser("pukeko compile", about)


def run(flags: Sequence[str], _: Registry) -> str:
    parser().parse_args(flags)
    _start_installing()
    if not (folder := machine_code.writable_folder()):
        raise PukekoError("No folder can be written to. NUMBA_CACHE_DIR can name one.")
    with ProcessPoolExecutor(min(helpers.usable_cores(), len(COMMANDS)), helpers.CONTEXT, _start_installing) as pool:
        for done, future in enumerate(as_completed([pool.submit(run_compiled, each) for each in COMMANDS]), 1):
            future.result()
            progress.report(done / len(COMMANDS))
    return f"The machine code is in {folder}"


def run_compiled(commands: list[str]) -> None:
    for command in commands:
        name, *flags = shlex.split(command)
        cli.main.run_scheme("run", name, flags, Registry(Settings()))


def _start_installing() -> None:
    machine_code.is_installing = compiled.forced = True
