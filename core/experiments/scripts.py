"""The Python that runs an experiment, analyses its results or draws a curve, as the window would."""

from collections.abc import Sequence
from pathlib import Path

from core.dataset.ranges import range_text
from core.dataset.table import Dataset
from core.experiments.analysis import Analysis
from core.experiments.design import Design, Setup
from core.experiments.layouts.grid import Style
from core.experiments.results_file import DATASET, SCHEME_KEYS
from core.results.recipes import OPENING, Language, Recipe, file_name
from core.results.source import Source
from core.scheme.base import Scheme
from core.support.errors import OptionError


def setup_script(setup: Setup) -> str:
    design = setup.design
    if not setup.schemes or not setup.data:
        raise OptionError("Add a data set and an algorithm first.")
    if design.first_run != 1 or setup.positive_label or setup.class_first:
        raise OptionError("This setup has settings that experiment() lacks. Save it, and give its file to run_setup().")
    lines, names = [*OPENING], []
    for number, each in enumerate(setup.data, 1):
        names.append(repr(file_name(each)) if isinstance(each, Path) else f"data_{number}")
        if isinstance(each, Source):
            lines += _preparing(each, names[-1])
    testing = {"folds": design.folds} if design.split is None else {"split": design.split}
    keywords = _keywords(**testing, preserve_order=design.preserve_order, runs=design.repetitions)
    lines += ["schemes = [", *(f"    {scheme.line!r}," for scheme in setup.schemes), "]"]
    lines += [f"results = pukeko.experiment(schemes, [{', '.join(names)}]{keywords})", "print(pukeko.analyse(results))"]
    return "\n".join(lines) + "\n"


def _preparing(source: Source, name: str) -> list[str]:
    if (text := Recipe(Language.PYTHON, source, ending=(f"{name} = data",)).text()) is None:
        raise OptionError(f"No file holds {source.name} as it is used here. Save it in Preprocess, and add that file.")
    return text.splitlines()[len(OPENING) :]


def analysis_script(results: Path, analysis: Analysis, style: Style) -> str:
    """The decimals and the average of Output Format are left at their defaults."""
    keywords = _keywords(
        field=analysis.field,
        base=analysis.base + 1 if isinstance(analysis.base, int) else analysis.base,
        significance=analysis.significance,
        rows=analysis.line_keys != (DATASET,) and [*analysis.line_keys],
        columns=analysis.column_keys != SCHEME_KEYS and [*analysis.column_keys],
        sort_by=analysis.sort_by,
        hide=[column + 1 for column in sorted(analysis.hidden)],
    ) + ("" if analysis.is_corrected else ", corrected=False")
    printing = f"print(analysis.text({style.format!r}{_keywords(std_devs=style.has_deviations)}))"
    return "\n".join([*OPENING, f"analysis = pukeko.analyse({file_name(results)!r}{keywords})", printing]) + "\n"


def curve_line(function: str, scheme: Scheme, *arguments: object, design: Design | None = None) -> str:
    keywords = _keywords(folds=design.folds, runs=design.repetitions) if design else ""
    return f"print(pukeko.{function}({scheme.line!r}, data, {', '.join(map(repr, arguments))}{keywords}))"


def narrowing(data: Dataset, kept: Dataset) -> Sequence[str]:
    """Lines that leave `data` with the attributes of `kept`."""
    gone = [index for index, each in enumerate(data.attributes) if each not in kept.attributes]
    remove = f"unsupervised.attribute.Remove -R {range_text(gone)}"
    return [f"data = pukeko.data_filter({remove!r}).apply(data)"] if gone else []


def _keywords(**values: object) -> str:
    """Without those that are off or empty."""
    return "".join(f", {name}={value!r}" for name, value in values.items() if value)
