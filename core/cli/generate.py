"""`pukeko run` for a generator."""

from core.cli.commands import Command
from core.cli.inputs import note
from core.formats.arff_writer import WEKA_DECIMALS
from core.formats.saving import is_table_name, save_data
from core.scheme.kinds.generator import Generator, generated_with_text
from core.scheme.option_types import Option
from core.scheme.options import text
from core.support.writing import write_text


class GeneratorCommand(Command):
    output_file: str = text(
        "-o", help="Where to save the data, as ARFF or, for a .csv name, CSV. Without it, standard output."
    )

    @classmethod
    def options(cls) -> tuple[Option, ...]:
        """No file is read, so there are no import settings."""
        return super().options()[:1]

    def run(self, scheme: Generator, typed_options: list[str]) -> str:
        path = self.output_file
        if not path:
            if not scheme.prints_header:
                note(f"As in Weka, {scheme.short_name()} prints no ARFF header here. For a whole file, add -o FILE.")
            return generated_with_text(scheme, True, scheme.prints_header)[1].removesuffix("\n")
        is_plain_arff = not (is_table_name(path) or path.lower().endswith(".gz"))
        data, commented = generated_with_text(scheme, is_plain_arff)
        if is_plain_arff:
            write_text(path, [commented])
        else:
            note(save_data(data, path, WEKA_DECIMALS))
        return ""
