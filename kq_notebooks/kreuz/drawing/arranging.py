"""Positions for a network that has none, so that distances on the map follow distances in squares.

Each station keeps its distance only from those near it and from a few landmarks, so the work grows with
the number of stations and not with its square. Here a point is a complex number.
"""

import numpy as np
from numpy.typing import NDArray

from ...drawing.sketch import Points
from ..rules.network import Network
from .curves import towards

_LANDMARKS = 40
_ROUNDS = 120
_MOST_SIBLINGS = 8
_LONGEST_STRAIGHT = 160
"""The length in squares beyond which a thin network is coiled."""

Positions = NDArray[np.complex128]
Springs = dict[tuple[int, int], tuple[float, float]]
"""By the station that is pulled and the one that pulls it: their distance, and for how many that counts."""


def arranged(network: Network) -> dict[str, Points]:
    """An (x, y) for each station of a connected network, in about squares. It is the same each time."""
    landmarks, distances = _landmarks(network)
    springs = _far_springs(landmarks, distances) | _near_springs(network)
    longest_line = max(len(track.places) for track in network.tracks.values())
    points = _fitted(_relaxed(_first_guess(distances), springs), longest_line)
    return dict(zip(network.stations, points, strict=True))


def _landmarks(network: Network) -> tuple[list[int], Points]:
    """Pick stations that lie far apart. Their distances to all have the shape (landmarks, stations)."""
    landmarks, rows = list[int](), list[list[int]]()
    nearest = np.full(len(network.stations), np.inf)
    for _ in range(min(_LANDMARKS, len(network.stations))):
        landmarks.append(int(nearest.argmax()))
        distances = network.distances(network.stations[landmarks[-1]])
        rows.append([distances[station] for station in network.stations])
        nearest = np.minimum(nearest, rows[-1])
    return landmarks, np.array(rows, float)


def _far_springs(landmarks: list[int], distances: Points) -> Springs:
    """A landmark stands for the stations round it, as far as halfway to the station that it pulls."""
    springs: Springs = {}
    owners = distances.argmin(axis=0)
    for n, (landmark, row) in enumerate(zip(landmarks, distances, strict=True)):
        counts = np.searchsorted(np.sort(row[owners == n]), row / 2, side="right")
        for station, (distance, count) in enumerate(zip(row.tolist(), counts.tolist(), strict=True)):
            if station != landmark:
                springs[station, landmark] = distance, count
    return springs


def _near_springs(network: Network) -> Springs:
    """Springs along each line, and between the neighbours of a station, so that its lines fan out."""
    number = {station: n for n, station in enumerate(network.stations)}
    springs: Springs = {}
    for tracks in network.leaving.values():
        for n, track in enumerate(tracks):
            for sibling in tracks[n + 1 : n + _MOST_SIBLINGS]:
                a, b = number[track.end], number[sibling.end]
                springs[a, b] = springs[b, a] = len(track.places) + len(sibling.places), 1
    for (start, end), track in network.tracks.items():
        springs[number[start], number[end]] = len(track.places), 2
    return springs


def _first_guess(distances: Points) -> Positions:
    """The two directions in which the distances from the landmarks vary most."""
    squared = distances**2
    centred = squared - squared.mean(axis=0) - squared.mean(axis=1, keepdims=True) + squared.mean()
    _, spreads, directions = np.linalg.svd(centred, full_matrices=False)
    directions *= np.where(directions[:, :1] > 0, -1, 1)  # the signs differ between machines
    x, y = directions[:2] * np.sqrt(spreads[:2, None])
    # Stations that are alike to all landmarks must not start on one spot.
    shake = np.random.default_rng(0).normal(0, 0.2, (len(x), 2)) @ (1, 1j)
    guess: Positions = (x + 1j * y) * distances.max() / np.ptp(x) + shake
    return guess


def _relaxed(points: Positions, springs: Springs) -> Positions:
    """Each station moves towards the mean of the spots where its springs want it. Short ones count most."""
    (pulled, pulling), (lengths, counts) = np.array(list(springs)).T, np.array(list(springs.values())).T
    weights = counts / lengths**2
    weights /= np.bincount(pulled, weights)[pulled]
    step = np.zeros_like(points)
    for _ in range(_ROUNDS):
        offsets = points[pulled] - points[pulling]
        pulls = offsets * (weights * (lengths / np.abs(offsets).clip(1e-9) - 1))
        step = 0.8 * step + 0.7 * (np.bincount(pulled, pulls.real) + 1j * np.bincount(pulled, pulls.imag))
        points = points + step
    return points


def _fitted(positions: Positions, longest_line: int) -> Points:
    """Turn and stretch the points to fill a page. A thin network lies across it, or is coiled if long."""
    points: Points = np.column_stack([positions.real, positions.imag])
    points -= points.mean(axis=0)
    _, _, main_axes = np.linalg.svd(points, full_matrices=False)
    points = points @ main_axes.T
    points *= np.where(points[0] > 0, -1, 1)
    long, short = np.ptp(points, axis=0)
    if short > long / 4:
        points = points[:, ::-1] * (np.clip(0.7 * long / short, 1, 1.5), -1)
    elif long > max(_LONGEST_STRAIGHT, 8 * longest_line, 12 * short):
        points = _coiled(points, short + 10 + longest_line / 2, longest_line + 2 * short)
    return points


def _coiled(points: Points, spacing: float, inner_radius: float) -> Points:
    """The x axis becomes a spiral whose turns lie so far apart."""
    along, aside = points[:, 0] - points[:, 0].min(), points[:, 1]
    radii = np.sqrt(inner_radius**2 + along * spacing / np.pi)
    coiled: Points = towards(2 * np.pi * radii / spacing) * (radii + aside)[:, None]
    return coiled
