import random
import re
from collections import Counter

import numpy as np
import pytest

import kq_notebooks as kq
from kq_notebooks.classroom.practice.syllabus import Syllabus, all_topics
from kq_notebooks.classroom.room.activities import tables as game_table
from kq_notebooks.classroom.room.activities.activity import Activity
from kq_notebooks.kairo.teaching import auction as bidding

from ..driving import Driver
from .school import QUICK_QUIZ, School, until

# Votes


def test_a_vote_is_hidden_until_it_is_shown_and_then_closed(school):
    ada, bo, cy = school.pupils
    school.room.ask("Can a six go less far than a three?", ["Yes", "No"])
    ada.click("vote:0", "vote:0"), bo.click("vote:0", "vote:1")
    school.tallied()
    assert "2 of 3 answered" in school.projector.words() and "Still missing: Cy" in school.teacher.words()
    assert not any("kq-bars" in each.html() for each in (ada, school.projector, school.teacher))
    school.command("show_result")
    assert all("Yes1 (50%)No1 (50%)" in each.words() for each in (cy, school.projector))
    cy.attempt("vote:0")
    question = "Can a six go less far than a three?"
    assert school.room.answers() == [
        {"name": "Ada", "activity": question, "round": 1, "answer": "Yes"},
        {"name": "Bo", "activity": question, "round": 1, "answer": "No"},
    ]


@pytest.mark.parametrize(
    ("lang", "typed", "meant"),
    [
        *[(lang, typed, 3.5) for lang in ("en", "de") for typed in ("3,5", " 3.5 ")],
        ("de", "7/2", 3.5),
        ("de", "−4", -4),
        ("de", "1,200", 1.2),
        ("de", "1.200", None),
        ("en", "1,200", None),
        *[("en", typed, None) for typed in ("", "nan", "1e999", "about 7", "٣")],
    ],
)
def test_an_estimate_is_read_or_refused(lang, typed, meant):
    school = School("Ada", lang=lang)
    school.room.ask("How far?")
    school.pupils[0].attempt(f"vote:{typed}")
    assert school.answers("answer") == ([] if meant is None else [(meant,)])
    assert school.pupils[0].has_error == (meant is None)


def test_short_texts_are_counted_whatever_their_case_and_stay_text(school):
    school.start("vote", question="Why?", in_words=True)
    for pupil, typed in zip(school.pupils, (" Glück ", "glueck", "<b>no"), strict=True):
        pupil.attempt(f"vote:{typed}")
    school.command("show_result")
    assert school.answers("answer") == [("Glück",), ("glueck",), ("<b>no",)]
    assert "Glück2 (67%)<b>no1 (33%)" in school.projector.words()


def test_a_wild_estimate_does_not_squash_the_others():
    school = School(*"ABCDEFGHIJKL")
    school.room.ask("How far?")
    for pupil, number in zip(school.pupils, [*range(5, 16), 10**9], strict=True):
        pupil.attempt(f"vote:{number}")
    school.command("show_result")
    counts = [int(count) for count in re.findall(r"<b>(\d+) <small>", school.projector.html())]
    assert sum(counts) == 12 and max(counts) <= 3 and "Median 10.5" in school.projector.words()


@pytest.mark.parametrize(
    ("question", "choices"),
    [
        ("", None),
        (7, None),
        ("x" * 501, None),
        ("?", "Yes"),
        ("?", ["Yes"]),
        ("?", ["a", "A"]),
        ("?", range(13)),
    ],
)
def test_a_bad_question_is_refused(school, question, choices):
    with pytest.raises(kq.KqError):
        school.room.ask(question, choices)
    assert "You are in" in school.pupils[0].words()


# Auctions


@pytest.mark.parametrize(
    ("rule", "payoffs"), [("all_pay", [-2, 3, -5]), ("first_price", [0, 3, 0]), ("second_price", [0, 7, 0])]
)
def test_each_auction_charges_by_its_rule(school, rule, payoffs):
    school.start("auction", rule=rule, size=3)
    for pupil, bid in zip(school.pupils, ("2", "£9", " 5"), strict=True):
        pupil.attempt(f"bid:{bid}")
    school.command("show_result")
    assert school.answers("payoff") == [(payoff,) for payoff in payoffs]
    assert "You bid £9, against £5, £2. The prize is yours." in school.pupils[1].words()
    school.command("next_round")
    school.pupils[0].attempt("bid:1")
    assert school.answers("round", "answer")[-1] == (2, 1)


def test_nobody_sees_another_bid_or_value_before_the_result():
    frames = []
    for bid in 3, 11:
        school = School("Ada", "Bo")
        school.start("auction", values="private")
        before = school.pupils[1].html()
        school.pupils[0].attempt(f"bid:{bid}")
        school.tallied()
        assert school.pupils[1].html() == before
        frames.append(school.projector.html("content"))
        school.room.close()
    assert frames[0] == frames[1]


def test_a_joke_bid_leaves_the_axis_alone(school):
    school.start("auction")
    for pupil, bid in zip(school.pupils, (3, 6, 100), strict=True):
        pupil.attempt(f"bid:{bid}")
    school.pupils[0].attempt("bid:101")
    assert "from 0 to 100" in school.pupils[0].notice
    school.command("show_result")
    numbers = [int(each) for each in re.findall(r">£?(\d+)<", "".join(school.projector.layer))]
    assert max(numbers) <= 15 and "higher: £100" in school.projector.words()


@pytest.mark.parametrize("size", [2, 3, 4])
def test_everybody_has_equally_many_rivals(size):
    found = bidding.outcomes(dict(enumerate(range(11))), "all_pay", size, random.Random(1))
    assert len(found) == 11 and {len(each.rivals) for each in found.values()} == {size - 1}
    assert all(each.has_won == (bid > each.rivals[0]) for bid, each in found.items())


@pytest.mark.parametrize("size", [2, 4])
@pytest.mark.parametrize("rule", bidding.RULES)
def test_theory_is_a_best_reply_to_itself(rule, size):
    """Against rivals with values from 0 to 12, a value of 9 does best by bidding as theory says."""
    values = np.random.default_rng(1).uniform(0, 12, (100_000, size - 1))
    highest = bidding.private_theory(rule, values, 12, size).max(axis=1)

    def payoff(bid):
        wins, price = bid > highest, highest if rule == "second_price" else bid
        return (9 * wins - price * (wins | (rule == "all_pay"))).mean()

    best = max(map(payoff, np.linspace(0, 12, 49)))
    assert payoff(bidding.private_theory(rule, 9, 12, size)) == pytest.approx(best, abs=0.03)


# Dice and quiz


def test_a_double_tap_rolls_once_and_the_mean_is_that_of_the_rolls(school):
    school.start("dice", turns=5)
    for pupil in school.pupils:
        for turn in range(1, 6):
            pupil.click(f"roll:{turn}"), pupil.attempt(f"roll:{turn}")
        pupil.attempt("roll:6")
    school.tallied()
    squares = [answer for (answer,) in school.answers("answer")]
    assert len(squares) == 15 and set(squares) <= {3, 6, 9, 12, 15, 18}
    assert f"Their mean: {sum(squares) / 15:.2f}" in school.projector.words()
    assert "xpected" not in school.projector.words() + "".join(school.projector.layer)
    school.command("show_result")
    assert "= 10.5 squares" in school.projector.words()


def test_dice_without_the_mean_count_the_sixes(school):
    school.start("dice", turns=20, colour="blue", mean=False)
    for pupil in school.pupils:
        pupil.click(*(f"roll:{turn}" for turn in range(1, 21)))
    school.tallied()
    sixes = school.answers("answer").count((12,))
    assert f"Rolls so far: 60. Sixes among them: {sixes}." in school.projector.words()
    own = (re.search(r"Your sixes: (\d+) of 20", pupil.words())[1] for pupil in school.pupils)
    assert sum(map(int, own)) == sixes and "%" not in school.teacher.words("doing")
    school.command("show_result")
    assert f"That is {sixes / 60:.1%} of all rolls." in school.projector.words()
    assert "probability" not in school.projector.words() + "".join(school.projector.layer)


def quiz(school, **settings):
    school.start("quiz", count=2, topic_distance=False, topic_best_move=False, topic_cargo=False, **settings)
    right = school.lesson.activity.question(1).right[0]
    return right, next(letter for letter in "AB" if letter != right)


def test_a_quiz_takes_a_level_or_a_code_and_opens_without_either(school):
    def prompts(activity):
        return [activity.question(number).prompt for number in activity._questions]

    syllabus = Syllabus("waiting", 5, None, 3)
    wanted = [str(next(syllabus.exercises()).question.prompt)]
    school.start("quiz", count=1, code=syllabus.code.lower())
    assert prompts(school.lesson.activity) == prompts(school.lesson.made_again(1)()) == wanted
    stored = {"count": 1, "seed": 5, "board": "", "pace": "own"}
    assert prompts(school.lesson.prepare("quiz", stored | {"topic_waiting": True, "level": 3})) == wanted
    assert "kegs" in prompts(school.lesson.prepare("quiz", stored | {"topic_cargo": True, "seed": 0}))[0]


def test_a_quiz_together_keeps_the_answer_back_and_finds_the_commonest_slip(school):
    right, wrong = quiz(school)
    for pupil, letter in zip(school.pupils, (right, wrong, wrong), strict=True):
        pupil.click(f"answer:{letter}")
        assert "✓" not in pupil.words()
    school.command("show_result")
    assert "✗" not in school.pupils[0].words() and "✗" in school.pupils[1].words()
    assert "✓" not in school.teacher.words()
    school.command("watch:fold")
    assert f"Question 1: 2 pupils answered {wrong} (" in school.teacher.words()
    assert school.answers("right") == [(True,), (False,), (False,)]
    school.command("next_round")
    assert "Question 2 of 2" in school.join("Late").words()


def test_at_their_own_pace_an_answer_is_final(school):
    right, wrong = quiz(school, pace="own")
    ada, bo, _ = school.pupils
    ada.attempt("onwards")
    ada.click(f"answer:{wrong}"), ada.attempt(f"answer:{right}"), ada.click("onwards")
    assert school.answers("right") == [(False,)]
    assert "Question 2" in ada.words() and "Question 1" in bo.words()


def test_at_their_own_pace_the_wall_counts_pupils_and_the_key_ends_the_answering():
    school = School(*"ABCD")
    school.start("quiz", count=3, pace="own", code=QUICK_QUIZ)
    for pupil in school.pupils[:3]:
        pupil.click("answer:A", "onwards", "answer:A")
    school.tallied()
    assert "Question 13 (75%)Question 23 (75%)Question 30 (0%)" in school.projector.words()
    assert "0 of 4 finished" in school.teacher.words() and "Stop all answering" in school.teacher.words()
    school.command("show_result")
    for key in f"answer:{school.lesson.activity.question(1).right[0]}", "onwards":
        school.pupils[3].attempt(key)
    school.command("next_round")
    school.pupils[3].attempt("answer:A")
    assert len(school.room.answers()) == 6 and "You have 0 of 3 right" in school.pupils[3].words()


def test_each_class_has_a_quiz_of_its_own_unless_a_seed_is_given(school):
    def asked(seed):
        only_waiting = {f"topic_{name}": name == "waiting" for name in all_topics()}
        school.start("quiz", count=6, seed=seed, **only_waiting)
        questions = school.lesson.activity.settings["questions"]
        school.command("lobby")
        return [(each["words"]["en"], each["right"]) for each in questions]

    school.set_up("quiz")
    assert school.teacher.control("quiz.seed").value == ""
    assert asked("") != asked("") != asked("0") == asked(" 0 ")
    school.teacher.set("quiz.seed", "x")
    school.teacher.press("start")
    assert "not “x”" in school.teacher.notice


# Tables


def test_the_class_is_dealt_evenly_and_a_latecomer_takes_a_bots_seat():
    school = School(*"ABCDE")
    school.start("tables", game="kreuz")
    tables = school.lesson.activity.tables
    assert sorted(sum(map(bool, table.seats)) for table in tables) == [2, 3]
    school.join("Late")
    assert sum(bool(seat) for table in tables for seat in table.seats) == 6 and len(tables) == 2


def test_a_sealed_bid_is_private_and_only_for_ones_own_seat(school):
    school.start("tables", game="kairo", size=3)
    ada, bo, cy = school.pupils
    match = school.lesson.activity.tables[0].match
    school.command("project:0")
    ada.attempt("do:bid 73")
    for key in "do:bid 5", "do:bids 1 2 3", "step", "rematch", "node:0":
        ada.attempt(key)
    bo.attempt("do:bids 1 2 3")
    school.tallied()
    assert [str(decision.action) for decision in match.sealed.made] == ["bid 73"]
    assert "✓ Sealed: Ada" in ada.words("turn")
    assert not any("£73" in str(each.parts) for each in (bo, cy, school.projector, school.teacher))
    bo.attempt("do:bid 1"), cy.attempt("do:bid 2")
    assert "Ada £73" in bo.words("log")


def test_a_bot_stands_in_for_somebody_who_has_left_until_they_are_back(school):
    school.start("tables", game="kairo", size=3)
    (table,) = school.lesson.activity.tables
    gone = school.pupils[0].screen.pupil
    gone.devices, gone.left_at = 0, gone.left_at - game_table.SECONDS_BEFORE_STAND_IN - 1
    until(lambda: table.match.sealed.made)
    assert [decision.seat for decision in table.match.sealed.made] == [table.seats.index(gone)]
    gone.devices = 1
    assert not table.is_bots(table.seats.index(gone))


def test_a_finished_table_offers_each_pupil_a_review_and_a_rematch(monkeypatch):
    monkeypatch.setattr(Activity, "chance", lambda self, *purpose: random.Random(str(purpose)))
    school = School("Ada", "Bo")
    school.start("tables", game="kairo", size=2)
    (ada, bo), tables = school.pupils, school.lesson.activity.tables
    match, rng = tables[0].match, random.Random(1)
    with school.lesson.event():
        while not match.state.is_over:
            match.advance() if match.state.chance else match.play(rng.choice(match.legal_actions()))
        school.lesson.activity._save(tables[0])
    school.tallied()
    played, seen = tables[0].stored(), bo.words()
    ada.click("show:coach:review")
    ada.click(next(key for key in ada.offered if key.startswith("show:coach:") and key[-1].isdigit()))
    key = next(key for key in ada.offered if key.startswith("do:"))
    ada.attempt(f"{key}0" if key.endswith(" ") else key)
    assert "chose:" in ada.words("turn") and "Find something better" not in ada.words("turn")
    assert (tables[0].stored(), bo.words()) == (played, seen)
    bo.click("rematch")
    ada.click("show:coach:review")
    assert "The game ended" in ada.words("turn") and "type your bid" in bo.words("turn")
    ada.click("rematch")
    assert [table.seats for table in tables] == [tables[0].seats] * 2 and "type your bid" in ada.words("turn")
    assert tables[0].stored() == played and len(school.answers("name")) == 2


def test_a_removed_pupils_name_leaves_the_tables(school):
    school.start("tables", game="kairo", size=3)
    school.command("project:0", "pupil:1", "standing:remove")
    assert "Ada" not in school.projector.words() + school.pupils[1].words()
    school.command("standing:readmit")
    assert "Ada" in school.projector.words() and "Ada" in school.pupils[1].words()


def test_the_projector_explains_a_move_and_makes_none():
    school = School("Ada", "Bo")
    school.start("tables", game="kreuz", size=2)
    school.command("project:0")
    match = school.lesson.activity.tables[0].match
    while match.state.turn < 8:
        match.advance() if match.state.chance else match.play(match.state.legal_actions()[0])
    school.tallied()
    ply = match.ply
    school.projector.click(next(key for key in school.projector.offered if key.startswith("show:explain")))
    assert "Step 1 of" in school.projector.words()
    for key in school.projector.offered:
        school.projector.attempt(key)
    assert match.ply == ply


@pytest.mark.parametrize("game", ["kreuz", "kairo", "ale"])
def test_pupils_can_play_by_what_their_screens_offer(game, monkeypatch):
    monkeypatch.setattr(Activity, "chance", lambda self, *purpose: random.Random(str(purpose)))
    school, rng = School("Ada", "Bo"), random.Random(1)
    school.start("tables", game=game, size=2)
    match = school.lesson.activity.tables[0].match
    for _ in range(60):
        for pupil in school.pupils:
            keys = [key for key in pupil.offered if key.startswith(("do:", "step"))]
            if keys and not match.state.is_over:
                key = rng.choice(keys)
                pupil.attempt(f"{key}0" if key.endswith(" ") else key)
                assert "program itself" not in pupil.notice
    assert match.state.turn > 5
    school.teacher.set("nameless", True)
    school.command("project:0")
    assert "No. 1" in school.projector.words() and "Ada" not in str(school.projector.parts)
    assert "Ada" in school.pupils[1].words()


# Ask the class


@pytest.mark.parametrize("game", ["kreuz", "kairo", "ale"])
def test_the_class_plays_its_favourite(school, game):
    match = kq.Match(game, ["Class", "bot:greedy"], 3, **({"short": True} if game == "kreuz" else {}))
    while match.run() and (len(match.legal_actions()) < 2 or (game == "ale" and match.state.is_sealed)):
        match.play(match.legal_actions()[0])
    table = Driver(kq.api.table(match))
    table.press("ask_class")
    keys = (
        ["do:bid 4", "do:bid 9"]
        if game == "kairo"
        else [k for k in school.pupils[0].offered if k[:3] == "do:"]
    )
    for pupil, key in zip(school.pupils, [keys[0], keys[1], keys[1]], strict=True):
        pupil.attempt(key)
    assert Counter(school.answers("answer")) == {(keys[0][3:],): 1, (keys[1][3:],): 2}
    before, ply = table.layer, match.ply
    table.click("poll:show_result")
    assert "2 (67%)" in table.words("turn") and "Coach:" in school.projector.words()
    assert table.layer != before or game == "kairo"
    table.click("poll:play")
    assert str(match.sealed.made[0].action if game == "kairo" else match.history[ply]) == keys[1][3:]
    assert "poll:play" not in table.offered


def test_everybody_sees_the_move_that_won_a_tie_and_the_bots_reply():
    school = School("Ada", "Bo")
    match = kq.Match("kreuz", ["Class", "bot:greedy"], 3, short=True)
    while match.run() and len(match.legal_actions()) < 3:
        match.play(match.legal_actions()[0])
    table = Driver(kq.api.table(match))
    table.press("ask_class")
    vote, ply = school.lesson.activity, match.ply
    best, *others = vote._verdicts
    for pupil, move in zip(school.pupils, others, strict=False):
        pupil.attempt(f"do:{move}")
    table.click("poll:show_result")
    assert "A tie: 2 moves have one vote each. The lot fell on A." in school.projector.words()
    assert "kq-marked" not in school.projector.html() and school.projector.parts["picture"]["zoomed"]
    first = vote._listed()[0]
    table.click("poll:play")
    match.run()
    assert match.history[ply] == first != best
    reply = match.setting.game.narrate(match.tree.step(match.ply - 2), match.names).say("en")
    for screen in school.projector, *school.pupils:
        words = screen.words()
        assert f"✓ Played: {vote._view.option(first).words}" in words and words.count("✓") == 1
        assert f"The coach prefers: {vote._view.option(best).words}" in words
        assert "lots were drawn" in words and "Greedy bot" in reply and reply in words
    match.seek(ply)
    assert "Played" not in school.projector.words()


def test_a_moves_share_is_of_all_votes_however_many_moves_were_chosen():
    school, match = School(*map(str, range(25))), kq.Match("kairo", ["Class", "Other"], 3)
    match.coached = False
    table = Driver(kq.api.table(match))
    table.press("ask_class")
    for pupil, bid in zip(school.pupils, [0] * 7 + [*range(1, 10)] * 2, strict=True):
        pupil.attempt(f"do:bid {bid}")
    table.click("poll:show_result")
    assert "7 (28%)" in school.projector.words() and "All other moves10 (40%)" in school.projector.words()


def test_without_a_room_the_table_says_how_to_open_one():
    table = Driver(kq.api.table("kairo", ["Anna", "Ben"], 1))
    table.press("ask_class")
    assert "kq.room()" in table.notice


def test_the_next_steps_benches_are_made_ahead_and_each_is_one_pupils_own(school, monkeypatch):
    school.start("reading")
    reading, (ada, bo, _) = school.lesson.activity, school.pupils
    until(
        lambda: any(len(stock) == len(school.lesson.viewers) for stock in list(reading._made_ahead.values()))
    )
    (place,) = (place for (place, _), stock in list(reading._made_ahead.items()) if stock)
    monkeypatch.setattr(reading, "_new_bench", lambda step: None)
    school.command(f"step:{place}")
    before = ada.layer
    assert before and before == bo.layer
    slider = next(
        name.removeprefix("control:")
        for name, part in ada.parts.items()
        if name.startswith("control:") and "max" in part
    )
    described = ada.parts[f"control:{slider}"]
    ada.send("set", slider, described["min" if described["value"] == described["max"] else "max"])
    assert ada.layer != before == bo.layer


def test_a_german_result_writes_its_percentages_with_a_space():
    school = School("Ada", lang="de")
    school.room.ask("Geht das?", ["Ja", "Nein"])
    school.pupils[0].click("vote:0")
    school.command("show_result")
    assert "1 (100 %)" in " ".join(school.projector.words().split())
