"""Driving a lesson in one expression."""


def slide(bench, **values):
    for name, value in values.items():
        bench.set(name, value)
        assert not bench.notice
    return bench


def click(bench, *keys):
    bench.click(*keys)
    return bench


def summary(bench):
    return str(bench.screen.summary())
