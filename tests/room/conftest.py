import pytest

from kq_notebooks.hosts import room as rooms

from .school import School


@pytest.fixture(autouse=True)
def rooms_are_closed():
    yield
    for room in list(rooms._open.values()):
        room.close()


@pytest.fixture
def school():
    """A room with Ada, Bo and Cy in it."""
    return School("Ada", "Bo", "Cy")
