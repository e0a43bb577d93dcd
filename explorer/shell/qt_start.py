"""Starting Qt. If it cannot reach a display it aborts, and blames libxcb-cursor whatever the cause."""

import ctypes
import os
import sys
from pathlib import Path

from PySide6.QtCore import QLibraryInfo, QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtWidgets import QApplication

from explorer.shell import no_window


def start_qt() -> QApplication:
    """Ends the process, with advice, if there can be no window."""
    messages: list[str] = []

    def listen(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
        messages.append(message)
        if kind is QtMsgType.QtFatalMsg:
            os._exit(no_window.tell(_diagnosis(messages)))  # Qt aborts as soon as this returns

    previous = qInstallMessageHandler(listen)
    application = QApplication(["pukeko"])
    qInstallMessageHandler(previous)
    for message in messages:
        print(message, file=sys.stderr)
    application.setDesktopFileName("pukeko")  # by which a dock finds the window's icon
    return application


def _diagnosis(messages: list[str]) -> str:
    if sys.platform != "linux":
        return no_window.missing_part(messages[0])
    folder = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)) / "platforms"
    plugins = {path.stem.removeprefix("libq"): path for path in sorted(folder.glob("libq*.so"))}
    usual = "xcb" if os.environ.get("DISPLAY") else "wayland"
    wanted = os.environ.get("QT_QPA_PLATFORM", "").split(";")[0].split(":")[0] or usual
    if wanted not in ("xcb", "wayland"):
        return no_window.unknown_platform(["xcb", "wayland"])
    if wanted not in plugins:
        return no_window.missing_part(ModuleNotFoundError(f"Qt's {wanted} plugin is not in {folder}"))
    try:
        ctypes.CDLL(str(plugins[wanted]))  # unlike Qt, the system's loader names the library that it lacks
    except OSError as error:
        return no_window.missing_part(error.__cause__ or error)
    display = os.environ.get("DISPLAY" if wanted == "xcb" else "WAYLAND_DISPLAY")
    return no_window.unreachable(display) if display else no_window.NO_DISPLAY
