"""The Cluster tab."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from core.dataset.table import Dataset
from core.evaluation.clustering import left_out, without
from core.results.base import Caveat, Request
from core.results.cluster import ClustererResult, ClusterTrainingRequest, SavedClustering
from core.results.run import Run
from core.results.saved import TabSettings
from core.results.source import Source
from core.scheme.base import Family
from core.scheme.capabilities import Problem, Remedy
from core.scheme.kinds.clusterer import Clusterer
from core.scheme.registry import built_in
from explorer import experimenter
from explorer.scheme_editor.scheme_box import SchemeBox
from explorer.state.context import Context
from explorer.tabs.cluster.modes import ClusterModePanel, IgnoredAttributes
from explorer.tabs.common.model_items import ModelItems
from explorer.tabs.common.run_tab import RunTab
from explorer.widgets.basics import button, row
from explorer.widgets.notice import Offer

_FOR_THE_CLASS = Remedy.PICK_CLASS, Remedy.MAKE_NOMINAL


class ClusterTab(RunTab[ClusterTrainingRequest]):
    def __init__(self, context: Context) -> None:
        super().__init__(context, Family.CLUSTERER, "Clusterer output")
        self._scheme = SchemeBox(context, Family.CLUSTERER, built_in("EM", Clusterer))
        self._modes, self._ignored = ClusterModePanel(context), IgnoredAttributes(self._workspace)
        self._models = ModelItems(self, context, self._modes, self._scheme.set_scheme, _saved, SavedClustering.request)
        choose_k = button("Choose k...", self._choose_k, tip="Plot the elbow and the silhouette, to pick a number")
        choose_k.setEnabled(self._workspace.data is not None)
        self._workspace.data_changed.connect(partial(choose_k.setEnabled, True))
        self._lay_out({"Clusterer": self._scheme}, self._modes, row(self._ignored, choose_k, grow=self._ignored))
        self._refresh_on(self._modes.changed, self._modes.store.toggled, self._ignored.changed)

    def _request(self) -> ClusterTrainingRequest:
        data = self._workspace.source.data
        store = self._modes.store.isChecked()
        return ClusterTrainingRequest(self._scheme.chosen, data, self._modes.mode(), self._ignored.indices, store)

    def _choose_k(self) -> None:
        def clustered() -> Dataset:
            data = self._workspace.source.data
            return without(data, left_out(data, self._modes.mode(), self._ignored.indices))

        experimenter.ChooseKWindow(self, self._context, self._scheme.chosen, clustered).show()

    def _settings(self) -> TabSettings:
        return replace(super()._settings(), ignored=tuple(sorted(self._ignored.names)))

    def _use_settings(self, settings: TabSettings) -> None:
        super()._use_settings(settings)
        self._ignored.ignore_named(settings.ignored)

    def _check(self, request: ClusterTrainingRequest) -> tuple[list[Problem], Offer | None]:
        """Here an attribute can be left out without changing the data."""
        problems = request.problems()
        if problems and all(each.attributes and each.remedy not in _FOR_THE_CLASS for each in problems):
            indices = [*self._ignored.indices, *problems[0].attributes]
            if len(indices) < len(request.data.attributes) - 1 or problems[0].remedy is not Remedy.COUNT_WORDS:
                return problems, ("Ignore them", partial(self._ignored.ignore, indices))
        return problems, None

    def _offer(self, caveat: Caveat) -> Offer | None:
        return caveat.better and (caveat.offer, partial(self._run_better, *caveat.better))

    def _run_better(self, source: Source, request: Request) -> None:
        """What the better run ignores stays ignored for the next Start."""
        if isinstance(request, ClusterTrainingRequest) and request.data is self._workspace.data:
            self._ignored.ignore([*self._ignored.indices, *request.ignored])
        self.run(source, request)

    def _add_model_items(self, menu: QMenu, run: Run | None) -> None:
        self._models.add_to(menu, run)


def _saved(run: Run) -> SavedClustering | None:
    return result.saved if (result := run.result_as(ClustererResult)) else None
