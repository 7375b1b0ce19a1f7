import os
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from kq_notebooks import kreuz
from kq_notebooks.kreuz.rules.state import State

from .helpers import ROOT, TOWN
from .lab import browser_page, find_chromium, running_lab

# This process has read the flag. In a kernel it would add other libraries' warnings to the outputs.
os.environ.pop("PYTHONWARNDEFAULTENCODING", None)
# Tests neither use nor fill the user's own cache. Kernels and other processes inherit this one.
_CACHE = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ["KQ_CACHE"] = _CACHE.name
# Machine code is stored under a hash of its source, so one run can use another's.
os.environ.setdefault("NUMBA_CACHE_DIR", str(ROOT / ".numba_cache"))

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


@pytest.fixture(scope="session")
def chromium():
    if not find_chromium():
        reason = "Chromium is not on the PATH. Install it, or set KQ_CHROMIUM to Chrome or Edge."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def lab(chromium, tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


@pytest.fixture(scope="module")
def browser(chromium):
    with browser_page() as page:
        yield page.context.browser


@pytest.fixture
def no_traffic(monkeypatch):
    """The engine as the solver sees it: trains do not block each other."""
    monkeypatch.setattr(State, "traffic", lambda state: [])


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Tables save themselves in the working folder."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_warming_up(monkeypatch):
    """A coach that is compiled in the background would fill the caches that other tests look at."""
    monkeypatch.setattr("kq_notebooks.screens.table._warming_up", lambda plugin: None)
