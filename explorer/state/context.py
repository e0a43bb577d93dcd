"""What the parts of the window are handed, in place of globals."""

from contextlib import suppress
from dataclasses import dataclass

from core.scheme.registry import Registry
from core.support.errors import DataError
from core.support.settings import Settings
from explorer.jobs.queue import JobQueue
from explorer.state.theme import Theme
from explorer.state.workspace import Workspace


@dataclass(frozen=True)
class Context:
    settings: Settings
    registry: Registry
    workspace: Workspace
    jobs: JobQueue
    theme: Theme

    def remember(self, key: str, value: str | list[str]) -> None:
        """Keep a convenience, such as the recent files. It is no reason to interrupt if that only lasts until exit."""
        with suppress(DataError):
            self.settings.store(key, value)

    def set_installed(self, package: str, installed: bool) -> str:
        """Switch a package on or off, and say what happened."""
        message = f"{'Installed' if installed else 'Uninstalled'} {package}."
        try:
            self.registry.set_installed(package, installed)
        except DataError as error:
            message += f" That lasts only until Pukeko is closed. {error}"
        self.workspace.log(message)
        self.workspace.packages_changed.emit()
        return message
