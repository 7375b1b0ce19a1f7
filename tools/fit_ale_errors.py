"""Fits the errors of Heaven & Ale's coach, prints them for ``estimate.py``, and checks those that it has.

python tools/fit_ale_errors.py FILE, which ``play_out_ale.py`` has written

The games take turns in sixes, each six with every number of players and both variants: one six is for the
fit, and the next for the check.
"""

import argparse
import json
from pathlib import Path
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize, minimize_scalar

from kq_notebooks.ale.analysis.valuation.estimate import ERRORS, Errors
from kq_notebooks.core.coach import Analysis, Choice

Z = NormalDist().inv_cdf(0.975)
STAGES = "first third", "second third", "last third"


class Case(NamedTuple):
    """A figure of the coach, beside what the playouts found."""

    said: float
    error: float
    found: float
    noise: float
    """The variance of ``found``, which comes from the playouts' own luck."""

    @classmethod
    def of(cls, said, error, results):
        return cls(said, error, np.mean(results), np.var(results, ddof=1) / len(results))


def choices(position, numbers):
    errors = Errors(position["laps"], *numbers)
    rated = tuple(Choice(None, said, errors.chance(said), False) for said in position["said"])
    return Analysis(None, (), 0, False, rated, gap_error=errors.gap).choices


def chances(positions, numbers):
    """A case for the best choice of each position. ``numbers`` stands for ``ERRORS``."""
    for position in positions:
        best = choices(position, numbers[position["seats"]])[0]
        yield Case.of(best.chance, best.error, position["won"][0])


def gaps(positions, numbers):
    """A case for each other choice. Its games are paired with the best choice's that have the same luck."""
    for position in positions:
        won = np.array(position["won"])
        for choice, results in zip(choices(position, numbers[position["seats"]])[1:], won[1:], strict=True):
            yield Case.of(choice.gap, choice.gap_error, won[0] - results)


def surprise(cases):
    """Twice the negative log-likelihood, if the coach's error and the playouts' noise are normal."""
    said, error, found, noise = np.array(list(cases)).T
    variance = (error / Z) ** 2 + noise
    return (np.log(variance) + (said - found) ** 2 / variance).sum()


def fitted(positions, seats):
    own = [position for position in positions if position["seats"] == seats]
    of_chance = minimize_scalar(lambda x: surprise(chances(own, {seats: (x, 0, 0)})), bounds=(0.1, 3)).x
    of_gaps = minimize(
        lambda x: surprise(gaps(own, {seats: (of_chance, *x)})), (1, 0.2), method="Nelder-Mead"
    ).x
    return tuple(round(abs(float(number)), 2) for number in (of_chance, *of_gaps))


def summary(cases):
    """Errors are root mean squares, scaled to 95%. The coach's is what the playouts' noise leaves."""
    said, error, found, noise = np.array(list(cases)).T
    covered = abs(said - found) <= np.hypot(error, Z * np.sqrt(noise))
    measured = Z * np.sqrt(max(0, np.mean((said - found) ** 2 - noise)))
    return (
        f"{len(said)} cases, stated ± {np.sqrt(np.mean(error**2)):.0%}, measured ± {measured:.0%}, "
        f"noise ± {Z * np.sqrt(noise.mean()):.0%}, covered {covered.mean():.0%}"
    )


def print_check(positions):
    groups = {name: [each for each in positions if each["stage"] == n] for n, name in enumerate(STAGES)}
    groups |= {f"{n} players": [each for each in positions if each["seats"] == n] for n in ERRORS}
    for kind in gaps, chances:
        for name, group in (groups | {"all": positions}).items():
            print(f"{kind.__name__}, {name}: {summary(kind(group, ERRORS))}")
    cases = np.array(list(gaps(positions, ERRORS)))
    said, error, found, _ = cases.T
    for name, chosen in ("mistakes", said > error), ("other choices", said <= error):
        print(
            f"{chosen.sum()} {name}: said {said[chosen].mean():.1%}, found {found[chosen].mean():.1%};",
            f"{(found[chosen] > 0).sum()} won less than the best, and {(found[chosen] < 0).sum()} more;",
            summary(cases[chosen]),
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    positions = list(map(json.loads, parser.parse_args().file.read_text().splitlines()))
    for_fit, for_check = ([each for each in positions if each["game"] // 6 % 2 == half] for half in (0, 1))
    print("ERRORS =", {seats: fitted(for_fit, seats) for seats in ERRORS})
    print(f"{len(for_fit)} positions for the fit, and {len(for_check)} for the check")
    print_check(for_check)
