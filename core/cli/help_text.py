"""What `-h` prints. A scheme's help is made from its option declarations."""

import textwrap
from collections.abc import Iterable

from core.cli.commands import RUNNABLE
from core.scheme.base import DataScheme, Scheme
from core.scheme.irregular_options import End
from core.scheme.option_types import FlagChoice, Nested, Option, Repeated, TypedOption, Wrapped
from core.scheme.options import Configurable
from core.scheme.registry import Registry

_WIDTH = 100

USAGE = """\
Pukeko: follow a Weka handout and get Weka's numbers, without Java.

  pukeko [FILE]                      open the Explorer
  pukeko run SCHEME [FLAGS]          run a classifier, a filter or another scheme, with Weka's flags
  pukeko run SCHEME -h               describe a scheme and its flags
  pukeko run -h                      list the schemes
  pukeko explain SCHEME -t FILE      show the working; add -h for more
  pukeko compare SCHEME... -t FILE   tabulate several classifiers; add -h for more
  pukeko predict MODEL FILE          write a saved model's predictions as CSV; add -h for more
  pukeko experimenter [SETUP]        open the Experimenter
  pukeko experiment --data FILE...   run an experiment; add -h for more
  pukeko analyse RESULTS             test its results for significance; add -h for more
  pukeko packages list               list the packages of extra schemes
  pukeko packages install NAME       switch a package on (no network is needed)
  pukeko packages uninstall NAME     switch it off
  pukeko desktop install             put Pukeko among the applications; uninstall takes it out
  pukeko compile                     make the machine code now, if the installation came without it
  pukeko folders                     show where settings and samples are kept
  pukeko --version

After install or uninstall, --all-users does it for everyone.
A FILE that does not exist here but names a sample, such as iris, opens the sample.

  pukeko run J48 -t iris -M 5
  pukeko run supervised.attribute.Discretize -i iris -c last"""


def scheme_list(registry: Registry) -> str:
    lines = ["Usage: pukeko run SCHEME [FLAGS]. Add -h after a scheme for its flags."]
    for family in RUNNABLE:
        lines += ["", f"{family.noun.capitalize()}s:"]
        for entry in sorted(registry.entries(family), key=lambda each: each.path):
            package = registry.missing_package(entry)
            lines.append(f"  {entry.path:36}{f'(install the package {package})' if package else ''}".rstrip())
    return "\n".join(lines)


def scheme_help(scheme_type: type[Scheme], command: type[Configurable] | None) -> str:
    sections = [scheme_type.full_name, *(textwrap.fill(paragraph, _WIDTH) for paragraph in scheme_type.about())]
    if issubclass(scheme_type, DataScheme):
        accepted = scheme_type.capabilities.described().items()
        sections.append("It accepts:\n" + "\n".join(f"  {aspect + ':':20}{answer}" for aspect, answer in accepted))
    options = scheme_type.options()
    general = command.options() if command else ()
    sections += _section("Its options", (option for option in options if not option.inert))
    importing = [option for option in general if option.flag.startswith("--")]
    sections += _section("General options", (each for each in general if not each.inert and each not in importing))
    sections += _section("Import settings, for a CSV file or a workbook", importing)
    sections += _section("Accepted, with no effect", (option for option in (*options, *general) if option.inert))
    return "\n\n".join(sections)


def command_help(about: str, command: type[Configurable]) -> str:
    return "\n\n".join([about, *_section("Its options", command.options())])


def _section(title: str, options: Iterable[Option]) -> list[str]:
    entries = [
        f"  {_signature(option)}\n" + textwrap.indent(textwrap.fill(option.help, _WIDTH - 6), " " * 6)
        for option in options
    ]
    return [f"{title}:\n" + "\n".join(entries)] if entries else []


def _signature(option: Option) -> str:
    flag, values = option_terms(option)
    return f"{flag}  ({option.label}{': ' if values else ''}{values})"


def option_terms(option: Option) -> tuple[str, str]:
    """How an option is written, and what is to be said about its values."""
    match option:
        case FlagChoice():
            return ", ".join(f"{flag} for '{member.value}'" for flag, member in option.members.items()), ""
        case TypedOption():
            default = f"; default {option.text(option.default)}" if option.default else ""
            value = "MIN..MAX" if isinstance(option, End) else "VALUE"
            return f"{option.flag} {value}", f"{option.accepts}{default}"
        case Repeated():
            return f"{option.flag} VALUE", f"{option.accepts}; give the flag again for each"
        case Wrapped():
            return f"{option.flag} SCHEME -- OPTIONS", f"default {option.example.short_name()}"
        case Nested():
            return f'{option.flag} "SCHEME OPTIONS"', f"default {option.example.short_name()}"
    return option.flag, "on unless this flag is given" if option.default else ""
