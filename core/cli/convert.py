"""`pukeko run` for a loader or a saver."""

import sys

from core.cli.commands import Command
from core.cli.inputs import note, note_reading, save_or_text
from core.formats.arff_writer import WEKA_DECIMALS
from core.scheme.kinds.converter import Loader, Saver
from core.scheme.options import text
from core.support import progress
from core.support.errors import OptionError


class ConverterCommand(Command):
    input_file: str = text(
        "-i",
        help="The data: a file, or the name of a sample. Straight after the scheme's name, it needs no flag. "
        "Without it, a saver reads standard input.",
    )
    output_file: str = text("-o", help="Where to save the result. Without it, standard output.")

    def run(self, scheme: Loader | Saver, typed_options: list[str]) -> str:
        if isinstance(scheme, Loader):
            with progress.stage(0, 0.5):
                reading = scheme.read(self.input_file, self.import_settings)
            note_reading(reading, self.input_file)
            with progress.stage(0.5, 1, "Writing"):
                return save_or_text(reading.data, self.output_file, WEKA_DECIMALS).removesuffix("\n")
        if not self.input_file and sys.stdin.isatty():
            raise OptionError(f"Name the data to convert with -i, as in: pukeko run {scheme.short_name()} -i iris")
        with progress.stage(0, 0.5):
            data = self._open(self.input_file, "")
        with progress.stage(0.5, 1, "Writing"):
            printed, losses = scheme.write(data, self.output_file)
        note(losses)
        return printed.removesuffix("\n")
