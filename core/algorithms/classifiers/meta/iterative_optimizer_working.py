"""The working of IterativeClassifierOptimizer's prediction, which is that of the model inside."""

from core.algorithms.classifiers.meta.iterative_optimizer import OptimizedModel
from core.documents.blocks import Document, Paragraph
from core.explain.hooks import Query, prediction_working
from core.support.errors import counted


@prediction_working.register
def _prediction(model: OptimizedModel, query: Query) -> Document:
    remark = f"On held-out training rows, {model.metric} was best after {counted(model.best, 'round')}."
    return [Paragraph(f"{remark} So the model stops there."), *prediction_working(model.inner, query)]
