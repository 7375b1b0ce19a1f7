"""Frames a second while pieces move, at a projector's size, in Chromium.

Run from the checkout as ``python -m benchmarks.animation``. Four bots play each game for half a minute.
"""

import contextlib
import tempfile
from functools import partial

import kq_notebooks as kq
from tests.lab import browser_page, serving_screens
from tests.ui.browsing import page_of

GAMES = "kreuz", "kairo", "ale"

GAPS_WHILE_MOVING = """() => new Promise(done => {
    const [gaps, until] = [[], performance.now() + 30000];
    let last = null;
    requestAnimationFrame(function look(now) {
        const isMoving = document.querySelector(".kq-actor");
        if (isMoving && last) gaps.push(now - last);
        last = isMoving && now;
        now < until ? requestAnimationFrame(look) : done(gaps);
    });
})"""


def main():
    tables = {game: partial(kq.api.table, game, ["bot:greedy"] * 4, 1) for game in GAMES}
    with serving_screens(**tables) as link, browser_page() as first:
        for game in GAMES:
            page = page_of(first.context.browser, "projector")
            page.goto(link(game))
            gaps = page.evaluate(GAPS_WHILE_MOVING)
            print(f"{game}: {1000 * len(gaps) / sum(gaps):.1f} frames a second, over {len(gaps)} frames")
            page.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        main()
