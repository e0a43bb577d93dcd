import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if windows := os.environ.get("WINDIR"):  # where Qt, with no screen, finds no fonts by itself
    os.environ.setdefault("QT_QPA_FONTDIR", rf"{windows}\Fonts")

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Every test starts as a new user, and never touches the real settings."""
    monkeypatch.setenv("PUKEKO_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PUKEKO_CLASSROOM", str(tmp_path / "classroom"))
    return tmp_path / "home"


SLOW_IN_CORE = {
    "test_compiled",
    "test_compiled_c45",
    "test_contract",
    "test_experiments",
    "test_limits",
    "test_manual",
    "test_parallel",
}
QUICK_IN_THE_WINDOW = {"test_tree_labs"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        name = item.path.stem
        if name in QUICK_IN_THE_WINDOW or (item.path.parent.name == "core" and name not in SLOW_IN_CORE):
            item.add_marker(pytest.mark.quick)
