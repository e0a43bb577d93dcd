from tests.explorer.conftest import idle_workers, student

__all__ = ["idle_workers", "student"]
