"""The base of models that wrap one other model."""

from abc import ABC
from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.dataset.table import Dataset
from core.scheme.kinds.classifier import Model
from core.scheme.shapes.densities import Densities
from core.scheme.shapes.measures import Measures


@dataclass(frozen=True, eq=False, repr=False)
class WrapperModel(Model, ABC):
    """Its shapes and its size are those of the inner model."""

    inner: Model

    def inner_data(self, data: Dataset) -> Dataset:
        """Test rows as the inner model gets them."""
        return data

    def after_predicting(self, data: Dataset) -> Model:
        return replace(self, inner=self.inner.after_predicting(self.inner_data(data)))

    def _shapes(self) -> Iterable[object]:
        """As in Weka, an experiment records no measures of the model inside."""
        return (shape for shape in self.inner._shapes() if not isinstance(shape, Measures | Densities))

    def size(self) -> str:
        return self.inner.size()
