"""The working of a model that is only passed on."""

from core.algorithms.classifiers.misc.input_mapped import InputMappedClassifier
from core.algorithms.classifiers.misc.loading import AdaptedModel
from core.dataset.table import Dataset
from core.documents.blocks import Document, Heading
from core.explain.hooks import Query, prediction_working, tree_growth
from core.explain.prediction import values_paragraph
from core.explain.tree.growth import Growth


@tree_growth.register
def _growth(scheme: InputMappedClassifier, data: Dataset) -> Growth | None:
    return None if scheme.model_path else tree_growth(scheme.classifier, data)


@prediction_working.register
def _prediction(model: AdaptedModel, query: Query) -> Document:
    row = model.inner_data(query.row)
    inner = Query(row, model.inner.distributions(row)[0], None if model.file else query.training)
    is_changed = row.attributes != query.row.attributes
    opening: Document = [Heading("As the saved model gets it", 3), values_paragraph(row)] if is_changed else []
    return opening + prediction_working(model.inner, inner)
