import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test starts as a new user, and never touches the real settings."""
    monkeypatch.setenv("PUKEKO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PUKEKO_CLASSROOM", str(tmp_path / "classroom"))
    return tmp_path / "home"
