"""A field for one number, which is marked while it holds anything else."""

from typing import Any

from PySide6.QtWidgets import QLineEdit

from core.scheme.option_types import Integer, Real, TypedOption
from core.support.errors import OptionError
from explorer.state.text_size import scaled
from explorer.widgets.basics import set_role

FOLDS = Integer(label="Folds", least=2)
PERCENT = Real(label="%", above=0, below=100)


class NumberField(QLineEdit):
    def __init__(self, rule: TypedOption, text: str) -> None:
        super().__init__(text)
        self._rule = rule
        self.setAccessibleName(rule.label)
        self.setFixedWidth(scaled(64))
        self.textChanged.connect(lambda: set_role(self, "error" if self.fault else ""))

    def value(self) -> Any:
        return self._rule.parse(self.text())

    @property
    def fault(self) -> str:
        try:
            self.value()
        except OptionError as error:
            return str(error)
        return ""
