"""Loaders, which print a file as ARFF."""

from pathlib import Path

from core import formats
from core.formats.reading import ImportSettings, Reading
from core.scheme.kinds.converter import Loader
from core.scheme.options import if_changed, switch, text
from core.support.errors import DataError, OptionError


class ArffLoader(Loader):
    """Reads an ARFF file and prints it again, tidied: without comments, and with at most six decimals."""

    full_name = "weka.core.converters.ArffLoader"


class C45Loader(Loader):
    """Prints C4.5's pair of files as ARFF. NAME.names declares the columns, and NAME.data has the rows; name either."""

    full_name = "weka.core.converters.C45Loader"


class JSONLoader(Loader):
    """Prints a file in Weka's JSON as ARFF. That has a header which declares the attributes, and then the rows."""

    full_name = "weka.core.converters.JSONLoader"


class LibSVMLoader(Loader):
    """Prints a LibSVM file as sparse ARFF. Every attribute is numeric, and so is the class, which comes last."""

    full_name = "weka.core.converters.LibSVMLoader"


class XRFFLoader(Loader):
    """Prints an XRFF file as ARFF. XRFF holds the same things in XML, and can also mark the class."""

    full_name = "weka.core.converters.XRFFLoader"


class TextDirectoryLoader(Loader):
    """Prints a folder of texts as ARFF. Each subfolder is a class, and each file in it is a row.

    The rows take one file from each class in turn, in order of name. Apply StringToWordVector to learn from them.
    """

    full_name = "weka.core.converters.TextDirectoryLoader"

    debug: bool = switch("-D", inert=True, help="Pukeko has no extra output to give.")
    output_filename: bool = switch("-F", help="Add an attribute with the path of each text's file.")
    directory: str = text("-dir", help="The folder that holds a subfolder for each class.")
    char_set: str = text(
        "-charset", listed=if_changed, help="The files' encoding, such as ISO-8859-2. Without it, as for any data file."
    )

    def read(self, name: str, settings: ImportSettings) -> Reading:
        if not (name := self.directory or name):
            raise OptionError("Name the folder of texts, as in: pukeko run TextDirectoryLoader -dir reviews")
        folder = Path(name).expanduser()
        if not folder.is_dir():
            raise DataError(f"There is no folder {folder}.")
        return formats.read_text_folder(folder, self.output_filename, self.char_set, in_turn=True)
