"""What a stored file holds, in plain values that do not depend on how the package is built."""

import hashlib
import re

import kq_notebooks as kq
from kq_notebooks import ale, kairo, kreuz


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def position(match):
    """Without the lines that name a seat's bot and hold own tables, which the release did not write."""
    return re.sub(r"(?m)^ *(bot|tables): .*\n", "", match.position())


def of_match(match):
    """Where it stands, all that can be redone, and how the dice go on from there."""
    found = {"names": list(match.names), "seed": match.seed, "ply": match.ply}
    while match.redo():
        pass
    found |= {"history": digest(list(map(str, match.history))), "position": position(match)}
    return found


def tree_of(match):
    """Every line from the current position, with its comments, as found through the public members."""
    ply, below = match.ply, []
    comment = match.comment
    for action in match.variations():
        match.play(action)
        below.append((str(action), tree_of(match)))
        match.seek(ply)
    return comment, below


def of_file(path):
    if path.suffix == ".json":
        match = kq.load(path)
        found = of_match(match)
        if "format_2" in path.name:
            match.seek(0)
            found["tree"] = digest(tree_of(match))
        again = kq.load(path, players=["bot:random"] * len(match.names))
        again.run(max_turns=6)
        return found | {"goes on": digest(list(map(str, again.history)))}
    if path.suffix == ".txt":
        return {"position": position(kq.load(path))}
    if path.name.startswith("kairo"):
        return {"cards": digest([(str(c.terrain), c.tracks, c.pounds) for c in kairo.load_cards(path)])}
    if path.name.startswith("ale"):
        match = kq.Match("ale", ["bot:random"] * 2, seed=1, board=ale.load_board(path))
        match.run()
        return {"scores": [match.state.score(seat).total for seat in (0, 1)], "ply": match.ply}
    board = kreuz.load_board(path)
    scenery = {"bends": digest(board.bends), "background": digest(tuple(board.background or ()))}
    return (scenery if board.bends else {}) | {
        "stations": digest(board.stations),
        "sections": digest([tuple(map(str, section)) for section in board.sections]),
        "events": digest([(str(event.effect), event.points) for event in board.events]),
    }
