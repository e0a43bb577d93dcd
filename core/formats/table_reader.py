"""Reading a grid of cells, from a CSV file or a sheet, as a table."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from core.dataset.attribute import Attribute, Kind
from core.dataset.table import Dataset
from core.formats.cell_numbers import CELL_END
from core.formats.cell_text import cell_label
from core.formats.column_types import TextColumn, TypeInference
from core.formats.grid import BasketsError, Batch, Grid, Row
from core.formats.item_lists import are_item_lists
from core.formats.layout import Layout, find_layout, footer_length
from core.formats.orange import declared_kinds, marked_class
from core.formats.reading import ImportSettings, Reading
from core.support import progress
from core.support.arrays import Ints
from core.support.errors import DataError, counted, did_you_mean, listed, shortened

_LONGEST_FOOTER = 8
_BASKETS_NOTE = (
    "The rows look like baskets. Rules about items need a column for each item: choose baskets in the import settings "
    "(--baskets)."
)


def read_table(grid: Grid, relation: str, settings: ImportSettings, like: Dataset | None = None) -> Reading:
    """The class is the last column. `like` is the training data, if this is to be its test set."""
    with progress.stage(0, 0):
        layout = find_layout(grid, settings.header_row)
    if settings.header_row is None:
        _refuse_baskets(grid)
    notes = [*grid.notes, *_layout_notes(grid, layout, settings)]
    with progress.stage(0, 0.5):
        texts, row_numbers = _column_texts(grid, layout, settings.keep_all_rows, notes)
    columns = _named(texts, len(row_numbers), layout.header, like, notes)
    types = dict(settings.types)
    for name in types.keys() - (names := [column.name for column in columns]):
        raise DataError(f"{grid.source} has no column '{name}' to give a type to.{did_you_mean(name, names)}")
    declared = declared_kinds(layout.header, layout.declaring) if layout.header and not settings.keep_all_rows else {}
    types = {name: kind.value for name, kind in declared.items()} | types
    in_training = {attribute.name: attribute for attribute in like.attributes} if like is not None else {}
    inference = TypeInference(columns, grid, row_numbers, settings)
    attributes, values = [], np.empty((len(columns), len(row_numbers)))
    for index, column in enumerate(columns):
        column.notation = in_training[column.name].notation if column.name in in_training else ""
        kind = Kind(types[column.name]) if column.name in types else _kind_like(in_training.get(column.name), column)
        attribute, values[index] = inference.typed(column, kind)
        if (trained := in_training.get(column.name)) and trained.is_numeric and not attribute.is_numeric:
            attribute = replace(attribute, stray_word=inference.stray_word(column))
        attributes.append(attribute if column.name in types else replace(attribute, is_guessed=True))
    if len(row_numbers) == 0:
        notes.append("There are no rows below the header.")
    elif len(columns) == 1 and grid.separator and settings.separator is None:
        notes.append(
            "There is one column, because no separator was found. If there is one, name it in the import settings."
        )
    if layout.header and (marked := marked_class(layout.header, layout.declaring)) not in (None, names[-1]):
        notes.append(
            f"The file marks '{marked}' as its class, but the last column is taken. Choose the class yourself."
        )
    return Reading(
        Dataset.from_columns(relation, attributes, values).with_class(-1),
        (*inference.notes(), *notes),
        replace(settings, sheet=grid.sheet, separator=grid.separator, header_row=layout.header_row),
        inference.is_ambiguous,
    )


def _refuse_baskets(grid: Grid) -> None:
    """Unless a full first line names the columns, and most lines have that many cells."""
    head = grid.head
    has_names = not any(cell in row.cells for cell in head[0].cells for row in head[1:]) and all(head[0].cells)
    is_table = has_names and 2 * sum(len(row.cells) == len(head[0].cells) for row in head) > len(head)
    if not is_table and are_item_lists(head[has_names:]):
        raise BasketsError(
            f"{grid.source} looks like baskets: each {grid.row_word} lists the items of one sale, so a column is not "
            "an attribute. Read it as baskets (--baskets), and each item gets a column of its own. "
            "If it is a table after all, choose its header row in the import settings."
        )


def _kind_like(trained: Attribute | None, column: TextColumn) -> Kind | None:
    """A test set's 1, 2 and NA are labels if they are labels in the training data."""
    if trained is None or trained.is_numeric:
        return None
    return trained.kind if trained.kind is Kind.STRING or set(column.labelled[0]) <= set(trained.labels) else None


def _layout_notes(grid: Grid, layout: Layout, settings: ImportSettings) -> Iterator[str]:
    if layout.titles and not settings.header_row:
        yield f"{_rows_named(grid, layout.titles)} left out, above the table."
    if (layout.header and settings.header_row is None and are_item_lists(grid.head[1:])) or (
        layout.width == 1 and are_item_lists([Row(number, " ".join(cells).split()) for number, cells in grid.head])
    ):
        yield _BASKETS_NOTE
    if layout.header is None and settings.header_row is None:
        yield f"{grid.row_word.capitalize()} {layout.first} looks like data, not like the names of the columns."


def _rows_named(grid: Grid, rows: list[Row]) -> str:
    word = grid.row_word.capitalize()
    text = shortened(", ".join(filter(None, map(str.strip, rows[0].cells))), 40)
    if len(rows) == 1:
        return f"{word} {rows[0].number} ({text!r}) is"
    return f"{word}s {listed([str(row.number) for row in rows])} ({text!r} and so on) are"


def _column_texts(grid: Grid, layout: Layout, keep_all_rows: bool, notes: list[str]) -> tuple[list[str], Ints]:
    """Each column as one text, and each row's number."""
    pieces: list[list[str]] = [[] for _ in range(layout.width)]
    numbers = [np.empty(0, dtype=np.intp)]
    for batch in _body(grid, layout, keep_all_rows, notes):
        if set(map(len, batch.rows)) != {layout.width}:
            _check_lengths(grid, layout, batch)
        for piece, cells in zip(pieces, zip(*batch.rows, strict=False), strict=False):
            piece.append(CELL_END.join(cells))
        numbers.append(np.array(batch.numbers, dtype=np.intp))
    return [CELL_END.join(piece) for piece in pieces], np.concatenate(numbers)


def _body(grid: Grid, layout: Layout, keep_all_rows: bool, notes: list[str]) -> Iterator[Batch]:
    """The rows of data. The last few are held back until it is known whether they are a footer."""
    start = layout.first + (layout.header is not None)
    if layout.declaring and not keep_all_rows:
        notes.append(f"{_rows_named(grid, layout.declaring)} left out, as Orange's types and roles.")
        start = layout.declaring[-1].number + 1
    if layout.units and not keep_all_rows:
        notes.append(f"{_rows_named(grid, [layout.units])} left out, as units or a second header.")
        start = layout.units.number + 1
    header = layout.header.cells if layout.header and layout.width > 2 and not keep_all_rows else None
    held = Batch([], [])
    repeats = []
    for batch in grid.batches():
        if batch.rows and (batch.numbers[0] < start or header in batch.rows):
            repeats += [row for row in batch.each() if row.number >= start and row.cells == header]
            kept = [row for row in batch.each() if row.number >= start and row.cells != header]
            batch = Batch([row.number for row in kept], [row.cells for row in kept])
        numbers, rows = [*held.numbers, *batch.numbers], held.rows + batch.rows
        if len(rows) > _LONGEST_FOOTER:
            yield Batch(numbers[:-_LONGEST_FOOTER], rows[:-_LONGEST_FOOTER])
        held = Batch(numbers[-_LONGEST_FOOTER:], rows[-_LONGEST_FOOTER:])
    last_rows = list(held.each())
    end = len(last_rows) - (0 if keep_all_rows else footer_length(last_rows, grid.head, layout.width))
    yield Batch(held.numbers[:end], held.rows[:end])
    for left_out, reason in ((repeats, "as the header again"), (last_rows[end:], "as totals or a footnote")):
        if left_out:
            notes.append(f"{_rows_named(grid, left_out)} left out, {reason}.")


def _check_lengths(grid: Grid, layout: Layout, batch: Batch) -> None:
    for number, cells in zip(*batch, strict=True):
        if len(cells) < layout.width:
            advice = "Leave a missing value's cell empty, or write ? in it."
        elif not "".join(cells[layout.width :]).strip():
            continue
        elif grid.separator is None:
            advice = "Give its last column a name, or empty that cell."
        else:
            advice = f"A cell with {grid.separator!r} in it needs double quotes around it."
        names = f" ({listed(layout.header.cells[: layout.width], 8)})" if layout.header else ""
        columns = counted(layout.width, "column")
        found = counted(len(cells), "cell")
        raise grid.error(number, f"This row has {found}, but the table has {columns}{names}. {advice}")


def _named(
    texts: list[str], length: int, header: Row | None, like: Dataset | None, notes: list[str]
) -> list[TextColumn]:
    """A column with neither a name nor a value is only a margin."""
    names = [cell_label(cell) for cell in header.cells] if header else [None] * len(texts)
    kept = [(name, text) for name, text in zip(names, texts, strict=False) if name or text.strip(CELL_END + " ")]
    for attributes in _layouts(like) if header is None and like is not None else ():
        if len(attributes) in (len(texts), len(kept)):
            notes.append("The columns take the names of the training data's.")
            texts = texts if len(attributes) == len(texts) else [text for _, text in kept]
            return [TextColumn(each.name, text, length) for each, text in zip(attributes, texts, strict=True)]
    taken = {name for name, _ in kept}
    columns = {}
    made_up = []
    for position, (name, text) in enumerate(kept or [(None, texts[0])], 1):
        if not name or name in columns:  # att1 and so on are Weka's names
            choices = (f"{name}_{n}" if name else f"att{n}" for n in count(position))
            name = next(choice for choice in choices if choice not in taken)
            taken.add(name)
            made_up.append(name)
        columns[name] = TextColumn(name, text, length)
    if made_up:
        notes.append(f"Columns without a name of their own are called {listed(made_up)}.")
    return list(columns.values())


def _layouts(like: Dataset) -> Iterator[Sequence[Attribute]]:
    """The columns that a test file may have: all, or all but the class."""
    yield like.attributes
    yield [like.attributes[index] for index in like.predictors]
