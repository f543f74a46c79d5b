"""The table behind given terms, which may count spaces or long tiles, and may hold one slip."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from scrabblomics.solving.lattices import dot
from scrabblomics.solving.search import Bounds
from scrabblomics.solving.solution import Mistyped, Solution
from scrabblomics.solving.solver import NO_BOUNDS, solved
from scrabblomics.solving.system import System
from scrabblomics.spelling.catalog import ENGLISH
from scrabblomics.spelling.names import Spelling
from scrabblomics.spelling.sources import caution
from scrabblomics.support.errors import LimitError
from scrabblomics.support.integers import brief
from scrabblomics.tables.builtin import long_tiles
from scrabblomics.tables.table import SEPARATORS

#: A slip, or a reading other than the plainest, is believed only if so many terms are left to check it.
_ENOUGH_SPARE = 5
#: A table is offered unasked only for this many terms, and for twice as many as it has values.
_FEWEST_UNASKED = 20
#: So many terms rule out nearly every reading, and cost little.
_TRIAL_TERMS = 40


def recovered(spelling: Spelling, terms: Sequence[int], first: int | None, bounds: Bounds) -> Solution:
    """Without ``first``, the terms begin at the first number, or at 1 if they fit only from there."""
    if unchecked := caution(spelling.lang, spelling.ordinal):
        warnings.warn(unchecked, stacklevel=3)
    starts = _starts(spelling) if first is None else [first]
    plainest = _system(spelling, terms, starts[0], ())
    if plainest.misfits or plainest.solutions.denominator > 1:
        for system in _fitting(spelling, terms, starts):
            return _explained(system, bounds)
    return _explained(plainest, bounds)


def likely_table(spellings: Iterable[Spelling], terms: Sequence[int]) -> Solution | None:
    """The first table that gives the terms, or all but one, where that cannot be chance."""
    if len(terms) < _FEWEST_UNASKED or len(set(terms)) < 3:
        return None
    for spelling in spellings:
        for system in _fitting(spelling, terms, _starts(spelling)):
            if len(terms) >= 2 * len(system.tiles) and _is_telling(found := _explained(system, NO_BOUNDS)):
                return found
    return None


def _is_telling(found: Solution) -> bool:
    """Names made of a few words can fit even n itself, but with most letters free or values of both signs."""
    fixed = [value for tile, value in (found.table or {}).items() if tile not in found.free]
    return len(fixed) > 2 * len(found.free) and (found.spelling.lang in ENGLISH or min(fixed) >= 0)


def _starts(spelling: Spelling) -> list[int]:
    return [1] if spelling.ordinal or spelling.first else [0, 1]


def _system(spelling: Spelling, terms: Sequence[int], first: int, further: tuple[str, ...]) -> System:
    return System.of(spelling, dict(enumerate(terms, first)), further)


def _fitting(spelling: Spelling, terms: Sequence[int], starts: list[int]) -> Iterator[System]:
    """The readings under which at most one term is wrong, the plainest first."""
    tiles = long_tiles(spelling.lang)
    widest = (*tiles, *SEPARATORS)
    try:
        starts = [first for first in starts if spelling.has_name(first + len(terms) - 1)]
        trials = {first: _system(spelling, terms[:_TRIAL_TERMS], first, widest) for first in starts}
        starts = [first for first, trial in trials.items() if not trial.misfits or trial.suspects()]
        for further, first in product(dict.fromkeys([(), tiles, (*SEPARATORS,), widest]), starts):
            if _nearly_fits(system := _system(spelling, terms, first, further)):
                yield system
    except LimitError:  # too many letters
        return


def _nearly_fits(system: System) -> bool:
    if system.misfits:
        return system.spare > _ENOUGH_SPARE and bool(system.suspects())
    return system.spare >= _ENOUGH_SPARE and system.solutions.denominator == 1


def _explained(system: System, bounds: Bounds) -> Solution:
    whole = solved(system, bounds)
    if not system.misfits:
        return _with_unchecked(whole, system)
    suspects = system.suspects() if _nearly_fits(system) else []
    rests = {position: system.without(position) for position in suspects}
    rests = {position: rest for position, rest in rests.items() if rest.solutions.denominator == 1}
    if len(rests) > 1:
        listed = ", ".join(brief(system.equations[position].n) for position in rests)
        return replace(whole, reason=f"{whole.reason}. One of the terms at n = {listed} may be mistyped")
    for position, rest in rests.items():
        if (found := solved(rest, bounds)).table:
            n, _, counts, term = system.equations[position]
            expected = dot(counts, list(found.table.values()))
            return replace(
                _with_unchecked(found, rest),
                solvable=False,
                numbers=whole.numbers,
                mistyped=Mistyped(n, term, expected),
                combination=whole.combination,
                reason=f"the term at n = {brief(n)} seems mistyped: it is {brief(term)}, and the other terms "
                f"make it {expected}. {whole.reason}",
            )
    return whole


def _with_unchecked(found: Solution, system: System) -> Solution:
    unchecked = [system.equations[position].n for position in system.unchecked()]
    return replace(found, unchecked=unchecked) if found.table else found
