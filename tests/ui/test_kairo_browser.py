"""Vom Kap bis Kairo in the real JupyterLab."""

from playwright.sync_api import expect

import kq_notebooks as kq

from ..room.school import until
from .browsing import NEXT, changing

SECRET = "input[data-secret]"
SAVED_NOTEBOOK = """async () => {
    const { context } = jupyterapp.shell.currentWidget;
    await context.save();
    return JSON.stringify(context.model.toJSON());
}"""


def test_a_whole_game_with_masked_bids(lab):
    page = lab.page
    lab.open("kairo.ipynb", ["import kq_notebooks as kq\nkq.play('kairo', ['Ann', 'Bob'], seed=3)"])
    lab.run_all()
    root = page.locator(".kq-root")
    root.locator(SECRET).click()
    page.keyboard.type("2.5")
    assert root.locator(SECRET).evaluate("el => getComputedStyle(el).webkitTextSecurity") == "disc"
    page.keyboard.press("Enter")
    expect(root.get_by_role("alert")).to_contain_text("whole pounds")
    page.keyboard.type("0000013")
    changing(root, lambda: page.keyboard.press("Enter"))
    expect(root.locator(SECRET)).to_be_focused()
    expect(root.locator(SECRET)).to_have_value("")
    assert "0000013" not in page.content() + page.evaluate(SAVED_NOTEBOOK) and "13" not in root.inner_text()
    page.keyboard.type("4")
    changing(root, root.get_by_role("button", name="Seal").click)
    expect(root.locator(".kq-log")).to_contain_text("Ann £13, Bob £4")
    changing(root, root.locator('.kq-spot[data-key^="do:take"]').first.click)
    for clicks in range(400):
        if root.locator(SECRET).count():
            expect(root.locator(SECRET)).to_be_focused()
            page.keyboard.type(str(clicks % 2))
            changing(root, lambda: page.keyboard.press("Enter"))
        elif root.locator(NEXT).get_attribute("data-key") == "rematch":
            break
        else:
            changing(root, root.locator(NEXT).click)
    expect(root.locator(".kq-turn")).to_contain_text("reaches Cairo and wins!")
    (saved,) = (lab.folder / "saved_games").glob("*(kairo)*")
    until(lambda: kq.load(saved).state.is_over)  # the autosave follows the picture
    assert kq.load(saved).state.is_over
