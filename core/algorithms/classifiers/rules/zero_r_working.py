"""The working of ZeroR."""

from core.algorithms.classifiers.rules.zero_r import ZeroRModel
from core.documents.blocks import Document
from core.explain.hooks import Query, because, prediction_working


@prediction_working.register
def _reason(model: ZeroRModel, query: Query) -> Document:
    if model.header.class_attribute.is_nominal:
        shares = "These are the shares of the classes in training, each count starting at 1."
        return because(f"ZeroR ignores the values. {shares}")
    return because("ZeroR ignores the values, and predicts the mean of the training rows.")
