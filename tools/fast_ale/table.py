"""Many games in step: ``begin`` or ``resume``, then ``propose`` and ``decide`` by turns."""

import numpy as np

from kq_notebooks.ale.rules.pieces import RING

from .candidates import fork, take_spot, visits
from .layout import (
    BARREL_SPACE,
    DISC_SPACE,
    FAR_MOVES,
    FIRST,
    KINDS,
    MONK,
    MONK_SPACE,
    NO_SPOT,
    REACH,
    RESOURCE_SPACE,
    ROLLS,
    SECOND_DISC,
    SERVES,
    N,
    compiled,
    exported,
)


@compiled
def die_moves(table, players, position):
    jumped = table.came_from < table.die < position
    for seat in range(table.seats):
        jumped &= seat == table.active or players[seat].position >= table.die
    return jumped or table.die == position % RING


@compiled
def look_around(p, seat, table, players, rolling):
    """Fill in the ledger's track and table, as they are when the active seat's turn is over."""
    die = -1 if rolling or table.die < 0 else table.die or RING
    die = die if die > p.position else 0
    p.rounds_left, p.to_die, p.die_value = table.rounds - table.this_round, 0, 0
    if die:
        p.to_die, p.die_value = die - p.position, table.die_value
    p.rivals = p.rivals_behind = p.leader = p.wait = p.die_rivals = 0
    p.hindmost = RING
    for later in range(1, table.seats + 1):
        other = (table.active + later) % table.seats
        position = players[other].position
        if other == seat:
            p.wait = p.rivals if p.position < RING else 0
            continue
        p.rivals += position < RING
        p.rivals_behind += position < p.position
        p.die_rivals += position < die
        p.hindmost, p.leader = min(p.hindmost, position), max(p.leader, position)
    p.fields_ahead = p.monks_ahead = p.kegs_ahead = p.hay_ahead = p.barrel_spaces = 0
    p.discs_ahead = p.safe_discs = p.to_disc = p.disc_rivals = 0
    for n in range(5):
        p.best_fertility[n] = p.letters_ahead[n % 3] = p.next_letters[n % 3] = 0
    for space in range(RING - 1, p.position, -1):
        p.kegs_ahead += table.kegs[space]
        p.hay_ahead += table.hay[space]
        p.barrel_spaces += KINDS[space] == BARREL_SPACE
        for place in range(table.count[space]):
            tile = table.tiles[space, place]
            if tile < MONK:
                p.fields_ahead += 1
                p.best_fertility[tile // 5] = max(p.best_fertility[tile // 5], tile % 5 + 1)
            else:
                p.monks_ahead += 1
        if table.discs[space]:
            p.to_disc, p.disc_rivals = space - p.position, 0
            for other in range(table.seats):
                p.disc_rivals += other != seat and players[other].position < space
            p.discs_ahead += 1
            p.safe_discs += p.disc_rivals < table.discs[space]
            for letter in range(3):
                p.next_letters[letter] = SERVES[space, letter]
                p.letters_ahead[letter] += SERVES[space, letter]


@compiled
def next_round(table, players):
    table.this_round += 1
    table.rolled = hay = 0
    for seat in range(table.seats):
        players[seat].position = players[seat].first = 0
        hay += players[seat].hay
        if players[seat].spot == FIRST:
            table.active = seat
    for space in range(RING):
        hay += table.hay[space]
        if KINDS[space] == DISC_SPACE:
            table.discs[space] = 1 + (table.this_round == table.rounds and SECOND_DISC[space, table.seats])
        elif KINDS[space] == RESOURCE_SPACE:
            table.tiles[space, table.count[space]] = table.fields[table.fields_dealt]
            table.fields_dealt += 1
        elif KINDS[space] == MONK_SPACE:
            table.tiles[space, table.count[space]] = table.monks[table.monks_dealt]
            table.monks_dealt += 1
        table.count[space] += RESOURCE_SPACE <= KINDS[space] <= MONK_SPACE
    for count in range(1, N.kegs_spread + min(N.hay_spread, N.hay - hay) + 1 if table.die >= 0 else 0):
        pieces = table.kegs if count <= N.kegs_spread else table.hay
        pieces[(table.die + count * table.die_value) % RING] += 1


@compiled
def end_turn(table, players, notes, noted):
    """Note everybody's ledger, and pass the turn on."""
    position = players[table.active].position
    rolling, leader = table.die >= 0 and die_moves(table, players, position), 0
    for seat in range(table.seats):
        look_around(players[seat], seat, table, players, rolling)
        noted = fork(notes, players[seat], noted)
        leader = max(leader, players[seat].position)
    if rolling:
        table.die_value = table.rolls[table.this_round - 1, table.rolled % ROLLS]
        table.rolled += 1
        table.die = (table.die + table.die_value if table.die == position % RING else leader + 1) % RING
    table.buying = table.acted = 0
    for _ in range(table.seats):
        table.active = (table.active + 1) % table.seats
        if players[table.active].position < RING:
            return noted
    if table.this_round == table.rounds:
        table.over = 1
    else:
        next_round(table, players)
    return noted


@exported
def propose(tables, everybody, out, bounds, scratch):
    """The candidates of game g become ``out[bounds[g]:bounds[g + 1]]``."""
    n = 0
    for game in range(len(tables)):
        table, players = tables[game], everybody[game]
        scratch[0] = players[table.active]
        p = scratch[0]
        p.bought = p.scored = p.took_kegs = p.took_hay = p.drove = p.claimed = 0
        p.spot, here = NO_SPOT, p.position
        if table.buying:
            n = visits(out, n, p, table, players)
        elif not table.over:
            table.came_from, discs, first = here, 0, n
            for position in range(here + 1, RING + 1):
                discs += table.discs[position] > 0
                likely = discs <= 2 if table.discs[position] else position <= here + REACH
                likely |= position == (table.die or RING) or KINDS[position % RING] == BARREL_SPACE
                likely |= position == RING and (n == first or here > RING // 2)
                if likely or np.random.random() < FAR_MOVES:
                    p.position = position
                    rolling = table.die >= 0 and die_moves(table, players, position)
                    look_around(p, table.active, table, players, rolling)
                    n = visits(out, n, p, table, players)
        bounds[game + 1] = n


@exported
def decide(tables, everybody, out, bounds, points, notes, owners, noted):
    """Play each game's best candidate. A purchase is first only a move, and then chosen among more spots."""
    for game in range(len(tables)):
        table, players, best = tables[game], everybody[game], bounds[game]
        if table.over:
            continue
        for at in range(bounds[game], bounds[game + 1]):
            best = at if points[at] > points[best] else best
        q = out[best]
        space = q.position % RING
        if q.bought and not table.buying:
            p = players[table.active]
            p.position, p.spot, table.buying = q.position, NO_SPOT, 1
            look_around(p, table.active, table, players, table.die >= 0 and die_moves(table, players, space))
            continue
        players[table.active] = q
        table.discs[space] -= q.scored
        table.kegs[space] -= q.took_kegs
        table.hay[space] -= q.took_hay
        for goal in range(13):
            for seat in range(table.seats if q.claimed >> goal & 1 else 0):
                prizes = players[seat].prizes
                prizes[goal] = N.small_barrel if prizes[goal] == N.large_barrel else 0
        if q.bought:
            table.count[space] -= 1
            table.tiles[space, q.bought - 1] = table.tiles[space, table.count[space]]
            if table.count[space] and not q.took_kegs + q.took_hay + q.drove:
                table.acted = 1
                continue
        for seat in range(table.seats):
            owners[noted + seat] = 4 * game + seat
        noted = end_turn(table, players, notes, noted)
    return noted


@exported
def begin(tables, everybody, seed):
    np.random.seed(seed)
    for game in range(len(tables)):
        table, players, choice = tables[game], everybody[game], np.random.randint(0, 3)
        for seat in range(1, table.seats):
            spot = 1 + (choice + seat) % 3
            take_spot(players[seat], spot + (np.random.randint(0, 5) if spot == 3 else 0))
        next_round(table, players)


@exported
def resume(tables, everybody, rolling, dealing, notes, seed):
    """Go on with games that come from the engine, in which a roll or a round's tiles may be due."""
    np.random.seed(seed)
    for game in range(len(tables)):
        if rolling[game]:
            end_turn(tables[game], everybody[game], notes, 0)
        elif dealing[game]:
            next_round(tables[game], everybody[game])
