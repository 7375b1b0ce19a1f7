"""Click to new picture in JupyterLab, against drawing a new figure for each click.

Run from the checkout as ``python -m benchmarks.clicks``. Both are timed in the browser, from the click until
the browser has rendered the frame with the new picture.
"""

import statistics
import tempfile
from pathlib import Path

from tests.lab import running_lab

CLICKS = 100

TABLE = "import kq_notebooks as kq\nkq.play({!r}, ['A', 'B', 'C', 'D'], seed=1)"
NEXT = ".kq-turn [data-primary], .kq-turn [data-secret] + button"

# The same game and the same drawing functions, as a whole new figure at the design size of 900 × 1100.
NEW_FIGURE = """
import random, ipywidgets as widgets
from kq_notebooks.kreuz import drawing
from kq_notebooks.kreuz.bots import greedy
from kq_notebooks.kreuz.table import KreuzView

match = kq.Match('kreuz', ['A', 'B', 'C', 'D'], seed=1)
view, image, button = KreuzView(match, 'en', True), widgets.Image(width=500), widgets.Button()

def draw(_=None):
    if match.state.chance:
        match.run()
    else:
        match.play(greedy(match.state, random.Random(0)))
    whole = drawing.background.__wrapped__(view.layout, 'en') + view.scene(True, False).layer
    image.value = whole.render('png', scale=1100 / whole.height)

draw()
button.on_click(draw)
widgets.VBox([button, image]).add_class('rival')
"""

TIME_A_CLICK = """async ([buttonSelector, pictureSelector]) => {
    const picture = document.querySelector(pictureSelector);
    const changed = new Promise(done => new MutationObserver((_, observer) => done(observer.disconnect()))
        .observe(picture, {attributeFilter: ['src', 'data-stamp']}));
    document.querySelectorAll('[data-secret]').forEach(field => field.value = 1);
    const start = performance.now();
    document.querySelector(buttonSelector).click();
    await changed;
    await picture.decode?.();
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def timed_clicks(page, button, image):
    page.locator(image).scroll_into_view_if_needed()
    times = []
    for _ in range(CLICKS):
        page.wait_for_timeout(250)
        times.append(page.evaluate(TIME_A_CLICK, [button, image]))
    return statistics.median(times), statistics.quantiles(times, n=10)[-1]


def main():
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        lab.open("clicks.ipynb", [TABLE.format("kreuz"), NEW_FIGURE])
        lab.run_all()
        lab.page.locator(".rival img").wait_for(state="attached")
        ours, slow = timed_clicks(lab.page, NEXT, ".kq-picture")
        rival, _ = timed_clicks(lab.page, ".rival button", ".rival img")
        print(f"kreuz: median {ours:.0f} ms (target 100), nine in ten within {slow:.0f} ms")
        print(f"as a new figure: median {rival:.0f} ms; ratio {rival / ours:.1f} (target 5)")
        for game in "kairo", "ale":
            lab.open(f"{game}.ipynb", [TABLE.format(game)])
            lab.run_all()
            ours, slow = timed_clicks(lab.page, NEXT, ".kq-picture")
            print(f"{game}: median {ours:.0f} ms (target 100), nine in ten within {slow:.0f} ms")


if __name__ == "__main__":
    main()
