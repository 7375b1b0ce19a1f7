"""A table driven through the browser."""

from playwright.sync_api import expect

expect.set_options(timeout=30_000)
NEXT = ".kq-turn [data-primary]"
MOVED_ON = """(root, stamp) => new Promise((done, fail) => {
    const parts = () => [...root.querySelectorAll(".kq-picture, .kq-turn, .kq-log")];
    const look = () => parts().every(el => el.dataset.stamp !== stamp) ? done() : setTimeout(look, 10);
    setTimeout(() => fail(new Error("The table did not move on.")), 30000);
    look();
})"""


def changing(root, act):
    """Do something, and wait until the table shows the next position."""
    stamp = root.locator(".kq-picture").get_attribute("data-stamp")
    act()
    root.evaluate(MOVED_ON, stamp)
