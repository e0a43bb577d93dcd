"""`pukeko analyse`: the t-tests on an experiment's results."""

from collections.abc import Sequence

from core.cli.flags import Parser
from core.cli.inputs import note
from core.experiments.output import LAYOUTS
from core.experiments.tested import analyse
from core.scheme.registry import Registry

_ABOUT = """\
Compares each scheme with the base on each data set, in a results file that Pukeko or Weka wrote.
v marks a figure that is significantly higher than the base's, and * one that is lower.

  pukeko analyse results.arff --field Area_under_ROC --base 2 --std-devs"""


def parser() -> Parser:
    flags = Parser("pukeko analyse RESULTS [FLAGS]", _ABOUT)
    flags.add_argument("results", metavar="RESULTS", help="ARFF or CSV")
    flags.add_argument("--field", metavar="NAME", help="by default Percent_correct, or Root_relative_squared_error")
    flags.add_argument("--base", default="1", metavar="N", help="a column from 1, summary or ranking; 1 by default")
    flags.add_argument("--significance", type=float, default=0.05, metavar="P", help="0.05 by default")
    flags.add_argument("--uncorrected", action="store_true", help="use the plain paired t-test")
    flags.add_argument("--std-devs", action="store_true", help="show standard deviations")
    flags.add_argument("--swap", action="store_true", help="exchange the lines and the columns")
    flags.add_argument("--format", choices=LAYOUTS, default="text", help="text by default")
    instead = flags.add_mutually_exclusive_group()
    instead.add_argument("--working", nargs=2, type=int, metavar=("LINE", "COLUMN"), help="show one test's working")
    instead.add_argument("--ranks", action="store_true", help="show the mean ranks, and Friedman's test")
    return flags


def run(arguments: Sequence[str], registry: Registry) -> str:
    options = parser().parse_args(arguments)
    tested = analyse(
        options.results,
        field=options.field,
        base=int(options.base) if options.base.isdecimal() else options.base,
        significance=options.significance,
        corrected=not options.uncorrected,
        swap=options.swap,
    )
    if options.working or options.ranks:
        return tested.ranks() if options.ranks else tested.working(*options.working)
    note(*tested.analysis.remarks)
    return tested.text(options.format, std_devs=options.std_devs)
