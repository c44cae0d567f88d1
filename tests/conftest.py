import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# A shell starts a background job with Ctrl-C ignored, and the programs under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Each test has a data folder of its own, and the same terminal settings."""
    monkeypatch.setenv("BLACKJACK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.setenv("COLUMNS", "100")
    for name in ("NO_COLOR", "FORCE_COLOR"):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture
def games(home):
    return home / "games"


@pytest.fixture
def shared_home(tmp_path_factory):
    """A data folder for tests that would otherwise each work out the same slow answers."""
    return tmp_path_factory.getbasetemp() / "shared"
