"""`pukeko run` for a filter."""

import sys

from core.cli.commands import Command
from core.cli.inputs import class_option, save_or_text
from core.formats.arff_writer import EVERY_DECIMAL, WEKA_DECIMALS
from core.scheme.kinds.filter import Filter
from core.scheme.options import integer, switch, text
from core.support import progress
from core.support.errors import OptionError


class FilterCommand(Command):
    input_file: str = text(
        "-i", help="The data to filter: a file, or the name of a sample. Without it, standard input."
    )
    output_file: str = text(
        "-o", help="Where to save the result, as ARFF or, for a .csv name, CSV. Without it, standard output."
    )
    class_attribute: str = class_option("")
    decimals: int = integer("-decimal", WEKA_DECIMALS, least=0, most=EVERY_DECIMAL, help="Decimals in the result.")
    batch: bool = switch("-b", help="Also convert a second file, with what was learnt from the first.")
    second_input_file: str = text("-r", help="That second file.")
    second_output_file: str = text("-s", help="Where to save it.")

    def conflict(self) -> str | None:
        if self.batch != bool(self.second_input_file):
            return "To convert a second file alike, give both -b and -r FILE."
        return None

    def run(self, scheme: Filter, typed_options: list[str]) -> str:
        if not self.input_file and sys.stdin.isatty():
            raise OptionError(f"Name the data to filter with -i, as in: pukeko run {scheme.short_name()} -i iris")
        with progress.stage(0, 0.3):
            data = self._open(self.input_file, self.class_attribute)
        if data.class_index is None and scheme.is_supervised:
            raise OptionError(f"{scheme.short_name()} needs a class attribute. Name one with -c, as in -c last.")
        with progress.stage(0.3, 0.6, "Filtering"):
            fitted, filtered = scheme.fit_and_apply(data)
            results = [(filtered, self.output_file)]
            if self.batch:
                results.append((fitted.apply(self._companion(self.second_input_file, data)), self.second_output_file))
        with progress.stage(0.6, 1, "Writing"):
            return "\n".join(save_or_text(result, path, self.decimals) for result, path in results).strip("\n")
