"""The working of FilteredClusterer is that of its clusterer, on the filtered data."""

from core.algorithms.clusterers.filtered_clusterer import FilteredClustering
from core.dataset.table import Dataset
from core.documents.blocks import Document, Paragraph
from core.explain.clustering import clustering_step, clustering_steps
from core.explain.hooks import model_working
from core.support.errors import counted


@model_working.register
def _working(model: FilteredClustering, data: Dataset) -> Document:
    filtered = model.scheme.filter.apply(data).with_class(None)
    size = f"{counted(len(filtered), 'row')} of {counted(len(filtered.attributes), 'attribute')}"
    preface = f"The filter {model.scheme.filter.short_name()} gives {size}. All that follows is about those."
    return [Paragraph(preface), *model_working(model.inner, filtered)]


@clustering_steps.register
def _steps(model: FilteredClustering) -> list[str]:
    return clustering_steps(model.inner)


@clustering_step.register
def _step(model: FilteredClustering, data: Dataset, step: int) -> Document:
    return clustering_step(model.inner, model.scheme.filter.apply(data).with_class(None), step)
