"""The `pukeko` command. A worker process imports this module too, so Qt is imported only once a window is wanted."""

import sys


def main() -> int:
    from core.cli import main as command_line

    arguments = sys.argv[1:]
    if command_line.is_command(arguments):
        return command_line.main(arguments)
    from explorer.app import run_explorer

    return run_explorer(arguments[0] if arguments else None)
