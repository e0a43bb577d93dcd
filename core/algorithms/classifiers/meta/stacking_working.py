"""The working of Stacking: the members answer, and the meta classifier goes by their answers."""

import re
from dataclasses import replace

import numpy as np

from core.algorithms.classifiers.meta.ensemble_working import member_table
from core.algorithms.classifiers.meta.stacking import StackedModel
from core.algorithms.classifiers.rules.zero_r import ZeroR
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Paragraph, Table, below
from core.explain.hooks import Query, model_working, prediction_working
from core.support.errors import counted, shortened

_MOST_ROWS = 10
_MOST_COLUMNS = 6
_IGNORED = "ZeroR gives the same answer for every row, so the members play no part. Choose another metaClassifier."


@prediction_working.register
def _stacked(model: StackedModel, query: Query) -> Document:
    answers = np.vstack(list(model.each_answer(query.row)))
    document: Document = [
        Heading("Step 1: the members answer", 3),
        *member_table(model, query.row, answers, query.distribution),
        Heading(f"Step 2: the meta classifier, {model.meta_classifier.short_name()}, decides", 3),
    ]
    if isinstance(model.meta_classifier, ZeroR):
        return [*document, Paragraph(_IGNORED)]
    row = model.level_one(query.row)
    remark = f"It sees those numbers, and none of the row's own values. {_example(model)}"
    # Cut to fit a table, the full names would all look alike. So it learns again, under short ones.
    meta = model.meta_classifier.fit(_briefly_named(model.meta_data))
    if np.allclose(meta.distributions(_briefly_named(row))[0], query.distribution):
        row = _briefly_named(row)
    else:  # nearest neighbours also depend on the rows that were predicted before
        meta = model.meta
    return [*document, Paragraph(remark), *below(prediction_working(meta, Query(row, query.distribution)))]


@model_working.register
def _what_it_learnt_from(model: StackedModel, data: Dataset) -> Document:
    table = _briefly_named(model.meta_data)
    shown = [*table.predictors[:_MOST_COLUMNS], len(table.predictors)]
    attributes = [table.attributes[index] for index in shown]
    rows = [
        [shortened(attribute.text(value, 4), 24) for attribute, value in zip(attributes, values, strict=True)]
        for values in table.block(shown).T[:_MOST_ROWS]
    ]
    size = f"{counted(len(table), 'row')} and {counted(len(table.attributes), 'column')}"
    return [
        Heading("What the meta classifier learnt from"),
        Paragraph(
            "The training rows were dealt into folds, and each was predicted by members that had not learnt from it. "
            f"Their answers make a new table, of {size}, which starts like this. {_example(model)}"
        ),
        Table([shortened(attribute.name, 28) for attribute in attributes], rows),
        *([Paragraph(_IGNORED)] if isinstance(model.meta_classifier, ZeroR) else []),
    ]


def _example(model: StackedModel) -> str:
    labels = model.header.class_attribute.labels
    meaning = f"probability of {shortened(labels[0])}" if labels else "prediction"
    return f"{shortened(_briefly_named(model.meta_data).attributes[0].name)} is the first member's {meaning}."


def _briefly_named(table: Dataset) -> Dataset:
    """`weka.classifiers.trees.J48-1:yes` becomes `J48-1:yes`."""
    *answers, target = table.attributes
    renamed = (replace(each, name=re.sub(r"^[\w.]*\.", "", each.name)) for each in answers)
    return replace(table, attributes=(*renamed, target))
