"""What may make a comparison unfair."""

from collections.abc import Iterator, Sequence

from core.evaluation.modes import SuppliedTestSet
from core.results.comparison.rows import Group, Row, row_names
from core.support.errors import listed


def cautions(groups: Sequence[Group]) -> list[str]:
    scored = [row for group in groups for row in group.scored]
    return [*_unlike_tests(groups, scored), *_flattered(scored)]


def _unlike_tests(groups: Sequence[Group], scored: list[Row]) -> Iterator[str]:
    mixed = [group for group in groups if len(_tests(group.scored)) > 1]
    if mixed:
        tests = "; ".join(_tests([row for group in mixed for row in group.scored]))
        yield f"The test modes differ on {_names(mixed)} ({tests}), so those scores are not comparable."
    elif len(_tests(scored)) > 1:
        yield f"The test modes differ between the data sets ({'; '.join(_tests(scored))}). Compare within each only."
    if uneven := [each for each in groups if each not in mixed and len(set(map(_tested_rows, each.scored))) > 1]:
        yield f"The results on {_names(uneven)} were not all tested on the same rows, so they are not comparable."


def _flattered(scored: list[Row]) -> Iterator[str]:
    if any(row.is_on_training_set for row in scored):
        yield "A test on the training set favours the scheme that memorises most, and says little about new data."
    by_message: dict[str, list[Row]] = {}
    for row in scored:
        if caveat := row.run.request.caveat(row.run.source):
            by_message.setdefault(caveat.message, []).append(row)
    for message, rows in by_message.items():
        yield f"{row_names(rows)}: {message}"


def _tests(rows: Sequence[Row]) -> list[str]:
    return list(dict.fromkeys(row.test for row in rows))


def _tested_rows(row: Row) -> tuple[str, bytes]:
    """Enough to tell two sets of rows apart. Their other values may differ fairly, through filters."""
    assert row.result is not None
    mode = row.result.tested.mode
    test_file = mode.data.relation.partition("-weka.filters.")[0] if isinstance(mode, SuppliedTestSet) else ""
    return test_file, row.result.predictions.data.class_values.tobytes()


def _names(groups: Sequence[Group]) -> str:
    return listed([group.name for group in groups])
