"""The movement rules once more, square by square and without any cleverness, from the rows of lines.csv."""

SPEED = {"red": 3, "blue": 2, "green": 1}
TOP = {"express": 3, "eilzug": 2, "freight": 1}


def reference_moves(rows, kind, at, stops, points, others, gwb, rules):
    """{(multiplier, end, stops left): fewest GWB cards}. A place is (behind, ahead, square)."""
    speeds = {}
    for start, end, colour, squares in rows:
        speeds.setdefault((start, end), []).extend([SPEED[colour]] * squares)
    speeds |= {(end, start): line[::-1] for (start, end), line in speeds.items()}

    def speed(place):
        return speeds[place[:2]][place[2] - 1] if place[2] else 3

    def steps(place):
        behind, ahead, square = place
        if square:
            return [((behind, ahead, (square + 1) % (len(speeds[behind, ahead]) + 1)), False)]
        return [((ahead, end, 1), end == behind) for start, end in speeds if start == ahead]

    def ticked(left, place):
        return left[1:] if not place[2] and place[1] == left[0] else left

    def walks(path, left, length, reversals):
        if len(path) == length + 1:
            if not reversals:
                yield path[1:], left
        elif not left and not reversals and not rules.exact_arrival:
            yield path[1:], left
        elif left:
            for place, turns in steps(path[-1]):
                if turns <= reversals:
                    yield from walks([*path, place], ticked(left, place), length, reversals - turns)

    def scan(path, here, left, spent, limit, distance):
        ahead = path[distance - 1 : distance] or [place for place, turns in steps(here) if not turns]
        if distance > spent * limit or not left or not ahead:
            return limit
        return max(scan(path, p, ticked(left, p), spent, min(limit, speed(p)), distance + 1) for p in ahead)

    start = min(TOP[kind], speeds[at[:2]][at[2] - 1] if at[0] else 3)
    found = {}
    for reversals in 0, 1:
        spent = points - rules.reversing_points * reversals
        for multiplier in (1, 2, 3) if spent > 0 else ():
            for path, left in walks([at], stops, spent * multiplier, reversals):
                limit = scan(path, at, stops, spent, start, 1)
                if rules.lenient_braking:
                    limit = min(start, *map(speed, path))
                end, cards = path[-1], sum(path[:-1].count(other) for other in others if other[2])
                gaps = [abs(o[2] - end[2]) - 1 for o in others if o[:2] == end[:2] and o[2] and end[2]]
                crowded = any(gap < rules.block_distance for gap in gaps)
                if multiplier <= limit and cards <= gwb and not crowded:
                    found[multiplier, end, left] = min(cards, found.get((multiplier, end, left), cards))
    return found
