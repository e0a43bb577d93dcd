"""Version 1 kept a workspace's steps, but not what their filters had learnt. Here they learn it again."""

from contextlib import suppress
from dataclasses import replace

from core.dataset.table import Dataset
from core.evaluation.steps import Step, step_between
from core.results.classify import ClassifierResult
from core.results.run import Run
from core.results.saved import SavedWorkspace
from core.results.source import Source
from core.scheme.kinds.supplied import filters_named
from core.support.errors import PukekoError


def with_histories(saved: SavedWorkspace) -> SavedWorkspace:
    """So that its models can predict raw files. A workspace whose tables have their histories is left as it is."""
    replay = _Replay()
    source = saved.source and replay.source(saved.source)
    undone = replay.steps((*saved.source.steps, *saved.undone))[len(saved.source.steps) :] if saved.source else ()
    return replace(saved, source=source, undone=undone, runs=tuple(map(replay.run, saved.runs)))


class _Replay:
    def __init__(self) -> None:
        self._done: dict[Step, Step] = {}

    def steps(self, steps: tuple[Step, ...]) -> tuple[Step, ...]:
        if any(step.after.history for step in steps) or not any(map(_changes_columns, steps)):
            return steps
        redone: list[Step] = []
        for step in steps:
            if step not in self._done:
                self._done[step] = _redone(step, _like(redone[-1].after, step.before) if redone else step.before)
            redone.append(self._done[step])
        return tuple(redone)

    def source(self, source: Source) -> Source:
        steps = self.steps(source.steps)
        if not steps or source.data.history or not steps[-1].after.history:
            return source
        return replace(source, steps=steps, data=_like(steps[-1].after, source.data))

    def run(self, run: Run) -> Run:
        if (source := self.source(run.source)) is run.source:
            return run
        request = replace(run.request, data=_like(source.data, run.request.data))
        result = run.result and replace(run.result, request=request)
        if isinstance(result, ClassifierResult):
            result = replace(result, model=replace(result.model, header=_like(source.data, result.model.header)))
        return replace(run, source=source, request=request, result=result)


def _redone(step: Step, before: Dataset) -> Step:
    """The table stays the one that was stored. A filter that no longer gives its columns is left out of the history."""
    learnt = before
    with suppress(PukekoError):
        again = step.filter.apply(before) if step.filter else step_between(before, _like(before, step.after)).after
        learnt = again if again.attributes == step.after.attributes else before
    return replace(step, before=before, after=_like(learnt, step.after))


def _like(model: Dataset, data: Dataset) -> Dataset:
    return replace(data, history=model.history)


def _changes_columns(step: Step) -> bool:
    return step.filter is not None and filters_named(step.after) != filters_named(step.before)
