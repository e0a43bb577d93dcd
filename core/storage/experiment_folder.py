"""Where the Experimenter's window keeps its last setup and its finished runs, so that closing it loses nothing."""

import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from core.dataset.table import Dataset
from core.experiments.design import Setup
from core.experiments.engine import Plan
from core.experiments.journal import opened_journal
from core.experiments.results_file import read_results
from core.results.saved import SETUP_SUFFIX
from core.storage.setups import write_setup
from core.support.errors import DataError, PukekoError

DAYS_KEPT = 30


class Readiness(NamedTuple):
    """What can be said about a setup before it runs."""

    size: str = ""
    runs: int = 0
    finished: int = 0
    obstacles: tuple[str, ...] = ()
    remarks: tuple[str, ...] = ()
    wants_other_kind: bool = False
    """Whether every data set is for regression though the setup is for classification, or the other way round."""


@dataclass(frozen=True)
class ExperimentFolder:
    path: Path

    @staticmethod
    def within(home: Path) -> "ExperimentFolder":
        """On a machine where the home folder is locked, a temporary one."""
        path = home / "experiments"
        try:
            path.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path).close()
        except OSError:
            path = Path(tempfile.mkdtemp(prefix="pukeko-"))
        return ExperimentFolder(path)

    @property
    def setup_file(self) -> Path:
        return self.path / f"last{SETUP_SUFFIX}"

    @property
    def journal(self) -> Path:
        return self.path / "finished-runs.sqlite"

    def results_file(self, setup: Setup) -> Path:
        return setup.results_file or self.path / "last-results.arff"

    def keep_and_check(self, setup: Setup) -> Readiness:
        with suppress(DataError):  # Save... would say why
            write_setup(setup, self.setup_file, relative=False)
        try:
            plan = Plan.of(setup)
            with opened_journal(self.journal) as journal:
                finished = sum(task.key in journal for task in plan.tasks)
        except PukekoError as error:
            return Readiness(obstacles=(str(error),))
        is_other = all(plan.is_of_the_other_kind(source.data) for source in plan.sources)
        remarks = (*plan.warnings, *plan.reading_notes)
        return Readiness(plan.size_text, len(plan.tasks), finished, tuple(plan.reasons), remarks, is_other)

    def prepare(self, setup: Setup, afresh: bool) -> Plan:
        plan = Plan.of(setup)
        if not plan.tasks:
            raise DataError("\n".join(plan.reasons))
        with opened_journal(self.journal) as journal:
            journal.forget_older(DAYS_KEPT)
            journal.forget(task.key for task in plan.tasks if afresh)
        return plan

    def save_results(self, plan: Plan) -> Dataset | None:
        """The results as they are in the file, or None if no run is finished."""
        path = self.results_file(plan.setup)
        return read_results(path) if plan.save(self.journal, path) else None
