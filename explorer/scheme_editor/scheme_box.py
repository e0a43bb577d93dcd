"""The scheme box of a tab: a scheme line whose options open in an editor."""

from typing import Generic, TypeVar, cast

from core.dataset.table import Dataset
from core.scheme.base import Family, Scheme
from explorer.scheme_editor.options_editor import OptionsEditor
from explorer.scheme_editor.scheme_line import SchemeLine
from explorer.state.context import Context

_Scheme = TypeVar("_Scheme", bound=Scheme)


class SchemeBox(SchemeLine, Generic[_Scheme]):
    def __init__(self, context: Context, family: Family, scheme: _Scheme | None) -> None:
        super().__init__(context, family, scheme)
        self.properties_wanted.connect(self._edit)

    @property
    def chosen(self) -> _Scheme:
        """Only once there is one. The chooser and the editor keep to the box's family."""
        return cast(_Scheme, self.scheme)

    def restore(self, scheme: Scheme) -> None:
        """Show a scheme from a file, if it is of the right kind."""
        if Family.of(scheme.full_name) is self._family:
            self.show_scheme(scheme)

    def _data(self) -> Dataset | None:
        return self.context.workspace.data

    def _edit(self) -> None:
        editor = OptionsEditor(self, self.context, self.chosen)
        editor.accepted.connect(lambda: self.set_scheme(editor.scheme()))
        editor.open()
