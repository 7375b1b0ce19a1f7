"""Goes through slides and a room's projector at 1280 × 720, with 30 pupils, and measures each screen.

The functions that go through screens yield a name whenever the page shows the next one.
"""

import random
from pathlib import Path

from playwright.sync_api import expect

import kq_notebooks as kq

from ..driving import Driver
from .school import QUICK_QUIZ, School

WALL = {"width": 1280, "height": 720}
RULES = Path(__file__).with_name("wall_rules.js").read_text(encoding="utf-8")
FIRST_NAMES = "Maximiliane", "Karl-Friedrich", "Ayşe", "Ben", "Friederike", "Mohammed"
NAMES = [f"{name} {initial}." for name in FIRST_NAMES for initial in "ABKMS"]
GAMES = "kreuz", "kairo", "ale"

_SETTLED = """async () => {
    const isReady = (el) => !el.checkVisibility() || (el.matches("img") ? el.complete : el.dataset.stamp);
    const isLive = [...document.querySelectorAll(".kq-picture")].some((el) => el.checkVisibility());
    let quiet = 0;
    const watcher = new MutationObserver(() => (quiet = 0));
    watcher.observe(document, {subtree: true, childList: true});
    for (let frames = 0; quiet < (isLive ? 15 : 2); frames++) {
        if (frames > 3000) throw new Error("The screen never comes to rest.");
        await new Promise(requestAnimationFrame);
        const parts = [...document.querySelectorAll("figure img, [data-place], [data-recording]")];
        quiet = parts.every(isReady) ? quiet + 1 : 0;
    }
    watcher.disconnect();
}"""
_SOLVE = """() => {
    const folded = [...document.querySelectorAll(".kq-current details")];
    for (const each of folded) Object.assign(each, {hidden: false, open: true});
    return folded.length;
}"""


def measured(page):
    page.evaluate(_SETTLED)
    return page.evaluate(RULES)


def slides(page, link):
    """Each slide of the lesson at this address, and again with its solutions open."""
    page.goto(link)
    expect(page.locator(":is([data-place], [data-recording]):not([data-stamp])")).to_have_count(
        0, timeout=60_000
    )
    page.evaluate("document.querySelector('[data-slide=begin]').click()")
    for number in range(page.locator("article > section").count()):
        page.evaluate(
            """n => {
                const is = () => document.querySelectorAll("article > section")[n].matches(".kq-current");
                while (!is()) document.querySelector("[data-slide=next]").click();
            }""",
            number,
        )
        yield f"{number + 1}"
        if page.evaluate(_SOLVE):
            yield f"{number + 1} solved"


class FullClass(School):
    """A room with 30 pupils, whose projector is in a browser. Only it and the teacher have screens."""

    def __init__(self, page, lang):
        super().__init__(lang=lang)
        self.page, self._chance = page, random.Random(1)
        with self.lesson.lock, self.lesson.changing_roster() as roster:
            self.everybody = [roster.join(name, name, False) for name in NAMES]
        page.add_init_script(
            """window.WebSocket = class extends WebSocket {
                constructor(address) { super(address); window.socket = this; }
            }"""
        )
        page.goto(self.room._server.projector_link)
        page.wait_for_selector("[data-stamp]")

    def shown(self, name):
        """Wait for the projector: the answer to a ping brings all that has changed."""
        self.tallied()
        self.page.evaluate(
            """() => new Promise((done) => {
                const id = Math.random().toString(36);
                socket.addEventListener("message", ({data}) => data.includes(id) && done());
                socket.send(JSON.stringify({kind: "ping", id}));
            })"""
        )
        assert not self.projector.has_error, self.projector.notice
        return name

    def answer(self, round_, answers):
        with self.lesson.lock, self.lesson.event():
            for pupil, answer in zip(self.everybody, answers, strict=False):
                self.lesson.activity.record(pupil, round_, answer)

    def guess(self, round_, question):
        given = list(question.choices) or (range(1, 40) if question.kind == "number" else NAMES)
        self.answer(round_, self._chance.choices(given, k=len(NAMES)))

    def steps(self, lesson):
        """Each step, each of its questions alone, and the step again with all that can be released."""
        self.start("reading", lesson=lesson)
        reading = self.lesson.activity
        for number, step in enumerate(reading._steps):
            self.teacher.click(f"step:{number}")
            for asked, question in step.questions.items():
                self.guess(reading.rounds[asked], question)
            yield self.shown(f"{number + 1}")
            for key in [key for key in self.teacher.offered if key.startswith("alone:")]:
                self.teacher.click(key)
                yield self.shown(f"{number + 1} {key.replace(':', ' ')}")
                self.teacher.click(key)
            if releases := [key for key in self.teacher.offered if key.startswith("release:")]:
                self.teacher.click(*releases)
                yield self.shown(f"{number + 1} solved")

    def _before_and_after(self, name):
        yield self.shown(name)
        self.command("show_result")
        yield self.shown(f"{name} result")

    def votes(self):
        yield self.shown("lobby")
        question = "Welche Augensumme kommt mit zwei Würfeln auf lange Sicht am häufigsten vor?"
        twelve = "\n".join(f"Die Augensumme {n} kommt am häufigsten vor" for n in range(1, 13))
        for name, choices in ("two", "Ja\nNein"), ("twelve", twelve), ("number", ""), ("words", ""):
            self.start("vote", question=question, choices=choices, in_words=name == "words")
            self.guess(1, self.lesson.activity.question(1))
            yield from self._before_and_after(f"vote {name}")

    def experiments(self):
        self.start("quiz", code=QUICK_QUIZ, count=4)
        for number in range(1, 5):
            self.guess(number, self.lesson.activity.question(number))
            yield from self._before_and_after(f"quiz {number}")
            if number < 4:
                self.command("next_round")
        self.start("quiz", code=QUICK_QUIZ, count=12, pace="own")
        yield self.shown("quiz at their own pace")
        for kind, settings in ("dice", {}), ("auction", {}), ("auction", {"values": "private"}):
            self.start(kind, **settings)
            activity = self.lesson.activity
            with self.lesson.lock, self.lesson.event():
                for pupil in self.everybody:
                    key = "roll:1" if kind == "dice" else f"bid:{self._chance.randrange(13)}"
                    activity.clicked(None, pupil, key)
            yield from self._before_and_after(" ".join([kind, *settings.values()]))

    def tables(self, games=GAMES):
        for game in games:
            for size in 2, 4:
                self.start("tables", game=game, size=size)
                yield self.shown(f"{game} tables of {size}")
            self.command("project:0")
            yield self.shown(f"{game} table")

    def asking(self, games=GAMES):
        for game in games:
            match = kq.Match(game, ["Klasse", "bot:greedy"], 3, **{"short": True} if game == "kreuz" else {})
            while match.run() and (
                len(match.legal_actions()) < 4 or (game == "ale" and match.state.is_sealed)
            ):
                match.play(match.legal_actions()[0])
            table = Driver(kq.api.table(match))
            table.press("ask_class")
            moves = [str(each) for each in self.lesson.activity._view.state.legal_actions()][:12]
            self.answer(1, (moves * 30)[:30])
            yield self.shown(f"{game} asked")
            table.click("poll:show_result")
            yield self.shown(f"{game} asked result")
            table.click("poll:play")
            match.run()
            yield self.shown(f"{game} asked played")
