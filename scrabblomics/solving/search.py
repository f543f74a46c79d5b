"""The search for small values, within bounds, among the integer solutions of a system.

The solutions are a point plus multiples of some moves. The multiples are chosen one after the other, each
from the middle outwards. A linear form that the later moves do not change is known at that step, and must
lie within what the bounds allow. All of it is exact, so a search that ends proves that there is nothing.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from flint import fmpz_mat

from scrabblomics.solving.lattices import Vector, dot, orthogonalised, unit, vectors
from scrabblomics.solving.system import System

#: How many values one walk may try.
_QUICK_STEPS, _THOROUGH_STEPS = 3_000, 100_000


@dataclass(frozen=True)
class Bounds:
    least: int
    most: int
    distinct: bool

    @property
    def extent(self) -> str:
        return f"from {self.least:,} to {self.most:,}"

    @property
    def description(self) -> str:
        return f"{'different ' * self.distinct}values {self.extent}"

    def span(self, form: Vector) -> tuple[int, int]:
        """The least and the most that ``dot(form, values)`` could be, or further apart."""
        return self._floor(form), -self._floor([-times for times in form])

    def _floor(self, form: Vector) -> int:
        ups = sorted((times for times in form if times > 0), reverse=True)
        downs = sorted(times for times in form if times < 0)
        apart = int(self.distinct)
        low = sum(times * (self.least + apart * rank) for rank, times in enumerate(ups))
        return low + sum(times * (self.most - apart * rank) for rank, times in enumerate(downs))

    def allow(self, values: Vector) -> bool:
        are_apart = not self.distinct or len(set(values)) == len(values)
        return are_apart and all(self.least <= value <= self.most for value in values)

    def nearest(self, value: int) -> int:
        return min(max(value, self.least), self.most)


class Found(NamedTuple):
    values: Vector | None
    #: It is proved that there are none.
    is_proved: bool


class _OutOfSteps(Exception):
    pass


class _Level(NamedTuple):
    move: Vector
    #: Forms that this move raises and no later one changes. The first is at right angles to those.
    forms: list[Vector]
    #: For each unknown. Those of a kind move together from here on, so if they are equal they stay so.
    kinds: list[int]


def _kinds(moves: list[Vector], size: int) -> list[int]:
    columns = [[move[at] for move in moves] for at in range(size)]
    return list(map(columns.index, columns))


class _Walk:
    """The solutions by one basis of moves."""

    def __init__(self, system: System, moves: list[Vector]):
        self._point = system.solutions.point
        size = len(self._point)
        rows = [system.equations[position].counts for position in system.basis]
        self._fixed = [self._point[at] for at in range(size) if not any(move[at] for move in moves)]
        self._levels = []
        for index, (move, across) in enumerate(zip(moves, orthogonalised(moves), strict=True)):
            later = moves[index + 1 :]
            is_open = [any(other[at] for other in later) for at in range(size)]
            settled = (unit(size, at) for at in range(size) if not is_open[at])
            open_parts = ([times * is_open[at] for at, times in enumerate(row)] for row in rows)
            steps = ((form, dot(form, move)) for form in (across, *settled, *open_parts))
            rising = [form if step > 0 else [-x for x in form] for form, step in steps if step]
            self._levels.append(_Level(move, rising, _kinds(later, size)))

    def first(self, bounds: Bounds, middle: int, steps: int) -> Found:
        if not bounds.allow(self._fixed):
            return Found(None, True)
        limits = [
            [(form, dot(form, level.move), *bounds.span(form)) for form in level.forms]
            for level in self._levels
        ]

        def descend(depth: int, values: Vector) -> Vector | None:
            nonlocal steps
            if depth == len(limits):
                return values
            move, _, kinds = self._levels[depth]
            for times in _multiples(limits[depth], values, middle):
                steps -= 1
                if steps < 0:
                    raise _OutOfSteps
                moved = [value + times * step for value, step in zip(values, move, strict=True)]
                if bounds.distinct and len(set(zip(kinds, moved, strict=True))) < len(moved):
                    continue
                if found := descend(depth + 1, moved):
                    return found
            return None

        try:
            values = descend(0, self._point)
        except _OutOfSteps:
            return Found(None, False)
        return Found(values, values is None)


def _multiples(limits: list[tuple[Vector, int, int, int]], values: Vector, middle: int) -> Iterator[int]:
    """How often a move may be made, beginning with what brings all values nearest to the middle."""
    starts = [dot(form, values) for form, *_ in limits]
    least = max(-((start - low) // step) for start, (_, step, low, _) in zip(starts, limits, strict=True))
    most = min((high - start) // step for start, (_, step, _, high) in zip(starts, limits, strict=True))
    if least <= most:
        across, step, *_ = limits[0]
        best = min(max((2 * (middle * sum(across) - starts[0]) + step) // (2 * step), least), most)
        for pair in zip_longest(range(best, least - 1, -1), range(best + 1, most + 1)):
            yield from (times for times in pair if times is not None)


def _letter_by_letter(system: System) -> list[Vector]:
    """Moves that settle one letter after another, in an order that completes names early."""
    rows = [system.equations[position].counts for position in system.basis]
    names = [{at for at, times in enumerate(row) if times} for row in rows]
    order: list[int] = []
    while names := [rest for name in names if (rest := name.difference(order))]:
        shortest = min(names, key=len)
        order += sorted(shortest, key=lambda at: -sum(at in name for name in names))
    echelon = vectors(fmpz_mat([[move[at] for at in order] for move in system.solutions.moves]).hnf())
    return [[move[order.index(at)] for at in range(len(order))] for move in echelon]


class Search:
    """Short moves find values near each other at once; moves letter by letter see a clash of values early."""

    def __init__(self, system: System):
        moves = system.solutions.moves
        self._walks = [_Walk(system, moves[::-1])]
        if moves:
            self._walks.append(_Walk(system, _letter_by_letter(system)))
        self._unknowns = len(system.tiles)
        letters = sum(sum(one.counts) for one in system.equations)
        self._mean = sum(one.target for one in system.equations) // letters

    def any(self, bounds: Bounds, thorough: bool) -> Found:
        return self._first(bounds, _THOROUGH_STEPS if thorough else _QUICK_STEPS, (0, self._mean))

    def smaller(self, values: Vector, bounds: Bounds) -> tuple[Vector, bool]:
        """Values whose largest size is as small as can be found, and whether it is proved the least."""
        floor = abs(bounds.nearest(0)) + (self._unknowns - 1) * bounds.distinct
        if bounds.least < 0 < bounds.most:
            floor = self._unknowns // 2 * bounds.distinct
        is_proved = True
        while floor < (size := max(map(abs, values))):
            trial = (floor + size - 1) // 2
            narrower = replace(bounds, least=max(bounds.least, -trial), most=min(bounds.most, trial))
            found = self._first(narrower, _QUICK_STEPS, (0,))
            if found.values:
                values = found.values
            else:
                floor, is_proved = trial + 1, found.is_proved
        return values, is_proved

    def _first(self, bounds: Bounds, steps: int, middles: tuple[int, ...]) -> Found:
        for middle in dict.fromkeys(map(bounds.nearest, middles)):
            for walk in self._walks:
                found = walk.first(bounds, middle, steps)
                if found.values or found.is_proved:
                    return found
        return Found(None, False)
