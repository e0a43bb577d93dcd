"""The working of FilteredClassifier: that of its classifier, on the filtered data."""

from core.algorithms.classifiers.meta.filtered_classifier import FilteredClassifier, FilteredModel
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading, Paragraph
from core.explain.hooks import Query, prediction_working, tree_growth
from core.explain.prediction import values_paragraph
from core.explain.tree.growth import Growth


@tree_growth.register
def _growth(scheme: FilteredClassifier, data: Dataset) -> Growth | None:
    used, _, training = scheme.prepared_for(data)
    return tree_growth(used.classifier, training)


@prediction_working.register
def _after_filter(model: FilteredModel, query: Query) -> Document:
    if not len(row := model.handed_on(query.row)):
        return [Paragraph("The filter removes this row, so the classifier never sees it.")]
    heading = Heading(f"After the filter {model.scheme.filter.short_name()}", 3)
    return [heading, values_paragraph(row), *prediction_working(model.inner, query._replace(row=row))]
