"""The commands that need no window."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from core import progress
from core.catalogue import BUILT_IN
from core.classifiers.base import Classifier
from core.cli.classify import ClassifierCommand
from core.cli.filter import FilterCommand
from core.cli.help_text import USAGE, scheme_help, scheme_list
from core.errors import OptionError, PukekoError, failure_message
from core.filters.base import Filter
from core.scheme.command_text import plain_dashes
from core.scheme.parsing import build_scheme, take_options
from core.scheme.registry import Registry
from core.settings import Settings
from core.version import VERSION

_HELP_FLAGS = {"-h", "-help", "--help"}
_BAR_DELAY = 0.5  # seconds: short work shows no bar


def is_command(arguments: Sequence[str]) -> bool:
    """Whether the arguments are for this module, not a file for the window to open."""
    return len(arguments) > 1 or any(
        each in ("run", "explain", "packages") or each.startswith("-") for each in arguments
    )


def main(arguments: Sequence[str]) -> int:
    """Print the result, or a message on standard error, and return the exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # on Windows, a redirected stream could not take every label
    try:
        with _progress_bar():
            text = _answer(
                [plain_dashes(each) if " " not in each else each for each in arguments], Registry(BUILT_IN, Settings())
            )
        if text:
            print(text, flush=True)
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        return 130
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except Exception as error:
        print(failure_message(error), file=sys.stderr)
        return 1 if isinstance(error, PukekoError) else 2
    return 0


def _answer(arguments: list[str], registry: Registry) -> str:
    match arguments:
        case ["run", name, *flags] if name not in _HELP_FLAGS:
            return _run(name, flags, registry)
        case ["run", *_]:
            return scheme_list(registry)
        case ["explain", name, *flags] if name not in _HELP_FLAGS:
            return _explain(name, flags, registry)
        case ["packages"] | ["packages", "list"]:
            return _package_list(registry)
        case ["packages", "install" | "uninstall" as action, name] if name not in _HELP_FLAGS:
            registry.set_installed(name, action == "install")
            return f"{registry.package(name).name} is {action}ed."
        case ["--version"]:
            return f"pukeko {VERSION}"
    if _HELP_FLAGS.isdisjoint(arguments):
        raise OptionError(
            f"'{' '.join(arguments)}' is not a command. To run a scheme, start with: pukeko run\n\n{USAGE}"
        )
    return USAGE


def _run(name: str, flags: list[str], registry: Registry) -> str:
    wants_help = not _HELP_FLAGS.isdisjoint(flags)
    scheme_type = registry.find(name).load() if wants_help else registry.load(name)
    command_type = ClassifierCommand if issubclass(scheme_type, Classifier) else FilterCommand
    can_run = issubclass(scheme_type, Classifier | Filter)
    if wants_help:
        return scheme_help(scheme_type, command_type if can_run else None)
    command, rest = take_options(command_type, flags, registry)
    scheme = build_scheme(scheme_type, rest, registry, [option.flag for option in command.options()])
    if isinstance(command, ClassifierCommand) and isinstance(scheme, Classifier):
        return command.run(scheme, rest)
    if isinstance(command, FilterCommand) and isinstance(scheme, Filter):
        return command.run(scheme)
    raise OptionError(f"{scheme.short_name()} is a part of other schemes. Only a classifier or a filter can be run.")


def _explain(name: str, flags: list[str], registry: Registry) -> str:
    from core.cli.explain import ExplainCommand  # so that `run` does not wait for it

    if not _HELP_FLAGS.isdisjoint(flags):
        return scheme_help(registry.find(name).load(), ExplainCommand)
    command, rest = take_options(ExplainCommand, flags, registry)
    return command.run(build_scheme(registry.load(name), rest, registry, [option.flag for option in command.options()]))


def _package_list(registry: Registry) -> str:
    lines = []
    for found in registry.packages:
        lines += [f"{found.name} {found.version} ({registry.status(found)})", f"  {found.fault or found.package.title}"]
        lines += [f"    {entry.path}" for entry in found.package.schemes]
    return "\n".join(lines) or "No package was found."


@contextmanager
def _progress_bar() -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    from tqdm import tqdm  # only a terminal pays for the import

    with tqdm(
        total=1, delay=_BAR_DELAY, leave=False, bar_format="{desc:34}{percentage:3.0f}% |{bar}| {elapsed}"
    ) as bar:

        def show(fraction: float, label: str) -> None:
            bar.set_description_str(label, refresh=False)
            bar.update(max(0, min(fraction, 1) - bar.n))

        with progress.watched(show):
            yield
