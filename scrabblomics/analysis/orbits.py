"""Where n goes under n -> a(n) -> a(a(n)) -> ..."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrabblomics.automata.automaton import Ints
from scrabblomics.automata.core import Engine

#: The height and attractor of a number whose orbit leaves the names.
LOST = -1


class Fate(NamedTuple):
    #: Steps until the orbit is on a cycle.
    height: int
    #: The least member of that cycle.
    attractor: int


class Orbits:
    """Follows orbits, and remembers the fate of the scores that it has met."""

    def __init__(self, engine: Engine):
        self._engine = engine
        self._fates: dict[int, Fate] = {}
        self._on_cycles: set[int] = set()

    def orbit(self, n: int) -> list[int]:
        """n, a(n), ... until the next would repeat, or up to the first that has no name."""
        self._engine.spelling.check(n)
        seen: dict[int, None] = {}
        while n not in seen:
            seen[n] = None
            if self._engine.spelling.has_name(n):
                n = self._engine.score(n)
        return list(seen)

    def fate(self, n: int) -> Fate:
        return self._fate_from(n, self._fate_of_score(self._engine.score(n)))

    def fates(self, numbers: NDArray[Any], scores: Ints) -> tuple[Ints, Ints]:
        """The heights and attractors of numbers that have these scores."""
        distinct, positions = np.unique(scores, return_inverse=True)
        fates = np.array([self._fate_of_score(score) for score in distinct.tolist()], dtype=np.int64).reshape(
            -1, 2
        )
        heights = np.where(fates[:, 0] == LOST, LOST, fates[:, 0] + 1)[positions]
        # A number on a cycle lies on the orbit of its own score, so it has been met by now.
        heights[np.isin(numbers, list(self._on_cycles))] = 0
        return heights, fates[positions, 1]

    def fates_of_scores(self, scores: Ints) -> tuple[Ints, Ints]:
        """The heights and attractors of scores, which need not have names."""
        named = self._engine.have_names(scores)
        heights, attractors = np.full((2, len(scores)), LOST, dtype=np.int64)
        heights[named], attractors[named] = self.fates(scores[named], self._engine.scores_of(scores[named]))
        return heights, attractors

    def _fate_from(self, n: int, of_score: Fate) -> Fate:
        if of_score.height == LOST or n in self._on_cycles:
            return of_score
        return Fate(of_score.height + 1, of_score.attractor)

    def _fate_of_score(self, score: int) -> Fate:
        path: dict[int, None] = {}
        n = score
        while n not in self._fates:
            if not self._engine.spelling.has_name(n):
                self._fates[n] = Fate(LOST, LOST)
            elif n in path:
                cycle = list(path)[list(path).index(n) :]
                self._on_cycles.update(cycle)
                self._fates.update(dict.fromkeys(cycle, Fate(0, min(cycle))))
            else:
                path[n] = None
                n = self._engine.score(n)
        for earlier in reversed(path):
            self._fates[earlier] = self._fate_from(earlier, self._fates[n])
            n = earlier
        return self._fates[score]
