"""Lay out a basin in columns by height, so that no edges cross and no two numbers share a place."""

from dataclasses import dataclass

import networkx

#: The least distance in rows between members of a cycle, which leaves room for an arrow.
CYCLE_PITCH = 2.3
_SLACK = 1.6  # of a band over its fullest column
_MOST_SWEEPS = 150
_MOST_MOVES = 100_000


@dataclass(frozen=True)
class Band:
    #: The roots, then the numbers one step from them, and so on, each column from the top.
    columns: list[list[int]]
    rows: dict[int, float]
    #: Every row is between 0 and this.
    depth: float


def lay_out(graph: networkx.DiGraph, roots: list[int]) -> Band:
    """The trees that hang from a cycle, or from numbers without a name."""
    columns, rooted = [roots], set(roots)
    neighbours: dict[int, list[int]] = {n: [] for n in roots}
    while columns[-1]:
        columns.append([])
        for n in columns[-2]:
            children = sorted(set(graph.predecessors(n)) - rooted)
            columns[-1] += children
            neighbours[n] += children
            neighbours |= {child: [n] for child in children}
    columns.pop()
    depth = _SLACK * max(CYCLE_PITCH * len(roots), *map(len, columns))
    rows = {n: depth * (at + 0.5) / len(column) for column in columns for at, n in enumerate(column)}
    # Edges pull like springs that stiffen as they stretch, since steep edges run together.
    for _ in range(max(2, min(_MOST_SWEEPS, _MOST_MOVES // len(rows)))):
        for column in columns:
            wishes, weights = [], []
            for n in column:
                pulls = [(rows[other], 1 + abs(rows[other] - rows[n])) for other in neighbours[n]]
                pulls.append((rows[n], 0.01))
                weights.append(sum(weight for _, weight in pulls))
                wishes.append(sum(row * weight for row, weight in pulls) / weights[-1])
            pitch = CYCLE_PITCH if column is roots else 1
            rows.update(zip(column, spread(wishes, weights, pitch, depth), strict=True))
    reaches = [(row, CYCLE_PITCH / 2 if n in rooted else 0.5) for n, row in rows.items()]
    top, bottom = min(row - reach for row, reach in reaches), max(row + reach for row, reach in reaches)
    return Band(columns, {n: row - top for n, row in rows.items()}, bottom - top)


def spread(wishes: list[float], weights: list[float], pitch: float, depth: float) -> list[float]:
    """The rows nearest to the wishes that keep their order, lie a pitch apart and fit the depth.

    This is isotonic regression, by pooling adjacent violators.

    >>> spread([5, 5, 5, 12], [1, 1, 1, 1], pitch=1, depth=10)
    [4.0, 5.0, 6.0, 9.5]
    """
    pools: list[tuple[float, float, int]] = []
    for at, (wish, weight) in enumerate(zip(wishes, weights, strict=True)):
        total, size = weight * (wish - pitch * at), 1
        while pools and pools[-1][0] / pools[-1][1] > total / weight:
            earlier = pools.pop()
            total, weight, size = total + earlier[0], weight + earlier[1], size + earlier[2]
        pools.append((total, weight, size))
    shifts = (total / weight for total, weight, size in pools for _ in range(size))
    highest = depth - pitch * (len(wishes) - 0.5)
    return [pitch * at + min(max(shift, pitch / 2), highest) for at, shift in enumerate(shifts)]
