"""Why no table exists: a few equations whose sum cannot hold, written so that a reader can check it."""

from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, islice, product
from math import gcd
from typing import NamedTuple

from flint import fmpz

from scrabblomics.solving.lattices import Vector, dot, hermite, unit
from scrabblomics.solving.search import Bounds
from scrabblomics.solving.system import Equation, System
from scrabblomics.support.integers import brief
from scrabblomics.tables.table import capitals

#: Short sums are looked for among the basis and this many of the first equations.
_EARLY_FOR_CLASH, _EARLY, _EARLY_FOR_BOUNDS = 80, 20, 13
_NEIGHBOURS = 12
_MOST_FACTS_TRIED = 40
_SEPARATORS = {" ": "space", "-": "hyphen"}

_Parts = list[tuple[Equation, int]]


class Reason(NamedTuple):
    text: str
    #: Each n whose equation is used, and how many times.
    combination: list[tuple[int, int]]


class _Sum:
    """Equations added up, some of them several times or subtracted."""

    def __init__(self, system: System, times: Iterable[tuple[int, int]]):
        self._system = system
        self.parts = [(system.equations[position], factor) for position, factor in times if factor]
        self.target = sum(one.target * factor for one, factor in self.parts)
        factors = [factor for _, factor in self.parts]
        self.counts = [
            dot(column, factors) for column in zip(*(one.counts for one, _ in self.parts), strict=True)
        ]

    @property
    def effort(self) -> tuple[int, int, int]:
        """What it takes to check."""
        length = sum(len(one.name) * abs(factor) for one, factor in self.parts)
        return len(self.parts), length, max(one.n for one, _ in self.parts)

    def reason(self, conclusion: str) -> Reason:
        tiles = (shown_tile(tile, self._system.spelling.lang) for tile in self._system.tiles)
        letters = _added(zip(tiles, self.counts, strict=True), "")
        text = (
            f"{self._names(self.parts)} is {letters}, and must score {self._scores(self.parts)}{conclusion}"
        )
        return Reason(text, [(one.n, factor) for one, factor in self.parts])

    def as_clash(self) -> Reason:
        sign = 1 if self.parts[0][1] > 0 else -1
        sides = [[(one, abs(by)) for one, by in self.parts if by * side > 0] for side in (sign, -sign)]
        names, scores = ([write(side) for side in sides] for write in (self._names, self._scores))
        return Reason(
            f"{names[0]} has the same letters as {names[1]}, but they must score {' and '.join(scores)}",
            [(one.n, factor * sign) for one, factor in self.parts],
        )

    def _names(self, parts: _Parts) -> str:
        return _added(((capitals(one.name, self._system.spelling.lang), by) for one, by in parts), "*")

    def _scores(self, parts: _Parts) -> str:
        written = _added(
            ((f"({brief(one.target)})" if one.target < 0 else brief(one.target), by) for one, by in parts),
            "*",
        )
        total = brief(sum(one.target * factor for one, factor in parts))
        return total if written.strip("()") == total else f"{written} = {total}"


def shown_tile(tile: str, lang: str) -> str:
    return _SEPARATORS.get(tile) or capitals(tile, lang)


def _added(terms: Iterable[tuple[str, int]], times_sign: str) -> str:
    """
    >>> _added([("E", -1), ("I", 2), ("N", 0), ("T", 1)], "")
    '2I + T - E'
    """
    ordered = sorted((term for term in terms if term[1]), key=lambda term: term[1] < 0)
    written = (
        f"{'-' if by < 0 else '+'} {f'{abs(by)}{times_sign}' if abs(by) > 1 else ''}{text}"
        for text, by in ordered
    )
    return " ".join(written).removeprefix("+ ")


def _pool(system: System, early: int, further: Iterable[int] = ()) -> list[int]:
    return sorted({*range(min(early, len(system.equations))), *system.basis, *further})


def _shortest(
    system: System, pool: list[int], free: list[Vector], shows: Callable[[_Sum], bool]
) -> _Sum | None:
    """A short sum of equations whose letters are a combination of ``free``, and that shows something.

    The sums that show nothing form a lattice, so if any sum shows it, one of a basis does.
    """
    basis = [
        relation[: len(pool)]
        for relation in hermite([*(system.equations[at].counts for at in pool), *free])[2]
    ]

    def best(relations: Iterable[Vector]) -> tuple[_Sum, Vector] | None:
        sums = ((_Sum(system, zip(pool, relation, strict=True)), relation) for relation in relations)
        return min(
            (pair for pair in sums if pair[0].parts and shows(pair[0])),
            key=lambda pair: pair[0].effort,
            default=None,
        )

    found = best(basis)
    while found:
        sum_, relation = found
        near = (
            [x + by * y for x, y in zip(relation, other, strict=True)] for other in basis for by in (1, -1)
        )
        better = best(one for one in near if one.count(0) >= relation.count(0))
        if not better or better[0].effort >= sum_.effort:
            return sum_
        found = better
    return None


def _clash(system: System) -> Reason:
    first = min(system.misfits)
    near = range(max(first - _NEIGHBOURS, 0), min(first + _NEIGHBOURS, len(system.equations)))
    found = _shortest(system, _pool(system, _EARLY_FOR_CLASH, near), [], lambda one: one.target != 0)
    assert found
    return found.as_clash()


def _indivisible(system: System) -> Reason:
    size, pool = len(system.tiles), _pool(system, _EARLY)

    def shows(one: _Sum) -> bool:
        return any(one.counts) and one.target % gcd(*one.counts) != 0

    moduli = (int(p) ** e for p, most in fmpz(system.solutions.modulus).factor() for e in range(1, most + 1))
    sums = (
        _shortest(system, pool, [unit(size, at, modulus) for at in range(size)], shows) for modulus in moduli
    )
    found = min(filter(None, sums), key=lambda one: one.effort)
    return found.reason(f"; but with whole values it is a multiple of {gcd(*found.counts)}")


def _facts(system: System, forms: Iterable[Vector]) -> _Sum | None:
    """The shortest sum that is a multiple of one of some forms, all of whose values the equations fix."""
    pool, found = _pool(system, _EARLY), []
    pool = [position for position in pool if position not in system.misfits]
    for form in islice(forms, _MOST_FACTS_TRIED):
        if one := _shortest(system, pool, [form], lambda one: any(one.counts)):
            sign = 1 if dot(one.counts, form) > 0 else -1
            positions = {system.equations[at].n: at for at in pool}
            found.append(_Sum(system, ((positions[part.n], sign * by) for part, by in one.parts)))
    return min(found, key=lambda one: one.effort, default=None)


def _forced_equal(system: System) -> Reason | None:
    columns = list(zip(system.solutions.point, *system.solutions.moves, strict=True))
    size = len(columns)
    differences = (
        [(at == one) - (at == other) for at in range(size)]
        for one, other in combinations(range(size), 2)
        if columns[one] == columns[other]
    )
    if not (found := _facts(system, differences)):
        return None
    pair = (tile for tile, times in zip(system.tiles, found.counts, strict=True) if times)
    equal = " = ".join(shown_tile(tile, system.spelling.lang) for tile in pair)
    return found.reason(f"; so {equal}, but the values must differ")


def _forced_outside(system: System, bounds: Bounds) -> Reason | None:
    point, size = system.solutions.point, len(system.tiles)
    outside = (
        unit(size, at)
        for at in range(size)
        if not bounds.allow([point[at]]) and not any(move[at] for move in system.solutions.moves)
    )
    if not (found := _facts(system, outside)):
        return None
    tile = shown_tile(system.tiles[found.counts.index(max(found.counts))], system.spelling.lang)
    value = found.target // max(found.counts)
    return found.reason(f"; so {tile} = {brief(value)}, but the values must be {bounds.extent}")


def _out_of_reach(system: System, bounds: Bounds) -> Reason | None:
    def sums() -> Iterator[_Sum]:
        yield from (_Sum(system, [(position, 1)]) for position in _pool(system, _EARLY_FOR_CLASH))
        early = range(min(_EARLY_FOR_BOUNDS, len(system.equations)))
        for count in (2, 3):
            for factors in product((1, 2), *[(1, -1, 2, -2)] * (count - 1)):
                for positions in combinations(early, count):
                    yield _Sum(system, zip(positions, factors, strict=True))

    for one in sums():
        low, high = bounds.span(one.counts)
        if not low <= one.target <= high:
            limit = f"at least {low}" if one.target < low else f"at most {high}"
            return one.reason(f"; but with {bounds.description} it is {limit}")
    return None


def contradiction(system: System, distinct: bool) -> Reason | None:
    """Why no integers of any size will do, if the equations show that."""
    found = [_forced_equal(system) if distinct else None]
    if system.misfits:
        found.append(_clash(system))
    elif system.solutions.denominator > 1:
        found.append(_indivisible(system))
    return min(filter(None, found), key=lambda reason: len(reason.combination), default=None)


def too_few_values(system: System, bounds: Bounds) -> Reason | None:
    room = bounds.most - bounds.least + 1
    if not bounds.distinct or room >= len(system.tiles):
        return None
    return Reason(
        f"the names have {len(system.tiles)} letters, and there are only {room} values {bounds.extent}", []
    )


def beyond_bounds(system: System, bounds: Bounds) -> Reason | None:
    """Why the integer solutions all break the bounds, if a few equations show that."""
    found = (_out_of_reach(system, bounds), _forced_outside(system, bounds))
    return min(filter(None, found), key=lambda reason: len(reason.combination), default=None)
