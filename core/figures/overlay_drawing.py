"""Drawing an `OverlayPicture` with matplotlib."""

from matplotlib.figure import Figure

from core.figures.colours import NO_CLASS
from core.figures.overlay import OverlayPicture
from core.support.errors import shortened

_LIMITS = (-0.02, 1.02)


def overlay_figure(picture: OverlayPicture) -> Figure:
    figure, kind = Figure(figsize=(3.9, 3.9)), picture.kind
    axes = figure.add_subplot(xlabel=kind.x, ylabel=kind.y, xlim=_LIMITS, ylim=_LIMITS, aspect="equal", axisbelow=True)
    axes.set_title(f"{picture.data}, class {shortened(picture.label, 32)}", size=11)
    for trace in picture.traces:
        label = f"{trace.area}  {shortened(trace.name, 44)}"
        axes.plot(trace.x, trace.y, color=trace.colour, dashes=trace.dashes, linewidth=1.8, label=label)
    axes.plot([0, 1], picture.guessing, "--", color=NO_CLASS, linewidth=0.9, label="Guessing", zorder=1.5)
    axes.legend(
        title=kind.area,
        alignment="left",
        loc="upper left",
        bbox_to_anchor=(1.02, 1),
        frameon=False,
        fontsize=9,
        handlelength=3,
    )
    axes.grid(alpha=0.25)
    return figure
