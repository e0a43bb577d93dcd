"""A scikit-learn estimator as a classifier, so that it meets Weka's folds and gets Weka's report."""

import inspect
import re
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Protocol, runtime_checkable

import numpy as np

from core import dataset
from core.dataset.attribute import Attribute, Kind, label_codes, label_values
from core.dataset.centres import typical_values
from core.dataset.sparse import as_matrix
from core.dataset.table import Dataset
from core.scheme.capabilities import ALL_BUT_STRINGS, EVERY_KIND, NOMINAL, Capabilities, Problem
from core.scheme.kinds.classifier import Classifier, Model, certain
from core.support.arrays import Floats
from core.support.errors import OptionError

_FOR_LABELS = re.compile(r"ColumnTransformer$|Encoder$|\.text\.\w+Vectorizer$|^core\.estimators\.")


@runtime_checkable
class Estimator(Protocol):
    def get_params(self, deep: bool = ...) -> dict[str, Any]: ...


def _sklearn(module: str) -> Any:
    """Whoever has an estimator has scikit-learn."""
    return import_module(f"sklearn.{module}")


class Outsider(Classifier):
    """Learns by a copy of a scikit-learn estimator."""

    capabilities = Capabilities(needs_rows=True)

    def __init__(self, estimator: Any) -> None:
        super().__init__()
        vars(self)["_estimator"] = estimator

    @staticmethod
    def of(estimator: Any) -> "Outsider":
        if isinstance(estimator, type):
            raise OptionError(f"{estimator.__name__} is a class. Give an estimator: {estimator.__name__}()")
        base = _sklearn("base")
        if not (base.is_classifier(estimator) or base.is_regressor(estimator)):
            raise OptionError(f"{type(estimator).__name__} is neither a classifier nor a regressor.")
        return _named(type(estimator).__name__)(base.clone(estimator))

    @property
    def estimator(self) -> Any:
        return vars(self)["_estimator"]

    def __reduce__(self) -> tuple[Any, ...]:
        return Outsider.of, (self.estimator,)

    def _values(self) -> dict[str, object]:
        return {"arguments": tuple(self.arguments())}

    def arguments(self, only_changed: bool = False) -> list[str]:
        """The parameters that are not at their defaults. They tell apart the runs of an experiment, so none is cut."""
        return _parameters(self.estimator)

    def problems(self, data: Dataset) -> list[Problem]:
        is_classifier = _sklearn("base").is_classifier(self.estimator)
        needs = Capabilities(
            attributes=EVERY_KIND if _takes_a_frame(self.estimator) else ALL_BUT_STRINGS,
            classes=NOMINAL if is_classifier else frozenset({Kind.NUMERIC}),
            row_weights=_sklearn("utils.validation").has_fit_parameter(self.estimator, "sample_weight"),
            splits_labels=not _takes_a_frame(self.estimator),
            needs_rows=True,
        )
        found = needs.problems(self.short_name(), data)
        if _takes_texts(self.estimator) and [data.attributes[index].is_numeric for index in data.predictors] != [False]:
            advice = "Leave out the other columns, or put the vectorizer in a ColumnTransformer."
            found.append(Problem(f"A vectorizer takes one column of text beside the class. {advice}"))
        return found

    def _learn(self, data: Dataset) -> Model:
        rows, estimator = data.labelled(), _sklearn("base").clone(self.estimator)
        takes_gaps = _takes_a_frame(estimator) or _sklearn("utils").get_tags(estimator).input_tags.allow_nan
        model = OutsiderModel(data.header(), estimator, None if takes_gaps else typical_values(rows))
        target = _targets(data.class_attribute)[rows.classes] if data.class_attribute.is_nominal else rows.class_values
        weights = {"sample_weight": rows.weights.copy()} if (rows.weights != 1).any() else {}
        estimator.fit(model.inputs(rows), target.copy(), **weights)
        return model


@cache
def _named(name: str) -> type[Outsider]:
    """A scheme's name belongs to its class."""
    return type(name, (Outsider,), {"full_name": f"weka.classifiers.sklearn.{name}"})


def _text(value: object) -> str:
    if isinstance(value, Estimator) and not isinstance(value, type):
        return f"{type(value).__name__}({','.join(_parameters(value))})"
    if isinstance(value, list | tuple | np.ndarray):
        return f"[{','.join(map(_text, list(value)))}]"
    return str(value)


def _parameters(estimator: Estimator) -> list[str]:
    defaults = {name: repr(each.default) for name, each in inspect.signature(type(estimator)).parameters.items()}
    given = sorted(estimator.get_params(deep=False).items())
    return [f"{name}={_text(value)}" for name, value in given if repr(value) != defaults.get(name)]


def _takes_a_frame(estimator: Any) -> bool:
    """Whether some part of it picks columns by name, or codes labels itself."""
    parts = (
        each
        for each in (estimator, *estimator.get_params().values())
        if isinstance(each, _sklearn("base").BaseEstimator)
    )
    return any(_FOR_LABELS.search(f"{type(each).__module__}.{type(each).__name__}") for each in parts)


def _takes_texts(estimator: Any) -> bool:
    """Whether it starts with a vectorizer, which takes a list of texts and not a table."""
    while hasattr(estimator, "steps") or hasattr(estimator, "estimator"):
        estimator = estimator.steps[0][1] if hasattr(estimator, "steps") else estimator.estimator
    text = _sklearn("feature_extraction.text")
    return isinstance(estimator, text.CountVectorizer | text.HashingVectorizer)


def _targets(attribute: Attribute) -> Any:
    """The labels as the user knows them, so that a parameter such as class_weight can name them."""
    return np.array(label_values(attribute.labels))


@dataclass(frozen=True, eq=False, repr=False)
class OutsiderModel(Model):
    estimator: Any
    fillers: Floats | None
    """Each attribute's mean or mode, unless the estimator takes missing values itself."""

    def __str__(self) -> str:
        return f"{self.estimator}\n"

    def inputs(self, data: Dataset) -> Any:
        """Texts; a DataFrame; or numbers, with a column for each label of a nominal attribute."""
        predictors = data.select(data.predictors)
        if _takes_texts(self.estimator):
            return np.array([*predictors.attributes[0].labels, ""], dtype=object)[label_codes(predictors.column(0))]
        if _takes_a_frame(self.estimator):
            return dataset.frames.with_texts(dataset.frames.to_frame(predictors), self.header)
        is_plain = not predictors.has_missing.any() and all(each.is_numeric for each in predictors.attributes)
        if is_plain and _sklearn("utils").get_tags(self.estimator).input_tags.sparse:
            return as_matrix(predictors)
        lines = []
        for index in data.predictors:
            attribute, values = data.attributes[index], data.column(index)
            if self.fillers is not None:
                values = np.where(np.isnan(values), self.fillers[index], values)
            lines.append(certain(label_codes(values), len(attribute.labels)) if attribute.is_nominal else values)
        return np.column_stack(lines)

    def _distributions(self, data: Dataset) -> Floats:
        found, attribute = np.zeros((len(data), data.class_count)), self.header.class_attribute
        if not len(data):
            return found
        inputs = self.inputs(data)
        if not attribute.is_nominal:
            return np.asarray(self.estimator.predict(inputs), dtype=np.float64).reshape(found.shape)
        targets = _targets(attribute)
        if not hasattr(self.estimator, "predict_proba"):
            return np.asarray(np.ravel(self.estimator.predict(inputs))[:, np.newaxis] == targets, dtype=np.float64)
        found[:, [targets.tolist().index(each) for each in self.estimator.classes_]] = self.estimator.predict_proba(
            inputs
        )
        return found
