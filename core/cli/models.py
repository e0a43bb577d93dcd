"""The model files of `-d` and `-l`. Most commands have neither, so `core.storage` is imported late."""

import sys

from core import results, storage
from core.dataset.table import Dataset
from core.scheme.base import path_of
from core.scheme.kinds.classifier import Classifier, Model
from core.support.errors import OptionError


def keep_model(name: str, classifier: Classifier, model: Model) -> None:
    storage.write_model(results.SavedModel(classifier, model), name)


def open_model(name: str, named: Classifier) -> tuple[Classifier, Model]:
    """It must have been made by the classifier that the command names."""
    saved, notes = storage.read_model(name)
    if saved.scheme.full_name != named.full_name:
        maker = path_of(saved.scheme.full_name)
        raise OptionError(f"{name} holds a model of {maker}, not {named.short_name()}. Use: pukeko run {maker}")
    for note in notes:
        print(f"Note: {note}", file=sys.stderr)
    return saved.scheme, saved.model


def check_class(typed: str, test: Dataset, model: Model) -> None:
    """A model knows its class, so -c is not needed. But if it is given, it must agree."""
    name = model.header.class_attribute.name
    number = test.index_of(name) + 1
    if typed not in ("", "last", name, str(number), "first" if number == 1 else ""):
        raise OptionError(f"The model predicts '{name}', which is attribute {number}, but -c says {typed}.")
