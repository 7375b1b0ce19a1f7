"""The ways to finish a turn.

Each function appends to ``out[:n]`` and returns the new n; some branch from ``out[start:n]``.
"""

import numpy as np

from kq_notebooks.ale.analysis.valuation.ledger import BREWMASTER, DUCATS
from kq_notebooks.ale.rules.pieces import RING

from .layout import (
    ADJACENT,
    BARREL_SPACE,
    BARRELS,
    COLOUR,
    FIELD_APPEAL,
    FIRST,
    HAY,
    IN_RING,
    KEG,
    KINDS,
    LAGGARD,
    MONEY,
    MONK,
    MONK_APPEAL,
    MONK_SPACE,
    NO_SPOT,
    PATTERNS,
    PRICES,
    RING_APPEAL,
    RINGS,
    ROOM_APPEAL,
    SERVES,
    SHED_STEPS,
    SHED_TYPES,
    SHOWN,
    SIDE,
    SPOTS,
    SPOTS_TRIED,
    N,
    compiled,
)
from .player import can_drive, drive, extremes, finish, gain, goals_met, means, pay, plant, room, yield_of


@compiled
def fork(out, source, n):
    if n == len(out):
        raise IndexError("too many candidates")
    out[n] = source
    return n + 1


@compiled
def with_storage_tile(out, start, n, ring):
    for at in range(start, n):
        p, tile = out[at], 0
        while p.storage[tile] != ring:
            tile += 1
        p.storage[tile] = -1
        if tile == 0 and room(p):
            q, n = out[n], fork(out, p, n)
            both = room(p) > 1
            q.kegs += both or p.kegs <= p.hay
            q.hay += both or p.kegs > p.hay
        elif 1 <= tile <= 2:
            q, n = out[n], fork(out, p, n)
            q.bonus += SHOWN[tile]
        elif 3 <= tile <= 4:
            for inn in range(2):
                if p.inn_values[inn] < SHOWN[3]:
                    q, n = out[n], fork(out, p, n)
                    q.inn_values[inn] = SHOWN[tile]
        elif tile >= 5 and can_drive(p):
            q, n = out[n], fork(out, p, n)
            drive(q, SHOWN[tile])
        p.places += 1
    return n


@compiled
def with_shed(out, start, n, ring):
    for at in range(start, n):
        p = out[at]
        kind = SHED_TYPES[p.ring_sums[ring]]
        p.shed_types[kind] += 1
        gain(p, BREWMASTER, SHED_STEPS[kind])
        for choice in range(14, -1, -1):
            if not PATTERNS[kind, choice]:
                continue
            q = p
            if choice:
                q, n = out[n], fork(out, p, n)
            for place in range(6):
                if PATTERNS[kind, choice] >> place & 1:
                    what, amount = yield_of(q.garden[RINGS[ring, place]], RINGS[ring, place])
                    gain(q, what, amount)
    return n


@compiled
def best_spot(p, monk, side, tried):
    best, most = -1, -1
    for spot in range(SPOTS):
        if SIDE[spot] != side or p.garden[spot] >= 0 or tried >> spot & 1:
            continue
        appeal = 0
        for ring in range(7):
            appeal += IN_RING[spot, ring] * RING_APPEAL[min(5, p.ring_tiles[ring])]
        for near in ADJACENT[spot]:
            if near >= 0 and monk:
                appeal += FIELD_APPEAL if p.garden[near] >= 0 else ROOM_APPEAL
            elif near >= 0 and p.garden[near] >= MONK:
                appeal += MONK_APPEAL
        if tried:
            appeal += np.random.randint(0, 5)
        if appeal > most:
            best, most = spot, appeal
    return best


@compiled
def purchases(out, n, p, table, spots):
    for side in range(2):
        tried = 0
        for _ in range(spots):
            spot = best_spot(p, KINDS[p.position] == MONK_SPACE, side, tried)
            if spot < 0:
                break
            tried |= 1 << spot
            for place in range(table.count[p.position]):
                tile = table.tiles[p.position, place]
                price = (tile % 5 + 1 if tile < MONK else PRICES[p.position]) * (N.sun_factor if side else 1)
                if price > means(p):
                    continue
                start = n
                q, n = out[n], fork(out, p, n)
                q.bought = place + 1
                pay(q, price)
                plant(q, tile, spot)
                for ring in range(7):
                    if IN_RING[spot, ring] and q.ring_tiles[ring] == 6:
                        n = with_storage_tile(out, start, n, ring) if p.expansion else n
                        n = with_shed(out, start, n, ring)
    return n


@compiled
def privileges(out, n, p):
    for card in range(5):
        for resource in range((5 if card == COLOUR else 1) * p.hand[card]):
            if card == COLOUR and p.owned[5 + resource] < 2:
                continue
            q, n = out[n], fork(out, p, n)
            q.hand[card] = 0
            q.played += 1
            if card == COLOUR:
                gain(q, resource, q.owned[5 + resource])
            elif card == LAGGARD:
                discs = 0
                for unscored in q.unscored:
                    discs += 1 - unscored
                gain(q, extremes(q.markers)[0], discs)
            elif card == BARRELS:
                q.barrels_card = 1
            elif card == MONEY:
                gain(q, DUCATS, N.card_ducats)
            else:
                gain(q, BREWMASTER, N.card_brewmaster)
    return n


@compiled
def scorings(out, n, p):
    for way in range(14):
        spot, letter = max(0, way - 4), 0 if way < 5 else 2 if way < 10 else 1
        if p.unscored[spot] and p.owned[way] and SERVES[p.position, letter]:
            q, n = out[n], fork(out, p, n)
            q.unscored[spot], q.scored = 0, 1
            for what in range(7):
                gain(q, what, q.yields[way, what])
            n = n if q.unscored[spot ^ 1] else privileges(out, n, q)
    return n


@compiled
def claims(out, n, p):
    goals = goals_met(p)
    if goals:
        q, n = out[n], fork(out, p, n)
        q.claimed = goals
        for goal in range(13):
            if goals >> goal & 1:
                q.barrels += 1
                q.barrel_points += q.prizes[goal]
                q.prizes[goal] = 0
    return n


@compiled
def take_spot(p, choice):
    """First player, brewmaster, money, or one of the five resources."""
    p.spot, p.first = min(choice, 3), choice == FIRST
    if choice == 1:
        gain(p, BREWMASTER, N.spot_brewmaster)
    elif choice == 2:
        gain(p, DUCATS, N.spot_ducats)
    elif choice > 2:
        gain(p, choice - 3, N.spot_resource)


@compiled
def arrivals(out, n, p, table, players):
    taken = 0
    for seat in range(table.seats):
        if seat != table.active and players[seat].spot != NO_SPOT:
            taken |= 1 << players[seat].spot
    for choice in range(8 if p.rivals or taken & 1 else 1):
        if not taken >> min(choice, 3) & 1:
            q, n = out[n], fork(out, p, n)
            take_spot(q, choice)
    return n


@compiled
def with_cargo_and_die(out, start, n, table, space):
    for at in range(start, n if table.kegs[space] + table.hay[space] else start):
        p = out[at]
        most = room(p) + (not p.paid and means(p) >= N.paid_place)
        for kegs in range(min(most, table.kegs[space]) + 1):
            for hay in range(0 if kegs else 1, min(most - kegs, table.hay[space]) + 1):
                q, n = out[n], fork(out, p, n)
                if kegs + hay > room(p):
                    pay(q, N.paid_place)
                    q.paid, q.on_paid = 1, HAY if hay else KEG
                q.kegs, q.hay, q.took_kegs, q.took_hay = q.kegs + kegs, q.hay + hay, kegs, hay
    for at in range(start, n if table.die == space else start):
        if can_drive(out[at]):
            q, n = out[n], fork(out, out[at], n)
            q.drove = 1
            drive(q, table.die_value + q.bonus)
    return n


@compiled
def visits(out, n, p, table, players):
    """The ways to finish a turn on the space where ``p`` stands. ``out[n]`` is doing nothing there."""
    start, space = n, p.position % RING
    if space:
        n = fork(out, p, n)
    if not space:
        n = arrivals(out, n, p, table, players)
    elif table.count[space]:
        n = purchases(out, n, p, table, SPOTS_TRIED if table.buying else 1)
    elif table.discs[space]:
        n = scorings(out, n, p)
    elif KINDS[space] == BARREL_SPACE:
        n = claims(out, n, p)
    n = with_cargo_and_die(out, start, n, table, space)
    if space and not table.acted:
        n -= 1
        out[start] = out[n]
    for at in range(start, n if not space and not p.rounds_left else start):
        finish(out[at])
    return n
