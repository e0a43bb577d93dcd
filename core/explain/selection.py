"""The chart and the working of a run of Select attributes."""

from collections.abc import Sequence

import numpy as np

from core.dataset.table import Dataset
from core.documents.blocks import Document, Equation, Figure, Heading, Paragraph, Table
from core.documents.maths import Fraction, amount, figure, joined, root
from core.evaluation.selection import FoldSelections, Selection, mean_and_deviation
from core.explain.hooks import merit_working, subset_working
from core.figures.charts import Chart, Series, Style
from core.figures.colours import class_colour
from core.scheme.kinds.selection import SubsetScorer, positions
from core.support.arrays import Floats
from core.support.errors import listed, shortened

_MOST_BARS = 20  # so that the axis below them shows on a small screen
_MOST_FOLDS = 30
_MOST_MOVES = 40
_LEFT_OUT = "#a9adb3"
_FOLDS = (
    "The whole selection was made again on the training rows of each fold. The test rows were not used: this shows "
    "how steady the choice is, not how well a classifier would do."
)


def selection_chart(outcome: Selection | FoldSelections, data: Dataset) -> Document:
    names = [attribute.name for attribute in data.attributes]
    if isinstance(outcome, FoldSelections):
        if outcome.is_ranking:
            order = outcome.by_mean_rank
            merits = mean_and_deviation(outcome.merits)[0]
            return _bars([names[each] for each in order], merits[order], "Average merit", "In order of average rank.")
        order = sorted(data.predictors, key=lambda index: -outcome.times_selected[index])
        title = f"Folds that selected it, of {outcome.mode.folds}"
        return _bars([names[each] for each in order], outcome.times_selected[order], title, "The steadiest first.")
    found = outcome.found
    if found.ranking and not outcome.evaluator.judges_subsets:
        ranked = [names[index] for index in found.ranking.attributes]
        title = f"Merit by {outcome.evaluator.short_name()}"
        return _bars(ranked, found.ranking.merits, title, "The ranking, best first.", len(found.attributes))
    if not found.trail:
        return [Paragraph("This search keeps no record of its moves.")]
    steps = [
        " ".join([*(f"+ {names[each]}" for each in move.added), *(f"− {names[each]}" for each in move.removed)])
        for move in found.trail[1:]
    ]
    merits = np.array([move.merit for move in found.trail])
    caption = "The subset, move by move."
    if outcome.additions:
        added = listed([names[each] for each in outcome.additions], 8)
        caption += f" Added afterwards, as locally predictive: {added}."
    return _bars(["(start)", *steps], merits, "Merit of the subset", caption, side="Move")


def _bars(
    names: list[str], lengths: Floats, title: str, caption: str, kept: int = _MOST_BARS, side: str = "Attribute"
) -> Document:
    if not names:
        return [Paragraph("There is no attribute to show.")]
    shown = np.nan_to_num(lengths[:_MOST_BARS], posinf=0, neginf=0)
    places = np.arange(len(shown), dtype=np.float64)
    is_cut = kept < len(shown)
    series = []
    if kept > 0:
        label = "selected" if is_cut else ""
        series.append(Series(shown[:kept], places[:kept], Style.BARS_ACROSS, label, class_colour(0)))
    if is_cut:
        series.append(Series(shown[kept:], places[kept:], Style.BARS_ACROSS, "left out", _LEFT_OUT))
    chart = Chart(title, side, series, y_ticks=names[:_MOST_BARS], inches=(5.2, 1.2 + 0.19 * len(shown)))
    if len(shown) < len(names):
        caption += f" These are the first {len(shown)} of {len(names)}."
    return [Figure(chart, caption)]


def selection_working(outcome: Selection | FoldSelections, data: Dataset, attributes: Sequence[int]) -> Document:
    """For a ranking, that of these attributes."""
    if isinstance(outcome, FoldSelections):
        if outcome.is_ranking:
            return [Paragraph(_FOLDS), *(block for index in attributes for block in _averages(outcome, index))]
        return [Paragraph(_FOLDS), *_subsets(outcome)]
    scorer = outcome.evaluator.fit(data)
    if isinstance(scorer, SubsetScorer):
        return _search_working(scorer, outcome)
    assert outcome.found.ranking is not None
    ranking = outcome.found.ranking
    document = []
    for index in attributes:
        place = ranking.attributes.tolist().index(index)
        title = f"{shortened(outcome.header.attributes[index].name)}: rank {place + 1} of {len(ranking.attributes)}"
        document += [Heading(title), *merit_working(scorer, index, float(ranking.merits[place]))]
    return document or [Paragraph("No attribute was ranked.")]


def _averages(folds: FoldSelections, index: int) -> Document:
    merits = folds.merits[index]
    ranks = folds.ranks[index]
    count = str(folds.mode.folds)
    rows = [[str(fold + 1), figure(merits[fold]), amount(ranks[fold])] for fold in range(min(len(ranks), _MOST_FOLDS))]
    name = shortened(folds.header.attributes[index].name)
    document: Document = [Heading(name), Table(["Fold", "Merit", "Rank"], rows)]
    for name, values in (("merit", merits), ("rank", ranks)):
        mean, deviation = (float(each) for each in mean_and_deviation(values))
        terms = Fraction(joined(" + ", map(amount, values)), count)
        squares = Fraction(figure(float(((values - mean) ** 2).sum()), 8), count)
        variance = Fraction(f"Σ ({name} − average)²", "folds")
        document.append(Equation(f"Average {name}", Fraction(f"Σ {name}", "folds"), terms, figure(mean)))
        document.append(Equation("Its deviation (+-)", root(variance), root(squares), figure(deviation)))
    return document


def _subsets(folds: FoldSelections) -> Document:
    rows = [
        [str(fold + 1), shortened(", ".join(folds.header.attributes[each].name for each in chosen.nonzero()[0]), 400)]
        for fold, chosen in enumerate(folds.ranks.T[:_MOST_FOLDS])
    ]
    return [Heading("What each fold selected"), Table(["Fold", "Attributes"], rows)]


def _search_working(scorer: SubsetScorer, selection: Selection) -> Document:
    names = [shortened(each.name, 30) for each in selection.header.attributes]
    found = selection.found
    rows = [
        [str(step or "start"), _named(names, move.added), _named(names, move.removed), figure(move.merit)]
        for step, move in enumerate(found.trail[:_MOST_MOVES])
    ]
    document: Document = [Heading("How the search went"), Table(["Step", "Added", "Removed", "Merit"], rows)]
    if len(rows) < len(found.trail):
        document.append(Paragraph(f"These are the first {len(rows)} steps.", aside=True))
    members = set(() if found.trail else found.attributes)
    best = int(np.argmax([move.merit for move in found.trail])) if found.ranking else len(found.trail) - 1
    for move in found.trail[: best + 1]:
        members = members.union(move.added).difference(move.removed)
    subset = positions(sorted(members))
    document.append(Heading(f"The merit of the best subset: {_named(names, sorted(members)) or 'no attribute'}"))
    return document + subset_working(scorer, subset, selection)


def _named(names: list[str], attributes: Sequence[int]) -> str:
    return listed([names[index] for index in attributes], 6)
