"""The working of WeightedInstancesHandlerWrapper is that of the classifier inside."""

from core.algorithms.classifiers.meta.weights_wrapper import WeightedInstancesHandlerWrapper, WeightsWrapperModel
from core.dataset.table import Dataset
from core.documents.blocks import Document, Paragraph
from core.explain.hooks import Query, prediction_working, tree_growth
from core.explain.tree.growth import Growth


@tree_growth.register
def _growth(scheme: WeightedInstancesHandlerWrapper, data: Dataset) -> Growth | None:
    return tree_growth(scheme.classifier, scheme.training_rows(data))


@prediction_working.register
def _prediction(model: WeightsWrapperModel, query: Query) -> Document:
    if not model.is_sampled:
        return prediction_working(model.inner, query)
    remark = Paragraph(f"{model.scheme.classifier.short_name()} learnt from a sample of the rows, drawn by weight.")
    return [remark, *prediction_working(model.inner, query._replace(training=None))]
