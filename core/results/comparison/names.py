"""What a comparison calls its data sets, schemes and tests."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from core.dataset.attribute import Attribute
from core.evaluation.modes import CrossValidation, PercentageSplit
from core.evaluation.steps import Step
from core.formats.opening import plain_name
from core.results.classify import TrainingRequest
from core.results.run import Run
from core.scheme.base import Scheme
from core.scheme.kinds.classifier import Classifier
from core.scheme.kinds.filter import Filter
from core.support.errors import listed, shortened

DataKey = tuple[Path, Attribute | None]
"""A file, and the class that is predicted in it."""


def data_name(key: DataKey, keys: list[DataKey]) -> str:
    """The file's name, and whatever else tells it from the others."""
    path, target = key
    name = plain_name(path.name)
    namesakes = [other for other, _ in keys if plain_name(other.name) == name]
    details = [f"in {path.parent.name}"] if any(other.parent != path.parent for other in namesakes) else []
    if target and namesakes.count(path) > 1:
        details.append(f"class {shortened(target.name, 24)}")
    name = path.name if any(other.name != path.name for other in namesakes) else name
    return shortened(name, 40) + (f" ({', '.join(details)})" if details else "")


def numbered(names: list[str]) -> list[str]:
    """A name that comes again gets a number."""
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct


def disambiguated(names: list[str], tests: list[str]) -> list[str]:
    """A scheme that was tested in several ways gets the way in its name."""
    pairs = list(zip(names, tests, strict=True))
    ways = Counter(name for name, _ in set(pairs))
    return numbered([f"{name} ({test})" if ways[name] > 1 else name for name, test in pairs])


def shared_steps(runs: Sequence[Run]) -> Sequence[Step]:
    """The first steps, as far as several runs all had them. A supervised one ends the list, to stay in their names."""
    if len(runs) < 2:
        return ()
    places = zip(*(run.source.steps for run in runs), strict=False)
    return [steps[0] for steps in takewhile(_are_alike, places)]


def _are_alike(steps: Sequence[Step]) -> bool:
    first = steps[0]
    is_supervised = first.filter is not None and first.filter.is_supervised
    return not is_supervised and all((step.filter, step.change) == (first.filter, first.change) for step in steps)


def run_names(runs: Sequence[Run]) -> dict[Run, str]:
    """Without the steps that all the runs on a file share."""
    by_file: dict[Path, list[Run]] = defaultdict(list)
    for run in runs:
        by_file[run.source.path].append(run)
    skipped = {path: len(shared_steps(own)) for path, own in by_file.items()}
    return {run: run_name(run, skipped[run.source.path]) for run in runs}


def run_name(run: Run, skipped_steps: int = 0) -> str:
    """The student's name for it, or else the scheme with its changed options and the steps before it."""
    steps = [shortened(step.title, 40) if step.filter else "an edit" for step in run.source.steps[skipped_steps:]]
    return run.name or _scheme_name(run.request.scheme) + (f" after {listed(steps, 3)}" if steps else "")


def _scheme_name(scheme: Scheme) -> str:
    match vars(scheme):
        case {"classifier": Classifier() as classifier, "filter": Filter() as inner}:
            return f"{_scheme_name(classifier)} with {_scheme_name(inner)} inside"
    return shortened(f"{scheme.short_name()} {scheme.changes}".strip())


def mode_name(run: Run) -> str:
    mode = run.request.mode if isinstance(run.request, TrainingRequest) else run.result and run.request.test_set
    if isinstance(mode, PercentageSplit) and mode.preserve_order:
        return f"{mode}, in order"
    if isinstance(mode, CrossValidation | PercentageSplit) and mode.seed != CrossValidation.seed:
        return f"{mode}, seed {mode.seed}"
    return str(mode or run.request.test)
