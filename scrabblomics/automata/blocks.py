"""a(n) for many n at once, in numpy."""

from itertools import pairwise

import numpy as np

from scrabblomics.automata.automaton import Ints
from scrabblomics.automata.compile import CompiledAutomaton
from scrabblomics.spelling.grammar import BASE, START

#: Long enough to hide the Python calls for each block, and short enough for a few to stay in the cache.
BLOCK = 64_000


class Blocks:
    def __init__(self, automaton: CompiledAutomaton):
        # glibc gives freed blocks back to the system and faults them in again, which more than doubles the
        # time of a scan, until it has once seen a larger one freed.
        np.empty(2**24, dtype=np.uint8)
        self._automaton = automaton
        self._layers: dict[int, tuple[Ints, Ints]] = {}
        self._last_prefix = 0, (0, START)

    def values(self, start: int, stop: int) -> Ints:
        """``[a(n) for n in range(start, stop)]``: a sum for the high groups, added to two low layers."""
        if start // BASE**2 < (stop - 1) // BASE**2:
            cuts = [start, *range(start - start % BASE**2 + BASE**2, stop, BASE**2), stop]
            return np.concatenate([self.values(*piece) for piece in pairwise(cuts)])
        prefix, low = divmod(start, BASE**2)
        high = low + (stop - start)
        if prefix != self._last_prefix[0]:
            self._last_prefix = prefix, self._automaton.follow(self._automaton.groups(prefix), lowest=2)
        score, state = self._last_prefix[1]
        thousands = slice(low // BASE, -(-high // BASE))
        row = self._automaton.row(1, state)
        block: Ints = self._layer(0)[0][row.targets[thousands]]
        block += (row.scores[thousands] + score)[:, None]
        return block.ravel()[low % BASE :][: high - low]

    def scores_of(self, numbers: Ints) -> Ints:
        """``[a(n) for n in numbers]``, a layer at a time."""
        groups: list[Ints] = []
        rest = numbers
        while not groups or rest.any():
            above = rest // BASE
            groups.append(rest - above * BASE)
            rest = above
        total = np.zeros(len(numbers), dtype=np.int64)
        states = np.full(len(numbers), START, dtype=np.int64)
        for place in reversed(range(len(groups))):
            scores, targets = self._layer(place)
            edges = states * BASE + groups[place]
            total += scores.take(edges)
            states = targets.take(edges)
        return total

    def _layer(self, place: int) -> tuple[Ints, Ints]:
        """Scores and targets, by state and group."""
        if place not in self._layers:
            states = self._automaton.states(place)
            scores, targets = np.zeros((2, max(states) + 1, BASE), dtype=np.int64)
            for state in states:
                row = self._automaton.row(place, state)
                scores[state, : len(row)], targets[state, : len(row)] = row.scores, row.targets
            self._layers[place] = scores, targets
        return self._layers[place]
