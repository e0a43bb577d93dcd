"""Where both programs of the self-contained folder begin."""

import multiprocessing
import sys
from pathlib import Path

if __name__ == "__main__":
    multiprocessing.freeze_support()  # a worker is this same program, and turns off here

    from explorer.shell import launch, no_window

    sys.exit(launch.window() if Path(sys.executable).stem == no_window.WINDOW_PROGRAM else launch.main())
