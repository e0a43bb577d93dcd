"""The window behind Cost/Benefit analysis."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QRadioButton, QWidget

from core.compat.numbers import rounded
from core.dataset.attribute import Attribute
from core.evaluation.cost_benefit import CostBenefit, Scale
from core.evaluation.curves import OUTCOMES, SAMPLE_SIZE, ThresholdCurve
from core.figures.pictures import CurvePicture
from core.scheme.option_types import Real
from explorer.scheme_editor.number_field import NumberField
from explorer.state.context import Context
from explorer.state.text_size import scaled
from explorer.viewers.curve.plot import CurvePlot
from explorer.viewers.curve.threshold_widgets import LiveMatrix, ThresholdSlider, TwoByTwo
from explorer.widgets.basics import MARGIN, SideWindow, button, column, label, named, panel, row, run_deferred
from explorer.widgets.image_buttons import ImageButtons
from explorer.widgets.notice import Notice
from explorer.widgets.tables import Facts

_LARGEST = 1e15


class CostBenefitWindow(SideWindow):
    def __init__(self, parent: QWidget, context: Context, title: str, curve: ThresholdCurve) -> None:
        super().__init__(parent, title, QSize(1180, 700))
        self._curve, self._analysis = curve, CostBenefit(curve)
        self._point = Scale.SCORE.point(curve, 0.5)
        self.plots = [CurvePlot(context.theme, CurvePicture(curve, SAMPLE_SIZE), follows_hover=False) for _ in range(2)]
        self.plots[1].setAccessibleName("Cost/Benefit curve")
        charts = row(*map(self._chart, [context] * 2, ("ThresholdCurve", "Cost/Benefit Curve"), self.plots))
        self._notice = Notice()
        controls = row(self._threshold_panel(), self._matrix_panel(), self._cost_panel())
        controls.setStretch(0, 1)
        self.setLayout(column(charts, self._notice, controls, grow=charts, margin=MARGIN))
        run_deferred(self, self._recompute, lambda: self.plots[0].show_picture(self.plots[0].picture))
        for signal in (self._slider.pointed, *(plot.pointed for plot in self.plots)):
            signal.connect(self._show_point)

    def _chart(self, context: Context, title: str, plot: CurvePlot) -> QWidget:
        images = ImageButtons(context, plot.viewport(), lambda: (plot.picture, f"curve-{self._curve.label}"), "quiet")
        return panel(f"Plot: {title}", column(plot, row(None, images), grow=plot))

    def _threshold_panel(self) -> QWidget:
        self._slider = ThresholdSlider(self._curve, Scale.POPULATION)
        self._scales = {scale: QRadioButton(scale.value) for scale in Scale}
        self._scales[Scale.POPULATION].setChecked(True)
        for choice in self._scales.values():
            choice.clicked.connect(lambda: self._show_point(self._point))
        self._shares = Facts(["% of Population"], ["% of Target"], ["Score Threshold"])
        choices = row(column(*self._scales.values()), self._shares, grow=self._shares)
        choices.setSpacing(28)
        return panel("Threshold", column(choices, self._slider, None))

    def _matrix_panel(self) -> QWidget:
        self._matrix, self._accuracy = LiveMatrix(self._curve.label), named("Classification Accuracy", label())
        self._accuracy.setMinimumWidth(self.fontMetrics().horizontalAdvance("Classification Accuracy: 100.0000%"))
        return panel("Confusion Matrix", column(self._matrix, None, self._accuracy))

    def _cost_panel(self) -> QWidget:
        self._prices = [
            NumberField(Real(label=f"Price of {name.lower()}", least=-_LARGEST, most=_LARGEST), rounded(price, 0))
            for name, price in zip(OUTCOMES, self._analysis.prices, strict=True)
        ]
        rule = Real(label="Total Population", above=0, most=_LARGEST)
        self._population = NumberField(rule, rounded(self._analysis.tested, 6))
        self._population.setFixedWidth(scaled(90))
        for field in (*self._prices, self._population):
            field.textChanged.connect(self._recompute)
        self._is_cost, is_benefit = QRadioButton("Cost"), QRadioButton("Benefit")
        self._is_cost.setChecked(True)
        self._is_cost.toggled.connect(self._recompute)
        self._total, self._figures = named("Total", label(role="title")), Facts(["Random", "Gain"])
        left = column(TwoByTwo(self._curve.label, self._prices), row(label("Total Population"), None, self._population))
        right = column(
            row(self._total, None, self._is_cost, is_benefit),
            self._figures,
            button("Maximize Cost/Benefit", lambda: self._show_point(int(self._analysis.totals.argmax()))),
            button("Minimize Cost/Benefit", lambda: self._show_point(int(self._analysis.totals.argmin()))),
        )
        halves = row(left, right)
        halves.setSpacing(20)
        box = panel("Cost Matrix", halves)
        box.setMinimumWidth(540)
        return box

    @property
    def _noun(self) -> str:
        return "Cost" if self._is_cost.isChecked() else "Benefit"

    def _recompute(self) -> None:
        fault = next(filter(None, (field.fault for field in (*self._prices, self._population))), "")
        self._notice.tell(fault, "error")
        if not fault:
            prices = tuple(field.value() for field in self._prices)
            self._analysis = CostBenefit(self._curve, prices, self._population.value())
        totals = Attribute(self._noun), self._analysis.totals
        self.plots[1].show_picture(CurvePicture(self._curve, SAMPLE_SIZE, self._noun, extra=totals))
        self._show_point(self._point)

    def _show_point(self, point: int) -> None:
        self._point, analysis = point, self._analysis
        self._slider.scale = next(scale for scale, choice in self._scales.items() if choice.isChecked())
        self._slider.show_point(point)
        for plot in self.plots:
            plot.show_point(point)
        population, target, score = (scale.shares(self._curve)[point] for scale in Scale)
        self._shares.show_values(rounded(100 * population, 4), rounded(100 * target, 4), rounded(score, 5))
        self._matrix.show_weights(analysis.matrix[:, point].tolist())
        self._accuracy.setText(f"Classification Accuracy: {rounded(analysis.accuracy[point], 4)}%")
        total, by_chance = analysis.totals[point], analysis.by_chance[point]
        gain = by_chance - total if self._is_cost.isChecked() else total - by_chance
        self._total.setText(f"{self._noun}: {rounded(total, 2)}")
        self._figures.show_values(rounded(by_chance, 2), rounded(round(gain, 9) + 0.0, 2))
