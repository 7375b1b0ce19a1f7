import pytest

from ..helpers import write_board


@pytest.fixture
def fork(tmp_path):
    """A short green way from A to C, a longer red one through B, and a branch line on to D."""
    lines = "from,to,colour,squares\nA,C,green,14\nA,B,red,9\nB,C,red,9\nC,D,blue,3\n"
    duties = "card,train,from,via,to\n"
    duties += "far,express,A,,D\nfar,freight,A,,C\n=near,express,A,,B\n=near,freight,B,,C\n"
    return write_board(tmp_path / "fork", lines=lines, duties=duties)
