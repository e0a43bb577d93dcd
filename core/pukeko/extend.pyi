from core.extend import *  # noqa: F403
