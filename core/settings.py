"""The user's settings: one small JSON file."""

import json
import os
from pathlib import Path

from core.errors import DataError
from core.formats.files import write_text


class Settings:
    """Read afresh on each use, so that the window and the command line see each other's changes."""

    def __init__(self) -> None:
        self._unsaved: dict[str, object] = {}

    @property
    def path(self) -> Path:
        from platformdirs import user_config_dir  # most commands never look at the settings

        return Path(os.environ.get("PUKEKO_HOME") or user_config_dir("pukeko", appauthor=False)) / "settings.json"

    def text(self, key: str) -> str:
        value = self._read().get(key)
        return value if isinstance(value, str) else ""

    def texts(self, key: str) -> list[str]:
        value = self._read().get(key)
        return [item for item in value if isinstance(item, str)] if isinstance(value, list) else []

    def store(self, key: str, value: str | list[str]) -> None:
        """Raises DataError if the file cannot be written. The value then still holds until the program ends."""
        self._unsaved[key] = value
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise DataError(f"Cannot save the settings in {self.path.parent}: {error.strerror}.") from None
        write_text(self.path, [json.dumps(self._read(), indent=2)])
        self._unsaved.clear()

    @property
    def damage(self) -> str:
        """What to tell the user if the file is there but cannot be used."""
        is_damaged = os.path.exists(self.path) and _stored(self.path) is None  # noqa: PTH110 - it never raises
        return (
            f"The settings in {self.path} are damaged, so the defaults are used. Your work is not affected."
            * is_damaged
        )

    def _read(self) -> dict[str, object]:
        return (_stored(self.path) or {}) | self._unsaved


def _stored(path: Path) -> dict[str, object] | None:
    try:
        stored = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
    return stored if isinstance(stored, dict) else None
