"""Drives a program from outside: reads its window as a screen reader does, and uses the real mouse and keyboard."""

import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import gi

gi.require_version("Atspi", "2.0")
from gi.repository import Atspi, GLib  # noqa: E402

_Found = TypeVar("_Found")
_PATIENCE = 120  # seconds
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
        # Qt does not list popups among the windows. They are known only by what they give the focus to.
        self._focused = ""
        Atspi.init()
        self._listener = Atspi.EventListener.new(self._follow_focus)
        self._listener.register("object:state-changed:focused")

    def _follow_focus(self, event: Any) -> None:
        with suppress(GLib.Error):
            self._focused = event.source.get_name() if event.detail1 else self._focused

    def _has_focus(self, name: str) -> bool:
        _hear_events()
        return self._focused == name

    def widgets(self) -> Iterator[Any]:
        """Those on show, in the active window first."""
        assert self.process.poll() is None, f"The program ended with status {self.process.returncode}"
        _hear_events()
        (desktop := Atspi.get_desktop(0)).clear_cache()
        for application in _children(desktop):
            if _process_of(application) == self.process.pid:
                application.set_cache_mask(Atspi.Cache.NONE)
                windows = sorted(_children(application), key=_is_active, reverse=True)
                for window in windows:
                    yield from _shown(window)

    def find(self, name: str) -> Any:
        def matches(widget: Any) -> bool:
            is_named = widget.get_name() == name and widget.get_role_name() not in _PASSIVE
            return is_named and widget.get_state_set().contains(Atspi.StateType.ENABLED)

        return self._wait_for(f"the control '{name}'", lambda: next(filter(matches, self.widgets()), None))

    def neighbours(self, name: str) -> list[Any]:
        """The control, and those of its kind beside it."""
        control = self.find(name)
        return [each for each in _children(control.get_parent()) if each.get_role() == control.get_role()]

    def expect(self, *texts: str) -> None:
        for text in texts:
            self._wait_for(f"'{text}'", partial(self._shows, text))

    def _wait_for(self, what: str, look: Callable[[], _Found | None]) -> _Found:
        try:
            return wait_for(what, look)
        except AssertionError as error:
            error.add_note(f"On the screen: {[name for each in self.widgets() if (name := each.get_name())]}")
            raise

    def _shows(self, text: str) -> bool:
        return any(text in _text(each) for each in self.widgets())

    def click(self, *names: str) -> None:
        for name in names:
            self.click_on(self.find(name))

    def click_on(self, widget: Any, button: int = 1) -> None:
        box = widget.get_extents(Atspi.CoordType.SCREEN)
        xdotool("mousemove", box.x + min(12, box.width // 2), box.y + box.height // 2, "click", button)

    def result_menu(self, *names: str) -> None:
        self.click_on(list(_children(self.find("Result list")))[-1], button=3)
        for name in names:
            wait_for(f"the menu item '{name}'", partial(self._step_towards, name))
            xdotool("key", "Return")

    def _step_towards(self, name: str) -> bool:
        if not (has_arrived := self._has_focus(name)):
            xdotool("key", "Down")
        return has_arrived

    def type(self, text: str) -> None:
        xdotool("key", "ctrl+a", "type", "--delay", 2, text)
        xdotool("key", "Return")

    def answer(self, path: Path) -> None:
        """In the file dialog that is opening."""
        self.expect("Look in:")
        fields = (each for each in self.widgets() if each.get_name().startswith("File name"))
        field = next(each for each in fields if "EditableText" in each.get_interfaces())
        field.set_text_contents(str(path))  # xdotool drops letters that its keyboard lacks
        xdotool("key", "Return")

    def choose(self, scheme: str) -> None:
        self.click("Choose")
        wait_for("the chooser", lambda: self._has_focus("Search"))
        self.type(scheme)


def _hear_events() -> None:
    while GLib.MainContext.default().iteration(False):
        pass


def _process_of(application: Any) -> int | None:
    with suppress(GLib.Error):  # it has ended
        return int(application.get_process_id())
    return None


def _children(widget: Any) -> Iterator[Any]:
    return filter(None, (widget.get_child_at_index(index) for index in range(widget.get_child_count())))


def _is_active(window: Any) -> bool:
    return bool(window.get_state_set().contains(Atspi.StateType.ACTIVE))


def _shown(widget: Any) -> Iterator[Any]:
    if widget.get_state_set().contains(Atspi.StateType.SHOWING):
        yield widget
        for child in _children(widget):
            yield from _shown(child)


def _text(widget: Any) -> str:
    content = Atspi.Text.get_text(widget, 0, -1) if "Text" in widget.get_interfaces() else ""
    return " ".join(f"{widget.get_name()} {content}".split())
