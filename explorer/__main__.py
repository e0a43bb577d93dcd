"""`python -m explorer`, for when the `pukeko` command is not on the path."""

import sys

from explorer.shell.launch import main

if __name__ == "__main__":
    sys.exit(main())
