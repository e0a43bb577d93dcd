"""`pukeko predict`: a saved model's predictions for a raw file, as CSV."""

from collections.abc import Sequence
from pathlib import Path

from core.cli.flags import Parser
from core.cli.inputs import note
from core.results.predicted_file import predict_file, predictions_csv, save_predictions
from core.scheme.import_flags import ImportFlags
from core.scheme.parsing import take_options
from core.scheme.registry import Registry
from core.storage.files import read_model
from core.support.errors import OptionError

_ABOUT = """\
Takes FILE through the steps that the model's training data went through, and writes CSV: the kept
columns, and then the prediction under the name of the class. FILE needs no class column. It takes the
same import settings as pukeko run, such as --separator.

  pukeko predict forest.model test.csv --keep PassengerId --out submission.csv"""


def parser() -> Parser:
    usage = "pukeko predict MODEL FILE [--keep COLUMN...] [--probabilities] [--out FILE]"
    flags = Parser(usage, _ABOUT)
    flags.add_argument("model", metavar="MODEL", help="a file from Save model, or from -d")
    flags.add_argument("file", metavar="FILE", help="the rows to predict, as raw as the training file was")
    flags.add_argument("--keep", nargs="+", action="extend", default=[], metavar="COLUMN", help="copy these columns")
    flags.add_argument("--probabilities", action="store_true", help="add the probability of each class")
    flags.add_argument("--out", metavar="FILE", help="where to save the CSV; without it, standard output")
    return flags


def run(arguments: Sequence[str], registry: Registry) -> str:
    reading, rest = take_options(ImportFlags, arguments, registry)
    options = parser().parse_args(rest)
    if options.out and Path(options.out).resolve() in (Path(each).resolve() for each in (options.model, options.file)):
        raise OptionError(f"--out would replace {options.out}, which is an input. Choose another name.")
    saved, notes = read_model(options.model)
    found = predict_file(saved.model, options.file, reading.import_settings)
    names = [attribute.name for attribute in found.rows.attributes]
    keep = [column for typed in options.keep for column in _columns(typed, names)]
    table = found.table(keep, options.probabilities)
    note(*notes, found.steps_text, *found.notes)
    if not options.out:
        return predictions_csv(table).removesuffix("\n")
    save_predictions(table, options.out)
    note(f"{found.summary} Saved {options.out}.")
    return ""


def _columns(typed: str, names: list[str]) -> list[str]:
    """A name, or else several with commas between them. A number counts from 1."""
    if typed in names:
        return [typed]
    parts = [part.strip() for part in typed.split(",") if part.strip()]
    by_number = {str(number): name for number, name in enumerate(names, 1)}
    return [part if part in names else by_number.get(part, part) for part in parts]
