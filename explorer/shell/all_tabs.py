"""The six tabs, and what they ask of each other. Each but the first is imported and built when it is first needed."""

from typing import Any, TypeVar

from PySide6.QtWidgets import QTabWidget

from core.scheme.base import Family
from explorer import tabs
from explorer.shell.workspace_files import WorkspaceFiles
from explorer.state.context import Context
from explorer.tabs.preprocess.tab import PreprocessTab
from explorer.tabs.visualize.tab import VisualizeTab
from explorer.widgets.on_demand import OnDemand

_Tab = TypeVar("_Tab", bound="tabs.RunTab[Any]")


class AllTabs(QTabWidget):
    def __init__(self, context: Context, files: WorkspaceFiles) -> None:
        super().__init__()
        self._context, self._workspace = context, context.workspace
        self.preprocess = PreprocessTab(context, files.open_if_ours, files.before_other_data)
        self._classify, self._cluster = (
            OnDemand(self._new_classify),
            OnDemand(lambda: self._connected(tabs.ClusterTab(context))),
        )
        self.addTab(self.preprocess, "Preprocess")
        self.addTab(self._classify, "Classify")
        self.addTab(self._cluster, "Cluster")
        self.addTab(OnDemand(lambda: self._connected(tabs.AssociateTab(context))), "Associate")
        self.addTab(OnDemand(self._new_select), "Select attributes")
        self.addTab(VisualizeTab(context), "Visualize")
        self.preprocess.wants_attention.connect(lambda: self.setCurrentWidget(self.preprocess))
        files.model_wanted.connect(lambda path: self.classify.models.load(path))
        self._workspace.data_changed.connect(self._refresh)
        self._workspace.runs_changed.connect(self._refresh)
        self._refresh()

    @property
    def classify(self) -> "tabs.ClassifyTab":
        return self._classify.content

    def _new_classify(self) -> "tabs.ClassifyTab":
        tab = tabs.ClassifyTab(self._context)
        tab.comparing.wants_attention.connect(lambda: self.setCurrentWidget(self._classify))
        return self._connected(tab)

    def _new_select(self) -> "tabs.RunTab[Any]":
        tab = tabs.SelectTab(self._context)
        tab.step_wanted.connect(self.preprocess.apply_remedy)
        tab.step_wanted.connect(self.preprocess.wants_attention)
        return self._connected(tab)

    def _connected(self, tab: _Tab) -> _Tab:
        tab.filter_wanted.connect(self.preprocess.apply_remedy)
        tab.wants_attention.connect(self._show_loaded_model)
        tab.catch_up()
        return tab

    def _show_loaded_model(self) -> None:
        is_clustering = self._workspace.runs[-1].family is Family.CLUSTERER
        self.setCurrentWidget(self._cluster if is_clustering else self._classify)

    def _refresh(self) -> None:
        for tab in range(1, self.count()):
            takes_models = self.widget(tab) in (self._classify, self._cluster)
            is_usable = self._workspace.has_work if takes_models else self._workspace.data is not None
            self.setTabEnabled(tab, is_usable)
            self.setTabToolTip(tab, "" if is_usable else "Open some data first.")
