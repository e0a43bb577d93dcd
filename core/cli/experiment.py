"""`pukeko experiment`: repeated runs of several classifiers on several data sets, into a results file."""

import argparse
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import cast

from core import storage
from core.cli.flags import Parser
from core.cli.inputs import note
from core.experiments.design import Design, Setup
from core.experiments.engine import Plan
from core.experiments.executors import on_scheduler
from core.experiments.whole_run import run_to_file
from core.formats.files import data_files_in, locate
from core.scheme.base import Family
from core.scheme.kinds.classifier import Classifier
from core.scheme.parsing import parse_scheme
from core.scheme.registry import Registry
from core.support.errors import OptionError, counted

_ABOUT = """\
Tests each classifier on each data set, by 10 runs of 10-fold cross-validation, on every core. The
results file has a row for each fold. After Ctrl+C or a crash, the same command goes on from where it was.

  pukeko experiment --data iris glass --scheme OneR --scheme "J48 -M 5" --out results.arff
  pukeko analyse results.arff"""


def parser() -> Parser:
    flags = Parser("pukeko experiment --data FILE... --scheme SPEC [--scheme SPEC...] --out FILE [FLAGS]", _ABOUT)
    flags.add_argument(
        "--data", nargs="+", action="extend", default=[], metavar="FILE", help="files, folders or samples"
    )
    flags.add_argument("--scheme", action="append", default=[], metavar="SPEC", help="a classifier and its options")
    flags.add_argument("--setup", metavar="FILE", help="start from a saved setup, or from one of Weka's in XML")
    testing = flags.add_mutually_exclusive_group()
    testing.add_argument("--folds", type=int, metavar="N", help="of each cross-validation; 10 by default")
    testing.add_argument("--split", type=float, metavar="PERCENT", help="learn from this percentage instead")
    flags.add_argument("--preserve-order", action="store_true", help="split without shuffling, in one run")
    flags.add_argument("--runs", type=int, metavar="N", help="the repetitions; 10 by default")
    flags.add_argument("--out", metavar="FILE", help="the results: a name that ends in .arff or .csv")
    running = flags.add_mutually_exclusive_group()
    running.add_argument("--workers", type=int, metavar="N", help="use only so many cores")
    running.add_argument("--scheduler", metavar="ADDRESS", help="use the Dask cluster of this scheduler")
    return flags


def run(arguments: Sequence[str], registry: Registry) -> str:
    options = parser().parse_args(arguments)
    if options.workers is not None and options.workers < 1:
        raise OptionError("--workers must be 1 or more.")
    plan = Plan.of(setup := _setup(options, registry))
    with on_scheduler(options.scheduler) if options.scheduler else nullcontext(options.workers) as executor:
        errors = run_to_file(plan, executor, note)
    note(f"Saved {setup.results_file}. There {'was' if errors == 1 else 'were'} {counted(errors, 'error')}.")
    return ""


def _setup(options: argparse.Namespace, registry: Registry) -> Setup:
    setup, notes = storage.read_setup(Path(options.setup)) if options.setup else (Setup(), ())
    note(*notes)
    design = setup.design
    if options.folds is not None or options.split is not None or options.preserve_order:
        folds = design.folds if options.folds is None else options.folds
        design = Design(folds, options.split, options.preserve_order, design.repetitions, design.first_run)
    if not (results_file := Path(options.out).expanduser() if options.out else setup.results_file):
        raise OptionError("Name the results file with --out, as in: --out results.arff")
    schemes = (cast(Classifier, parse_scheme(line, registry, Family.CLASSIFIER)) for line in options.scheme)
    return replace(
        setup,
        schemes=(*setup.schemes, *schemes),
        data=(*setup.data, *(file for name in options.data for file in data_files_in(locate(name)))),
        design=design if options.runs is None else replace(design, repetitions=options.runs),
        results_file=results_file,
    )
