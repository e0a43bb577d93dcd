"""An experiment from start to finish, as the command line and a script run it."""

from collections.abc import Callable
from concurrent.futures import Executor

from core.experiments.engine import Plan
from core.experiments.journal import journal_beside
from core.support import progress
from core.support.errors import DataError

_MOST_TOLD = 10  # errors


def run_to_file(plan: Plan, executor: Executor | int | None, tell: Callable[[str], None]) -> int:
    """Write the setup's results file, and give the number of runs that failed or were left out.

    Even after Ctrl+C, the file has the runs that were finished. The journal stays until all are.
    """
    path = plan.setup.results_file
    assert path is not None
    if not plan.tasks:
        raise DataError("\n".join(plan.reasons))
    for note in plan.notes:
        tell(note)
    journal, errors = journal_beside(path), 0
    try:
        with progress.stage(0, 1, "Running the experiment"):
            for report in plan.run(journal, executor):
                if report.resumption:
                    tell(report.resumption)
                if report.error and (errors := errors + 1) <= _MOST_TOLD:
                    tell(report.error)
    finally:
        rows = plan.save(journal, path) if journal.exists() else 0
    if not (errors and rows):
        journal.unlink()
    if not rows:
        raise DataError("Every run failed, so there are no results.")
    return errors + len(plan.obstacles) * len(plan.setup.design.runs)
