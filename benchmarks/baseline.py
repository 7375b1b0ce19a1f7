"""The baseline for the strong bot of Kreuz und Quer: the fewest turns, as if the track were empty."""

from functools import cache

from kq_notebooks import kreuz

plan = cache(lambda board, trains, rules: kreuz.solve(board, trains, rules=rules))


def turns_after(state, action):
    after = state.apply_unchecked(action)
    if str(action) == "trade":
        return turns_after(after, fewest_turns(after))
    player = after.players[state.seat]
    turns = plan(state.board, player.duty.trains, state.rules).estimate(player.trains).turns
    for _ in range(player.gwb):
        turns -= min(1, turns / 4)
    return turns


def fewest_turns(state, rng=None):
    return min(
        state.legal_actions(),
        key=lambda action: (round(turns_after(state, action), 9), str(action) != "pass"),
    )
