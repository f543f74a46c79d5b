"""Machines from machines: several run side by side, or one run on n + c."""

import itertools
from collections.abc import Hashable, Iterable
from functools import lru_cache

import numpy as np

from scrabblomics.automata.digitwise import EVERY_NUMBER
from scrabblomics.automata.machine import NO_EDGE, Ints, Machine, Outcome, Row, StateNumbers
from scrabblomics.spelling.grammar import BASE
from scrabblomics.support.integers import groups_of

_GROUPS = np.arange(BASE, dtype=np.int64)


class _Product(Machine):
    def __init__(self, factors: tuple[tuple[Machine, int], ...]):
        self._machines = [machine for machine, _ in factors]
        self._coefficients = [coefficient for _, coefficient in factors]
        self._states = StateNumbers[tuple[int, ...]]()
        self.starts = tuple(map(self._states, itertools.product(*(each.starts for each in self._machines))))
        self.memories = sum(machine.memories for machine in self._machines)
        self.has_sum = any(machine.has_sum and coefficient for machine, coefficient in factors)
        self.row_seconds = 1e-4 * (1 + len(factors))

    def _build_row(self, place: int, state: int) -> Row:
        weights = np.zeros((1, BASE), dtype=np.int64)
        targets: list[Ints] = []
        alive = np.ones((1, BASE), dtype=bool)
        parts = zip(self._machines, self._coefficients, self._states.meanings[state], strict=True)
        for machine, coefficient, own in parts:
            row = machine.row(place, own)
            # Every branch so far with every branch of this row, where the two share a group.
            both = alive[:, None] & (row.targets != NO_EDGE)
            ours, theirs = np.nonzero(both.any(axis=2))
            alive, weights = both[ours, theirs], weights[ours] + coefficient * row.weights[theirs]
            targets = [*(earlier[ours] for earlier in targets), row.targets[theirs]]
        return Row(weights, _numbered(self._states, targets, alive))

    def outcome(self, state: int) -> Outcome:
        parts = zip(self._machines, self._states.meanings[state], strict=True)
        return tuple([item for machine, own in parts for item in machine.outcome(own)])

    def remembered(self, place: int) -> dict[Hashable, int]:
        return {key: size for machine in self._machines for key, size in machine.remembered(place).items()}

    def headroom(self, place: int) -> int:
        return max(machine.headroom(place) for machine in self._machines)


class _Shifted(Machine):
    """Guesses at each place what the places below will carry into it. A wrong guess dies further down."""

    def __init__(self, machine: Machine, shift: int):
        self._machine = machine
        self._sign = 1 if shift > 0 else -1
        self._added = groups_of(abs(shift))[::-1]
        #: The machine's own state, and the carry that the coming place must make.
        self._states = StateNumbers[tuple[int, ...]]()
        self.starts = tuple(self._states((state, 0)) for state in machine.starts)
        self.memories, self.has_sum = machine.memories, machine.has_sum
        self.row_seconds = machine.row_seconds + 1e-4

    def _build_row(self, place: int, state: int) -> Row:
        own, owed = self._states.meanings[state]
        row, added = self._machine.row(place, own), self._added[place] if place < len(self._added) else 0
        carries = np.repeat([0, 1] if place else [0], len(row.targets))[:, None]
        overflow, groups = np.divmod(_GROUPS + self._sign * (added + carries), BASE)
        branches = np.arange(len(carries))[:, None] % len(row.targets)
        targets = row.targets[branches, groups]
        alive = (abs(overflow) == owed) & (targets != NO_EDGE)
        numbered = _numbered(self._states, [targets, np.broadcast_to(carries, targets.shape)], alive)
        return Row(row.weights[branches, groups], numbered)

    def outcome(self, state: int) -> Outcome:
        return self._machine.outcome(self._states.meanings[state][0])

    def remembered(self, place: int) -> dict[Hashable, int]:
        return self._machine.remembered(place) | {"carry": 2 if 0 <= place < len(self._added) else 1}

    def headroom(self, place: int) -> int:
        return self._machine.headroom(max(place, len(self._added) - 1) + 1)


def _numbered(states: StateNumbers[tuple[int, ...]], parts: list[Ints], alive: Ints | np.ndarray) -> Ints:
    """The number of the state that has these parts, for each edge that is alive."""
    numbered = np.full(alive.shape, NO_EDGE, dtype=np.int64)
    if alive.any():
        columns = np.stack([part[alive] for part in parts])
        order = np.lexsort(columns)
        columns, is_new = columns[:, order], np.ones(len(order), dtype=bool)
        is_new[1:] = (columns[:, 1:] != columns[:, :-1]).any(axis=0)
        numbers = np.array([states(tuple(column)) for column in columns[:, is_new].T.tolist()])
        found = np.empty(len(order), dtype=np.int64)
        found[order] = numbers[is_new.cumsum() - 1]
        numbered[alive] = found
    return numbered


def product(factors: Iterable[tuple[Machine, int]]) -> Machine:
    """Run machines side by side. Their sums add up, each times its coefficient, and their outcomes join.

    A row costs a few numpy calls for each factor; the states multiply, as far as they are reached.

    >>> from scrabblomics.automata.digitwise import DIGIT_SUM, residue
    >>> both = product([(DIGIT_SUM, -2), (residue(7), 0)])
    >>> [(both.outcome(state), total) for state, total in both.advance(0, both.entry(0), 123)]
    [((4,), -12)]
    """
    listed = tuple(factors)
    if len(listed) == 1 and (listed[0][1] == 1 or not listed[0][0].has_sum):
        return listed[0][0]
    return _product(listed) if listed else EVERY_NUMBER


_product = lru_cache(64)(_Product)


@lru_cache(64)
def shifted(machine: Machine, shift: int) -> Machine:
    """The machine that learns of n what the given one learns of ``n + shift``, where that is not negative."""
    return _Shifted(machine, shift) if shift else machine
