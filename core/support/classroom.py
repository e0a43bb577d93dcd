"""The folder in which a teacher keeps settings and samples for every user of this installation."""

import os
import sys
from pathlib import Path


def classroom_folder() -> Path:
    """It lies inside the installation, so whoever may install may change it, and a copy takes it along."""
    installation = Path(sys.executable).parent if getattr(sys, "frozen", False) else Path(sys.prefix)
    return Path(os.environ.get("PUKEKO_CLASSROOM") or installation / "classroom").expanduser().absolute()
