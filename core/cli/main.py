"""The commands that need no window."""

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from core import cli
from core.cli.commands import command_type
from core.cli.help_text import USAGE, command_help, scheme_help, scheme_list
from core.formats.samples import SAMPLE_FOLDER, classroom_samples_folder
from core.scheme.base import Family
from core.scheme.command_text import plain_dashes
from core.scheme.parsing import build_scheme, take_options
from core.scheme.registry import Registry
from core.support import libraries, progress
from core.support.classroom import classroom_folder
from core.support.errors import OptionError, PukekoError, failure_message
from core.support.settings import Settings
from core.support.version import VERSION

OWN_COMMANDS = ("predict", "experiment", "analyse", "compile")
"""Each is a module with a `parser` and a `run`."""
_HELP_FLAGS = {"-h", "-help", "--help"}
_ALL_USERS = "--all-users"
_BAR_DELAY = 0.5  # seconds: short work shows no bar


def is_command(arguments: Sequence[str]) -> bool:
    """Whether the arguments are for this module, not a file for the window to open."""
    verbs = ("run", "explain", "compare", *OWN_COMMANDS, "packages", "folders")
    return len(arguments) > 1 or any(each in verbs or each.startswith("-") for each in arguments)


def main(arguments: Sequence[str]) -> int:
    """Print the result, or a message on standard error, and return the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # on Windows, a redirected one could not take every label
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        with _progress_bar():
            words = [each if " " in each else plain_dashes(each) for each in arguments]
            text = _dispatch(words, Registry(Settings()))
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


def _dispatch(arguments: list[str], registry: Registry) -> str:
    match arguments:
        case ["run" | "explain" as verb, name, *flags] if name not in _HELP_FLAGS:
            return run_scheme(verb, name, flags, registry)
        case ["run", *_]:
            return scheme_list(registry)
        case ["compare", *flags] if _HELP_FLAGS.isdisjoint(flags):
            return cli.compare.compare(flags, registry)
        case ["compare", *_]:
            return command_help(cli.compare.ABOUT, cli.compare.CompareCommand)
        case [verb, *flags] if verb in OWN_COMMANDS:
            own = getattr(cli, verb)
            return str(
                own.run(flags, registry) if _HELP_FLAGS.isdisjoint(flags) else own.parser().format_help().rstrip()
            )
        case ["packages"] | ["packages", "list"]:
            return _package_list(registry)
        case ["packages", "install" | "uninstall" as action, name] if name not in _HELP_FLAGS:
            registry.set_installed(name, action == "install")
            return f"{registry.package(name).name} is {action}ed."
        case ["packages", "install" | "uninstall" as action, *words] if len(words) == 2 and _ALL_USERS in words:
            words.remove(_ALL_USERS)
            Registry(Settings(for_all_users=True)).set_installed(words[0], action == "install")
            return f"{registry.package(words[0]).name} is {action}ed for all users who have not chosen otherwise."
        case ["folders"]:
            return _folders()
        case ["--version"]:
            return f"pukeko {VERSION}"
    if _HELP_FLAGS.isdisjoint(arguments):
        typed = " ".join(arguments)
        raise OptionError(f"'{typed}' is not a command. To run a scheme, start with: pukeko run\n\n{USAGE}")
    return USAGE


def run_scheme(verb: str, name: str, flags: list[str], registry: Registry) -> str:
    entry = registry.find(name)
    general = command_type(verb, entry.family)
    if not _HELP_FLAGS.isdisjoint(flags):
        return scheme_help(entry.load(), general)
    if general is None:
        raise OptionError(f"{entry.path} is a part of other schemes. To list those that can be run: pukeko run -h")
    if entry.family is Family.CONVERTER and flags and not flags[0].startswith("-"):
        flags = ["-i", *flags]  # Weka's loaders take their file with no flag
    command, rest = take_options(general, flags, registry)
    scheme = build_scheme(registry.load(name), rest, registry, [option.flag for option in command.options()])
    return command.run(scheme, rest)


def _package_list(registry: Registry) -> str:
    lines = []
    for found in registry.packages:
        lines += [f"{found.name} {found.version} ({registry.status(found)})", f"  {found.fault or found.package.title}"]
        lines += [f"    {entry.path}" for entry in found.package.schemes]
    return "\n".join(lines) or "No package was found."


def _folders() -> str:
    folders = {
        "Your settings and recovery files": Settings().path.parent,
        "Settings for all users": classroom_folder(),
        "Samples for all users": classroom_samples_folder(),
        "Pukeko's own samples": SAMPLE_FOLDER,
    }
    return "\n".join(f"{purpose + ':':34}{folder}" for purpose, folder in folders.items())


@contextmanager
def _progress_bar() -> Iterator[None]:
    if not sys.stderr.isatty():
        yield
        return
    layout = "{desc:34}{percentage:3.0f}% |{bar}| {elapsed}"
    with libraries.tqdm.tqdm(total=1, delay=_BAR_DELAY, leave=False, bar_format=layout) as bar:

        def show(fraction: float, label: str) -> None:
            bar.set_description_str(label, refresh=False)
            bar.update(max(0, min(fraction, 1) - bar.n))

        with progress.watched(show):
            yield
