import pytest
from hypothesis import HealthCheck, settings

from kq_notebooks import kreuz

from .helpers import TOWN

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def germany():
    return kreuz.load_board()


@pytest.fixture(scope="session")
def town():
    return kreuz.load_board(TOWN)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Tables save themselves in the working folder."""
    monkeypatch.chdir(tmp_path)
