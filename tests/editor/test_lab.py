"""The editor in real JupyterLab."""

from .tracing import assert_traced, slip_and_mend, trace


def test_tracing_in_jupyterlab(lab):
    lab.open("edit.ipynb", ["from kq_notebooks import kreuz\nkreuz.edit()"])
    lab.run_all()
    trace(lab.page, by_touch=False)
    assert_traced(lab.folder)


def test_slips_in_jupyterlab(lab):
    lab.open("slips.ipynb", ["from kq_notebooks import kreuz\nkreuz.edit(kreuz.load_board())"])
    lab.run_all()
    slip_and_mend(lab.page)
