"""A match's tree: the current line behaves like a plain list, and nothing that was played is lost."""

import random
from pathlib import Path

import pytest

import kq_notebooks as kq
from kq_notebooks.core.game import random_bot
from kq_notebooks.core.history import ROOT

from ..helpers import TOWN, played, race, read_json

OPTIONS = {"kreuz": {"board": TOWN}, "kairo": {}, "ale": {}}


class PlainList:
    """One line of play, in which playing drops what was undone."""

    def __init__(self, start, is_person):
        self.states, self.actions, self.ply = [start], [], 0
        self.secrets, self.secrets_in = [], 0
        self.is_person = is_person
        self.asking_order = sorted(range(len(is_person)), key=lambda seat: not is_person[seat])

    @property
    def seat(self):
        state = self.states[self.ply]
        return self.asking_order[self.secrets_in] if state.is_sealed else state.seat

    def play(self, action):
        state = self.states[self.ply]
        del self.actions[self.ply :], self.states[self.ply + 1 :]
        if state.is_sealed:
            self.secrets[self.secrets_in :] = [action]
            self.secrets_in += 1
            if self.secrets_in < len(self.is_person):
                return
            by_seat = dict(zip(self.asking_order, self.secrets, strict=True))
            action = state.combined([by_seat[seat] for seat in sorted(by_seat)])
        self.actions.append(action)
        self.states.append(state.apply(action))
        self.seek(self.ply + 1)

    def seek(self, ply):
        if ply == self.ply:
            return False
        self.ply, self.secrets, self.secrets_in = ply, [], 0
        return True

    def stops_at(self, ply):
        state = self.states[ply]
        if state.to_move is None:
            return False
        return state.is_sealed or self.is_person[state.seat] or not any(self.is_person)

    def undo(self):
        if self.secrets_in:
            self.secrets_in = min(self.secrets_in, sum(self.is_person) or self.secrets_in) - 1
            return True
        return self.seek(next(filter(self.stops_at, reversed(range(self.ply))), self.ply))

    def redo(self):
        if self.secrets_in < len(self.secrets):
            self.secrets_in += 1
            return True
        end = len(self.actions)
        return self.seek(next(filter(self.stops_at, range(self.ply + 1, end)), end))


def lines(match):
    """Every line that the tree holds, each as its actions."""
    tree = match.tree
    nodes = filter(tree.holds, range(len(tree.nodes)))
    return {tuple(str(tree.nodes[each].action) for each in tree.path(node)[1:]) for node in nodes}


@pytest.mark.parametrize("is_person", [(True, True), (False, True, False), (False, False)])
@pytest.mark.parametrize("game", OPTIONS)
def test_a_random_walk_goes_as_in_a_plain_list_and_loses_nothing(game, is_person):
    players = [f"P{seat}" if person else "bot:random" for seat, person in enumerate(is_person)]
    match, rng = kq.Match(game, players, 1, **OPTIONS[game]), random.Random(1)
    model, reached = PlainList(match.state, is_person), {()}
    for _ in range(500):
        luck = rng.random()
        if luck < 0.7 and not match.state.is_over:
            action = rng.choice(match.legal_actions()[:3])
            match.play(action), model.play(action)
        elif luck < 0.83:
            assert match.undo() == model.undo()
        elif luck < 0.96:
            assert match.redo() == model.redo()
        else:
            ply = rng.randint(max(0, model.ply - 8), len(model.actions))
            match.seek(ply), model.seek(ply)
        assert list(match.history) == model.actions[: model.ply]
        assert (match.state, match.state.seat) == (model.states[model.ply], model.seat)
        assert match.tree.end == len(model.actions)
        reached.add(tuple(map(str, match.history)))
    assert lines(match) == reached
    assert sum(len(children) > 1 for children in match.tree.children) > 3

    match.save("walk.json")
    loaded = kq.load("walk.json")
    assert (lines(loaded), loaded.history, loaded.tree.end) == (reached, match.history, match.tree.end)


def auction(*first_bids):
    """Two people at their first auction, which has been tried in these ways."""
    match = kq.Match("kairo", ["Ann", "Bob"], seed=1)
    match.run()
    for bids in first_bids:
        played(match, bids).undo()
    return match


def variations(match):
    return list(map(str, match.variations()))


def test_variations_are_listed_once_each_in_the_order_of_play():
    assert variations(auction()) == []
    assert variations(auction("bids 9 7", "bids 2 7", "bids 9 7")) == ["bids 9 7", "bids 2 7"]


def test_trying_another_move_keeps_the_finished_game():
    match = kq.Match("kairo", ["bot:greedy"] * 2, seed=1)
    match.run()
    whole, end = match.history, match.state
    match.seek(2)
    match.play("bids 99 98")
    assert not match.redo()
    match.seek(2)
    while match.variations():
        match.play(match.variations()[0])
    assert (match.history, match.state) == (whole, end)


def test_the_dice_depend_on_the_path_alone():
    direct, roundabout = (race([("A", "B", "green", 200)]) for _ in range(2))
    for _ in range(20):
        roundabout.run()
        ply = roundabout.ply
        roundabout.play(roundabout.legal_actions()[0])
        roundabout.run()
        roundabout.seek(ply)
        direct.run()
        direct.play("pass"), roundabout.play("pass")
    assert direct.history == roundabout.history and len(set(direct.history)) > 10


def test_bots_repeat_a_line_and_add_nothing_to_the_tree():
    match = kq.Match("kairo", ["bot:random"] * 3, seed=1)
    match.run()
    whole, size = match.history, len(match.tree.nodes)
    match.seek(5)
    match.run()
    assert (match.history, len(match.tree.nodes)) == (whole, size)


def test_a_comment_belongs_to_its_position():
    match = auction()
    for bids in "bids 9 7", "bids 2 7":
        played(match, bids).comment = f"After {bids}"
        match.undo()
    assert match.comment == ""
    assert played(match, "bids 9 7").comment == "After bids 9 7"


@pytest.mark.parametrize(("words", "message"), [(None, "must be of type str"), ("x" * 5001, "at most 5000")])
def test_a_bad_comment_leaves_the_old_one(words, message):
    match = auction()
    match.comment = "Old"
    with pytest.raises(kq.KqError, match=message):
        match.comment = words
    assert match.comment == "Old"


def test_promoting_makes_the_current_line_the_main_line():
    match = auction("bids 9 7", "bids 2 7", "bids 3 7")
    played(match, "bids 2 7").undo()
    match.visit(min(match.tree.children[match.tree.here]))
    match.tree.promote()
    assert main_line(match)[-1] == saved_main_line(match)[-1] == "bids 9 7"


def main_line(match):
    return [str(match.tree.nodes[node].action) for node in match.tree.main_line(ROOT)]


def orders_of_play(tree):
    forks = (sorted(children) for children in tree.children if len(children) > 1)
    return sorted([str(tree.nodes[child].action) for child in fork] for fork in forks)


def saved_main_line(match):
    match.save("game.json")
    loaded = main_line(kq.load("game.json"))
    assert read_json(Path("game.json"))["history"] == loaded
    again, tree = kq.load("game.json").tree, match.tree
    assert orders_of_play(again) == orders_of_play(tree)
    return loaded


def finish(match):
    rng = random.Random(1)
    while match.run() == "person":
        match.play(rng.choice(match.legal_actions()))
    return list(map(str, match.history))


def test_a_move_takes_the_place_of_the_one_that_was_taken_back():
    match = played(auction(), "bids 9 7")
    played(match, match.legal_actions()[0])
    assert match.undo() and match.undo()
    played(match, "bid 2", "bid 7")
    assert main_line(match) == saved_main_line(match) == list(map(str, match.history))
    assert len(match.log()) == match.ply == kq.review(match, progress=False).moments[-1].ply
    assert finish(match) == main_line(match) == saved_main_line(match)


def test_a_variation_is_the_game_once_it_is_played_further():
    match = played(auction(), "bids 9 7")
    match.seek(2)
    assert main_line(played(match, "bids 2 7"))[-1] == "bids 9 7"
    assert finish(match) == main_line(match) == saved_main_line(match)


def test_tries_in_a_finished_game_stay_variations():
    game = finish(match := auction())
    match.seek(3)
    assert match.undo()
    played(match, "bids 99 98").undo()
    finish(played(match, "bids 98 99"))
    assert game == main_line(match) == saved_main_line(match)


def test_removing_takes_a_line_out_of_the_tree_and_the_file():
    match = played(auction("bids 9 7"), "bids 2 7")
    removed, before = match.tree.here, match.ply - 1
    follower = played(match, match.legal_actions()[0]).tree.here
    with match.changing():
        match.tree.remove(removed)
    assert (match.ply, variations(match)) == (before, ["bids 9 7"])
    assert not any(map(match.tree.holds, [removed, follower, -1, 99])) and match.tree.holds(ROOT)
    match.save("game.json")
    assert lines(kq.load("game.json")) == lines(match)
    assert match.redo() and match.state.auctions == ((9, 7),)


def test_visiting_a_node_follows_its_line_to_the_end():
    match = played(auction(), "bids 9 7")
    first = match.tree.here
    end = played(match, match.legal_actions()[0]).state
    match.seek(2)
    second = played(match, "bids 2 7").tree.here
    match.visit(first)
    assert match.state.auctions == ((9, 7),) and match.redo() and match.state == end
    match.visit(second)
    match.visit(ROOT)
    match.seek(match.tree.end)
    assert match.state.auctions == ((2, 7),)


@pytest.mark.parametrize("game", OPTIONS)
def test_a_fork_goes_on_as_the_match_would(game):
    forked, direct = (kq.Match(game, ["bot:random"] * 3, 1, **OPTIONS[game]) for _ in range(2))
    for _ in range(40):
        before, fork = forked.state, forked.fork()
        for _ in range(2):
            fork.advance(), direct.advance()
        assert forked.state is before
        forked.catch_up(fork)
        assert (forked.history, forked.due) == (direct.history, direct.due)


def test_a_sealed_decision_in_a_fork_leaves_nothing_to_redo():
    match = auction("bids 9 7")
    fork = match.fork()
    fork.advance(stand_in=random_bot)
    match.catch_up(fork)
    assert match.due == [1] and not match.redo()


def test_a_stand_in_is_remembered():
    match = played(auction(), "bid 3")
    fork = match.fork()
    fork.advance(stand_in=random_bot)
    match.catch_up(fork)
    match.save("game.json")
    assert match.tree.node.stood_in == kq.load("game.json").tree.node.stood_in == (1,)
