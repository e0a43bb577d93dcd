"""The window's colours, light and dark. They take after the bird: an indigo body and a red beak."""

from dataclasses import asdict, dataclass
from enum import Enum
from importlib import resources
from pathlib import Path
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from explorer.state.text_size import scaled, set_text_scale, text_scale

_RESOURCES = Path(str(resources.files("explorer.resources")))


@dataclass(frozen=True)
class Colours:
    window: str
    card: str
    field: str
    control: str
    line: str
    outline: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_hover: str
    link: str
    selection: str
    error: str
    error_fill: str
    warning_fill: str
    good_fill: str


LIGHT = Colours(
    window="#f2f3f8",
    card="#ffffff",
    field="#ffffff",
    control="#fbfbfe",
    line="#e0e3ed",
    outline="#c7ccdb",
    text="#1d2130",
    muted="#5b6275",
    faint="#949aab",
    accent="#3b4ccd",
    accent_hover="#2f3eb3",
    link="#3344c2",
    selection="#e7eafd",
    error="#bf2a18",
    error_fill="#fdebe8",
    warning_fill="#fdf3d7",
    good_fill="#dcf3e4",
)
DARK = Colours(
    window="#14161e",
    card="#1e212c",
    field="#171922",
    control="#292d3b",
    line="#2d3140",
    outline="#434960",
    text="#e6e8f1",
    muted="#a3a9bd",
    faint="#6d748a",
    accent="#5565e6",
    accent_hover="#6775f0",
    link="#a0acff",
    selection="#2e3560",
    error="#ff9382",
    error_fill="#43241f",
    warning_fill="#3d3419",
    good_fill="#1d3d2c",
)


FIXED_FAMILIES = ("Consolas", "Menlo", "DejaVu Sans Mono", "monospace")


class Appearance(Enum):
    SYSTEM = "Follow the system"
    LIGHT = "Light"
    DARK = "Dark"


class Theme(QObject):
    """Styles the whole application. Widgets that paint themselves read `colours` and listen to `changed`."""

    changed = Signal()
    rescaled = Signal(float)
    """The size of text has changed by this factor. `changed` follows."""

    def __init__(self, application: QApplication) -> None:
        super().__init__()
        self._application = application
        self.appearance, self.colours = Appearance.SYSTEM, LIGHT
        application.styleHints().colorSchemeChanged.connect(self._follow_system)

    def use(self, appearance: Appearance, scale: float | None = None) -> None:
        """`scale` is the size of text, as a multiple of the system's."""
        self.appearance = appearance
        old_scale = text_scale()
        if scale is not None and scale != old_scale:
            self._application.setStyleSheet("")
            set_text_scale(self._application, scale)
        schemes = {Appearance.LIGHT: Qt.ColorScheme.Light, Appearance.DARK: Qt.ColorScheme.Dark}
        self._application.styleHints().setColorScheme(schemes.get(appearance, Qt.ColorScheme.Unknown))  # title bars
        self._restyle()
        if text_scale() != old_scale:
            self.rescaled.emit(text_scale() / old_scale)
        self.changed.emit()

    def _follow_system(self) -> None:
        self._restyle()
        self.changed.emit()

    def _restyle(self) -> None:
        system_is_dark = self._application.styleHints().colorScheme() == Qt.ColorScheme.Dark
        is_dark = self.appearance is Appearance.DARK or (self.appearance is Appearance.SYSTEM and system_is_dark)
        self.colours = DARK if is_dark else LIGHT
        template = Template((_RESOURCES / "style.qss").read_text(encoding="utf-8"))
        sheet = template.substitute(asdict(self.colours) | _lengths(), folder=_RESOURCES.as_posix())
        if sheet != self._application.styleSheet():
            self._application.setStyleSheet("")  # going straight from one sheet to another takes four times as long
            self._application.setPalette(_palette(self.colours))
            self._application.setStyleSheet(sheet)


def _lengths() -> dict[str, int]:
    """The style sheet's lengths that go with the size of text, in pixels."""
    tick = scaled(14)
    return {"title_size": scaled(17), "title_room": 8 + scaled(16), "tick_size": tick, "dot_radius": tick // 2 + 1}


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(colours.control), QColor(colours.window))
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText)
    for roles, colour in (
        (texts, colours.text),
        ((role.Base, role.ToolTipBase), colours.card),
        ((role.Highlight, role.Accent), colours.accent),
        ((role.HighlightedText,), "white"),
        ((role.PlaceholderText,), colours.muted),
        ((role.Link,), colours.link),
        ((role.BrightText,), colours.error),
        ((role.Mid,), colours.line),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(colours.faint))
    return palette


def application_icon() -> QIcon:
    return QIcon(str(_RESOURCES / "pukeko.svg"))


def fixed_font() -> QFont:
    """For reports, whose columns are made of spaces. It sets no size, and so follows the application's."""
    font = QFont()
    font.setFamilies([*FIXED_FAMILIES, QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()])
    font.setStyleHint(QFont.StyleHint.Monospace)
    return font
