"""The sums of many n at once, in numpy, for a machine that never guesses."""

import threading
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from scrabblomics.automata.machine import Ints, Machine
from scrabblomics.spelling.grammar import BASE

#: Long enough to hide the Python calls for each block, and short enough for a few to stay in the cache.
BLOCK = 64_000


class Blocks:
    def __init__(self, machine: Machine):
        # glibc gives freed blocks back to the system and faults them in again, which more than doubles the
        # time of a scan, until it has once seen a larger one freed.
        np.empty(2**24, dtype=np.uint8)
        self._machine = machine
        (self._start,) = machine.starts
        #: By place, the weights and targets by state and group, and the states that are filled in.
        self._layers: dict[int, tuple[Ints, Ints]] = {}
        self._filled: set[tuple[int, int]] = set()
        self._lock = threading.Lock()
        self._last_prefix = 0, (self._start, 0)

    def value(self, n: int) -> int:
        return self._follow(self._machine.groups(n), 0)[1]

    def values(self, start: int, stop: int) -> Ints:
        """``[value(n) for n in range(start, stop)]``: a sum for the high groups, added to two low layers."""
        if start // BASE**2 < (stop - 1) // BASE**2:
            cuts = [start, *range(start - start % BASE**2 + BASE**2, stop, BASE**2), stop]
            return np.concatenate([self.values(*piece) for piece in pairwise(cuts)])
        prefix, low = divmod(start, BASE**2)
        high = low + (stop - start)
        last = self._last_prefix
        if prefix != last[0]:
            last = self._last_prefix = prefix, self._follow(self._machine.groups(prefix), 2)
        state, total = last[1]
        self._fill(1, state)
        thousands = slice(low // BASE, -(-high // BASE))
        weights, targets = self._layers[1]
        block: Ints = self._layers[0][0][targets[state, thousands]]
        block += (weights[state, thousands] + total)[:, None]
        return block.ravel()[low % BASE :][: high - low]

    def values_of(self, numbers: Ints) -> Ints:
        """``[value(n) for n in numbers]``, a layer at a time."""
        groups: list[Ints] = []
        rest = numbers
        while not groups or rest.any():
            above = rest // BASE
            groups.append(rest - above * BASE)
            rest = above
        self._fill(len(groups) - 1, self._start)
        total = np.zeros(len(numbers), dtype=np.int64)
        states = np.full(len(numbers), self._start, dtype=np.int64)
        for place in reversed(range(len(groups))):
            weights, targets = self._layers[place]
            edges = states * BASE + groups[place]
            total += weights.take(edges)
            if place:
                states = targets.take(edges)
        return total

    def _follow(self, groups: Sequence[int], lowest: int) -> tuple[int, int]:
        """The state and the sum after the groups, which stand at the places from ``lowest`` up."""
        state, total = self._start, 0
        for place in reversed(range(len(groups))):
            ((state, weight),) = self._machine.edges(lowest + place, state, groups[place])
            total += weight
        return state, total

    def _fill(self, place: int, state: int) -> None:
        """Put in the row of a state, and all the rows that it leads to."""
        if (place, state) in self._filled:
            return
        row = self._machine.row(place, state)
        for target in row.reached if place else ():
            self._fill(place - 1, target)
        with self._lock:
            layer = np.array(self._layers.get(place, np.zeros((2, 0, BASE), dtype=np.int64)))
            layer = np.pad(layer, ((0, 0), (0, max(0, state + 1 - layer.shape[1])), (0, 0)))
            layer[:, state] = row.weights[0], row.targets[0]
            self._layers[place] = layer[0], layer[1]
            self._filled.add((place, state))
