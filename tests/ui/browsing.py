"""A screen driven through the browser."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)
NEXT = ".kq-turn [data-primary]"


def changing(root, act):
    """Do something, and wait until the screen shows the next position."""
    stamp = root.get_attribute("data-stamp")
    act()
    expect(root).not_to_have_attribute("data-stamp", stamp)
