"""The proof that only finitely many n have a score as large as themselves, which bounds every cycle."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import count

import numpy as np

from scrabblomics.analysis.orbits import Orbits
from scrabblomics.automata.bounds import Ceiling
from scrabblomics.automata.products import product
from scrabblomics.automata.scoring import Scoring
from scrabblomics.automata.selection import first_reaching
from scrabblomics.automata.summaries import extremes
from scrabblomics.spelling.grammar import BASE


@dataclass(frozen=True)
class Proof:
    """Where a table has a negative value, the n are all integers, and every size is an absolute value."""

    scoring: Scoring
    #: For 1, 2, ... groups: the greatest size of a score, and the first n that has it.
    greatest: list[tuple[int, int]]
    #: What bounds the scores of numbers with more groups.
    ceiling: Ceiling
    #: |a(n)| < |n| for every n of more groups than this, ...
    groups: int
    #: ... and so for every n larger than this, the greatest score of the others.
    bound: int
    #: Every n with |a(n)| >= |n|.
    candidates: list[int]

    @property
    def is_signed(self) -> bool:
        return self.scoring.table.bottom_value < 0

    @cached_property
    def cycles(self) -> list[list[int]]:
        """All of them, fixed points too, each in orbit order from its least member, sorted."""
        return Orbits(self.scoring).cycles(self.candidates)


def reaches_negatives(scoring: Scoring) -> bool:
    """Can an orbit that starts from 0 up go on through negative integers?"""
    return scoring.table.bottom_value < 0 and scoring.spelling.minus is not None


@lru_cache(8)
def prove(scoring: Scoring) -> Proof | None:
    """A cycle's member nearest to 0 has |a(n)| >= |n|: find all such n. None on the plain path."""
    if (ceiling := scoring.bounds.ceiling) is None:
        return None
    first, limit, negatives = scoring.spelling.first, scoring.spelling.limit, reaches_negatives(scoring)
    if negatives:
        ceiling = replace(ceiling, flat=ceiling.flat + abs(scoring.minus_score))
    # From k to k + 1 the ceiling at most quadruples, so once below 1000^(k-1) it stays below.
    listed = next(
        k
        for k in count(1)
        if ceiling.at(k) < BASE ** (k - ceiling.grows) or BASE**k >= (limit or BASE**k + 1)
    )
    greatest = [
        _greatest(scoring, BASE ** (k - 1) if k > 1 else first, min(BASE**k, limit or BASE**k), negatives)
        for k in range(1, listed + 1)
    ]
    groups = max(k for k, (top, _) in enumerate(greatest, 1) if k == 1 or top >= BASE ** (k - 1))
    bound = max(top for top, _ in greatest[:groups])
    stop = max(first, min(bound + 1, limit or bound + 1))
    start = 1 - stop if negatives else first
    rising = np.flatnonzero(abs(scoring.values(start, stop)) >= abs(np.arange(start, stop)))
    return Proof(scoring, greatest, ceiling, groups, bound, (start + rising).tolist())


def _greatest(scoring: Scoring, start: int, stop: int, negatives: bool) -> tuple[int, int]:
    """The greatest size of a score in a range, or in its mirror image too, and the first n with it."""
    found = []
    for side in (1, -1) if scoring.table.bottom_value < 0 else (1,):
        machine = product([(scoring.machine(stop), side)])
        for sign, low in [(1, start), (-1, max(start, 1))][: 1 + negatives]:
            n = sign * (first_reaching(machine, extremes(machine, low, stop)[1], low, stop) or low)
            found.append((abs(scoring.score(n)), n))
    return max(found, key=lambda pair: (pair[0], -abs(pair[1]), pair[1]))
