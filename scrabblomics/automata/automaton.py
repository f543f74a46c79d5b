"""The layered weighted automaton: one layer a place, one edge for each state and group value."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrabblomics.spelling.grammar import START

Ints = NDArray[np.int64]


class Bundle(NamedTuple):
    """The edges of a row that have the same score and lead to the same state."""

    score: int
    target: int
    size: int
    first: int
    last: int


@dataclass(frozen=True, eq=False)
class Row:
    """The edges out of one state at one place, indexed by group value."""

    scores: Ints
    targets: Ints

    def __len__(self) -> int:
        return len(self.scores)

    def bundles(self, low: int, high: int) -> list[Bundle]:
        """The edges of the groups ``low <= g < high``, bundled, in order of their first group."""
        if high == len(self) and low <= 1:
            return self._nonzero if low else self._whole
        return self._bundle(low, high)

    @cached_property
    def _whole(self) -> list[Bundle]:
        return self._bundle(0, len(self))

    @cached_property
    def _nonzero(self) -> list[Bundle]:
        return self._bundle(1, len(self))

    def _bundle(self, low: int, high: int) -> list[Bundle]:
        if low >= high:
            return []
        keys = (self.targets[low:high] << 40) | self.scores[low:high]
        order = np.argsort(keys, kind="stable")
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        ends = np.append(starts[1:], len(keys))
        first, last = order[starts] + low, order[ends - 1] + low
        fields = np.stack([self.scores[first], self.targets[first], ends - starts, first, last], axis=1)
        return list(map(Bundle._make, fields[np.argsort(first)].tolist()))


class Span(NamedTuple):
    """The numbers with given groups above a place, ``low <= group < high`` at it, and anything below."""

    place: int
    low: int
    high: int
    #: The groups above, as one number, with the state and the score that they lead to.
    prefix: int
    state: int
    score: int


class Automaton(ABC):
    """a(n) is the sum of the edge scores, none negative, along the groups of n from START at the top."""

    base: int

    @abstractmethod
    def row(self, place: int, state: int) -> Row: ...

    @abstractmethod
    def states(self, place: int) -> Sequence[int]: ...

    @abstractmethod
    def step(self, place: int, state: int, group: int) -> tuple[int, int]:
        """The score and target of one edge, without building its row."""

    @abstractmethod
    def groups(self, n: int) -> list[int]:
        """The groups of n, indexed by place."""

    def follow(self, groups: Sequence[int], lowest: int = 0) -> tuple[int, int]:
        """The score and state after the groups, which stand at the places from ``lowest`` up."""
        total, state = 0, START
        for place in reversed(range(len(groups))):
            score, state = self.step(lowest + place, state, groups[place])
            total += score
        return total, state

    def spans(self, start: int, stop: int) -> Iterator[Span]:
        """Cut ``start <= n < stop`` into at most two spans a place, in increasing order.

        The short numbers come first, so a search that ends early never touches the higher layers.
        """
        if start >= stop:
            return
        first, last = self.groups(start), self.groups(stop - 1)
        first_path = self._path(first)
        fork = len(last) - 1
        if len(first) == len(last):
            fork = next((place for place in reversed(range(len(last))) if first[place] != last[place]), 0)
        # Where the last number ends in 999 999..., one span covers all those places.
        full = next((place for place in range(fork) if last[place] != self.base - 1), fork)
        for place in range(fork + 1):
            group, *above = first_path[place] if place < len(first) else (0, 0, START, 0)
            low = group + (place > 0)
            high = self.base if place < fork else last[fork] + (full == fork)
            if low < high:
                yield Span(place, low, high, *above)
        if full < fork:
            last_path = self._path(last)
            for place in reversed(range(full, fork)):
                group, *above = last_path[place]
                if high := group + (place == full):
                    yield Span(place, 0, high, *above)

    def _path(self, groups: Sequence[int]) -> list[tuple[int, int, int, int]]:
        """For each place, its group and the prefix, state and score on entering it."""
        path, prefix, state, total = [], 0, START, 0
        for place in reversed(range(len(groups))):
            path.append((groups[place], prefix, state, total))
            score, state = self.step(place, state, groups[place])
            prefix, total = prefix * self.base + groups[place], total + score
        return path[::-1]


class ListedAutomaton(Automaton):
    """The scores of 0, 1, 2, ... as one wide layer, so that the same passes serve the plain path."""

    def __init__(self, scores: Ints):
        self.base = len(scores)
        self._row = Row(scores, np.zeros_like(scores))

    def row(self, place: int, state: int) -> Row:
        return self._row

    def states(self, place: int) -> Sequence[int]:
        return (START,)

    def step(self, place: int, state: int, group: int) -> tuple[int, int]:
        return int(self._row.scores[group]), START

    def groups(self, n: int) -> list[int]:
        return [n]
