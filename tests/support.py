from core.formats.arff_reader import read_arff

# Made up, in the shape of the films of Lab 2: Id3 needs two levels, and one branch gets no row.
HIKES = """@relation hikes
@attribute track {coast,forest,alpine}
@attribute guide {yes,no}
@attribute season {spring,summer,winter}
@attribute outcome {Finished,Abandoned}
@data
coast,yes,spring,Finished
coast,no,summer,Finished
coast,no,winter,Finished
forest,yes,summer,Finished
forest,no,summer,Finished
forest,yes,winter,Abandoned
forest,no,winter,Abandoned
alpine,yes,summer,Abandoned
alpine,no,spring,Abandoned
alpine,no,summer,Abandoned
"""


def table(declarations, rows):
    """A data set from `name type` declarations separated by semicolons, and its rows as ARFF lines."""
    header = "".join(f"@attribute {each.strip()}\n" for each in declarations.split(";"))
    return read_arff(f"@relation test\n{header}@data\n" + "\n".join(rows), "test.arff").data


def stable_lines(text):
    """A report's lines, but for those that give times, and blank ones at the end."""
    return [line for line in text.rstrip("\n").splitlines() if not line.startswith(("Time taken", "Elapsed time"))]


def squeezed(text):
    return " ".join(text.split())
