from core import *  # noqa: F403

__version__: str
