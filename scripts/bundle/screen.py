"""Drives a program from outside: reads its window as a screen reader does, and uses the real mouse and keyboard."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib  # noqa: E402

_Found = TypeVar("_Found")
_PATIENCE = 60  # seconds
_PASSIVE = ("label", "panel", "frame", "dialog", "filler")


def wait_for(what: str, look: Callable[[], _Found | None]) -> _Found:
    deadline = time.monotonic() + _PATIENCE
    while time.monotonic() < deadline:
        with suppress(GLib.Error):  # a widget went away while it was being read
            if found := look():
                return found
        time.sleep(0.1)
    raise AssertionError(f"Gave up waiting for {what}")


def xdotool(*words: object) -> None:
    subprocess.run(["xdotool", *map(str, words)], check=True)
    time.sleep(0.25)


class Screen:
    """The windows of one process."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self.process = process

    def widgets(self) -> Iterator[Any]:
        """Those on show, in the newest window first."""
        assert self.process.poll() is None, f"The program ended with status {self.process.returncode}"
        while GLib.MainContext.default().iteration(False):
            pass
        for application in _children(Atspi.get_desktop(0)):
            if application.get_process_id() == self.process.pid:
                application.set_cache_mask(Atspi.Cache.NONE)
                windows = sorted(_children(application), key=_prominence, reverse=True)
                for window in windows:
                    yield from _shown(window)

    def find(self, name: str) -> Any:
        def matches(widget: Any) -> bool:
            is_named = widget.get_name() == name and widget.get_role_name() not in _PASSIVE
            return is_named and widget.get_state_set().contains(Atspi.StateType.ENABLED)

        return wait_for(f"the control '{name}'", lambda: next(filter(matches, self.widgets()), None))

    def expect(self, *texts: str) -> None:
        for text in texts:
            wait_for(f"'{text}'", lambda text=text: any(text in _text(each) for each in self.widgets()))  # type: ignore[misc]

    def click(self, *names: str) -> None:
        for name in names:
            self.click_on(self.find(name))

    def click_on(self, widget: Any, button: int = 1) -> None:
        box = widget.get_extents(Atspi.CoordType.SCREEN)
        xdotool("mousemove", box.x + min(12, box.width // 2), box.y + box.height // 2, "click", button)

    def result_menu(self, *names: str) -> None:
        self.click_on(list(_children(self.find("Result list")))[-1], button=3)
        self.click(*names)

    def type(self, text: str) -> None:
        xdotool("key", "ctrl+a", "type", "--delay", 2, text)
        xdotool("key", "Return")

    def answer(self, path: Path) -> None:
        """In the file dialog that is opening."""
        self.expect("Look in:")
        self.type(str(path))

    def choose(self, scheme: str) -> None:
        self.click("Choose")
        self.find("Schemes")
        self.type(scheme)


def _children(widget: Any) -> Iterator[Any]:
    return filter(None, (widget.get_child_at_index(index) for index in range(widget.get_child_count())))


def _prominence(window: Any) -> tuple[bool, bool]:
    return window.get_role_name() == "popup menu", window.get_state_set().contains(Atspi.StateType.ACTIVE)


def _shown(widget: Any) -> Iterator[Any]:
    if widget.get_state_set().contains(Atspi.StateType.SHOWING):
        yield widget
        for child in _children(widget):
            yield from _shown(child)


def _text(widget: Any) -> str:
    content = Atspi.Text.get_text(widget, 0, -1) if "Text" in widget.get_interfaces() else ""
    return " ".join(f"{widget.get_name()} {content}".split())
