"""A table driven through the browser."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)
NEXT = ".kq-turn [data-primary]"


def changing(root, act):
    """Do something, and wait until the table shows the next position."""
    picture = root.locator(".kq-picture")
    stamp = picture.get_attribute("data-stamp")
    act()
    expect(picture).not_to_have_attribute("data-stamp", stamp)
    expect(root.locator(f'.kq-log:not([data-stamp="{stamp}"])')).to_be_attached()
