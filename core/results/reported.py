"""Which results go into the lab report, until the student says otherwise."""

import re
from collections.abc import Sequence

from core.results.run import Run

_TIMES = re.compile(r"^Time taken.*$", re.MULTILINE)


def reported(runs: Sequence[Run]) -> list[Run]:
    """Those that are ticked. Of finished runs that gave the same output, just one is ticked to begin with."""
    finished, kept = [run for run in runs if run.result], dict[object, Run]()
    for run in sorted(finished, key=lambda each: (each.is_ticked is False, not each.is_annotated, each.is_brief)):
        kept.setdefault((run.source.path, _TIMES.sub("", run.text)), run)
    usual = {*kept.values(), *(run for run in finished if run.is_annotated)}
    return [run for run in finished if (run in usual if run.is_ticked is None else run.is_ticked)]
