"""Settings: one small JSON file of the user's, laid over one of the classroom's."""

import json
import os
from collections.abc import Callable
from pathlib import Path

from core.support import libraries
from core.support.classroom import classroom_folder
from core.support.errors import DataError
from core.support.writing import write_text

_FILE = "settings.json"
_PATIENCE = 2  # seconds to wait for another program, which holds the lock for a thousandth of that


class Settings:
    """Read afresh on each use, so that windows and the command line see each other's changes."""

    def __init__(self, for_all_users: bool = False) -> None:
        self._for_all_users = for_all_users
        self._unsaved: dict[str, object] = {}

    @property
    def path(self) -> Path:
        if self._for_all_users:
            return classroom_folder() / _FILE
        return (
            Path(os.environ.get("PUKEKO_HOME") or libraries.platformdirs.user_config_dir("pukeko", appauthor=False))
            / _FILE
        )

    def text(self, key: str) -> str:
        value = self._read().get(key)
        return value if isinstance(value, str) else ""

    def texts(self, key: str) -> list[str]:
        value = self._read().get(key)
        return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []

    def store(self, key: str, value: str | list[str]) -> None:
        """Raises DataError if the file cannot be written. The value then still holds until the program ends."""
        self._change(key, lambda: value)

    def put_first(self, key: str, item: str, most: int) -> None:
        """Like `store`, for a list that another window may be adding to at the same moment."""
        self._change(key, lambda: list(dict.fromkeys([item, *self.texts(key)]))[:most])

    def _change(self, key: str, new_value: Callable[[], object]) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with libraries.filelock.FileLock(self.path.with_suffix(".lock"), timeout=_PATIENCE):
                self._unsaved[key] = new_value()
                write_text(self.path, [json.dumps(self._own(), indent=2)])
        except OSError as error:
            self._unsaved[key] = new_value()
            reason = error.strerror or "Another Pukeko is keeping them locked"
            advice = "That needs an administrator" if self._for_all_users else "PUKEKO_HOME can name another folder"
            raise DataError(f"Cannot save the settings in {self.path.parent}: {reason}. {advice}.") from None
        self._unsaved.clear()

    @property
    def damage(self) -> str:
        """What to tell the user if the file is there but cannot be used."""
        is_damaged = os.path.exists(self.path) and _stored(self.path) is None  # noqa: PTH110 - it never raises
        return (
            f"The settings in {self.path} are damaged, so the defaults are used. Your work is not affected."
            if is_damaged
            else ""
        )

    def _read(self) -> dict[str, object]:
        return (_stored(classroom_folder() / _FILE) or {}) | self._own()

    def _own(self) -> dict[str, object]:
        return (_stored(self.path) or {}) | self._unsaved


def _stored(path: Path) -> dict[str, object] | None:
    try:
        stored = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    return stored if isinstance(stored, dict) else None
