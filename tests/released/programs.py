"""A program that touches every kind of object that the released manuals describe."""

import kq_notebooks as kq
from kq_notebooks import ale, kairo, kreuz
from kq_notebooks.ale.lessons import score_calculator
from kq_notebooks.kairo.lessons import building_position

STATE = "is_over winners turn seat to_move chance legal_actions parse apply"


def _at(game, found):
    match = kq.Match(game, ["bot:greedy"] * 2, seed=1)
    match.run(max_turns=12)
    for ply in range(match.ply):
        match.seek(ply)
        if found(match.state):
            return match
    raise AssertionError(game)


def objects():
    """By a label, an object and the members that it promises."""
    railway = _at("kreuz", lambda state: state.to_move is not None)
    race, auction = railway.state, _at("kairo", lambda state: state.phase == "bid").state
    brewery = _at("ale", lambda state: state.phase == "move").state
    building = building_position(["desert 1 £5", "river 0 £10"], "village 2 £4")
    board = kreuz.load_board()
    train = board.train("express", "München", ["Fulda"])
    plan = kreuz.solve(board, train)
    deliveries = ale.plan_deliveries(2)
    overbid = kq.Match("kairo", ["Anna", "Ben"], seed=1)
    overbid.run()
    analysis = kq.analyse(overbid)
    overbid.play("bids 0 80")
    review = kq.review(overbid, progress=False)
    return {
        "match": (
            railway,
            "run legal_actions play undo redo ply seek history log rematch save position state names seed "
            "variations comment subscribe export",
        ),
        "analysis": (analysis, "chances error exact choices"),
        "choice": (analysis.choices[0], "action chance error exact outlook share"),
        "review": (review, "luck lost mistakes"),
        "seat's review": (review[1], "start end luck lost mistakes"),
        "mistake": (review[1].mistakes[0], "played best cost error ply"),
        "page": (kq.Page(), "say table solution chart tree show lang"),
        "editor": (kreuz.edit(board), "board"),
        "table": (kq.play(railway), "match"),
        "error": (kq.KqError, "say"),
        "tournament": (
            kq.tournament("kairo", ["bot:greedy"] * 2, games=2, jobs=1, progress=False),
            "names wins win_rates intervals games unfinished forfeits faults wins_by_seat lengths",
        ),
        "chance": (kq.Match("kreuz").state.chance, "outcomes"),
        "kreuz state": (race, f"{STATE} board rules points moves players ranking squares_to_go"),
        "kreuz player": (race.players[0], "trains gwb duty"),
        "kreuz board": (board, "stations squares_to_go sections events train"),
        "kreuz event": (board.events[0], "effect points"),
        "kreuz duty": (kreuz.duty_cards(board)[0], "card trains"),
        "kreuz train": (train, "kind at stops"),
        "kreuz move": (
            kreuz.moves(board, train, 3)[0],
            "multiplier end stops path train after gwb squares_saved",
        ),
        "kreuz plan": (
            plan,
            "expected_turns spread distribution exact regret states widened turns_to_go options best_move "
            "line_use routes board trains events rules bot coarse",
        ),
        "kreuz option": (plan.options(3)[0], "move turns exact"),
        "kairo state": (
            auction,
            f"{STATE} phase rules players offer turned_up pile discards auctions missing price can_afford",
        ),
        "kairo building": (building, "must_build"),
        "kairo player": (auction.players[0], "cash row built bonus_tracks"),
        "kairo card": (auction.offer[0], "terrain tracks pounds"),
        "kairo terrain": (auction.offer[0].terrain, "tracks_needed"),
        "kairo equilibrium": (kairo.equilibrium([4, 0]), "strategies payoffs mean_bids gain prizes cash"),
        "kairo response": (kairo.best_response([1, 2], [4, 0]), "bid payoff payoffs"),
        "kairo verdict": (
            kairo.build_or_wait(building, 20),
            "action price threshold building passing builders",
        ),
        "kairo worth": (kairo.worth(auction, games=40), "cards places pound prizes prize_errors"),
        "ale state": (brewery, f"{STATE} phase round rounds expansion board die lots players score"),
        "ale die": (brewery.die, "space value"),
        "ale lot": (brewery.lots[1], "tiles discs cargo"),
        "ale player": (
            brewery.players[0],
            "ducats markers brewmaster position garden discs hand barrels delivery",
        ),
        "ale delivery": (brewery.players[0].delivery, "cargo cart load delivered"),
        "ale score": (
            ale.final_score([1, 2, 3, 4, 5], 3),
            "total production barrels first_player inns cart storage markers rate multiplier",
        ),
        "ale plan": (deliveries, "drives expected_points step loads tiles"),
        "ale step": (deliveries.step(3), "actions load expected_points then"),
        "ale calculator": (score_calculator(), "scores"),
    }
