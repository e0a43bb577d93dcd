"""The settings that a search tried, as a plot and a table."""

import numpy as np

from core.documents.blocks import Document, Figure, Heading, Mark, Paragraph, Table, row_marks
from core.documents.maths import figure
from core.figures.charts import Chart, Series, Style
from core.figures.colours import class_colour
from core.scheme.shapes.trials import Trials
from core.support.arrays import distinct
from core.support.errors import counted

_MOST_LINES = 12
_MOST_LISTED = 200


def trials_chart(trials: Trials) -> Chart:
    """The option with the most values goes across, and each setting of the others has a line."""
    across = int(np.argmax([len(distinct(values)) for values in trials.settings.T]))
    x, others = trials.settings[:, across], np.delete(trials.settings, across, axis=1)
    names = [name for place, name in enumerate(trials.options) if place != across]
    settings, lines = np.unique(others, axis=0, return_inverse=True) if names else (others[:1], np.zeros(len(x)))
    series = [Series(x, trials.scores, Style.DOTS)] if len(settings) > _MOST_LINES else []
    for line, values in enumerate([] if series else settings):
        own = np.flatnonzero(lines.ravel() == line)
        own = own[x[own].argsort(kind="stable")]
        label = ", ".join(f"{name} = {value:g}" for name, value in zip(names, values, strict=True))
        series.append(Series(x[own], trials.scores[own], Style.LINE_WITH_DOTS, label, class_colour(line + (line > 0))))
    series.append(Series(x[[trials.chosen]], trials.scores[[trials.chosen]], Style.RINGS, "Chosen", class_colour(1)))
    return Chart(trials.options[across], trials.measure, series, inches=(6.4, 3.2))


def trials_figures(trials: Trials) -> Document:
    return [Figure(trials_chart(trials), f"{counted(len(trials.scores), 'setting')}, tried on the training data.")]


def trials_document(trials: Trials) -> Document:
    listed = sorted({*range(min(len(trials.scores), _MOST_LISTED)), trials.chosen})
    rows = [[*(f"{value:g}" for value in trials.settings[at]), figure(trials.scores[at])] for at in listed]
    marks = row_marks(listed.index(trials.chosen), len(trials.options) + 1, Mark.GOOD)
    remark = (
        "These scores come from the training data alone, and the best of them is a little too good. In a "
        "cross-validation each fold makes its own search, so the summary is honest."
    )
    cut = [Paragraph(f"Only the first {_MOST_LISTED} are listed.", aside=True)] * (len(listed) < len(trials.scores))
    table = Table([*trials.options, trials.measure], rows, marks)
    return [Heading("What was tried"), *trials_figures(trials), Paragraph(remark, aside=True), table, *cut]
