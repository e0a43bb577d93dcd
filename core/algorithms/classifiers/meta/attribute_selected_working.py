"""The working of AttributeSelectedClassifier: that of its classifier, on the selected attributes."""

from core.algorithms.classifiers.meta.attribute_selected import AttributeSelectedClassifier, SelectedModel
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading
from core.explain.hooks import Query, prediction_working, tree_growth
from core.explain.prediction import values_paragraph
from core.explain.tree.growth import Growth


@tree_growth.register
def _growth(scheme: AttributeSelectedClassifier, data: Dataset) -> Growth | None:
    return tree_growth(scheme.classifier, scheme.selected(data)[1])


@prediction_working.register
def _after_selection(model: SelectedModel, query: Query) -> Document:
    row = model.handed_on(query.row)
    heading = Heading("With just the selected attributes", 3)
    return [heading, values_paragraph(row), *prediction_working(model.inner, query._replace(row=row))]
