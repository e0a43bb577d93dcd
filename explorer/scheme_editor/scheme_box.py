"""The scheme box of a tab: a scheme line whose options open in an editor."""

from core.dataset.table import Dataset
from core.scheme.base import Family, Scheme
from explorer.scheme_editor.options_editor import OptionsEditor
from explorer.scheme_editor.scheme_line import SchemeLine
from explorer.state.context import Context


class SchemeBox(SchemeLine):
    def __init__(self, context: Context, family: Family, scheme: Scheme | None) -> None:
        super().__init__(context, family, scheme)
        self.properties_wanted.connect(self._edit)

    def _data(self) -> Dataset | None:
        return self.context.workspace.data

    def _edit(self) -> None:
        assert self.scheme is not None
        editor = OptionsEditor(self, self.context, self.scheme)
        editor.accepted.connect(lambda: self.set_scheme(editor.scheme()))
        editor.open()
