"""Baskets as lists of items, and rules at a support that is given as a count. The sales are made up."""

from itertools import combinations

import numpy as np
import pytest

import core
from core.cli.main import main
from core.formats.opening import read_content
from core.scheme.import_flags import import_arguments

SALES = [
    line.split()
    for line in ("bread jam tea", "jam milk", "bread jam", "tea bread jam milk", "milk tea", "bread egg", "jam tea")
]
ITEMS = sorted({item for sale in SALES for item in sale})


def lines(pattern, between):
    return "\n".join(pattern.format(number, between.join(sale)) for number, sale in enumerate(SALES, 1))


def read(text, **settings):
    return read_content(text.encode(), "sales.csv", core.ImportSettings(baskets=True, **settings))


def count(items):
    return sum(set(items) <= set(sale) for sale in SALES)


def strong_rules(least, confidence):
    sets = [each for size in range(2, 6) for each in combinations(ITEMS, size) if count(each) >= least]
    cuts = [(left, each) for each in sets for size in range(1, len(each)) for left in combinations(each, size)]
    return {(left, each) for left, each in cuts if count(each) / count(left) >= confidence}


def found_rules(result):
    def sides(name):
        attribute = result.rules.attributes[result.rules.index_of(name)]
        return [[item.split("=")[0] for item in attribute.text(each).split(", ")] for each in result.rules.column(name)]

    pairs = zip(sides("Premise"), sides("Consequence"), strict=True)
    return {(tuple(sorted(left)), tuple(sorted(left + right))) for left, right in pairs}


def yes_and_no():
    header = "".join(f"@attribute {item} {{yes,no}}\n" for item in ITEMS)
    rows = "\n".join(",".join("yes" if item in sale else "no" for item in ITEMS) for sale in SALES)
    return f"@relation sales\n{header}@data\n{rows}\n"


@pytest.mark.parametrize("between", [",", ", ", ";", " ", "\t"])
@pytest.mark.parametrize("pattern", ["{1}", "T{0}|{1}", "T{0}: {1}", "{0}00 {1}", "T{0},{1}", 'T{0},"{1}"', "{{{1}}}"])
def test_lists_of_items_become_a_column_each(pattern, between):
    reading = read(text := lines(pattern, between))
    data = reading.data
    assert [each.name for each in data.attributes] == ITEMS
    assert [(~np.isnan(data.column(item))).tolist() for item in ITEMS] == [[i in s for s in SALES] for i in ITEMS]
    assert data.row_name(1) == ("T2" if "T" in pattern else "200" if "00" in pattern else "2")
    assert read_content(text.encode(), "sales.csv", reading.settings).data.attributes == data.attributes


@pytest.mark.parametrize(
    ("text", "settings", "items"),
    [
        ("TID,Items\nT1,ice cream,tea\nT2,tea", {}, ["ice cream", "tea"]),
        ("I1,I10\nI2,I1", {}, ["I1", "I2", "I10"]),
        ("1 2 3\n2 3", {}, ["1", "2", "3"]),
        ("Ann,jam,tea\nBo,tea", {"basket_ids": True}, ["jam", "tea"]),
        ("1,5\n2,5", {"basket_ids": False}, ["1", "2", "5"]),
    ],
)
def test_headings_and_ids_are_told_from_items(text, settings, items):
    assert [each.name for each in read(text, **settings).data.attributes] == items


def test_refusals_name_the_cause():
    with pytest.raises(core.PukekoError, match="has no baskets"):
        read(" \n,,\n")
    with pytest.raises(core.PukekoError, match="only 7 rows"):
        core.associate("Apriori -min-count 8", read(lines("{1}", ",")).data)
    with pytest.raises(core.PukekoError, match="no attribute has that label"):
        core.associate("FPGrowth -bought yes", read(lines("{1}", ",")).data)


@pytest.mark.parametrize("scheme", ["Apriori", "FPGrowth"])
@pytest.mark.parametrize("least", [1, 2, 3])
def test_a_count_gives_every_rule(scheme, least):
    table = read_content(yes_and_no().encode(), "sales.arff").data
    for data, option in ((read(lines("{1}", ",")).data, ""), (table, "-bought yes")):
        result = core.associate(f"{scheme} -min-count {least} -C 0.5 {option}", data)
        assert found_rules(result) == strong_rules(least, 0.5)
        assert result.found.text.count("==>") == len(result.rules)


@pytest.mark.parametrize("line", ["Apriori -Z", "FPGrowth"])
def test_dropping_yes_is_warned_of(line):
    assert (
        "drops the label 'yes'" in core.associate(line, read_content(yes_and_no().encode(), "a.arff").data).found.advice
    )


def test_the_command_line_gives_the_rules_of_a_set(tmp_path, capsys):
    (file := tmp_path / "sales.txt").write_text(lines("T{0},{1}", ","))
    flags = import_arguments(core.ImportSettings(baskets=True, basket_ids=True))
    command = ["explain", "Apriori", "-t", str(file), *flags, "-min-count", "2", "-item-set"]
    assert main([*command, "tea,bread,jam"]) == 0
    assert capsys.readouterr().out.count("⇒") == 6
    assert main([*command, "egg,bread"]) == 0
    assert "is in 1 of the 7 rows" in capsys.readouterr().out
    assert main([*command, "tee"]) == 1
    assert "no item 'tee'" in capsys.readouterr().err
