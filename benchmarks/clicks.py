"""A click at the table in JupyterLab, against the bare round trip of an anywidget that only counts.

Run from the checkout as ``python -m benchmarks.clicks``. Both stand in one notebook and are clicked in turn.
Each is timed in the browser, from the click until the frame with the answer has been rendered.
"""

import statistics
import tempfile
from pathlib import Path

from tests.lab import running_lab

CLICKS = 100

TABLE = "import kq_notebooks as kq\nkq.play({!r}, ['A', 'B', 'C', 'D'], seed=1)"
NEXT = ".kq-turn [data-primary], .kq-turn [data-secret] + button"

BARE = """
import anywidget, traitlets

class Counter(anywidget.AnyWidget):
    _esm = '''export default { render({ model, el }) {
        const button = el.appendChild(Object.assign(document.createElement("button"), { className: "bare" }));
        button.onclick = () => model.send({});
        model.on("change:count", () => (button.textContent = button.dataset.stamp = model.get("count")));
    } }'''
    count = traitlets.Int().tag(sync=True)

counter = Counter()
counter.on_msg(lambda *_: setattr(counter, "count", counter.count + 1))
counter
"""

TIME_A_CLICK = """async ([buttonSelector, stampedSelector]) => {
    const changed = new Promise(done => new MutationObserver((_, observer) => done(observer.disconnect()))
        .observe(document.querySelector(stampedSelector), {attributeFilter: ['data-stamp']}));
    document.querySelectorAll('[data-secret]').forEach(field => field.value = 1);
    const start = performance.now();
    document.querySelector(buttonSelector).click();
    await changed;
    await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - start;
}"""


def timed(page, button, stamped):
    page.wait_for_timeout(250)
    return page.evaluate(TIME_A_CLICK, [button, stamped])


def main():
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        for game in "kreuz", "kairo", "ale":
            lab.open(f"{game}.ipynb", [BARE, TABLE.format(game)])
            lab.run_all()
            lab.page.locator(".kq-root").scroll_into_view_if_needed()
            pairs = [
                (timed(lab.page, NEXT, ".kq-root"), timed(lab.page, ".bare", ".bare")) for _ in range(CLICKS)
            ]
            ours, bare = map(statistics.median, zip(*pairs, strict=True))
            print(f"{game}: median {ours:.0f} ms, bare round trip {bare:.0f} ms, ratio {ours / bare:.2f}")


if __name__ == "__main__":
    main()
