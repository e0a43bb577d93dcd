"""Save model and workspace files that every later release must open.

    python -m scripts.record_stored NAME

They go into the new folder tests/stored/NAME. Never change a folder that has been released.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

import core
from core.algorithms.selection.best_first import BestFirst
from core.algorithms.selection.greedy_stepwise import GreedyStepwise
from core.algorithms.selection.ranker import Ranker
from core.api.schemes import named
from core.dataset import editing
from core.dataset.table import Dataset
from core.evaluation.steps import Step, apply_step, step_between
from core.experiments.design import Design, Setup
from core.figures.boxes import boxes_by_class
from core.figures.export import image_bytes
from core.figures.pictures import DrawnPicture
from core.formats.files import locate
from core.results.associate import AssociatorRequest
from core.results.base import Request
from core.results.classify import ClassifierResult, TrainingRequest
from core.results.cluster import ClusterTrainingRequest
from core.results.loaded import ReevaluationRequest
from core.results.run import Run, RunState
from core.results.saved import Cover, KeptPlot, KeptTable, MoreOptions, SavedModel, SavedWorkspace, TabSettings
from core.results.select import SelectionRequest
from core.results.source import Source
from core.scheme.base import Family
from core.scheme.kinds.associator import Associator
from core.scheme.kinds.clusterer import Clusterer
from core.scheme.kinds.generator import Generator
from core.scheme.kinds.selection import Evaluator
from core.scheme.registry import Registry
from core.storage.files import write_model, write_workspace
from core.storage.setups import write_setup

STORED = Path(__file__).parents[1] / "tests" / "stored"
_VARIANTS = ["NaiveBayes -K", "NaiveBayes -D", "IBk -K 3 -I", 'FilteredClassifier -F "MakeIndicator -C 1"']
_VARIANTS += ['CostSensitiveClassifier -cost-matrix "[0 1; 5 0]" -M -W J48']
_VARIANTS += ['CostSensitiveClassifier -cost-matrix "[0 1; 5 0]" -W J48']
_VARIANTS += ["NaiveBayes -no-laplace -plain-normal"]
_NEEDED = {
    "meta.GridSearch": "-x-min -1 -x-max 0 -y-min -1 -y-max 0",
    "meta.CVParameterSelection": '-P "M 1 2 2" -X 2 -W J48',
}
_AIMED = dict.fromkeys(["MergeManyValues", "MergeTwoValues", "SwapValues", "MakeIndicator"], "-C 1")


def finished(source: Source, request: Request, note: str = "") -> Run:
    return Run(source, request, request.run(), RunState.DONE, time="09:00:00", note=note)


def _saved(run: Run) -> SavedModel:
    result = run.result_as(ClassifierResult)
    assert result is not None
    assert result.request is not None
    return SavedModel(result.request.scheme, result.model)


def lab() -> SavedWorkspace:
    """A little of everything that a workspace holds."""
    weather = core.load("weather.numeric")
    step = apply_step(core.data_filter("unsupervised.attribute.Discretize -B 3"), weather)
    source = Source(Path("weather.numeric.arff"), step.after.with_class("windy"), (step,))
    tree = finished(source, request := TrainingRequest(core.classifier("J48 -U -M 1"), source.data), "A <b>note</b>")
    saved, test = _saved(tree), core.SuppliedTestSet(source.data)
    runs = (
        tree,
        finished(source, replace(request, mode=core.PercentageSplit(50))),
        finished(
            source, ReevaluationRequest(saved.scheme, saved.model.header, saved.model, None, test, request.report)
        ),
        Run(source, request, None, RunState.FAILED, "A made-up fault", "09:00:00"),
    )
    undone = apply_step(core.data_filter("Remove -R 1"), source.data)
    return SavedWorkspace(source, (undone,), runs, Cover("Lab 1"))


def project() -> SavedWorkspace:
    """A term project: steps that a raw file must go through, a named result, a plot and a tab's settings."""
    raw = core.load("shelter").with_class("Adopted")
    steps: list[Step] = [step_between(raw, editing.renamed(raw, raw.index_of("Weight"), "Kilos"))]
    for line in ("NumericToNominal -R 2", "Remove -R 1,4,7,9 -row-names", "ReplaceMissingValues", "Normalize"):
        steps.append(apply_step(core.data_filter(line), steps[-1].after))
    source = Source(Path("shelter.csv"), steps[-1].after, tuple(steps))
    test = core.SuppliedTestSet(core.load("shelter-test"), is_raw=True)
    run = replace(finished(source, TrainingRequest(core.classifier("J48"), source.data, test)), name="My tree")
    plot = DrawnPicture(np.frombuffer(image_bytes(boxes_by_class(source.data, 3), "png"), np.uint8))
    cover = Cover(
        conclusion="Young dogs go first.", plots=(KeptPlot("Ages", plot), KeptTable("Sizes", ("a",), (("1",),)))
    )
    settings = TabSettings((run.request.scheme,), {"Supplied test set": True}, test, MoreOptions(seed=7))
    return SavedWorkspace(source, runs=(run,), cover=cover, tabs={Family.CLASSIFIER: settings})


def every_scheme() -> SavedWorkspace:
    """Each classifier, and each filter inside a FilteredClassifier, on the first sample that suits it."""
    registry = Registry()
    lines = [
        f"{each.full_name} {_NEEDED.get(each.path, '')}" for each in registry.entries(Family.CLASSIFIER)
    ] + _VARIANTS
    for entry in registry.entries(Family.FILTER):
        options = _AIMED.get(entry.path.rpartition(".")[2], "")
        lines.append(f'FilteredClassifier -F "{entry.full_name} {options}" -W {_inner(entry.path)}')
    samples = {name: core.load(name) for name in ("weather.numeric", "weather.nominal", "reviews", "iris", "cpu")}
    return SavedWorkspace(None, runs=tuple(run for line in lines if (run := _first_that_works(line, samples))))


def other_tabs() -> SavedWorkspace:
    """Each clusterer, associator and evaluator. The open data is generated."""
    registry, numbers, labels = Registry(), core.load("weather.numeric"), core.load("weather.nominal")
    baskets = core.load("baskets")
    requests: list[Request] = []
    for entry in registry.entries(Family.CLUSTERER, Family.ASSOCIATOR, Family.ATTRIBUTE_EVALUATOR):
        match scheme := entry.load().as_chosen():
            case Clusterer():
                requests += [
                    ClusterTrainingRequest(scheme, numbers, mode)
                    for mode in (core.TrainingSet(), core.ClassesToClusters())
                ]
            case Associator():
                requests.append(AssociatorRequest(scheme, baskets if scheme.problems(labels) else labels))
            case Evaluator():
                searches = [BestFirst(), GreedyStepwise()] if scheme.judges_subsets else [Ranker()]
                modes = (None, core.CrossValidation(4))
                requests += [SelectionRequest(scheme, labels, search, mode) for search in searches for mode in modes]
    runs = (finished(Source(Path("a.arff"), each.data), each) for each in requests if not each.problems())
    generator: Generator = named("generator", "LED24 -n 12", Family.GENERATOR)
    return SavedWorkspace(Source(Path("led.arff"), generator.generate().data, generator=generator), runs=tuple(runs))


def _inner(path: str) -> str:
    """One whose predictions depend on every value, unless the filter may leave it a string attribute."""
    return "ZeroR" if path.endswith("ToString") else "IBk"


def _first_that_works(line: str, samples: dict[str, Dataset]) -> Run | None:
    for name in sorted(samples, key=lambda each: "String" in line and each != "reviews"):
        request = TrainingRequest(core.classifier(line), samples[name], core.TrainingSet())
        try:
            return finished(Source(Path(f"{name}.arff"), request.data), request)
        except core.PukekoError:
            continue
    print(f"No sample suits {line}")
    return None


def record(folder: Path) -> None:
    folder.mkdir(parents=True)
    write_workspace(saved := lab(), folder / "lab.pukeko")
    write_workspace(every_scheme(), folder / "schemes.pukeko")
    write_workspace(other_tabs(), folder / "tabs.pukeko")
    write_model(_saved(saved.runs[0]), folder / "tree.model")
    write_workspace(saved := project(), folder / "project.pukeko")
    write_model(_saved(saved.runs[0]), folder / "project.model")
    assert saved.source
    setup = Setup((core.classifier("J48 -M 5"),), (locate("iris"), saved.source), Design(split=80, repetitions=3))
    write_setup(replace(setup, results_file=folder / "results.csv", notes="Week 3"), folder / "lab.experiment")


if __name__ == "__main__":
    record(STORED / sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))
