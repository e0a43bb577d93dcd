"""The checks that every scheme must pass."""

from core.contract import *  # noqa: F403
