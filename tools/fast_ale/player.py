"""What happens to one player's record."""

from kq_notebooks.ale.analysis.valuation.ledger import BREWMASTER, DUCATS

from .layout import ADJACENT, CART_POINTS, EXCHANGES, IN_RING, INNS, KEG, MONK, SIDE, N, compiled


@compiled
def gain(p, what, amount):
    if what == DUCATS:
        p.ducats += amount
    elif what == BREWMASTER:
        p.brewmaster = min(N.track_end, p.brewmaster + amount)
    else:
        p.ducats += max(0, p.markers[what] + amount - N.track_end) * N.surplus_ducats
        p.markers[what] = min(N.track_end, p.markers[what] + amount)


@compiled
def yield_of(tile, spot):
    if tile >= MONK:
        return BREWMASTER, 1
    return tile // 5 if SIDE[spot] else DUCATS, tile % 5 + 1


@compiled
def means(p):
    return p.ducats + N.card_sale * (p.hand[0] + p.hand[1] + p.hand[2] + p.hand[3] + p.hand[4])


@compiled
def pay(p, price):
    for card in p.sold_first:
        if p.ducats < price and p.hand[card]:
            p.hand[card] = 0
            p.ducats += N.card_sale
    p.ducats -= price


@compiled
def plant(p, tile, spot):
    what, amount = yield_of(tile, spot)
    p.garden[spot] = tile
    p.planted[SIDE[spot]] += 1
    if tile < MONK:
        for way in (tile % 5, 5 + tile // 5):
            p.owned[way] += 1
            p.yields[way, what] += amount
    else:
        p.owned[10 + tile - MONK] += 1
    for near in ADJACENT[spot]:
        if near < 0:
            break
        other = p.garden[near]
        if other >= MONK:
            p.yields[10 + other - MONK, what] += amount
            p.room_by_monks[other - MONK, SIDE[spot]] -= 1
        if tile >= MONK and other < 0:
            p.room_by_monks[tile - MONK, SIDE[near]] += 1
        elif tile >= MONK:
            its, its_amount = yield_of(other, near)
            p.yields[10 + tile - MONK, its] += its_amount
    for ring in range(7):
        if IN_RING[spot, ring]:
            p.ring_tiles[ring] += 1
            p.ring_sums[ring] += amount * (tile < MONK)


@compiled
def extremes(markers):
    low = high = 0
    for resource in range(5):
        low = resource if markers[resource] < markers[low] else low
        high = resource if markers[resource] > markers[high] else high
    return low, high


@compiled
def goals_met(p):
    low, high = extremes(p.markers)
    most = kinds = monks = resources = 0
    for n in range(5):
        most, kinds = max(most, p.shed_types[n]), kinds + (p.shed_types[n] > 0)
        resources, monks = resources + p.unscored[1 + n], monks + p.unscored[6 + n % 4]
    met = (
        p.brewmaster >= N.goal_brewmaster,
        p.markers[low] >= N.goal_markers,
        p.owned[0] >= N.goal_ones,
        p.owned[4] >= N.goal_fives,
        monks == 0,
        resources == 0,
        most >= N.goal_same_sheds,
        kinds >= N.goal_different_sheds,
        p.markers[high] == N.track_end,
        p.played >= N.goal_cards,
        p.planted[1] == 15,
        p.planted[0] == 15,
        p.delivered[0] + p.delivered[1] + p.delivered[2] >= N.goal_kegs,
    )
    goals = 0
    for goal in range(13):
        goals |= (met[goal] and p.prizes[goal] > 0) << goal
    return goals


@compiled
def finish(p):
    """Score the game. This levels the markers."""
    rate, multiplier = EXCHANGES[max(0, p.brewmaster), 0], EXCHANGES[max(0, p.brewmaster), 1]
    while True:
        low, spare = extremes(p.markers)[0], 0
        for marker in p.markers:
            spare += max(0, marker - p.markers[low] - 1)
        if spare < rate:
            break
        p.markers[low] += 1
        for _ in range(rate):
            p.markers[extremes(p.markers)[1]] -= 1
    for _ in range(means(p) // N.ducats_a_step):
        p.markers[extremes(p.markers)[0]] += 1
    points = max(0, min(N.track_end, p.markers[extremes(p.markers)[0]])) * multiplier
    points += p.barrel_points + p.barrels * p.barrels_card * N.card_barrel_points + p.first * N.spot_points
    for inn in range(3):
        points += p.delivered[inn] * p.inn_values[inn]
    p.final = points + p.kegs * N.stored_keg_halves / 2 + p.load * CART_POINTS[p.cart]


@compiled
def room(p):
    return p.places + p.paid - p.kegs - p.hay


@compiled
def can_drive(p):
    return p.cart > 0 or min(p.kegs, p.hay) > 0


@compiled
def drive(p, steps):
    for _ in range(steps):
        if not p.cart:
            p.load = min(p.kegs, p.hay)
            if not p.load:
                return
            p.kegs -= p.load
            p.hay -= p.load
            if not (p.kegs if p.on_paid == KEG else p.hay):
                p.paid = 0
        p.cart = (p.cart + 1) % len(CART_POINTS)
        for inn in range(3):
            if p.cart == INNS[inn]:
                kegs = p.load if inn == 2 else min(1, p.load)
                p.delivered[inn] += kegs
                p.load -= kegs
